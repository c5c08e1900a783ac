"""The plot of a study: each text's rates above, and forest plots of their ratios below."""

from math import inf

import numpy as np

from connectary.files.colours import INK
from connectary.site.diagrams.axes import Scale, numbered, round_ticks, x_axis, y_axis
from connectary.site.diagrams.drawing import Drawing, Shape, Style, TextLabel, mark
from connectary.site.diagrams.forest import ForestLine, forest_drawing
from connectary.site.diagrams.panels import COLUMNS, Panel, panelled, shortened
from connectary.site.plots import plot_file
from connectary.stats.study import ContrastResult, Study
from connectary.stats.table import ALL, Totals

_MOST_PANELS = 6
_SHOWN = {"all": 1, "class": 5, "sense": 5, "form": 10}  # the clearest of each level, in a forest
_WIDTH, _LEFT, _TOP, _FOOT = 260, 46, 6, 126  # of a panel
_TEXT = Style("text", fill="#d2a08d", mark="circle")
_ALL_TEXTS = Style("line", INK, width=1.8)


def study_plot(study: Study, format: str) -> bytes:
    """Each text's rates on a few items, and the clearest ratios in the clearest contrasts."""
    tested = [one._replace(rows=_clearest_rows(one, study.planned)) for one in study.results]
    tested = [one for one in tested if one.rows]
    clearest = sorted(tested, key=lambda one: -sum(row["differs"] for row in one.rows))
    shown = [one for one in tested if one in clearest[:_MOST_PANELS]]
    forests = [_forest(study, one, _WIDTH * COLUMNS / min(len(shown), COLUMNS)) for one in shown]
    # The classes, and to fill the row the items that differ most surely.
    rows = list(study.table.rows)
    rows.sort(key=lambda row: (row["level"] not in ("all", "class"), row["p"] is None, row["p"]))
    items = list(dict.fromkeys((row["level"], row["item"]) for row in rows))[:_MOST_PANELS]
    rates = [_rates(study, at) for at, item in enumerate(study.rates.items) if item in items]

    note = "A dot is a text, and the dark mark or line is for all the texts."
    if forests:
        note += (
            " Below: the binary log of the ratio of rates, with its 95% interval. A point is filled"
            f" where it differs from 0, {study.correction}."
        )
    if len(forests) < len(tested):
        note += f" {len(forests)} of {len(tested)} pairs are shown."
    note = note if rates else "No connective was found."
    return plot_file(panelled("Connectives in each text", note, rates, forests), format)


def _rates(study: Study, column: int) -> Panel:
    """One item's rate in each text, with the rate of each group or the curve along a score."""
    table, (groups, contrasts, _, score) = study.rates, study.layout
    item, uses = table.items[column], table.uses[:, [column]].toarray()[:, 0]
    place = {row: float(at) for at, rows in enumerate(groups.values()) for row in rows}
    place = contrasts[0].x if score else place
    xs, uses, words = np.array(list(place.values())), uses[list(place)], table.words[list(place)]
    if score:
        own = (row for row in study.results[0].rows if (row["level"], row["item"]) == item)
        slope, along = next(own)["log_ratio"] or 0, np.linspace(xs.min(), xs.max())
        base = 1000 * uses.sum() / (words @ 2 ** (slope * (xs - xs.mean())))
        means = base * 2 ** (slope * (along - xs.mean()))
        ticks = numbered(round_ticks(xs.min(), xs.max()))
        x = Scale(min(ticks), max(ticks), _LEFT + 6, _WIDTH)
    else:
        totals = Totals.stacked([table.totals(list(groups.values())), *study.genres.values()])
        means = 1000 * totals.uses[:, column] / totals.words[:, 0]
        along = np.arange(len(means), dtype=float)
        ticks = {at: shortened(name, 30) for at, name in enumerate((*groups, *study.genres))}
        x = Scale(-0.5, len(means) - 0.5, _LEFT, _WIDTH)
        xs += np.random.default_rng(0).uniform(-0.25, 0.25, len(xs))
    rates = 1000 * uses / words
    heights = round_ticks(0, max(rates.max(), means.max()), 4)
    y = Scale(0, heights[-1], _FOOT, _TOP)

    shapes, labels = y_axis(x, y, heights, "Uses per 1,000 words")
    longest = 5.5 * max(map(len, ticks.values()))
    crowded = len(ticks) * (longest + 4) > _WIDTH - _LEFT
    foot, names = x_axis(x, dict.fromkeys(ticks, "") if crowded else ticks, _FOOT, score or "")
    if crowded:
        names += (TextLabel(x(at), _FOOT + 6, n, "note", "end", True) for at, n in ticks.items())
    # Thousands of texts would only be drawn over each other.
    dots = sorted({(round(x(at)), round(y(rate))) for at, rate in zip(xs, rates, strict=True)})
    shapes += *foot, *(mark(_TEXT, *dot, size=3.5) for dot in dots)
    curve = [(x(at), y(mean)) for at, mean in zip(along, means, strict=True)]
    if score or (study.results[0].test == "trend" and not study.genres):
        shapes.append(Shape(_ALL_TEXTS, curve))
    else:
        half = min(10, (x(1) - x(0)) / 3)
        shapes += (Shape(_ALL_TEXTS, ((a - half, b), (a + half, b))) for a, b in curve)
    height = _FOOT + 8 + (longest if crowded else 26 if score else 10)
    name, role = _label(*item)
    return Panel(name, Drawing("", _WIDTH, height, shapes, labels + names, {}), role)


def _clearest_rows(result: ContrastResult, planned: bool) -> list[dict]:
    shown, tested = [], [row for row in result.rows if row["p"] is not None]
    for level, most in _SHOWN.items():
        own = sorted((row for row in tested if row["level"] == level), key=lambda row: row["p"])
        shown += sorted(own if planned else own[:most], key=lambda row: -row["log_ratio"])
    return shown


def _forest(study: Study, result: ContrastResult, width: float) -> Panel:
    def line(row: dict) -> ForestLine:
        name, role = _label(row["level"], row["item"])
        low, high = row["low"], row["high"]
        interval = -inf if low is None else low, inf if high is None else high
        return ForestLine(name, row["log_ratio"], interval, row["differs"], role)

    room = int(width / 6.5) - len(" over ")  # the name of the panel must keep both groups
    title = f"{shortened(result.a, max(room // 2, room - len(result.b)))} over {result.b}"
    if result.test != "groups":
        title = f"For each step of {study.layout.score or f'level, up to {result.a}'}"
    return Panel(title, forest_drawing(list(map(line, result.rows)), width))


def _label(level: str, name: str) -> tuple[str, str]:
    """An item's name in a plot, and its role. A form is in italics, as linguists write it."""
    return "All" if level == ALL.level else name, "form" if level == "form" else "heading"
