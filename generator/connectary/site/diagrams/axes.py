"""Scales and axes, for the drawings that are plots.

A site has hundreds of plots, and matplotlib would take a minute over them.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from connectary.files.colours import MUTED
from connectary.site.diagrams.drawing import Shape, Style, TextLabel

Parts = tuple[list[Shape], list[TextLabel]]

AXIS = Style("axis", MUTED, width=0.8)
_GRID = Style("grid", "#dfd8ca", width=0.6)


@dataclass(frozen=True)
class Scale:
    """Maps the values from `low` to `high` onto the coordinates from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        """A value beyond the scale stops at its end."""
        share = (value - self.low) / (self.high - self.low)
        return self.start + (self.end - self.start) * min(max(share, 0), 1)


def round_ticks(low: float, high: float, steps: int = 5) -> list[float]:
    """Round numbers, about `steps` apart in all, that cover a range: 0, 50, 100 for 3 to 99."""
    least = (high - low or abs(high) or 1) / steps
    power = 10 ** math.floor(math.log10(least))
    step = next(n * power for n in (1, 2, 5, 10) if n * power >= least)
    first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    return [n * step for n in range(first, max(last, first + 1) + 1)]


def numbered(ticks: Iterable[float]) -> dict[float, str]:
    """Each tick with its label."""
    return {tick: f"{tick:,.8g}".replace("-", "−") for tick in ticks}


def x_axis(x: Scale, ticks: dict[float, str], foot: float, name: str = "") -> Parts:
    """A line at the height `foot`, with labelled ticks and any name beneath it."""
    shapes = [Shape(AXIS, ((x.start, foot), (x.end, foot)))]
    shapes += (Shape(AXIS, ((x(tick), foot), (x(tick), foot + 3))) for tick in ticks)
    labels = [TextLabel(x(at), foot + 11, text, "note", "middle") for at, text in ticks.items()]
    if name:
        labels.append(TextLabel((x.start + x.end) / 2, foot + 28, name, "note", "middle"))
    return shapes, labels


def y_axis(x: Scale, y: Scale, ticks: list[float], name: str) -> Parts:
    """A line at the start of `x`, with a labelled grid line at each tick, and the axis's name."""
    shapes = [Shape(_GRID, ((x.start, y(tick)), (x.end, y(tick)))) for tick in ticks[1:]]
    shapes.append(Shape(AXIS, ((x.start, y.start), (x.start, y.end))))
    labels = [TextLabel(7, (y.start + y.end) / 2, name, "note", "middle", turned=True)]
    labels += (TextLabel(x.start - 4, y(at), n, "note", "end") for at, n in numbered(ticks).items())
    return shapes, labels
