"""Several classifiers vote on every pair (thesis 6.4), and their votes become the pairs' costs."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from connectary.learning.evidence import Evidence
from connectary.learning.pairs.agreement import agreement
from connectary.learning.pairs.codes import (
    CONTINGENT,
    EXCLUSIVE,
    RELATIONS,
    SYNONYM,
    Codes,
    Floats,
    known_pairs,
)
from connectary.learning.pairs.cues import Cue, Source, cues_of
from connectary.learning.pairs.model import THESIS_PAIRS, fit_pair_model, with_prior
from connectary.lexicon.facts import Published
from connectary.taxonomy.algebra import ALLOWS, SETTLED, Masks
from connectary.taxonomy.constraints import allowed_by, mentioned
from connectary.taxonomy.mdl import LAMBDA

MIN_PAIRS = 20  # with fewer published pairs to learn from, nothing is predicted
THESIS_PRIOR = THESIS_PAIRS / THESIS_PAIRS.sum()

Member = frozenset[Source]
MEMBERS: tuple[Member, ...] = (
    frozenset(Source),
    *(frozenset(Source) - {source} for source in Source if source is not Source.FORM),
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
        row = {form: index for index, form in enumerate(evidence.forms)}
        self._rows = [row[form] for form in self.forms]

    @cached_property
    def _cues(self) -> list[Cue]:
        return [cue.among(self._rows) for cue in cues_of(self._evidence)]

    @property
    def sources(self) -> Member:
        """The sources that this evidence has."""
        return frozenset(cue.source for cue in self._cues) | {Source.MEANING}

    def votes(self, published: Published, members: Sequence[Member] = MEMBERS) -> Floats | None:
        """[a, b, relation]: the members' mean probability, under the thesis's prior.

        None where too few published pairs have two connectives with enough uses to learn from.
        """
        taught = [form for form in mentioned(published.statements) if form in self.forms]
        known = SETTLED[allowed_by(published.statements, taught)]
        if not can_learn_from(known):
            return None
        teachers = [self.forms.index(form) for form in taught]
        cues = [*self._cues, agreement(self._evidence, published.labels).among(self._rows)]
        total = np.zeros((len(self.forms), len(self.forms), len(RELATIONS)))
        for sources in dict.fromkeys(member & self.sources for member in members):
            total += _vote([cue for cue in cues if cue.source in sources], known, teachers)
        total /= total.sum(axis=2, keepdims=True)
        pairs = total[np.ix_(teachers, teachers)][~np.eye(len(teachers), dtype=bool)]
        return with_prior(total, pairs, THESIS_PRIOR)


def can_learn_from(known: Codes) -> bool:
    """Whether enough pairs are known."""
    return len(known_pairs(known)[0]) >= 2 * MIN_PAIRS


def given(votes: Floats, allowed: Masks) -> Floats:
    """The probabilities once what is fixed is known. Fixed synonyms pool their votes."""
    same = (SETTLED[allowed] == SYNONYM).astype(np.float64)
    pooled = (same @ votes.transpose(2, 0, 1) @ same).transpose(1, 2, 0)
    possible = (pooled + 1e-12) * ALLOWS[allowed]
    return possible / possible.sum(axis=2, keepdims=True)


def costs_of(votes: Floats) -> Floats:
    """The bits that each relation of each pair costs in the last search.

    Whether two connectives overlap at all is weighted by λ (6.3.6). A connective faces that
    question hundreds of times on much the same evidence, and at full weight the chance
    disagreements of two synonyms about third parties would outweigh any evidence of their own.
    """
    bits = -np.log2(np.maximum(votes, 1e-12))
    either = -np.log2(np.maximum(votes[:, :, CONTINGENT] + votes[:, :, EXCLUSIVE], 1e-12))
    for relation in (CONTINGENT, EXCLUSIVE):
        bits[:, :, relation] = either + LAMBDA * (bits[:, :, relation] - either)
    return bits.round(6)


def _vote(cues: Sequence[Cue], known: Codes, teachers: Sequence[int]) -> Floats:
    """One member's probabilities, learnt from the `known` relations of the rows `teachers`."""
    values = np.stack([cue.values for cue in cues], axis=2)
    directed = np.array([cue.directed for cue in cues])
    lessons = values[np.ix_(teachers, teachers)]
    model = fit_pair_model(lessons[:, :, ~directed], lessons[:, :, directed], known)
    return model.probabilities(values[:, :, ~directed], values[:, :, directed])
