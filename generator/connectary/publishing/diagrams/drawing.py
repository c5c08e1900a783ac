"""A drawing: shapes and words, in points from the top left corner."""

from collections.abc import Iterable
from textwrap import wrap
from typing import NamedTuple

Point = tuple[float, float]

FONT_SIZE = 14
LINE_HEIGHT = 18
INK, MUTED, ACCENT, BLUE, PANEL = "#211d18", "#665e53", "#8f2d1f", "#2f6690", "#f3efe6"


class Style(NamedTuple):
    """How a shape looks on paper. On a page, the stylesheet recolours it by its name."""

    name: str
    stroke: str | None = None
    fill: str | None = None
    width: float = 1.0
    dashes: tuple[float, ...] = ()


class Shape(NamedTuple):
    style: Style
    points: tuple[Point, ...]
    curved: bool = False  # a start, then three points for each cubic Bézier segment
    closed: bool = False

    @property
    def path(self) -> str:
        """In SVG's path notation."""
        start, *rest = (f"{round(x, 1):g} {round(y, 1):g}" for x, y in self.points)
        return f"M{start}{'C' if self.curved else 'L'}{' '.join(rest)}{'Z' * self.closed}"


class Label(NamedTuple):
    """Words, with the middle of their height at `y`."""

    x: float
    y: float
    text: str
    role: str = "form"  # or "focus", "outsider": connectives, and so links. Or "note"
    centred: bool = False

    @property
    def baseline(self) -> float:
        return self.y + 0.3 * self.size

    @property
    def colour(self) -> str:
        return {"form": INK, "focus": ACCENT}.get(self.role, MUTED)

    @property
    def size(self) -> int:
        return 11 if self.role == "note" else FONT_SIZE


class Drawing(NamedTuple):
    title: str
    width: float
    height: float
    shapes: tuple[Shape, ...]
    labels: tuple[Label, ...]
    legend: dict[Style, str]

    @property
    def layers(self) -> dict[Style, list[Shape]]:
        """The shapes by style, so that each style is drawn as one path."""
        layers: dict[Style, list[Shape]] = {}
        for shape in self.shapes:
            layers.setdefault(shape.style, []).append(shape)
        return layers


def text_width(text: str) -> float:
    """Enough for `text` in an italic serif, whichever the reader's machine has."""
    return FONT_SIZE * sum(0.78 if c in "mw" else 0.32 if c in " fijlt.," else 0.51 for c in text)


def box(style: Style, left: float, top: float, width: float, height: float) -> Shape:
    right, foot = left + width, top + height
    return Shape(style, ((left, top), (right, top), (right, foot), (left, foot)), closed=True)


def legend_of(shapes: Iterable[Shape], meanings: dict[Style, str]) -> dict[Style, str]:
    """The meanings of those styles that are in use."""
    used = {shape.style for shape in shapes}
    return {style: meaning for style, meaning in meanings.items() if style in used}


def captioned(drawing: Drawing, credit: str) -> Drawing:
    """With its legend and its credit beneath, so that it can stand alone in a paper."""
    shapes, labels = list(drawing.shapes), list(drawing.labels)
    width, y = max(drawing.width, 380), drawing.height
    for style, meaning in drawing.legend.items():
        y += 16
        line = Shape(style, ((8, y), (32, y)))
        shapes.append(box(style, 8, y - 5, 24, 10) if style.fill else line)
        labels.append(Label(40, y, meaning, "note"))
    for words in wrap(credit, int(width / 6)):
        y += 16
        labels.append(Label(8, y, words, "note"))
    return Drawing(drawing.title, width, y + 14, tuple(shapes), tuple(labels), {})
