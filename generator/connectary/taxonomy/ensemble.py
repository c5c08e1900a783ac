"""Several classifiers vote on every pair (thesis 6.4), and their votes become the pairs' costs."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial

import numpy as np

from connectary.learning.evidence import Evidence
from connectary.lexicon.facts import Published
from connectary.taxonomy.algebra import ALLOWS, SETTLED, Masks
from connectary.taxonomy.codes import (
    CONTINGENT,
    EXCLUSIVE,
    RELATIONS,
    SYNONYM,
    Codes,
    Floats,
    known_pairs,
    thesis_counts,
)
from connectary.taxonomy.constraints import allowed_by, mentioned
from connectary.taxonomy.pairs.agreement import Agreement
from connectary.taxonomy.pairs.cues import Cue, CueSource, cues_of
from connectary.taxonomy.pairs.model import Sample, fit_pair_model, published_sample, with_prior
from connectary.taxonomy.search import LAMBDA

MIN_PAIRS = 20  # with fewer published pairs to learn from, nothing is predicted
THESIS_PRIOR = thesis_counts() / thesis_counts().sum()

# What finding each relation is worth in the search. Under the thesis's prior the likeliest relation
# is hardly ever synonym or hyponym, which are what a reader comes for, and a false "sometimes"
# misleads more than a false "never". Set by the developers, and by no script.
STAKES = np.array([3.0, 4.0, 4.0, 1.0, 1.5])

Member = frozenset[CueSource]
MEMBERS: tuple[Member, ...] = (
    frozenset(CueSource),
    *(frozenset(CueSource) - {source} for source in CueSource if source is not CueSource.FORM),
)
"""The sources that each member sees: all, and all but one kind of evidence from the corpus."""


def tally(predictions: Codes, prior: Floats | None = None) -> Floats:
    """The votes for each relation, from one row of predictions for each classifier.

    Given a `prior`, a vote weighs as many bits as it would tell if it were right (6.4.4).
    """
    counts = np.eye(len(RELATIONS))[predictions].sum(axis=0)
    return counts if prior is None else counts * -np.log2(prior)


class Ensemble:
    """The site's classifiers, for the pairs of `forms`: by default, all with enough uses."""

    def __init__(self, evidence: Evidence, forms: Sequence[str] | None = None) -> None:
        self._evidence = evidence
        self.forms = evidence.forms if forms is None else tuple(forms)
        self._row = {form: index for index, form in enumerate(evidence.forms)}
        self._cast: dict[Published, dict[Member, Floats]] = {}  # `evaluate` asks for each again
        self._agreement = cache(partial(Agreement, evidence))

    @cached_property
    def _cues(self) -> list[Cue]:
        return cues_of(self._evidence)

    @property
    def sources(self) -> Member:
        """The sources that this evidence has."""
        return frozenset(cue.source for cue in self._cues) | {CueSource.MEANING}

    def votes(self, published: Published, members: Sequence[Member] = MEMBERS) -> Floats | None:
        """[a, b, relation]: the members' mean probability under the thesis's prior, less opposites.

        None where too few published pairs have two connectives with enough uses to learn from.
        """
        training = [form for form in mentioned(published.statements) if form in self.forms]
        known = SETTLED[allowed_by(published.statements, training)]
        if not can_learn_from(known):
            return None
        trained = [self.forms.index(form) for form in training]
        voters = dict.fromkeys(member & self.sources for member in members)
        cast, agreement = self._cast.setdefault(published, {}), self._agreement(published.labels)
        if waiting := [sources for sources in voters if sources not in cast]:
            samples = [
                published_sample(self._rows(training), known),
                self._labelled_pairs(published),
            ]
            cues = [*self._cues, *agreement.cues()]
            for sources in waiting:
                seen = [cue for cue in cues if cue.source in sources]
                cast[sources] = _vote(seen, samples, self._rows(self.forms))
        total = np.sum([cast[sources] for sources in voters], axis=0)
        total /= total.sum(axis=2, keepdims=True)
        pairs = total[np.ix_(trained, trained)][~np.eye(len(trained), dtype=bool)]
        total = with_prior(total, pairs, THESIS_PRIOR)
        # After the prior, which would make up for the parted pairs by joining others.
        if any({CueSource.MEANING, CueSource.FORM} <= sources for sources in voters):
            return agreement.opposites_parted(total, self._rows(self.forms))
        return total

    def _rows(self, forms: Iterable[str]) -> list[int]:
        return [self._row[form] for form in forms]

    def _labelled_pairs(self, published: Published) -> Sample:
        labelled_pairs = [
            one for one in published.labelled_pairs if {one.a, one.b} <= self._row.keys()
        ]
        return Sample(
            np.array(self._rows(one.a for one in labelled_pairs), np.intp),
            np.array(self._rows(one.b for one in labelled_pairs), np.intp),
            np.eye(len(RELATIONS))[[RELATIONS.index(one.relation) for one in labelled_pairs]],
        )


def can_learn_from(known: Codes) -> bool:
    """Whether enough pairs are known."""
    return len(known_pairs(known)[0]) >= 2 * MIN_PAIRS


def given(votes: Floats, allowed: Masks) -> Floats:
    """The probabilities once what is fixed is known. Fixed synonyms pool their votes."""
    same = (SETTLED[allowed] == SYNONYM).astype(np.float64)
    pooled = (same @ votes.transpose(2, 0, 1) @ same).transpose(1, 2, 0)
    possible = (pooled + 1e-12) * ALLOWS[allowed]
    return possible / possible.sum(axis=2, keepdims=True)


def costs_of(votes: Floats, stakes: Floats | float = STAKES) -> Floats:
    """The bits that each relation of each pair costs in the last search.

    Whether two connectives overlap at all is weighted by λ (6.3.6). A connective faces that
    question hundreds of times on much the same evidence, and at full weight the chance
    disagreements of two synonyms about third parties would outweigh any evidence of their own.
    """
    votes = votes * stakes / (votes * stakes).sum(axis=2, keepdims=True)
    bits = -np.log2(np.maximum(votes, 1e-12))
    either = -np.log2(np.maximum(votes[:, :, CONTINGENT] + votes[:, :, EXCLUSIVE], 1e-12))
    for relation in (CONTINGENT, EXCLUSIVE):
        bits[:, :, relation] = either + LAMBDA * (bits[:, :, relation] - either)
    return bits.round(6)


def _vote(cues: Sequence[Cue], samples: Sequence[Sample], rows: Sequence[int]) -> Floats:
    """One member's probabilities for the pairs of `rows`, learnt from the samples."""
    mutual, directed = (
        np.moveaxis(np.array([cue.values for cue in cues if cue.directed == kind]), 0, 2)
        for kind in (False, True)
    )
    wanted = np.ix_(rows, rows)
    return fit_pair_model(mutual, directed, samples).probabilities(mutual[wanted], directed[wanted])
