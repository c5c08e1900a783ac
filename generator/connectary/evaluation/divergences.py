"""The thesis's functions of two connectives' distributions (2.3.1, 5.4 to 5.6).

Each takes rows of counts, sparse or dense, and compares every row with every row.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, diags_array

from connectary.detect.model.runtime import Floats
from connectary.mine.features.profiles import MARKER, WORD_CLASSES, Profiles

Counts: TypeAlias = csr_array | ArrayLike

ALPHA = 0.95
TINY = 1e-6  # keeps a logarithm or a ratio finite where two distributions are the same


def distributions(counts: Counts) -> csr_array:
    """Each row scaled to sum to 1. A row with no counts stays empty."""
    rows = csr_array(counts, dtype=np.float64)
    totals = rows.sum(axis=1)
    scaled = csr_array(diags_array(1 / np.where(totals > 0, totals, 1)) @ rows)
    scaled.eliminate_zeros()
    scaled.sort_indices()
    return scaled


def sum_over_shared(p: csr_array, term: Callable[[Floats, Floats], Floats]) -> Floats:
    """For each two rows p and q, the sum of term(p(x), q(x)) where neither is zero.

    Most words occur with few connectives, so this is far less work than a sum over all features.
    """
    by_feature = csr_array(p.T)
    sums = np.zeros((p.shape[0], p.shape[0]))
    for row in range(p.shape[0]):
        stored = slice(p.indptr[row], p.indptr[row + 1])
        shared = by_feature[p.indices[stored]]
        terms = term(np.repeat(p.data[stored], np.diff(shared.indptr)), shared.data)
        sums[row] = np.bincount(shared.indices, terms, minlength=p.shape[0])
    return sums


def skew_divergence(counts: Counts) -> Floats:
    """How surprising each row p is to someone who expects a row q, in bits.

    This is D(p ‖ αq + (1 − α)p). Mixing a little of p into q keeps the result finite where q has
    never seen a feature. An empty row shares nothing, so it lies at the maximum, −log₂(1 − α).
    """
    odds = ALPHA / (1 - ALPHA)
    explained = sum_over_shared(distributions(counts), lambda p, q: p * np.log2(1 + odds * q / p))
    return np.maximum(-np.log2(1 - ALPHA) - explained, 0)


def l2_distance(counts: Counts) -> Floats:
    """The Euclidean distance between distributions."""
    rows = distributions(counts)
    squares = rows.power(2).sum(axis=1)
    return np.sqrt(np.maximum(np.add.outer(squares, squares) - 2 * (rows @ rows.T).toarray(), 0))


def collocates(counts: Counts, association: Callable[[Floats, Floats], Floats]) -> csr_array:
    """association(observed, expected) for each row's features, where it is above zero."""
    joint = csr_array(counts, dtype=np.float64).tocoo()
    joint.eliminate_zeros()
    expected = joint.sum(axis=1)[joint.row] * joint.sum(axis=0)[joint.col] / (joint.sum() or 1)
    weights = association(joint.data, expected)
    kept = weights > 0
    return csr_array((weights[kept], (joint.row[kept], joint.col[kept])), shape=joint.shape)


def jaccard_t(counts: Counts) -> Floats:
    """The overlap of each two rows' collocates by t-test weight, from 0 to 1 (thesis 2.57, 2.58).

    As in Curran and Moens's measure, a feature that is rarer than chance is no collocate.
    """
    weights = collocates(counts, lambda seen, expected: (seen - expected) / np.sqrt(expected))
    overlap = sum_over_shared(weights, np.minimum)
    totals = weights.sum(axis=1)
    union = np.add.outer(totals, totals) - overlap
    return np.divide(overlap, union, out=np.zeros_like(overlap), where=union > 0)


def entropy(counts: Counts) -> Floats:
    """The entropy of each row's distribution, in bits."""
    terms = distributions(counts)
    terms.data *= -np.log2(terms.data)
    return terms.sum(axis=1)


def weeds_precision(counts: Counts) -> Floats:
    """How much of what is typical of row a is typical of row b too, from 0 to 1 (thesis 5.6.1).

    A feature is typical where its pointwise mutual information is positive, and weighs that much.
    """
    typical = collocates(counts, lambda seen, expected: np.log2(seen / expected))
    retrieved = (typical @ (typical > 0).astype(np.float64).T).toarray()
    return retrieved / np.maximum(typical.sum(axis=1), TINY)[:, None]


def surprise_variance(counts: Counts, alpha: float = ALPHA) -> Floats:
    """How unevenly surprised someone who expects row q is by row p's features, in bits².

    This is thesis 5.4's V(p, αq + (1 − α)p), the variance under p of −log₂(αq + (1 − α)p).
    """
    p = distributions(counts)

    def moment(power: int) -> Floats:
        # Every feature is first taken to be missing from q, then the shared ones are put right.
        def term(own: Floats, other: Floats | float) -> Floats:
            return own * (-np.log2(alpha * other + (1 - alpha) * own)) ** power

        unshared = p.copy()
        unshared.data = term(p.data, 0.0)
        shared = sum_over_shared(p, lambda own, other: term(own, other) - term(own, 0.0))
        return unshared.sum(axis=1)[:, None] + shared

    return np.maximum(moment(2) - moment(1) ** 2, 0)


FUNCTIONS: dict[str, Callable[[Counts], Floats]] = {
    "entropy": lambda counts: entropy(counts)[:, None],  # of the first alone, whatever the second
    "divergence": skew_divergence,
    "Weeds's precision": weeds_precision,
    "variance": surprise_variance,
}
FEATURES = {
    "all words": WORD_CLASSES,
    "verbs": ("VB",),
    "adverbs": ("RB",),
    "auxiliaries": ("AUX",),
    "nouns": ("NN",),
    "pronouns": ("PRP",),
    "adjectives": ("JJ",),
    "prepositions": ("IN",),
    "markers": (MARKER,),
}
SYMMETRISATIONS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "maximum": np.maximum,
    "minimum": np.minimum,
    "average": lambda x, y: (x + y) / 2,
    "average of logarithms": lambda x, y: (np.log(x + TINY) + np.log(y + TINY)) / 2,
    "difference squared": lambda x, y: (x - y) ** 2,
    "difference squared over average": lambda x, y: (x - y) ** 2 / ((x + y) / 2 + TINY),
}


@lru_cache(maxsize=16)
def directed(profiles: Profiles, function: str, features: str) -> Floats:
    """[a, b]: one of the FUNCTIONS of a and b, on one set of FEATURES."""
    return FUNCTIONS[function](profiles.columns(FEATURES[features]).counts)


def narrower(profiles: Profiles, function: str, features: str) -> Floats:
    """[a, b] is positive where a looks the hyponym of the two (hypotheses 5.9 to 5.12)."""
    values = directed(profiles, function, features)
    return values - values.T if function == "Weeds's precision" else values.T - values


class Setting(NamedTuple):
    """One symmetric function of two connectives, as in the thesis's Table 5.8."""

    function: str
    features: str
    symmetrisation: str

    def __str__(self) -> str:
        return f"{self.function} of {self.features} ({self.symmetrisation})"

    def values(self, profiles: Profiles) -> Floats:
        values = directed(profiles, self.function, self.features)
        return SYMMETRISATIONS[self.symmetrisation](values, values.T)
