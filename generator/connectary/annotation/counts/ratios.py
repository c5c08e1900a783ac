"""The ratio of two rates, where the text and not the word is the unit of sampling."""

from math import inf, log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import fdtr, fdtri, ndtr, ndtri, stdtr, stdtrit


class Rate(NamedTuple):
    """A count in some texts, and how far to trust it."""

    uses: float
    words: int
    # The count's variance over the count: 1 for independent uses, more where texts differ. None
    # where there is no use to tell by.
    inflation: float | None
    degrees: float = inf  # of freedom, behind the inflation

    @classmethod
    def of(cls, counts: NDArray[np.int64], words: NDArray[np.int64]) -> "Rate":
        """From each text's count and length. One text alone has no degree of freedom."""
        uses, total = int(counts.sum()), int(words.sum())
        if len(words) < 2:
            return cls(uses, total, None, 0)
        shares = words / total
        # A long text draws the rate towards its own, which makes its residual look too small.
        variance = float(((counts - uses * shares) ** 2 / (1 - shares)).sum())
        degrees = max(1 / float((shares**2).sum()) - 1, 1)
        return cls(uses, total, max(variance / uses, 1) if uses else None, degrees)


def log_ratio(a: Rate, b: Rate) -> float:
    """In bits: 1 is twice as frequent in `a`. If a count is zero, one use is spread over both."""
    spread = 0.0 if a.uses and b.uses else 1 / (a.words + b.words)
    return log2((a.uses / a.words + spread) / (b.uses / b.words + spread))


class RatioTest:
    """Each count is taken as a Poisson count of fewer, independent uses, under Jeffreys's prior.

    The ratio then has an F distribution. Its tails are widened as Student's t widens the normal's,
    with Satterthwaite's degrees of freedom, since the inflation is only estimated.
    """

    def __init__(self, a: Rate, b: Rate) -> None:
        self._ratio = log_ratio(a, b)
        inflations = a.inflation or b.inflation or 1, b.inflation or a.inflation or 1
        sides = list(zip((a, b), inflations, strict=True))
        self._shapes = [side.uses / inflation + 0.5 for side, inflation in sides]
        means = [(side.uses + inflation / 2) / side.words for side, inflation in sides]
        self._centre = means[0] / means[1]
        first, second = (1 / shape for shape in self._shapes)
        doubt = first**2 / a.degrees + second**2 / b.degrees
        self._degrees = (first + second) ** 2 / doubt

    @property
    def p(self) -> float:
        """Two-sided, for the hypothesis that the rates are equal."""
        first, second = (2 * shape for shape in self._shapes)
        tail = fdtr(first, second, 1 / self._centre)
        if self._ratio < 0:
            tail = fdtr(second, first, self._centre)
        return min(2 * float(stdtr(self._degrees, ndtri(max(tail, 1e-300)))), 1.0)

    def interval(self, alpha: float) -> tuple[float, float]:
        """Of the log ratio. It leaves out zero exactly where `p` is under `alpha`."""
        first, second = (2 * shape for shape in self._shapes)
        tail = ndtr(stdtrit(self._degrees, alpha / 2))
        if tail < 1e-300:
            return -inf, inf
        with np.errstate(divide="ignore", invalid="ignore"):
            below, above = np.log2([fdtri(first, second, tail), fdtri(second, first, tail)])
        low, high = np.nan_to_num([below, above], nan=-inf, neginf=-inf) * (1, -1) + log2(
            self._centre
        )
        return min(float(low), self._ratio), max(float(high), self._ratio)
