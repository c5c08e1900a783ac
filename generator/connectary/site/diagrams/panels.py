"""Several drawings as the named panels of one figure."""

from collections.abc import Sequence
from typing import NamedTuple

from connectary.site.diagrams.drawing import Drawing, Shape, TextLabel

COLUMNS = 3
_GAP = 22


class Panel(NamedTuple):
    name: str
    drawing: Drawing
    role: str = "heading"  # of its name, as in `TextLabel`


def panelled(title: str, note: str, *blocks: Sequence[Panel]) -> Drawing:
    """The panels in rows, each under its name. Each block starts a new row."""
    shapes: list[Shape] = []
    labels: list[TextLabel] = []
    top = whole_width = 0.0
    for panels in blocks:
        width = max((one.drawing.width for one in panels), default=0) + _GAP
        whole_width = max(whole_width, width * min(len(panels), COLUMNS))
        for start in range(0, len(panels), COLUMNS):
            row = panels[start : start + COLUMNS]
            for column, (name, drawing, role) in enumerate(row):
                placed = drawing.moved(width * column, top + _GAP)
                middle, name = width * (column + 0.5), shortened(name, int(width / 6.5))
                shapes += placed.shapes
                labels += TextLabel(middle, top + _GAP / 2, name, role, "middle"), *placed.labels
            top += max(one.drawing.height for one in row) + 1.5 * _GAP
    return Drawing(title, whole_width, top, shapes, labels, {}, note)


def shortened(name: str, letters: int) -> str:
    return name if len(name) <= letters else f"{name[: letters - 1]}…"
