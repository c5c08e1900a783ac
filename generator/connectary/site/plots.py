"""The plots of the Accuracy page, and those that compare the parts of a corpus."""

import math
from itertools import chain, cycle

import numpy as np

from connectary.files.colours import ACCENT, BLUE, INK, MUTED
from connectary.lexicon.accuracy import Plot
from connectary.lexicon.comparison import Comparison
from connectary.site.diagrams.axes import Scale, numbered, round_ticks, x_axis, y_axis
from connectary.site.diagrams.drawing import (
    OCHRE,
    Drawing,
    Shape,
    Style,
    TextLabel,
    captioned,
    mark,
)
from connectary.site.diagrams.forest import ForestLine, forest_drawing
from connectary.site.diagrams.panels import Panel, panelled
from connectary.site.diagrams.svg import svg_file
from connectary.site.diagrams.timeline import timeline_drawing
from connectary.site.pdf import pdf, png
from connectary.site.views.frequency import Trend, contrasts, trends

_WRITERS = {"svg": svg_file, "pdf": pdf, "png": png}
_PANELS, _FOREST = 12, 280  # the most panels of a plot, and the width of a forest plot
_WIDTH, _HEIGHT = 414, 299  # of an accuracy plot, in the proportions of its place on the page
_COLOURS = ACCENT, BLUE, OCHRE, "#3f7d4e", "#74509a", MUTED, INK, "#c9668c"
_MARKS = "circle", "square", "triangle", "diamond"
_DIAGONAL = Style("diagonal", MUTED, width=0.7, dashes=(1, 2))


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


def comparison_plot(comparison: Comparison) -> Drawing:
    """The connectives that differ most, over time or by part."""
    if comparison.ordered:
        panels = _timelines(comparison)
        note = "A bar is a 95% interval. One that reaches the top is cut off there."
    else:
        panels = _forests(comparison)
        note = "Binary log of the ratio to the rest of the corpus, with 95% interval."
    note = note if panels else "No connective differs clearly between the parts."
    return panelled(f"Connectives by {comparison.field}", note, panels)


def plot_file(plot: Drawing, format: str, credit: str = "") -> bytes:
    """As "svg", "pdf" or "png", with its title and note."""
    return _WRITERS[format](captioned(plot, credit))


def _timelines(comparison: Comparison) -> list[Panel]:
    """The greatest fall comes first, and the greatest rise last."""
    lines = trends(comparison)
    change = {form: _change(trend, comparison) for form, trend in lines.items()}
    greatest = sorted(change, key=lambda form: -abs(change[form]))[:_PANELS]
    greatest.sort(key=change.__getitem__)
    return [Panel(form, timeline_drawing(form, lines[form]), "form") for form in greatest]


def _change(trend: Trend, comparison: Comparison) -> float:
    """From the earlier half of the periods to the later, in standard errors of a Poisson rate."""
    millions = np.array(list(comparison.parts.values())) / 1e6
    counts = millions * trend.per_million
    later = np.arange(len(counts)) >= len(counts) / 2
    share = millions[later].sum() / millions.sum()
    spread = math.sqrt(counts.sum() * share * (1 - share))
    return float(counts[later].sum() - share * counts.sum()) / spread if spread else 0.0


def _forests(comparison: Comparison) -> list[Panel]:
    """A forest plot of the markers of each of the largest parts."""
    markers = {part: found for part, found in contrasts(comparison).items() if found}
    largest = sorted(markers, key=lambda part: -comparison.parts[part])[:_PANELS]

    def forest(part: str) -> Panel:
        ranked = sorted(markers[part], key=lambda one: -one.log_ratio)
        lines = [ForestLine(one.form, one.log_ratio, one.interval) for one in ranked]
        return Panel(part, forest_drawing(lines, _FOREST))

    return [forest(part) for part in markers if part in largest]
