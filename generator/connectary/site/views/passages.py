"""A quoted passage: its connective and clauses, for a page to highlight, and its credit."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from connectary.files.characters import printable
from connectary.lexicon.sources import Source
from connectary.lexicon.usage import Example
from connectary.lexicon.vocabulary import Span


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


def in_context(example: Example) -> list[str]:
    """The passage cut at each edge of its connective, so that every second piece is a part of it.

    ["Well, ", "if", " it is cold, ", "then", " it snows."]
    """
    return cut_at(printable(example.text), example.spans)


def cut_at(text: str, spans: Sequence[Span]) -> list[str]:
    """The pieces of a text, which lie outside and inside its spans by turns."""
    edges = 0, *chain(*spans), len(text)
    return [text[start:end] for start, end in pairwise(edges)]


def credit_details(source: Source) -> str:
    """What follows the source's title in a short credit: ", 1911 (CC BY 4.0)"."""
    year = f", {source.year}" if source.year and str(source.year) not in source.title else ""
    licence = f" ({source.licence})" if source.licence and not source.in_public_domain else ""
    return year + licence
