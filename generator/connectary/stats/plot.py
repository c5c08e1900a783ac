"""The plot of a study: each text's rates above, and forest plots of their ratios below."""

import io
import warnings
from math import ceil, inf
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from connectary.files.colours import ACCENT, BLUE, INK, MUTED
from connectary.lexicon.comparison import UNBOUNDED
from connectary.stats.study import ContrastResult, Study
from connectary.stats.table import ALL, Totals

_STYLE: Any = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],  # both come with matplotlib
    "font.size": 12,
    "text.parse_math": False,  # or a label with dollar signs would be read as maths
    "text.color": INK,
    "pdf.fonttype": 42,
    "svg.hashsalt": "connectary",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": MUTED,
    "axes.titley": 1.0,  # or every draw measures each tick label to place the title
    "lines.linewidth": 1.3,
}
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}  # so that every run is the same
_COLUMNS, _MOST_PANELS = 3, 6
_SHOWN = {"all": 1, "class": 5, "sense": 5, "form": 10}  # the clearest of each level, in a forest


def study_plot(study: Study, format: str) -> bytes:
    """Each text's rates on a few items, and the clearest ratios in the clearest contrasts."""
    tested = [one._replace(rows=_clearest_rows(one, study.planned)) for one in study.results]
    tested = [one for one in tested if one.rows]
    clearest = sorted(tested, key=lambda one: -sum(row["differs"] for row in one.rows))
    forests = [one for one in tested if one in clearest[:_MOST_PANELS]]
    # The classes, and to fill the row the items that differ most surely.
    rows = list(study.table.rows)
    rows.sort(key=lambda row: (row["level"] not in ("all", "class"), row["p"] is None, row["p"]))
    items = list(dict.fromkeys((row["level"], row["item"]) for row in rows))[:_MOST_PANELS]
    columns = [at for at, item in enumerate(study.rates.items) if item in items]
    note = "Above: a dot is a text, and the dark mark or line is for all the texts."
    if forests:
        note += (
            " Below: the binary log of the ratio of rates, with its 95% interval. A point is filled"
            f" where it differs from 0, {study.correction}."
        )
    if len(forests) < len(tested):
        note += f" {len(forests)} of {len(tested)} pairs are shown."

    tallest = max((len(one.rows) for one in forests), default=0)
    above = (2.1 if forests else 1.6) * ceil(len(columns) / _COLUMNS)
    below = (0.8 + 0.19 * tallest) * ceil(len(forests) / _COLUMNS)
    width, file = max(6, 3.4 * min(max(len(columns), len(forests)), _COLUMNS)), io.BytesIO()
    with rc_context(_STYLE), warnings.catch_warnings():
        # A letter that neither font has is drawn as a box, so matplotlib's warning adds nothing.
        warnings.filterwarnings("ignore", message="Glyph .* missing")
        figure = Figure(figsize=(width, 0.8 + above + below))
        grid = figure.add_gridspec(2, height_ratios=[above + 1e-3, below + 1e-3])
        for at, axes in enumerate(_panels(figure, grid[0], len(columns))):
            axes.set_ylabel("" if at % _COLUMNS else "Uses per 1,000 words", size=10)
            _draw_rates(axes, study, columns[at])
        for axes, result in zip(_panels(figure, grid[1], len(forests)), forests, strict=True):
            _draw_forest(axes, study, result)
        figure.supxlabel(
            fill(note, int(14 * width)) if columns else "No connective was found.", size=11
        )
        ConstrainedLayoutEngine().execute(figure)  # left to `savefig`, it would draw all twice
        metadata, transparent = _UNDATED.get(format), format == "svg"
        figure.savefig(file, format=format, dpi=300, metadata=metadata, transparent=transparent)
    return file.getvalue()


def _panels(figure: Figure, block: SubplotSpec, count: int) -> list[Axes]:
    if not count:
        return []
    cells = block.subgridspec(ceil(count / _COLUMNS), min(count, _COLUMNS))
    return [figure.add_subplot(cells[at]) for at in range(count)]


