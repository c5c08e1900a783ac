"""Scores and their 95% intervals. Every resampling is seeded."""

import warnings
from collections.abc import Callable
from typing import NamedTuple, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from connectary.detect.model.runtime import Floats

Metric = Callable[[Floats], Floats]
"""A score, from counts that are summed over the test items. It broadcasts over leading axes."""

RESAMPLES = 1000


class Estimate(NamedTuple):
    """A figure, rounded for export."""

    value: float
    n: int
    interval: tuple[float, float]


def rounded(value: SupportsFloat) -> float:
    """A figure as it is exported, with no negative zero."""
    return round(float(value), 4) + 0.0


def wilson(successes: float, n: int) -> tuple[float, float]:
    """Wilson's interval for a share: (0.53, 0.98) for 7 of 8, and (0, 1) for 0 of 0."""
    z = stats.norm.ppf(0.975)
    centre = (successes + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(successes * (n - successes) / max(n, 1) + z**2 / 4) / (n + z**2)
    return rounded(centre - half), rounded(centre + half)


def share(correct: ArrayLike) -> Estimate:
    """The share that is true, such as an accuracy, with Wilson's interval."""
    hits = np.asarray(correct, dtype=np.float64)
    return Estimate(rounded(hits.mean()), len(hits), wilson(hits.sum(), len(hits)))


def majority(gold: ArrayLike) -> float:
    """The accuracy of always naming the largest class."""
    sizes = np.unique(gold, return_counts=True)[1]
    return rounded(sizes.max() / sizes.sum())


def resamples(n: int) -> NDArray[np.int64]:
    """[resample, item]: how often each of `n` items is drawn."""
    return np.random.default_rng(0).multinomial(n, np.full(n, 1 / n), RESAMPLES)


def bootstrap(metric: Metric, items: Floats, *groupings: ArrayLike) -> Estimate:
    """`metric` of the sum of `items`, with a cluster bootstrap interval.

    Each of `groupings` assigns the items to clusters. The interval spans those of all groupings.
    """
    drawn = []
    for grouping in groupings:
        names, group = np.unique(grouping, return_inverse=True)
        sums = np.zeros((len(names), *items.shape[1:]))
        np.add.at(sums, group, items)
        drawn.append(metric(np.tensordot(1.0 * resamples(len(sums)), sums, 1)))
    return _with_percentiles(metric(items.sum(axis=0)), len(items), drawn)


def mean(values: ArrayLike) -> Estimate:
    """The mean, with a bootstrap interval."""
    own = np.asarray(values)
    return _with_percentiles(own.mean(), len(own), resamples(len(own)) @ own / len(own))


def spearman(x: ArrayLike, y: ArrayLike) -> Estimate:
    """Spearman's ρ, with a bootstrap interval. It is 0 where either side is constant."""
    pairs = np.array([x, y])
    n = pairs.shape[1]
    samples = np.stack([pairs, *(pairs.repeat(counts, axis=1) for counts in resamples(n))], axis=1)
    with warnings.catch_warnings(action="ignore", category=stats.ConstantInputWarning):
        rho = np.nan_to_num(stats.pearsonr(*stats.rankdata(samples, axis=-1), axis=-1).statistic)
    return _with_percentiles(rho[0], n, rho[1:])


def _with_percentiles(value: SupportsFloat, n: int, drawn: Floats | list[Floats]) -> Estimate:
    ends = [rounded(end) for end in (value, *np.percentile(drawn, [2.5, 97.5], axis=-1).flat)]
    return Estimate(rounded(value), n, (min(ends), max(ends)))


def ratio(above: Floats, below: Floats) -> Floats:
    """Zero where `below` is zero."""
    return above / np.where(below > 1e-12, below, np.inf)


def precision(counts: Floats) -> Floats:
    return ratio(counts[..., 0], counts[..., 1])


DETECTION: dict[str, Metric] = {
    "F": lambda counts: ratio(2 * counts[..., 0], counts[..., 1] + counts[..., 2]),
    "precision": precision,
    "recall": lambda counts: ratio(counts[..., 0], counts[..., 2]),
}
"""From three counts along the last axis: what was rightly found, found, and there to find."""


def detections(gold: ArrayLike, found: ArrayLike) -> Floats:
    """Those three counts for each item, from whether it is a true case and whether it was found."""
    return np.stack(np.broadcast_arrays(np.logical_and(gold, found), found, gold), -1, dtype=float)
