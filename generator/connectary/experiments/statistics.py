"""Scores and their 95% intervals. Every resampling is seeded."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

Interval = tuple[float, float]

RESAMPLES = 1000
DIGITS = 4


class Estimate(NamedTuple):
    """A figure, rounded for export."""

    value: float
    n: int
    interval: Interval


def wilson(successes: float, n: int) -> Interval:
    """Wilson's interval for a share: (0.53, 0.98) for 7 of 8, and (0, 1) for 0 of 0."""
    if n == 0:
        return (0.0, 1.0)
    z = stats.norm.ppf(0.975)
    centre = (successes + z**2 / 2) / (n + z**2)
    half = z * np.sqrt(successes * (n - successes) / n + z**2 / 4) / (n + z**2)
    return (rounded(max(centre - half, 0)), rounded(min(centre + half, 1)))


def bootstrap(
    statistic: Callable[..., float],
    *columns: ArrayLike,
    groups: ArrayLike | None = None,
    resamples: int = RESAMPLES,
) -> Estimate:
    """`statistic(*columns)` with its percentile interval, from resampling the rows.

    Rows of one group, such as the pairs of one held-out connective, are drawn together.
    """
    arrays = [np.asarray(column) for column in columns]
    n = len(arrays[0])
    group_of = np.arange(n) if groups is None else np.unique(groups, return_inverse=True)[1]
    size = int(group_of.max()) + 1
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), resamples)
    samples = (np.repeat(np.arange(n), times[group_of]) for times in draws)
    values = [statistic(*(array[rows] for array in arrays)) for rows in samples]
    value = statistic(*arrays)
    low, high = np.percentile(values, [2.5, 97.5])
    return Estimate(rounded(value), n, (rounded(min(low, value)), rounded(max(high, value))))


def share(correct: ArrayLike) -> Estimate:
    """The share that is true, such as an accuracy, with Wilson's interval."""
    hits = np.asarray(correct, dtype=np.float64)
    return Estimate(rounded(hits.mean()), len(hits), wilson(hits.sum(), len(hits)))


def mean(values: ArrayLike) -> Estimate:
    """The mean, with a bootstrap interval."""
    return bootstrap(np.mean, values)


def cohen_kappa(gold: ArrayLike, predicted: ArrayLike) -> float:
    """Agreement beyond what the two sets of class sizes give by chance. 0 if chance gives all."""
    ours, theirs = _codes(gold, predicted)
    classes = max(ours.max(), theirs.max()) + 1
    sizes = np.bincount(ours, minlength=classes) @ np.bincount(theirs, minlength=classes)
    chance = sizes / len(ours) ** 2
    return float((np.mean(ours == theirs) - chance) / (1 - chance)) if chance < 1 else 0.0


def kappa(gold: ArrayLike, predicted: ArrayLike, groups: ArrayLike | None = None) -> Estimate:
    """Cohen's κ, with a bootstrap interval."""
    return bootstrap(cohen_kappa, *_codes(gold, predicted), groups=groups)


def rank_correlation(x: ArrayLike, y: ArrayLike) -> float:
    """Spearman's ρ. 0 if either side is constant."""
    left, right = _centred_ranks(x), _centred_ranks(y)
    scale = np.sqrt((left @ left) * (right @ right))
    return float(left @ right / scale) if scale else 0.0


def spearman(x: ArrayLike, y: ArrayLike) -> Estimate:
    """Spearman's ρ, with a bootstrap interval."""
    return bootstrap(rank_correlation, x, y)


def majority(gold: ArrayLike) -> float:
    """The accuracy of always naming the largest class."""
    sizes = np.unique(gold, return_counts=True)[1]
    return rounded(sizes.max() / sizes.sum())


def strongest(scores: Mapping[str, SupportsFloat]) -> tuple[float, str]:
    """The best of several baselines' scores, and its name. Of equals, the first."""
    name = max(scores, key=lambda name: rounded(scores[name]))
    return rounded(scores[name]), name


def rounded(value: SupportsFloat) -> float:
    """A figure as it is exported, with no negative zero."""
    return round(float(value), DIGITS) + 0.0


def _codes(gold: ArrayLike, predicted: ArrayLike) -> list[NDArray[np.intp]]:
    both = np.concatenate([np.asarray(gold), np.asarray(predicted)])
    return np.split(np.unique(both, return_inverse=True)[1], 2)


def _centred_ranks(values: ArrayLike) -> NDArray[np.float64]:
    # Several times faster than scipy's rankdata on short arrays, which a bootstrap notices.
    _, which, ties = np.unique(values, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(ties) - (ties - 1) / 2)[which]
    return ranks - ranks.mean()
