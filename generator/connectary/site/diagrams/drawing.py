"""A drawing: shapes and words, in points from the top left corner."""

from collections.abc import Iterable, Sequence
from functools import cache
from textwrap import wrap
from typing import NamedTuple

from connectary.files.colours import ACCENT, INK, MUTED
from connectary.site.views.lookup import written

Coordinates = tuple[float, float]

FONT_SIZE = 14
LINE_HEIGHT = 18
OCHRE = "#b07d12"
DISPUTED = "disputed"  # in the name of a style that a page shows only on request, and a file never

_EDGE, _NARROWEST, _WIDEST = 10, 400, 720  # of a saved figure, and of its lines of text
_HEAD_LENGTH = 6
_SIZES = {"note": 11, "title": 16}
_COLOURS = {"outsider": MUTED, "note": MUTED, "focus": ACCENT}
# Each mark's outline around the origin. That of the circle is four Bézier segments.
_MARKS: dict[str, tuple[complex, ...]] = {
    "square": (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j),
    "diamond": (-1.6, -1.6j, 1.6, 1.6j),
    "triangle": (-1.3j, 1.3 + 1j, -1.3 + 1j),
    "circle": (1, *(1j**turn * z for turn in range(4) for z in (1 + 0.55j, 0.55 + 1j, 1j))),
}


class Style(NamedTuple):
    """How a shape looks on paper. On a page, the stylesheet recolours it by its name."""

    name: str
    stroke: str | None = None
    fill: str | None = None
    width: float = 1.0
    dashes: tuple[float, ...] = ()
    mark: str | None = None  # "arrow", or a mark such as "square", if it is no plain line or area


_HEAD, _PAPER = Style("arrow", fill=MUTED), Style("paper", fill="#ffffff")


class Shape(NamedTuple):
    style: Style
    points: Sequence[Coordinates]
    curved: bool = False  # a start, then three points for each cubic Bézier segment
    closed: bool = False


class TextLabel(NamedTuple):
    """Words, with the middle of their height at `y`.

    The roles "form", "focus" and "outsider" are connectives, which are in italics and link to their
    entries. The roles of other text are "note", "heading" and "title".
    """

    x: float
    y: float
    text: str
    role: str = "form"
    anchor: str = "start"  # which part of the text is at `x`: its "start", "middle" or "end"
    turned: bool = False  # about (x, y), to read upwards

    @property
    def is_form(self) -> bool:
        return self.role in ("form", "focus", "outsider")

    @property
    def printed(self) -> str:
        return written(self.text) if self.is_form else self.text

    @property
    def baseline(self) -> float:
        return self.y + 0.3 * self.size

    @property
    def colour(self) -> str:
        return _COLOURS.get(self.role, INK)

    @property
    def size(self) -> int:
        return _SIZES.get(self.role, FONT_SIZE)


class Drawing(NamedTuple):
    title: str
    width: float
    height: float
    shapes: Sequence[Shape]
    labels: Sequence[TextLabel]
    legend: dict[Style, str]
    note: str = ""  # what a reader must know of it, wherever it is shown
    margins: Coordinates = (0, 0)  # left and top, where they hold names that should stay in view

    @property
    def swatches(self) -> list[tuple[list[Shape], str]]:
        """The legend for a page: each sample, in a space of 26 by 14, and its meaning."""
        return [(swatch(style, 1, 7), meaning) for style, meaning in self.legend.items()]

    def moved(self, right: float, down: float) -> "Drawing":
        """The same shapes and labels at another place, to be part of a larger drawing."""
        shapes = [
            Shape(style, [(x + right, y + down) for x, y in points], curved, closed)
            for style, points, curved, closed in self.shapes
        ]
        labels = [TextLabel(label.x + right, label.y + down, *label[2:]) for label in self.labels]
        return self._replace(shapes=shapes, labels=labels)


def layers(shapes: Iterable[Shape]) -> dict[Style, list[Shape]]:
    """The shapes by style, so that each style can be painted as one path."""
    by_style: dict[Style, list[Shape]] = {}
    for shape in shapes:
        by_style.setdefault(shape.style, []).append(shape)
    return by_style


