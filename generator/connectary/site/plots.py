"""The plots of the Accuracy page, and those that compare the parts of a corpus."""

import math
from collections.abc import Sequence
from itertools import chain, cycle

import numpy as np

from connectary.files.colours import ACCENT, BLUE, INK, MUTED
from connectary.lexicon.accuracy import Plot
from connectary.lexicon.comparison import UNBOUNDED, Comparison, Difference
from connectary.site.diagrams.axes import AXIS, Scale, numbered, round_ticks, x_axis, y_axis
from connectary.site.diagrams.drawing import (
    OCHRE,
    Drawing,
    Shape,
    Style,
    TextLabel,
    captioned,
    mark,
    text_width,
)
from connectary.site.diagrams.svg import svg_file
from connectary.site.diagrams.timeline import timeline_drawing
from connectary.site.pdf import pdf, png
from connectary.site.views.frequency import Trend, contrasts, trends

_WRITERS = {"svg": svg_file, "pdf": pdf, "png": png}
_PANELS, _COLUMNS, _GAP = 12, 3, 22
_WIDTH, _HEIGHT = 414, 299  # of an accuracy plot, in the proportions of its place on the page
_COLOURS = ACCENT, BLUE, OCHRE, "#3f7d4e", "#74509a", MUTED, INK, "#c9668c"
_MARKS = "circle", "square", "triangle", "diamond"
_DIAGONAL = Style("diagonal", MUTED, width=0.7, dashes=(1, 2))
_ROW, _FOREST = 16, 170  # the height of a forest plot's line, and the width of its axis


