"""Tests every item in every contrast of a design, and corrects for the number of tests."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from connectary.files.spreadsheet import OutputTable
from connectary.lexicon.comparison import correction
from connectary.stats.designs import Contrast, Layout, StudyDesign
from connectary.stats.regression import ALPHA, RateRegression, adjusted
from connectary.stats.table import Floats, RateTable, Totals, per_1000, rows_by

FEWEST_USES = 10  # in a contrast: fewer could hardly differ, and are tested only if they are named

COLUMNS: dict[str, type] = {
    **dict.fromkeys(("level", "item", "group_a", "group_b"), str),
    **dict.fromkeys(("texts_a", "texts_b", "words_a", "words_b", "count_a", "count_b"), int),
    **dict.fromkeys(("per_1000_a", "per_1000_b", "log_ratio", "low", "high"), float),
    **dict.fromkeys(("p", "p_adjusted"), float),
    **{"differs": bool, "comparisons": int, "adjustment": str, "test": str, "pairs": int},
}


class ReferenceCounts(NamedTuple):
    """A reference corpus's estimated counts by genre, to compare each group with."""

    genres: dict[str, Totals]
    alike: RateTable  # the user's texts, with only the uses that the reference would count


class ContrastResult(NamedTuple):
    """One contrast, and a row of `COLUMNS` for each item that occurs in it or was named."""

    test: str
    a: str
    b: str
    rows: list[dict]


class Study(NamedTuple):
    rates: RateTable
    layout: Layout
    genres: Mapping[str, Totals]
    results: list[ContrastResult]
    adjustment: str
    tests: int
    planned: bool  # the user named the items

    @property
    def correction(self) -> str:
        return correction(self.adjustment, self.tests)

    @property
    def table(self) -> OutputTable:
        return OutputTable(COLUMNS, (row for result in self.results for row in result.rows))


class ContrastFit(NamedTuple):
    contrast: Contrast
    sides: Totals
    model: RateRegression
    p: Floats  # NaN for an item that is not tested


def run_study(
    rates: RateTable, layout: Layout, design: StudyDesign, reference: ReferenceCounts | None = None
) -> Study:
    adjustment, planned = design.adjust or "holm", bool(design.items)
    fewest, genres = 1 if planned else FEWEST_USES, reference.genres if reference else {}
    fits = [fit_contrast(rates, contrast, fewest) for contrast in layout.contrasts]
    if reference:
        for name, texts in layout.groups.items():
            for genre, totals in genres.items():
                sides = Totals.stacked([reference.alike.totals([texts]), totals])
                tested = (sides.uses.sum(axis=0) >= fewest) & (len(texts) > 1)
                model = RateRegression(sides, [1, 0])
                contrast = Contrast("groups", {}, {name: texts, genre: []})
                fits.append(ContrastFit(contrast, sides, model, np.where(tested, model.p, np.nan)))
    corrected = adjusted(np.array([fit.p for fit in fits]), adjustment)
    tests, found = int(np.isfinite(corrected).sum()), int((corrected < ALPHA).sum())
    # Bonferroni's intervals, or for the false discovery rate Benjamini and Yekutieli's.
    spent = {"none": tests, "fdr": found}.get(adjustment, 1)
    alpha, results = ALPHA * max(spent, 1) / max(tests, 1), []
    for fit, p_adjusted in zip(fits, corrected, strict=True):
        rows = [
            dict.fromkeys(COLUMNS) | row | {"comparisons": tests, "adjustment": adjustment}
            for row in _rows(rates, fit, p_adjusted, alpha, planned)
        ]
        a, b = fit.contrast.sides
        results.append(ContrastResult(fit.contrast.test, a, b, rows))
    return Study(rates, layout, genres, results, adjustment, tests, planned)


def fit_contrast(rates: RateTable, contrast: Contrast, fewest: int = FEWEST_USES) -> ContrastFit:
    _, x, sides, pair_of = contrast
    keys = ((pair_of.get(row, ""), x[row]) if row in x else None for row in range(max(x) + 1))
    cells = dict(sorted(rows_by(keys).items()))
    totals, pairs = rates.totals(list(cells.values())), [pair for pair, _ in cells]
    numbered = np.unique(pairs, return_inverse=True)[1] if pair_of else None
    model = RateRegression(totals, [value for _, value in cells], numbered)
    # Neither condition looks at how the uses divide, which would bias the tests that remain.
    replicated = len(cells) > 2 or min(map(len, cells.values())) > 1
    tested = ((totals.uses.sum(axis=0) / rates.weights).round() >= fewest) & replicated
    shown = rates.totals(list(sides.values()))
    return ContrastFit(contrast, shown, model, np.where(tested, model.p, np.nan))


def _rows(
    rates: RateTable, fit: ContrastFit, p_adjusted: Floats, alpha: float, planned: bool
) -> Iterator[dict[str, object]]:
    (test, _, sides, pair_of), (low, high) = fit.contrast, fit.model.interval(alpha)
    about = {"test": test, "pairs": len(set(pair_of.values())) or None}
    digits = ".4g" if test == "slope" else ".3f"  # a score may be in any unit
    for at, item in enumerate(rates.items):
        row: dict[str, object] = {"level": item.level, "item": item.name, **about}
        for side, name, words, uses in zip(
            "ab", sides, fit.sides.words[:, 0].tolist(), fit.sides.uses[:, at].tolist(), strict=True
        ):
            row |= {f"group_{side}": name, f"texts_{side}": len(sides[name]) or None}
            row |= {f"words_{side}": round(words), f"count_{side}": round(uses)}
            row[f"per_1000_{side}"] = per_1000(uses, words)
        if fit.model.occurs[at]:
            row |= _rounded(digits, log_ratio=fit.model.log_ratio[at])
        if not np.isnan(fit.p[at]):
            row |= _rounded(digits, low=low[at], high=high[at])
            row |= _rounded(".3g", p=fit.p[at], p_adjusted=p_adjusted[at])
            row["differs"] = bool(p_adjusted[at] < ALPHA)
        if planned or fit.model.occurs[at]:
            yield row


def _rounded(digits: str, **figures: float) -> dict[str, float]:
    """The figures rounded for output, without any that is infinite or NaN."""
    return {name: float(f"{n:z{digits}}") for name, n in figures.items() if np.isfinite(n)}
