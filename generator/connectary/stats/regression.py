"""The one test of rates: a Poisson regression of uses on a number, for every item at once.

The model is log(uses / words) = baseline + slope * x. Two groups are x = 1 and x = 0, ordered
levels are 0, 1, 2, and a score is itself. In a paired design each pair has a baseline of its own.

A slope must pass two tests, and its p-value is the larger of theirs:

- Are there enough uses? The likelihood-ratio test, which takes the uses to be independent. Its
  continuity correction keeps it close to the exact test for a rare item.
- Do the texts agree? A quasi-Poisson F test, or for pairs a paired t-test. Its variance comes from
  how much the texts differ, so one writer's habit does not pass for a difference between groups.

statsmodels fits the same model, but one item at a time, and from texts where a reference has only
sums. Its Wald tests also find too many differences in few texts.
"""

from collections.abc import Callable
from math import log

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtrc, fdtrc

from connectary.stats.table import Floats, Totals

ALPHA = 0.05
ADJUSTMENTS = ("holm", "fdr", "bonferroni", "none")
_STEEPEST = 40.0  # slope that is sought, in natural logs over the whole range of x
_ENDS = -_STEEPEST, _STEEPEST
_TINY = 1e-12


class RateRegression:
    """`totals` has a row for each value of `x`, or in a paired design for each value in each pair.

    `pairs` numbers each row's pair, from 0 and in order. Slopes are in bits for one unit of x.
    """

    def __init__(self, totals: Totals, x: ArrayLike, pairs: ArrayLike | None = None) -> None:
        x = np.array(x, float)
        self._totals, self._paired = totals, pairs is not None
        self._x, self._bits = (x - x.min())[:, None] / np.ptp(x), 1 / np.ptp(x) / log(2)
        self._pairs = np.zeros(len(x), int) if pairs is None else np.asarray(pairs)
        self._starts = np.flatnonzero(np.diff(self._pairs, prepend=-1))
        uses, flat = totals.uses, np.zeros(totals.uses.shape[1])
        self.occurs, self._weights = uses.sum(axis=0) > 0, totals.weights
        # Each row's share in the evidence on the slope.
        self._shares = _shares(self._information(self._expected(uses, flat)) + _TINY)
        self._weight = (self._shares * self._weights).sum(axis=0)

        # Where all uses lie at one end of x the slope is infinite, so one use is spread over all.
        down, up = (self._scores(uses, flat + end).sum(axis=0) for end in _ENDS)
        spread = _shares(self._expected(uses + _TINY, flat)) * self._weights.max(axis=0)
        self._slope = self._fit(uses + spread * ((down < 1e-6) | (up > -1e-6)), 0)
        self.log_ratio: Floats = self._slope * self._bits

        half = self._weight / 2 * np.diff(np.unique(self._x)).min()  # the continuity correction
        self._corrected = [(shift, self._fit(uses, shift)) for shift in (-half, half)]
        if self._paired:
            self._weight = self._weight * self._unmatched()
        self.p: Floats = self._p(flat)

    def interval(self, alpha: float) -> tuple[Floats, Floats]:
        """The slopes that the test does not reject. An end that the data leave open is infinite."""
        # The search keeps to one side of zero, so that an interval never disagrees with `p`.
        best, differs = self._slope, self.p < alpha
        lowest, highest = (np.where(differs & (best * end < 0), 0, end) for end in _ENDS)
        below, above = (np.where(differs, best, side) for side in (best.clip(max=0), best.clip(0)))
        low = root(lambda slope: alpha - self._p(slope), lowest, below, 22)
        high = root(lambda slope: self._p(slope) - alpha, above, highest, 22)
        ends = np.array([low, high])
        ends = np.where(abs(ends) > _STEEPEST - 0.01, np.copysign(np.inf, ends), ends)
        return ends[0] * self._bits, ends[1] * self._bits

    def _p(self, slope: Floats) -> Floats:
        """The two-sided p-value for the hypothesis that this is the true slope."""
        (less, low), (more, high) = self._corrected
        shift, best = np.where(slope < low, less, more), slope.clip(low, high)
        deviance = 2 * (self._likelihood(best, shift) - self._likelihood(slope, shift)).clip(0)
        if self._paired:
            scores = self._scores(self._totals.uses, slope)
            variance = scores.var(axis=0, ddof=1).clip(1e-99) / len(scores)
            by_texts = [fdtrc(1, len(scores) - 1, scores.mean(axis=0) ** 2 / variance)]
        else:
            by_texts = [
                fdtrc(1, degrees, deviance / dispersion.clip(self._weight))
                for dispersion, degrees in self._dispersions(slope)
            ]
        return np.max([chdtrc(1, deviance / self._weight), *by_texts], axis=0)

    def _dispersions(self, slope: Floats) -> list[tuple[Floats, Floats]]:
        """Two estimates of the variance over Poisson's, each with its degrees of freedom.

        The first lets each row vary in its own way, as Welch's test does. The second pools the rows
        in a negative binomial model, in case a few texts are alike by luck.
        """
        sums = self._totals
        fitted, supposed = (self._expected(sums.uses, b).clip(_TINY) for b in (self._slope, slope))
        inverse_n = sums.squared_words / sums.words**2  # texts of unequal length are worth fewer
        # Fitting shrinks residuals by the leverage, so a group's only text has no residual.
        free = 1 - inverse_n * (_shares(fitted) + _shares(self._information(fitted)))
        known, free = free > 1e-6, free.clip(1e-6)
        shares, residuals = _shares(known * self._shares), sums.residuals(fitted)

        # The negative binomial's k, in variance = mean + k * mean². A chance difference comes with
        # too small a k, so the means are those of the hypothesis, which may at most double it.
        excess = (known * (residuals - free * self._weights * fitted)).sum(axis=0).clip(0)
        squares, own = (known * free * inverse_n * means**2 for means in (supposed, fitted))
        k = excess / np.maximum(squares.sum(axis=0), own.sum(axis=0) / 2).clip(_TINY)
        pooled = self._weights + k * inverse_n * supposed

        def degrees(parts: Floats) -> Floats:
            """Satterthwaite's, from each row's part in an estimate."""
            return 1 / (_shares(parts) ** 2 * inverse_n / free).sum(axis=0).clip(1e-9, 1)

        return [
            ((shares * residuals / free / fitted).sum(axis=0), degrees(shares * pooled)),
            ((shares * pooled).sum(axis=0), degrees(squares)),
        ]

    def _unmatched(self) -> Floats:
        """The share of uses that lack a counterpart in every other text of their pair.

        Versions of an article keep most of their uses. Those add no variance, as in McNemar's test.
        """
        uses = self._totals.uses
        matched = np.minimum.reduceat(uses, self._starts)[self._pairs].sum(axis=0)
        return (uses.sum(axis=0) - matched).clip(1) / uses.sum(axis=0).clip(1)

    def _fit(self, uses: Floats, shift: Floats | float) -> Floats:
        """The maximum-likelihood slope, with `shift` added to the sum of x over the uses."""
        steepest = np.full(uses.shape[1], _STEEPEST)
        return root(lambda b: self._scores(uses, b).sum(axis=0) + shift, -steepest, steepest)

    def _likelihood(self, slope: Floats, shift: Floats) -> Floats:
        uses, exposure = self._totals.uses, self._totals.words * np.exp(self._x * slope)
        share = exposure / self._by_pair(exposure)[self._pairs]
        return (uses * np.log(share)).sum(axis=0) + shift * slope

    def _expected(self, uses: Floats, slope: Floats) -> Floats:
        """The expected uses in each row, given this slope and each pair's total."""
        exposure = self._totals.words * np.exp(self._x * slope)
        return exposure * (self._by_pair(uses) / self._by_pair(exposure))[self._pairs]

    def _scores(self, uses: Floats, slope: Floats) -> Floats:
        """Each pair's log-likelihood gradient: the sum of x * (observed - expected uses)."""
        return self._by_pair(self._x * (uses - self._expected(uses, slope)))

    def _information(self, expected: Floats) -> Floats:
        centre = self._by_pair(expected * self._x) / self._by_pair(expected).clip(_TINY)
        return expected * (self._x - centre[self._pairs]) ** 2

    def _by_pair(self, rows: Floats) -> Floats:
        return np.add.reduceat(rows, self._starts)


def adjusted(p: Floats, adjustment: str) -> Floats:
    """P-values corrected for their number. NaN stands for an item that is not tested.

    statsmodels and scipy.stats have these corrections, but take a second to import.
    """
    corrected, n = p.flatten(), np.count_nonzero(~np.isnan(p))
    order, ranks = np.argsort(corrected)[:n], np.arange(1, n + 1)  # NaN is sorted last
    ascending = corrected[order]
    corrected[order] = {
        "holm": np.maximum.accumulate(ascending * ranks[::-1]),
        "fdr": np.minimum.accumulate((ascending / (ranks / n))[::-1])[::-1],
        "bonferroni": ascending * n,
        "none": ascending,
    }[adjustment]
    return corrected.clip(max=1).reshape(p.shape)


def _shares(values: Floats) -> Floats:
    return values / values.sum(axis=0).clip(1e-99)


def root(
    falling: Callable[[Floats], Floats], low: ArrayLike, high: ArrayLike, steps: int = 32
) -> Floats:
    """The zero of each of several decreasing functions, by bisection, or else the nearer end."""
    for _ in range(steps):
        middle = np.add(low, high) / 2
        above = falling(middle) > 0
        low, high = np.where(above, middle, low), np.where(above, high, middle)
    return middle
