"""Printed pages as running prose: paragraphs, without the heads and numbers between the pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from connectary.corpus.tokens import has_stop

_FURNITURE = "Running heads and page numbers were left out"
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?(?:#|[ivx]{1,6})(?: ?(?:of|/) ?#)?[-–— ]*")
_BULLET = re.compile(r"[•◦▪■●\uf0a7\uf0b7] ?")
_OTHER_SIZE = 0.1  # of the size of the type
_WIDE_GAP = 1.25  # times the usual step from line to line
_SHORT = 0.7  # of the width of the column
_NEAR = 4  # lines, which show how wide the column is


class Line(NamedTuple):
    text: str
    left: float
    right: float
    height: float  # of its baseline above the foot of the page
    size: float


class _Type(NamedTuple):
    """How most of a text is set."""

    size: float
    step: float  # from one line to the next

    def is_small(self, line: Line) -> bool:
        return line.size < (1 - _OTHER_SIZE) * self.size


Pages = Sequence[Sequence[Line]]


def prose_of(pages: Pages, notes: set[str]) -> str:
    """The text, then the footnotes, which would otherwise fall into the middle of a sentence."""
    usual = _usual_type(pages)
    bare = _without_furniture(pages, usual)
    if sum(map(len, bare)) < sum(map(len, pages)):
        notes.add(_FURNITURE)
    body, footnotes = list[Line](), list[Line]()
    for page in bare:
        foot = min((line.height for line in page if not usual.is_small(line)), default=-inf)
        body += [line for line in page if line.height >= foot]
        footnotes += [line for line in page if line.height < foot]
    return "\n\n".join("".join(_joined(lines, usual)) for lines in (body, footnotes))


def _usual_type(pages: Pages) -> _Type:
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    size = sizes.most_common(1)[0][0]
    gaps = (a.height - b.height for page in pages for a, b in pairwise(page))
    steps = [gap for gap in gaps if 0.8 * size < gap < 3 * size]
    # Where paragraphs are short, most gaps lie between them.
    return _Type(size, sorted(steps)[len(steps) // 4] if steps else 1.2 * size)


def _without_furniture(pages: Pages, usual: _Type) -> Pages:
    margins = [set(_in_margins(page, usual)) for page in pages]
    seen = Counter(key for lines in margins for key in set(map(_key, lines)))

    def is_furniture(line: Line) -> bool:
        repeated = seen[_key(line)] >= max(2, min(3, len(pages) // 2))
        sentence = has_stop(line.text) and not usual.is_small(line)
        return bool(_PAGE_NUMBER.fullmatch(_key(line)[0])) or (repeated and not sentence)

    return [
        [line for line in page if not (line in margin and is_furniture(line))]
        for page, margin in zip(pages, margins, strict=True)
    ]


def _in_margins(page: Sequence[Line], usual: _Type) -> Iterator[Line]:
    """Up to two lines at the top and at the bottom, if they stand clear of the rest."""
    heights = sorted({round(line.height) for line in page})
    for inwards in (heights, heights[::-1]):
        for count, (a, b) in enumerate(pairwise(inwards[:3]), start=1):
            if abs(a - b) > min(_WIDE_GAP * usual.step, 2 * usual.size):
                yield from (line for line in page if round(line.height) in inwards[:count])


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text.lower()), round(line.height)


def _joined(lines: Sequence[Line], usual: _Type) -> Iterator[str]:
    for at, line in enumerate(lines):
        bullet = _BULLET.match(line.text)
        if at:
            near = lines[max(0, at - _NEAR) : at + _NEAR]
            yield "\n\n" if bullet or _ends_paragraph(lines[at - 1], line, near, usual) else "\n"
        yield line.text[bullet.end() if bullet else 0 :]


def _ends_paragraph(line: Line, following: Line, near: Sequence[Line], usual: _Type) -> bool:
    """A doubt is settled against a break, unless a sentence ends there anyway."""
    closed = has_stop(line.text)
    if following.text[:1].islower() and not closed:
        return False
    smaller, larger = sorted((line.size, following.size))
    heading = larger > (1 + _OTHER_SIZE) * max(smaller, usual.size)
    if heading or line.height - following.height > _WIDE_GAP * usual.step:
        return True
    left, right = _column(line, near)
    letter = (following.right - following.left) / max(1, len(following.text))
    had_room = right - line.right > letter * (len(following.text.partition(" ")[0]) + 2)
    if closed:
        return had_room or following.left - _column(following, near)[0] > following.size
    short = line.right - line.left < _SHORT * (right - left)
    return had_room and short and not line.text.endswith((",", "-"))


def _column(line: Line, near: Sequence[Line]) -> tuple[float, float]:
    """The edges of the lines above and below."""
    same = [one for one in near if one.left <= line.right and one.right >= line.left] or [line]
    return min(one.left for one in same), max(one.right for one in same)
