"""A connective's frequency in a corpus, with its interval."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike, NDArray
from scipy.special import gammaincinv


def poisson_interval(count: ArrayLike) -> NDArray[np.float64]:
    """The two ends of the exact 95% interval for a count of independent events."""
    count = np.asarray(count, float)
    return np.array([np.nan_to_num(gammaincinv(count, 0.025)), gammaincinv(count + 1, 0.975)])


class Frequency(Struct, frozen=True):
    """How common a connective is, outside sources that were selected by content."""

    per_million: float
    interval: tuple[float, float]  # 95%

    @classmethod
    def estimate(cls, uses: float, sources: Sequence[str], words: int) -> "Frequency":
        """The rate of `uses` in `words`, where `sources` has the source of each sampled use.

        The interval is a Poisson interval on an effective sample size, which shrinks when the uses
        cluster in a few sources: ten uses by one writer are less evidence than one each by ten.
        """
        clumps = sum(count**2 for count in Counter(sources).values())
        effective = len(sources) ** 2 / clumps if sources else 0.0
        scale = 1e6 / words * (uses / effective if sources else 1.0)
        return cls._rounded(effective * scale, *scale * poisson_interval(effective))

    @classmethod
    def pooled(cls, corpora: Sequence[tuple["Frequency", int]]) -> "Frequency":
        """The mean over several corpora, weighted by their words. Errors add in quadrature."""
        if len(corpora) == 1:
            return corpora[0][0]
        total = sum(words for _, words in corpora)
        mean = sum(one.per_million * words for one, words in corpora) / total
        below, above = (
            math.hypot(*((one.interval[end] - one.per_million) * words for one, words in corpora))
            for end in (0, 1)
        )
        return cls._rounded(mean, mean - below / total, mean + above / total)

    @classmethod
    def _rounded(cls, per_million: float, low: float, high: float) -> "Frequency":
        per_million, low, high = (float(f"{value:.4g}") for value in (per_million, low, high))
        return cls(per_million, (low, high))
