"""Applies repairs, and maps offsets in the repaired text back to the original."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

LINE_START = r"(?<![^\r\n])"  # unlike ^, it also matches after a lone carriage return


class Repair(NamedTuple):
    """A pattern, and what to put in the place of each match."""

    note: str  # for the closing summary, if it changes anything
    pattern: re.Pattern[str]
    replacement: Callable[[re.Match[str]], str] = lambda match: ""


def apply(repairs: Iterable[Repair], text: str, notes: set[str]) -> str:
    """The repaired text. The note of each repair that changed it is added to `notes`."""
    for repair in repairs:
        mended = repair.pattern.sub(repair.replacement, text)
        if repair.note and mended != text:
            notes.add(repair.note)
        text = mended
    return text


class Places:
    """Maps an offset in a repaired text to the original. Its size depends only on the edits."""

    def __init__(self) -> None:
        # For each repair, the offsets at which its stretches of text start, after it and before it.
        self._rounds: list[tuple[array[int], array[int]]] = []

    def __getitem__(self, place: int) -> int:
        for now, before in reversed(self._rounds):
            stretch = bisect_right(now, place) - 1
            place += before[stretch] - now[stretch]
        return place

    def repair(self, repair: Repair, text: str) -> str:
        """Applies one more repair, and records how it moves the text."""
        now, before, growth = array("q", [0]), array("q", [0]), 0

        def replacement(match: re.Match[str]) -> str:
            nonlocal growth
            start, new = match.start(), repair.replacement(match)
            inside = match[0].find(new)  # "because" in "_because_" keeps its own place
            for n in range(len(new) if inside < 0 else 1):
                now.append(start + growth + n)
                before.append(start + max(inside, 0))
            growth += len(new) - len(match[0])
            now.append(match.end() + growth)
            before.append(match.end())
            return new

        text = repair.pattern.sub(replacement, text)
        if len(now) > 1:
            self._rounds.append((now, before))
        return text
