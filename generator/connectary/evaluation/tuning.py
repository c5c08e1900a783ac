"""Choosing the settings of the views on the model-labelled pairs.

A pair that names any connective of a gold table is left out, so the choice lies outside every
fold of every experiment.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from msgspec import structs
from scipy.stats import rankdata

from connectary.detect.model.runtime import Floats
from connectary.learn.evidence import Evidence, Tuning
from connectary.learn.similarity import blended
from connectary.learn.views import VIEWS, cosines
from connectary.lexicon.facts import LabelledPair, Published
from connectary.lexicon.vocabulary import Relation

COMMONEST, DAMPING, PEERS = (100, 400, 1600), (1.0, 5.0, 25.0), (0.5, 2.0, 8.0)
WEIGHTS = (1.0, 2.0, 4.0, 8.0)  # none is zero: a corpus may have only some of the views


def tuning_pairs(published: Published) -> list[LabelledPair]:
    """The model-labelled synonyms and hyponyms of which no gold table names either end."""
    gold = {label.form for label in published.labels}
    gold |= {form for pair in published.statements + published.knott for form in (pair.a, pair.b)}
    gold |= {form for pair in published.ratings for form in (pair.a, pair.b)}
    close = Relation.SYNONYM, Relation.HYPONYM
    return [p for p in published.labelled_pairs if p.relation in close and not {p.a, p.b} & gold]


def tune(evidence: Evidence, pairs: Sequence[LabelledPair]) -> Tuning:
    """The settings under which the two ends of `pairs` stand highest among each other's neighbours.

    From the first value of each, the search makes the best single change while one helps.
    """
    index = {form: row for row, form in enumerate(evidence.forms)}
    a, b = np.array([(index[p.a], index[p.b]) for p in pairs if {p.a, p.b} <= index.keys()]).T

    @cache
    def by_view(commonest: int, damping: float, peers: float) -> list[Floats]:
        tried = replace(evidence, tuning=Tuning(commonest, damping, peers, {}))
        return [cosines(tried, view) for view in VIEWS]

    def merit(tuning: Tuning) -> float:
        each = by_view(tuning.commonest, tuning.damping, tuning.peers)
        similarities = blended(each, [tuning.weights[view] for view in VIEWS])
        np.fill_diagonal(similarities, -np.inf)
        # A rank, unlike a similarity, means the same in a crowded family as in a sparse one.
        near = -np.log(rankdata(-similarities.round(9), axis=1))
        return round(float(np.mean(near[a, b] + near[b, a])), 6)

    best = Tuning(COMMONEST[0], DAMPING[0], PEERS[0], {view.value: WEIGHTS[0] for view in VIEWS})
    while (better := max([best, *_changes(best)], key=merit)) != best:
        best = better
    return best


def _changes(tuning: Tuning) -> Iterator[Tuning]:
    for name, values in ("commonest", COMMONEST), ("damping", DAMPING), ("peers", PEERS):
        yield from (structs.replace(tuning, **{name: value}) for value in values)
    for view in tuning.weights:
        yield from (structs.replace(tuning, weights=tuning.weights | {view: w}) for w in WEIGHTS)