@cache
def text_width(text: str) -> float:
    """Enough for `text` in an italic serif, whichever the reader's machine has."""
    return FONT_SIZE * sum(0.78 if c in "mw" else 0.32 if c in " fijlt.," else 0.51 for c in text)


def box(style: Style, left: float, top: float, width: float, height: float) -> Shape:
    right, foot = left + width, top + height
    return Shape(style, ((left, top), (right, top), (right, foot), (left, foot)), closed=True)


def mark(style: Style, x: float, y: float, size: float = 8) -> Shape:
    """The style's mark, centred on a point."""
    outline = _MARKS[style.mark or "square"]
    points = [(x + z.real * size / 2, y + z.imag * size / 2) for z in outline]
    return Shape(style, points, curved=style.mark == "circle", closed=True)


def arrow(style: Style, curve: Sequence[Coordinates], heads: int = 1) -> list[Shape]:
    """A curve and its heads. The first head is at the curve's end, and a second at its start."""
    points, tips = [complex(*point) for point in curve], []
    for end in (-1, 0)[:heads]:
        tip = points[end]
        inward = (point - tip for point in points[:: end or 1] if abs(point - tip) > 1)
        shaft = next(inward, 1)
        shaft *= _HEAD_LENGTH / abs(shaft)
        points[end] = neck = tip + shaft
        tips.append((tip, neck + 0.4j * shaft, neck - 0.4j * shaft))
    # An arrow that is not grey or black has a head of its own colour.
    head = _HEAD if style.stroke in (INK, MUTED) else Style(f"{style.name} head", fill=style.stroke)
    line = Shape(style, [(z.real, z.imag) for z in points], curved=True)
    return [line, *(Shape(head, [(z.real, z.imag) for z in tip], closed=True) for tip in tips)]


def legend_of(shapes: Iterable[Shape], meanings: dict[Style, str]) -> dict[Style, str]:
    """The meanings of those styles that are in use."""
    used = {shape.style for shape in shapes}
    return {style: meaning for style, meaning in meanings.items() if style in used}


def swatch(style: Style, left: float, y: float) -> list[Shape]:
    """A sample of a style for a legend, 24 points wide."""
    if style.mark == "arrow":
        return arrow(style, [(left + x, y) for x in (0, 6, 12, 24)])
    if style.mark:
        return [mark(style, left + 12, y)]
    if style.fill:
        return [box(style, left, y - 5, 24, 10)]
    return [Shape(style, ((left, y), (left + 24, y)))]


def captioned(drawing: Drawing, credit: str) -> Drawing:
    """On white, with its title and legend above and its credit beneath, so that it stands alone."""
    width = max(drawing.width + 2 * _EDGE, _NARROWEST)
    key: list[Shape] = []
    labels: list[TextLabel] = []

    def write(text: str, y: float, role: str = "note", indent: float = 0) -> float:
        letter, line = (9, 20) if role == "title" else (6, 15)
        for words in _lines(text, int((min(width, _WIDEST) - 2 * _EDGE - indent) / letter)):
            labels.append(TextLabel(_EDGE + indent, y + line / 2, words, role))
            y += line
        return y

    top = write(drawing.note, write(drawing.title, _EDGE, "title"))
    for style, meaning in drawing.legend.items():
        if DISPUTED not in style.name:
            key += swatch(style, _EDGE, top + 7.5)
            top = write(meaning, top, indent=32)
    body = drawing.moved(_EDGE, top + _EDGE)
    labels += body.labels
    height = write(credit, top + drawing.height + 2 * _EDGE) + _EDGE
    undisputed = (shape for shape in body.shapes if DISPUTED not in shape.style.name)
    shapes = box(_PAPER, 0, 0, width, height), *key, *undisputed
    return Drawing(drawing.title, width, height, shapes, labels, {}, drawing.note)


_lines = cache(wrap)  # hundreds of figures have the same credit and legend
