"""One connective's frequency over time, and that of its senses."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from connectary.files.colours import ACCENT, BLUE, INK, MUTED
from connectary.site.diagrams.axes import Scale, round_ticks, x_axis, y_axis
from connectary.site.diagrams.drawing import (
    OCHRE,
    Drawing,
    Shape,
    Style,
    TextLabel,
    legend_of,
    mark,
)
from connectary.site.views.frequency import Trend

_INTERVAL = Style("interval", "#e3bfb0", width=4)
_LINE = Style("rate", ACCENT, width=1.3)
_POINT = Style("point", fill=ACCENT)
_SENSES = (  # told apart by their dashes too, for print and for the colour-blind
    Style("sense-1", BLUE, width=1.3, dashes=(5, 2)),
    Style("sense-2", OCHRE, width=1.6, dashes=(1.5, 1.5)),
    Style("sense-3", INK, width=1, dashes=(6, 2, 1, 2)),
    Style("sense-4", MUTED, width=0.8),
)
_FEWEST_USES = 5  # of a sense that is plotted
_WIDTH, _LEFT, _TOP, _FOOT = 320, 52, 8, 148
_LINE_OF_TEXT = 11  # the room that a period's turned label needs
_DIGIT = 6.4  # points, in a label


def sense_trends(trend: Trend, uses: Mapping[str, Mapping[str, int]]) -> dict[str, list[float]]:
    """Each sense's rate in each period, the commonest sense first. Empty if there is only one.

    `uses` are the sampled ones, by period and sense.
    """
    totals = sum(map(Counter, uses.values()), Counter[str]())
    periods = [Counter(uses.get(period, {})) for period in trend.periods]
    return {
        kind: [
            rate * own[kind] / (own.total() or 1)
            for rate, own in zip(trend.per_million, periods, strict=True)
        ]
        for kind, n in totals.most_common()
        if kind and _FEWEST_USES <= n < totals.total()
    }


def timeline_drawing(
    form: str, trend: Trend, uses: Mapping[str, Mapping[str, int]] | None = None
) -> Drawing:
    """Periods stand at equal steps. The scale starts at zero."""
    senses = dict(zip(_SENSES, sense_trends(trend, uses or {}).items(), strict=False))
    names = {style: kind for style, (kind, _) in senses.items()}
    x = Scale(-0.5, len(trend.periods) - 0.5, _LEFT, _WIDTH)
    across = {period: x(number) for number, period in enumerate(trend.periods)}
    intervals = {
        found.part: found.per_million_interval
        for found in trend.figures.differences
        if found.per_million_interval
    }
    # A tiny period's interval would flatten the rest, so it may run to the top and stop there.
    highest = max([trend.peak, *(high for _, high in intervals.values())])
    ticks = round_ticks(0, min(highest, 3 * trend.peak))
    meaning = "95% interval" + ", cut off at the top" * (highest > ticks[-1])
    y = Scale(0, ticks[-1], _FOOT, _TOP)

    def line(style: Style, rates: Iterable[float]) -> Shape:
        return Shape(style, tuple(zip(across.values(), map(y, rates), strict=True)))

    shapes, labels = y_axis(x, y, ticks, "Uses per million words")
    for period, ends in intervals.items():
        shapes.append(Shape(_INTERVAL, [(across[period], y(end)) for end in ends]))
    shapes += x_axis(x, {}, _FOOT)[0]
    shapes += (line(style, rates) for style, (_, rates) in senses.items())
    whole = line(_LINE, trend.per_million)
    shapes += whole, *(mark(_POINT, *point, size=4) for point in whole.points)
    every = math.ceil(_LINE_OF_TEXT * len(across) / (_WIDTH - _LEFT))
    for period in trend.periods[::every]:
        labels.append(TextLabel(across[period], _FOOT + 6, period, "note", "end", turned=True))
    return Drawing(
        f"The frequency of “{form}” over time",
        _WIDTH,
        _FOOT + 12 + _DIGIT * max(map(len, trend.periods)),
        shapes,
        labels,
        legend_of(shapes, ({_LINE: "all senses"} if names else {}) | names | {_INTERVAL: meaning}),
    )
