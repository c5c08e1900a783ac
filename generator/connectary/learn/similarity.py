"""How alike connectives are in meaning (thesis 5.2). No rating or label is used."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from connectary.detect.model.runtime import Floats
from connectary.learn.evidence import Evidence
from connectary.learn.views import VIEWS, View, cosines
from connectary.lexicon.entries import Cluster, Neighbour

REPLICATES = 30
ERRORS = 2.2  # in a 95% interval: more than 1.96, since the errors are themselves rough estimates


@dataclass(frozen=True, eq=False)
class Similarity:
    """From 0 (opposite) through 0.5 (unrelated) to 1 (the same), for each two connectives."""

    forms: tuple[str, ...]
    matrix: Floats
    errors: Floats  # standard errors, from the sampling of uses

    @cached_property
    def index(self) -> dict[str, int]:
        return {form: row for row, form in enumerate(self.forms)}

    def between(self, a: str, b: str) -> float | None:
        """The similarity of two forms, rounded for export. None if either has too few uses."""
        if a not in self.index or b not in self.index:
            return None
        return _rounded(self.matrix[self.index[a], self.index[b]])

    def neighbours(self, form: str, n: int) -> tuple[Neighbour, ...]:
        """The `n` connectives most like `form`: "though" and "even though" for "although"."""
        if (own := self.index.get(form)) is None:
            return ()
        values, margins = self.matrix[own], ERRORS * self.errors[own]
        low, high = values - margins, values + margins
        nearest = [row for row in np.argsort(-values.round(9), kind="stable") if row != own]
        return tuple(
            Neighbour(self.forms[b], _rounded(values[b]), (_rounded(low[b]), _rounded(high[b])))
            for b in nearest[:n]
        )

    def hierarchy(self) -> Cluster:
        """The average-link clustering (thesis, Appendix D), with alike leaves side by side."""
        clusters = [Cluster(form) for form in self.forms]
        if len(clusters) < 2:
            return clusters[0] if clusters else Cluster()
        distances = squareform(1 - self.matrix, checks=False)
        for left, right, distance, _ in linkage(distances, "average", optimal_ordering=True):
            children = clusters[int(left)], clusters[int(right)]
            clusters.append(Cluster(distance=_rounded(distance), children=children))
        return clusters[-1]


def similarity(evidence: Evidence) -> Similarity:
    """The similarity of every two connectives that have enough uses."""
    noise = np.random.default_rng(0)
    replicates = [similarity_matrix(evidence, VIEWS, noise) for _ in range(REPLICATES)]
    errors = np.std(replicates, axis=0, ddof=1)
    return Similarity(evidence.forms, similarity_matrix(evidence, VIEWS), errors)


def similarity_matrix(
    evidence: Evidence, views: Sequence[View], noise: Generator | None = None
) -> Floats:
    """The weighted mean of the views' cosines, moved from −1…1 to 0…1."""
    weights = [evidence.tuning.weights[view] for view in views]
    return blended([cosines(evidence, view, noise) for view in views], weights)


def blended(by_view: Sequence[Floats], weights: Sequence[float]) -> Floats:
    """The weighted mean of cosines. If a view lacks a connective, the others share its weight."""
    total = np.tensordot(np.array(weights), np.array(by_view), axes=1)
    lengths = np.sqrt(np.maximum(total.diagonal(), 1e-18))
    matrix = np.clip((1 + total / np.outer(lengths, lengths)) / 2, 0, 1)
    np.fill_diagonal(matrix, 1)
    return matrix


def _rounded(value: float) -> float:
    return round(min(max(float(value), 0.0), 1.0), 3)
