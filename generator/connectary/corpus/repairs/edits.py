"""A repair is a pattern and what to put in its place."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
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


def trace(repairs: Iterable[Repair], text: str) -> tuple[str, Sequence[int]]:
    """The repaired text, and where each of its characters stood in `text`."""
    places = array("q", range(len(text)))
    for repair in repairs:
        kept, done = array("q"), 0
        for match in repair.pattern.finditer(text):
            start, new = match.start(), repair.replacement(match)
            inside = match[0].find(new)  # "because" in "_because_" keeps its own place
            kept += places[done:start]
            kept.extend(
                places[start + inside + n if inside >= 0 else start] for n in range(len(new))
            )
            done = match.end()
        text, places = repair.pattern.sub(repair.replacement, text), kept + places[done:]
    return text, places
