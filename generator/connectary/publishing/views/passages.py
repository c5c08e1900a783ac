"""A passage cut into the stretches that a page marks."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from connectary.lexicon.usage import Example
from connectary.lexicon.vocabulary import Span

_WORD = re.compile(r"[\w'’]+")
_SORTED_WORDS = 3


class Segment(NamedTuple):
    text: str
    role: str | None  # "connective", "first", "second", or None outside them all


def segments(
    text: str, connective: Sequence[Span], first: Sequence[Span] = (), second: Sequence[Span] = ()
) -> list[Segment]:
    """The whole of `text`, in order. Where spans overlap, the connective wins, then its clause."""
    roles = {"connective": connective, "second": second, "first": first}
    edges = {min(edge, len(text)) for spans in roles.values() for span in spans for edge in span}
    cut: list[Segment] = []
    for start, end in pairwise(sorted(edges | {0, len(text)})):
        covering = (role for role, spans in roles.items() if any(a <= start < b for a, b in spans))
        role = next(covering, None)
        before = cut.pop().text if cut and cut[-1].role == role else ""
        cut.append(Segment(before + text[start:end], role))
    return cut


class ConcordanceLine(NamedTuple):
    """A keyword in context. The later parts of a paired form are marked in `right`."""

    left: str
    keyword: str
    right: list[Segment]
    left_key: str  # the words before the keyword, nearest first
    right_key: str
    example: Example


def concordance_line(example: Example) -> ConcordanceLine:
    (start, end), *later = example.spans
    left, right = example.text[:start], example.text[end:]
    return ConcordanceLine(
        left,
        example.text[start:end],
        segments(right, [(a - end, b - end) for a, b in later]),
        " ".join(_WORD.findall(left.lower())[::-1][:_SORTED_WORDS]),
        " ".join(_WORD.findall(right.lower())[:_SORTED_WORDS]),
        example,
    )
