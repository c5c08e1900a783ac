"""The thesis's classifiers (2.3.2, 4.2): nearest neighbour, naive Bayes and a vote.

Classes are small whole numbers. Rows of `rates` are connectives, and columns features per use.
"""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import entropy

from connectary.detect.model.runtime import Floats

Classes = NDArray[np.intp]
_entropy = partial(entropy, base=2, axis=-1)


def nearest_neighbour(distances: Floats, classes: Classes) -> Classes:
    """For each item, the class of the nearest other item."""
    others = np.where(np.eye(len(classes), dtype=bool), np.inf, distances)
    return classes[others.argmin(axis=1)]


def naive_bayes(rates: Floats, classes: Classes, unknown: Floats) -> Floats:
    """The log of each class's prior times its likelihood of the row `unknown`.

    Each feature is a Gaussian in each class. As in WEKA, which the thesis used, none is narrower
    than a sixth of the mean step between the feature's values: a marker that a small class never
    has would otherwise veto that class.
    """
    steps = (np.diff(np.sort(rates, axis=0), axis=0) > 0).sum(axis=0)
    varies = steps > 0
    rates, unknown = rates[:, varies], unknown[varies]
    narrowest = np.ptp(rates, axis=0) / steps[varies] / 6
    scores = np.full(classes.max() + 1, -np.inf)
    for value in np.unique(classes):
        members = rates[classes == value]
        spread = np.maximum(members.std(axis=0), narrowest)
        densities = -0.5 * ((unknown - members.mean(axis=0)) / spread) ** 2 - np.log(spread)
        scores[value] = np.log(len(members) + 1) + densities.sum()
    return scores


def information_gain(rates: Floats, classes: Classes) -> Floats:
    """For each feature, the bits that its best threshold tells of the class (thesis 4.44).

    The gain is 0 where the threshold costs more bits than it saves (Fayyad and Irani's test).
    """
    n, width = rates.shape
    if n < 2 or width == 0:
        return np.zeros(width)
    order = np.argsort(rates, axis=0, kind="stable")
    members = np.eye(classes.max() + 1)[classes]
    whole = members.sum(axis=0)
    below = np.cumsum(members[order], axis=0)[:-1]
    sizes = np.arange(1, n)[:, None]
    left = (sizes * _entropy(below) + (n - sizes) * _entropy(whole - below)) / n
    left[np.diff(np.take_along_axis(rates, order, axis=0), axis=0) == 0] = np.inf
    best = left.argmin(axis=0), np.arange(width)
    gain = _entropy(whole) - left[best]

    def description(counts: Floats) -> Floats:
        return np.count_nonzero(counts, axis=-1) * _entropy(counts)

    parts = description(below[best]) + description(whole - below[best])
    cost = np.log2((n - 1) * (3.0 ** np.count_nonzero(whole) - 2)) - description(whole) + parts
    return np.where(gain > cost / n, gain, 0)


def vote(ballots: ArrayLike) -> Classes:
    """The class that most rows name, in each column. A tie goes to the earliest of their rows."""
    rows = np.asarray(ballots)
    support = (rows[:, None] == rows[None]).sum(axis=1)
    return rows[support.argmax(axis=0), np.arange(rows.shape[1])]
