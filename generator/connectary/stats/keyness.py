"""Which connectives set each part of a corpus apart from the rest, or one corpus from another."""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

from connectary.lexicon.comparison import UNBOUNDED, Comparison, CorpusSums, Difference, FormSums
from connectary.stats.designs import DEFAULT, StudyDesign
from connectary.stats.frequency import poisson_interval
from connectary.stats.parts import YEAR, SizedSources, Weights, divide, field_named, table_of
from connectary.stats.regression import ALPHA, RateRegression, adjusted, root
from connectary.stats.table import Floats, Totals

FEWEST_USES = 5  # sampled in a part, or expected there: one or two may be the parser's mistakes
_FEWEST_DEGREES = 3  # degrees of freedom: with fewer, the t interval would be uselessly wide


def corpus_sums(weights: Weights, sources: SizedSources) -> CorpusSums:
    """The sums that `compare` needs of a whole corpus, which can be stored without its texts."""
    table, [rows] = table_of(weights, divide(sources, None))
    sums = table.totals([rows])
    figures = [sums.uses, sums.squared_weights, sums.squared_uses, sums.uses_by_words]
    columns = np.vstack([*figures, table.dispersion(rows)]).T.tolist()
    tallies = {
        item.name: FormSums(round(own[0] / weight), *own)
        for item, own, weight in zip(table.items, columns, table.weights, strict=True)
    }
    return CorpusSums(len(rows), round(sums.words.item()), sums.squared_words.item(), tallies)


def compare_parts(
    weights: Weights, sources: SizedSources, field: str, design: StudyDesign = DEFAULT
) -> Comparison:
    """Each connective's frequency in each genre, period or other part, against the other parts."""
    field = field_named(field, sources)
    parts = divide(sources, field)
    table, rows = table_of(weights, parts, design.items)
    forms, dispersion = [item.name for item in table.items], list(map(table.dispersion, rows))
    return _compare(field, list(parts), forms, table.totals(rows), dispersion, design.adjust)


def compare(
    field: str, parts: Mapping[str, CorpusSums], design: StudyDesign = DEFAULT
) -> Comparison:
    """As `compare_parts`, from stored sums."""
    forms = design.items or sorted({form for part in parts.values() for form in part.tallies})

    def stored(name: str) -> Floats:
        counts = [[part.tallies.get(form, FormSums()) for form in forms] for part in parts.values()]
        return np.array([[getattr(one, name) for one in row] for row in counts], float)

    totals = Totals(
        np.array([[part.words] for part in parts.values()], float),
        np.array([[part.squared_words] for part in parts.values()]),
        *map(stored, ("count", "squared_counts", "counts_by_words", "squared_weights")),
    )
    return _compare(field, list(parts), forms, totals, stored("dispersion"), design.adjust)


def compare_rates(
    field: str,
    words: Mapping[str, int],
    per_million: Mapping[str, Mapping[str, float]],
    intervals: Mapping[str, tuple[float, float]],
) -> Comparison:
    """As `compare_parts`, where the documents are gone and only each form's rates are left.

    `intervals` are those of the forms' frequencies in the whole corpus.
    """
    forms = sorted(per_million)
    uses = np.array([[per_million[f][part] * n / 1e6 for f in forms] for part, n in words.items()])
    inflations = inflation(uses.sum(axis=0), [intervals[form] for form in forms])
    totals = Totals.estimated(list(words.values()), uses, uses * inflations)
    return _compare(field, list(words), forms, totals)


def inflation(uses: Floats, intervals: ArrayLike) -> Floats:
    """Each count's overdispersion (variance over Poisson's), from its stored 95% interval."""
    low, high = np.reshape(intervals, (-1, 2)).T
    # The log of the number of independent uses that would have so wide an interval.
    independent = root(lambda n: low / high - np.divide(*poisson_interval(np.exp(n))), -0.7, 21, 48)
    return np.maximum(1, uses / np.exp(independent))


def _compare(
    field: str,
    parts: Sequence[str],
    forms: Sequence[str],
    totals: Totals,
    dispersion: ArrayLike | None = None,
    adjust: str | None = None,
) -> Comparison:
    """Test each form in each part. `dispersion` is None where the documents are not known.

    The default adjustment is the false discovery rate, because this is a search among thousands of
    differences, most of which Holm's correction would hide.
    """
    sides, adjustment = totals.against_rest(), adjust or "fdr"
    model, sampled = RateRegression(sides, [1, 0]), sides.uses / sides.weights
    tested = sampled.sum(axis=0).round(2) >= FEWEST_USES
    p = np.where(tested, model.p, np.nan)
    mirrors = 2 if len(parts) == 2 else 1  # of two parts, each against the rest is one test
    corrected = adjusted(p[::mirrors], adjustment).repeat(mirrors)
    rates, ends = 1e6 * sides.uses / sides.words, _rate_interval(sides).round(2).T.tolist()
    ratios = np.clip(model.interval(ALPHA), -UNBOUNDED, UNBOUNDED).round(3).T.tolist()
    evidence = rates.max(axis=0) * sides.words[0] / 1e6 / sides.weights[0]  # found or expected
    too_few = ((evidence.round(2) < FEWEST_USES) | ~tested).tolist()
    spread = None if dispersion is None else np.transpose(dispersion).ravel().tolist()
    differences = tuple(
        Difference(
            form=form,
            part=part,
            per_million=round(float(rates[0, at]), 2),
            per_million_elsewhere=round(float(rates[1, at]), 2),
            log_ratio=round(float(model.log_ratio[at]), 3),
            interval=tuple(ratios[at]),
            dispersion=round(spread[at], 3) if spread and sides.uses[0, at] else None,
            uses=round(sides.uses[0, at]),
            sampled=round(sampled[0, at]) if spread else None,
            per_million_interval=tuple(ends[at]),
            too_few=too_few[at],
            p=float(f"{p[at]:.3g}") if tested[at] else None,
            p_adjusted=float(f"{corrected[at]:.3g}") if tested[at] else None,
        )
        for at, (form, part) in enumerate(product(forms, parts))
    )
    words = dict(zip(parts, map(round, totals.words[:, 0]), strict=True))
    tests = int(tested[::mirrors].sum())
    return Comparison(
        field, field == YEAR, words, differences, None, FEWEST_USES, adjustment, tests
    )


def _rate_interval(sides: Totals) -> Floats:
    """The ends of the first side's rate per million: Poisson's, widened where documents differ."""
    with np.errstate(divide="ignore", invalid="ignore"):
        degrees = (sides.words**2 / sides.squared_words - 1).clip(_FEWEST_DEGREES, 1e9)
        widening = (1 + 1 / degrees) * (stdtrit(degrees, ALPHA / 2) / ndtri(ALPHA / 2)) ** 2
        variance = sides.residuals(sides.uses) * np.where(sides.squared_words > 0, widening, 1)
        inflations = np.fmax(variance / sides.uses, sides.weights)
    # A part with no use, or only one document, borrows the other side's overdispersion.
    known = (sides.uses > 0) & (sides.squared_words < sides.words**2)
    own = np.where(known[0], inflations[0], np.fmax(sides.weights[0], known[1] * inflations[1]))
    return 1e6 * own / sides.words[0] * np.array(poisson_interval(sides.uses[0] / own))
