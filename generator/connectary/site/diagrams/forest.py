"""A forest plot: log ratios with their intervals, one to a line."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from connectary.files.colours import ACCENT, BLUE, MUTED
from connectary.lexicon.comparison import UNBOUNDED
from connectary.site.diagrams.axes import AXIS, Scale, numbered, round_ticks, x_axis
from connectary.site.diagrams.drawing import Drawing, Shape, Style, TextLabel, mark, text_width

_LINE_HEIGHT = 16


class ForestLine(NamedTuple):
    name: str
    log_ratio: float
    interval: tuple[float, float]
    differs: bool = True  # from zero. Otherwise it is grey, and its point is hollow
    role: str = "form"  # of its name, as in `TextLabel`


def forest_drawing(lines: Sequence[ForestLine], width: float) -> Drawing:
    """An interval that reaches far beyond the others ends in an arrowhead."""
    ends = [abs(end) for one in lines for end in one.interval]
    usual = np.quantile([0, *(end for end in ends if end < UNBOUNDED)], 0.8)
    reach = min(1.05 * max(ends), 1.3 * max(usual, *(abs(one.log_ratio) for one in lines))) or 1
    margin = max(text_width(one.name) for one in lines) + 14
    x = Scale(-reach, reach, margin, max(width, margin + 120))
    foot = _LINE_HEIGHT * len(lines) + 4
    ticks = (tick for tick in round_ticks(-reach, reach, 6) if abs(tick) <= reach)
    shapes, labels = x_axis(x, numbered(ticks), foot)
    shapes.append(Shape(AXIS, ((x(0), 0), (x(0), foot))))
    points = []
    for row, one in enumerate(lines):
        y = _LINE_HEIGHT * (row + 0.5)
        colour = (ACCENT if one.log_ratio > 0 else BLUE) if one.differs else MUTED
        shapes.append(Shape(Style("line", colour, width=1.3), [(x(at), y) for at in one.interval]))
        point = Style("point", colour, colour if one.differs else "#ffffff", mark="circle")
        points.append(mark(point, x(one.log_ratio), y, size=5))
        for end in (end for end in one.interval if abs(end) > reach):
            head = (x(end), y - 2.5), (x(end) + math.copysign(5, end), y), (x(end), y + 2.5)
            shapes.append(Shape(Style("head", fill=colour), head, closed=True))
        labels.append(TextLabel(margin - 10, y, one.name, one.role, "end"))
    return Drawing("", x.end, foot + _LINE_HEIGHT, shapes + points, labels, {})
