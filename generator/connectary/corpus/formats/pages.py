"""Printed pages as running prose: paragraphs, without the heads and numbers between the pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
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


def prose_of(pages: Sequence[Sequence[Line]], notes: set[str]) -> str:
    """The text, then the footnotes, which would otherwise fall into the middle of a sentence."""
    sizes = Counter[float]()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    size = sizes.most_common(1)[0][0]
    steps = [a.height - b.height for page in pages for a, b in pairwise(page)]
    step = median_low([step for step in steps if 0.8 * size < step < 3 * size] or [1.2 * size])
    bare = _without_furniture(pages, size, step)
    if sum(map(len, bare)) < sum(map(len, pages)):
        notes.add(_FURNITURE)
    body, footnotes = list[Line](), list[Line]()
    for page in bare:
        full = [line.height for line in page if line.size > (1 - _OTHER_SIZE) * size]
        foot = min(full, default=float("-inf"))
        body += [line for line in page if line.height >= foot]
        footnotes += [line for line in page if line.height < foot]
    return "\n\n".join("".join(_joined(lines, step)) for lines in (body, footnotes))


def _without_furniture(
    pages: Sequence[Sequence[Line]], size: float, step: float
) -> list[list[Line]]:
    margins = [set(_in_margins(page, step)) for page in pages]
    seen = Counter(key for lines in margins for key in set(map(_key, lines)))

    def is_furniture(line: Line) -> bool:
        repeated = seen[_key(line)] >= max(2, min(3, len(pages) // 2))
        sentence = has_stop(line.text) and line.size > (1 - _OTHER_SIZE) * size
        return bool(_PAGE_NUMBER.fullmatch(_key(line)[0])) or (repeated and not sentence)

    return [
        [line for line in page if not (line in margin and is_furniture(line))]
        for page, margin in zip(pages, margins, strict=True)
    ]


def _in_margins(page: Sequence[Line], step: float) -> Iterator[Line]:
    """The top and bottom lines of a page, up to two at each end, if they stand clear of the rest."""
    heights = sorted({round(line.height) for line in page})
    for inwards in (heights, heights[::-1]):
        for count, (a, b) in enumerate(pairwise(inwards[:3]), start=1):
            if abs(a - b) > _WIDE_GAP * step:
                yield from (line for line in page if round(line.height) in inwards[:count])


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text.lower()), round(line.height)


def _joined(lines: Sequence[Line], step: float) -> Iterator[str]:
    for at, line in enumerate(lines):
        bullet = _BULLET.match(line.text)
        if at:
            near = lines[max(0, at - _NEAR) : at + _NEAR]
            yield "\n\n" if bullet or _ends_paragraph(lines[at - 1], line, near, step) else "\n"
        yield line.text[bullet.end() if bullet else 0 :]


def _ends_paragraph(line: Line, following: Line, near: Sequence[Line], step: float) -> bool:
    """A doubt is settled against a break, unless a sentence ends there anyway."""
    closed = has_stop(line.text)
    if following.text[:1].islower() and not closed:
        return False
    gap = line.height - following.height
    if gap > _WIDE_GAP * step or abs(line.size - following.size) > _OTHER_SIZE * line.size:
        return True
    left, right = _column(line, near)
    if not closed:
        return line.right - line.left < _SHORT * (right - left) and not line.text.endswith(
            (",", "-")
        )
    first_word = len(following.text.partition(" ")[0]) + 2
    would_fit = right - line.right > (following.right - following.left) * first_word / max(
        len(following.text), first_word
    )
    return would_fit or following.left - _column(following, near)[0] > following.size


def _column(line: Line, near: Sequence[Line]) -> tuple[float, float]:
    """The edges of the lines above and below."""
    same = [one for one in near if one.left <= line.right and one.right >= line.left] or [line]
    return min(one.left for one in same), max(one.right for one in same)