def accuracy_plot(plot: Plot) -> bytes:
    """As SVG. The page gives it its title and caption."""
    along = math.log10 if plot.log_x else float
    series = {
        name: [(along(point.x), point.y) for point in points if point.x > 0 or not plot.log_x]
        for name, points in plot.series.items()
    }
    xs, ys = zip(*list(chain(*series.values())) or [(0, 0)], strict=True)
    across, up = round_ticks(min(xs), max(xs), 7), round_ticks(min(ys), max(ys), 7)
    top = 8 + 15 * math.ceil(len(series) / 2) * (len(series) > 1)
    x, y = Scale(across[0], across[-1], 50, _WIDTH - 16), Scale(up[0], up[-1], _HEIGHT - 36, top)
    ticks = numbered(across)
    if plot.log_x:
        powers = range(math.floor(x.low), math.ceil(x.high) + 1)
        values = numbered(n * 10**power for power in powers for n in (1, 2, 5))
        ticks = {along(n): name for n, name in values.items() if x.low <= along(n) <= x.high}

    shapes, labels = y_axis(x, y, up, plot.y_label)
    foot, numbers = x_axis(x, ticks, y.start, plot.x_label)
    shapes, labels = shapes + foot, labels + numbers
    ends = max(x.low, y.low), min(x.high, y.high)
    if plot.diagonal and ends[0] < ends[1]:
        shapes.append(Shape(_DIAGONAL, [(x(end), y(end)) for end in ends]))
    looks = zip(series.items(), cycle(_COLOURS), cycle(_MARKS), strict=False)
    for number, ((name, points), colour, outline) in enumerate(looks):
        style, places = Style("point", fill=colour, mark=outline), [(x(a), y(b)) for a, b in points]
        if plot.joined and places:
            shapes.append(Shape(Style("line", colour, width=1.3), places))
        if len(series) > 1:  # the legend, in two columns
            left, middle = x.start + 170 * (number % 2), 7 + 15 * (number // 2)
            places = [*places, (left, middle)]
            labels.append(TextLabel(left + 9, middle, name, "note"))
        shapes += (mark(style, *place, size=4.5) for place in places)
    return svg_file(Drawing(plot.title, _WIDTH, _HEIGHT, shapes, labels, {}))


def comparison_plots(
    comparison: Comparison, formats: Sequence[str], credit: str = ""
) -> dict[str, bytes]:
    """As "svg", "pdf" or "png": the connectives that differ most, over time or by part."""
    if comparison.ordered:
        panels, role = _timelines(comparison), "form"
        note = "A bar is a 95% interval. One that reaches the top is cut off there."
    else:
        panels, role = _forests(comparison), "heading"
        note = "Binary log of the ratio to the rest of the corpus, with 95% interval."
    if not panels:
        note = "No connective differs clearly between the parts."
    title = f"Connectives by {comparison.field}"
    whole = captioned(_side_by_side(panels, role)._replace(title=title, note=note), credit)
    return {format: _WRITERS[format](whole) for format in formats}


def _side_by_side(panels: dict[str, Drawing], role: str) -> Drawing:
    """The panels in rows, each under its name, which is a label with this role."""
    width = max((panel.width for panel in panels.values()), default=0) + _GAP
    height = max((panel.height for panel in panels.values()), default=0) + 2 * _GAP
    shapes: list[Shape] = []
    labels: list[TextLabel] = []
    for number, (name, panel) in enumerate(panels.items()):
        left, top = width * (number % _COLUMNS), height * (number // _COLUMNS)
        placed = panel.moved(left, top + _GAP)
        shapes += placed.shapes
        short = name if len(name) <= 36 else f"{name[:35]}…"
        labels += TextLabel(left + width / 2, top + _GAP / 2, short, role, "middle"), *placed.labels
    size = width * min(len(panels), _COLUMNS), height * math.ceil(len(panels) / _COLUMNS)
    return Drawing("", *size, shapes, labels, {})


def _timelines(comparison: Comparison) -> dict[str, Drawing]:
    """The greatest fall comes first, and the greatest rise last."""
    lines = trends(comparison)
    change = {form: _change(trend, comparison) for form, trend in lines.items()}
    greatest = sorted(change, key=lambda form: -abs(change[form]))[:_PANELS]
    greatest.sort(key=change.__getitem__)
    return {form: timeline_drawing(form, lines[form]) for form in greatest}


def _change(trend: Trend, comparison: Comparison) -> float:
    """From the earlier half of the periods to the later, in standard errors of a Poisson rate."""
    millions = np.array(list(comparison.parts.values())) / 1e6
    counts = millions * trend.per_million
    later = np.arange(len(counts)) >= len(counts) / 2
    share = millions[later].sum() / millions.sum()
    spread = math.sqrt(counts.sum() * share * (1 - share))
    return float(counts[later].sum() - share * counts.sum()) / spread if spread else 0.0


def _forests(comparison: Comparison) -> dict[str, Drawing]:
    """A forest plot of the markers of each of the largest parts."""
    markers = {part: found for part, found in contrasts(comparison).items() if found}
    largest = sorted(markers, key=lambda part: -comparison.parts[part])[:_PANELS]
    margin = max((text_width(one.form) for part in largest for one in markers[part]), default=0)
    return {part: _forest(found, margin + 10) for part, found in markers.items() if part in largest}


def _forest(markers: list[Difference], margin: float) -> Drawing:
    """An interval that reaches far beyond the others ends in an arrowhead."""
    ends = [abs(end) for one in markers for end in one.interval]
    usual = np.quantile([0, *(end for end in ends if end < UNBOUNDED)], 0.8)
    reach = min(1.05 * max(ends), 1.3 * max(usual, *(abs(one.log_ratio) for one in markers))) or 1
    x, foot = Scale(-reach, reach, margin, margin + _FOREST), _ROW * len(markers) + 4
    ticks = (tick for tick in round_ticks(-reach, reach, 6) if abs(tick) <= reach)
    shapes, labels = x_axis(x, numbered(ticks), foot)
    shapes.append(Shape(AXIS, ((x(0), 0), (x(0), foot))))
    for row, one in enumerate(sorted(markers, key=lambda one: -one.log_ratio)):
        y, colour = _ROW * (row + 0.5), ACCENT if one.log_ratio > 0 else BLUE
        line, point = Style("line", colour, width=1.3), Style("point", fill=colour, mark="circle")
        shapes.append(Shape(line, [(x(end), y) for end in one.interval]))
        shapes.append(mark(point, x(one.log_ratio), y, size=5.5))
        for end in (end for end in one.interval if abs(end) > reach):
            head = (x(end), y - 2.5), (x(end) + math.copysign(5, end), y), (x(end), y + 2.5)
            shapes.append(Shape(point, head, closed=True))
        labels.append(TextLabel(margin - 10, y, one.form, anchor="end"))
    return Drawing("", x.end, foot + _ROW, shapes, labels, {})
