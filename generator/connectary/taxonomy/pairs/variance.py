"""The variance of pointwise entropy (thesis 5.4)."""

import numpy as np

from connectary.learning.divergences import ALPHA, Counts, Matrix, distributions, sum_over_shared


def surprise_variance(counts: Counts, alpha: float = ALPHA) -> Matrix:
    """How unevenly surprised someone who expects row q is by row p's features, in bits².

    This is V(p, αq + (1 − α)p), the variance under p of −log₂(αq + (1 − α)p).
    """
    p = distributions(counts)

    def moment(power: int) -> Matrix:
        # Every feature is first taken to be missing from q, then the shared ones are put right.
        def term(own: Matrix, other: Matrix | float) -> Matrix:
            return own * (-np.log2(alpha * other + (1 - alpha) * own)) ** power

        unshared = p.copy()
        unshared.data = term(p.data, 0.0)
        shared = sum_over_shared(p, p, lambda own, other: term(own, other) - term(own, 0.0))
        return unshared.sum(axis=1)[:, None] + shared

    return np.maximum(moment(2) - moment(1) ** 2, 0)
