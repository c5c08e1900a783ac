"""Whether each connective co-occurs with the same markers in two corpora (thesis 3.1.6)."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from connectary.mine.features.profiles import MARKER, Profiles

FEWEST_PAIRS = 30  # occurrences of other markers with a connective, in each corpus
_FEWEST_POINTS = 5
_RESAMPLES = 1000


class Correlation(Struct, frozen=True):
    """Pearson's r between two corpora's counts of marker pairs."""

    r: float
    n: int  # kinds of pair: a connective, another marker, and the clause that it is in
    interval: tuple[float, float]
    pairs: tuple[int, int]  # occurrences in each corpus


class Representativeness(Struct, frozen=True):
    overall: Correlation | None  # None where no connective has enough pairs in both corpora
    connectives: dict[str, Correlation]  # those with most pairs first


def representativeness(one: Profiles, other: Profiles) -> Representativeness:
    """The correlation for each connective that both corpora have enough of, and over them all.

    Counts are taken per use, so that neither a connective's frequency nor a cap on its uses plays
    a part. Intervals resample markers within a connective, and connectives overall.
    """
    one, other = one.columns([MARKER]), other.columns([MARKER])
    found: dict[str, Correlation] = {}
    moments: list[NDArray[np.float64]] = []
    for form in sorted(set(one.forms) & set(other.forms)):
        left, right = one.row(form), other.row(form)
        pairs, kinds = (left.total(), right.total()), sorted(left | right)
        if min(pairs) < FEWEST_PAIRS or len(kinds) < _FEWEST_POINTS:
            continue
        x = np.array([left[kind] for kind in kinds]) / one.uses[one.index[form]]
        y = np.array([right[kind] for kind in kinds]) / other.uses[other.index[form]]
        if np.ptp(x) and np.ptp(y):
            moments.append(np.column_stack([np.ones_like(x), x, y, x * x, y * y, x * y]))
            found[form] = _correlation(moments[-1], pairs)
    if not found:
        return Representativeness(None, {})
    units = np.array([m.sum(axis=0) for m in moments])
    if len(units) < _FEWEST_POINTS:
        units = np.vstack(moments)
    here, there = (sum(each.pairs[side] for each in found.values()) for side in (0, 1))
    ranked = sorted(found, key=lambda form: -min(found[form].pairs))
    return Representativeness(_correlation(units, (here, there)), {f: found[f] for f in ranked})


def _correlation(units: NDArray[np.float64], pairs: tuple[int, int]) -> Correlation:
    """From each unit's sums of 1, x, y, x², y² and xy, with a bootstrap interval."""
    # Exponential weights (the Bayesian bootstrap) never drop a point, so r is always defined.
    draws = np.random.default_rng(0).exponential(size=(_RESAMPLES, len(units)))
    n, x, y, xx, yy, xy = np.vstack([units.sum(axis=0), draws @ units]).T
    r = (n * xy - x * y) / np.sqrt((n * xx - x * x) * (n * yy - y * y))
    low, high = np.quantile(r[1:], [0.025, 0.975]).round(3).tolist()
    return Correlation(round(float(r[0]), 3), round(n[0]), (low, high), pairs)
