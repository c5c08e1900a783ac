"""The site's own system, run once for each held-out connective."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from connectary.experiments.relations.gold import Fold, Gold
from connectary.progress import Progress, silent
from connectary.taxonomy.codes import Codes, Floats, known_pairs
from connectary.taxonomy.ensemble import (
    MEMBERS,
    STAKES,
    THESIS_PRIOR,
    Ensemble,
    Member,
    costs_of,
    given,
)
from connectary.taxonomy.pairs.cues import CueSource
from connectary.taxonomy.pairs.model import with_prior
from connectary.taxonomy.search import best_taxonomy

SITE = "the site's ensemble"
NO_CORPUS = "no corpus evidence"
FORMS_ALONE: Member = frozenset([CueSource.FORM])


class Predictions(NamedTuple):
    """For each of `Gold.relations`: the relation chosen, and the probability of each relation."""

    relations: Codes
    probabilities: Floats


class HeldOut:
    """The ensemble's votes in each fold, and the taxonomies that they lead to."""

    def __init__(
        self,
        gold: Gold,
        ensemble: Ensemble,
        members: Sequence[Member] = MEMBERS,
        progress: Progress = silent,
    ) -> None:
        self._folds = gold.folds
        self._votes = []
        for fold in progress(gold.folds, "Holding out each connective"):
            votes = ensemble.votes(fold.published, members)
            flat = np.tile(THESIS_PRIOR, (*fold.allowed.shape, 1))
            self._votes.append(flat if votes is None else votes)

    def votes(self) -> Floats:
        """The probabilities for each of `Gold.relations`, given the fold's, before any search."""
        folds = zip(self._folds, self._votes, strict=True)
        return np.concatenate(
            [given(votes, f.allowed)[f.held_out, f.partners] for f, votes in folds]
        )

    def predictions(self, fold_prior: bool = False) -> Predictions:
        """With the site's stakes and prior, which is for all pairs, or that of the fold's pairs."""
        folds = zip(self._folds, self._votes, strict=True)
        each = [_predict(fold, votes, fold_prior) for fold, votes in folds]
        return Predictions(*map(np.concatenate, zip(*each, strict=True)))


def _predict(fold: Fold, votes: Floats, fold_prior: bool) -> Predictions:
    pairs = known_pairs(fold.known)
    if fold_prior and len(pairs[0]):
        votes = with_prior(votes, votes[pairs], fold.prior)
    chances = given(votes, fold.allowed)
    taxonomy = best_taxonomy(costs_of(chances, 1.0 if fold_prior else STAKES), fold.allowed)
    scored = fold.held_out, fold.partners
    return Predictions(taxonomy[scored], chances[scored])
