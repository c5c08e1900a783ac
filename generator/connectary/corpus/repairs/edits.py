"""A repair is a pattern and what to put in its place."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Repair(NamedTuple):
    note: str  # for the closing summary, if it changes anything
    pattern: re.Pattern[str]
    replacement: Callable[[re.Match[str]], str] = lambda match: ""


def apply(repairs: Iterable[Repair], text: str, notes: set[str]) -> str:
    for repair in repairs:
        mended = repair.pattern.sub(repair.replacement, text)
        if repair.note and mended != text:
            notes.add(repair.note)
        text = mended
    return text


class Places:
    """Where each character of a repaired text stood before. It grows with the edits alone."""

    def __init__(self) -> None:
        self._rounds: list[tuple[array[int], array[int]]] = []  # where stretches start, and started

    def __getitem__(self, place: int) -> int:
        for now, before in reversed(self._rounds):
            stretch = bisect_right(now, place) - 1
            place += before[stretch] - now[stretch]
        return place

    def repair(self, repair: Repair, text: str) -> str:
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


def trace(repairs: Iterable[Repair], text: str) -> tuple[str, Places]:
    """The repaired text, and where each of its characters stood in `text`."""
    places = Places()
    for repair in repairs:
        text = places.repair(repair, text)
    return text, places