def _draw_rates(axes: Axes, study: Study, column: int) -> None:
    """One item's rate in each text, with the rate of each group or the curve along a score."""
    table, (groups, contrasts, _, score) = study.rates, study.layout
    item, uses = table.items[column], table.uses[:, [column]].toarray()[:, 0]
    place = {row: float(at) for at, rows in enumerate(groups.values()) for row in rows}
    place = contrasts[0].x if score else place
    x, uses, words = np.array(list(place.values())), uses[list(place)], table.words[list(place)]
    if score:
        own = (row for row in study.results[0].rows if (row["level"], row["item"]) == item)
        slope, along = next(own)["log_ratio"] or 0, np.linspace(x.min(), x.max())
        base = 1000 * uses.sum() / (words @ 2 ** (slope * (x - x.mean())))
        axes.plot(along, base * 2 ** (slope * (along - x.mean())), color=INK)
    else:
        totals = Totals.stacked([table.totals(list(groups.values())), *study.genres.values()])
        joined = study.results[0].test == "trend" and not study.genres
        dashes: Any = {} if joined else {"marker": "_", "ls": "none", "ms": 20, "mew": 2}
        axes.plot(1000 * totals.uses[:, column] / totals.words[:, 0], color=INK, **dashes)
        names = [_short(name) for name in (*groups, *study.genres)]
        crowded = len(names) * max(map(len, names)) > 40
        turned: Any = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if crowded else {}
        axes.set_xticks(range(len(names)), names, size=10, **turned)
        axes.set_xlim(-0.5, len(names) - 0.5)
        x += np.random.default_rng(0).uniform(-0.25, 0.25, len(x))
    rates, many = 1000 * uses / words, len(x) > 2000
    axes.scatter(x, rates, 9, ACCENT, alpha=0.4, linewidths=0, rasterized=many)
    axes.set_title(loc="left", size=13, **_label(*item))
    axes.yaxis.set_major_locator(MaxNLocator(3))
    axes.set_ylim(bottom=-0.03 * axes.get_ylim()[1])


def _clearest_rows(result: ContrastResult, planned: bool) -> list[dict]:
    shown, tested = [], [row for row in result.rows if row["p"] is not None]
    for level, most in _SHOWN.items():
        own = sorted((row for row in tested if row["level"] == level), key=lambda row: row["p"])
        shown += sorted(own if planned else own[:most], key=lambda row: -row["log_ratio"])
    return shown


def _draw_forest(axes: Axes, study: Study, result: ContrastResult) -> None:
    """An interval that reaches far beyond the others ends in an arrow."""
    rows, lines = result.rows, range(len(result.rows))
    ratios, differs = (np.array([row[name] for row in rows]) for name in ("log_ratio", "differs"))
    ends = np.array([(row["low"], row["high"]) for row in rows], float)
    ends = np.where(np.isnan(ends), [-inf, inf], ends)
    usual = np.quantile([0, *abs(ends[abs(ends) < UNBOUNDED])], 0.8)
    reach = min(1.05 * abs(ends).max(), 1.3 * max(usual, *abs(ratios))) or 1
    colours: Any = np.where(differs, np.where(ratios > 0, ACCENT, BLUE), MUTED)
    axes.axvline(0, color=MUTED, linewidth=0.7)
    axes.hlines(lines, ends[:, 0].clip(-reach), ends[:, 1].clip(max=reach), colors=colours)
    axes.scatter(ratios, lines, 18, np.where(differs, colours, "w"), edgecolors=colours, zorder=3)
    for line, end in np.argwhere(abs(ends) > reach):
        axes.plot((-reach, reach)[end], line, marker="<>"[end], ms=3, color=colours[line])
    labels = [_label(row["level"], row["item"]) for row in rows]
    ticks = axes.set_yticks(lines, [one["label"] for one in labels], size=11)
    for tick, label in zip(ticks, labels, strict=True):
        tick.label1.set_fontstyle(label["style"])
    axes.set(xlim=(-1.05 * reach, 1.05 * reach), ylim=(len(rows) - 0.4, -0.6))
    axes.xaxis.set_major_locator(MaxNLocator(5, symmetric=True))
    a, b = _short(result.a), _short(result.b)
    title = f"{a} over {b}" if len(a + b) < 22 else f"{a} over\n{b}"
    if result.test != "groups":
        title = f"For each step of {study.layout.score or f'level, up to {a}'}"
    axes.set_title(title, loc="left", size=12)


def _label(level: str, name: str) -> dict[str, Any]:
    """An item's name in a plot. A form is in italics, as linguists write it."""
    style = "italic" if level == "form" else "normal"
    return {"label": "All" if level == ALL.level else name, "style": style}


def _short(name: str) -> str:
    return name if len(name) <= 30 else f"{name[:29]}…"
