"""The sense of one use, and a connective's mix of senses.

Three things bear on a use's sense: how often its form has each sense; which *other* connectives
the gap would take, since a gap that takes *because* gives a reason; and the gap's vector, whose
weights were learnt from GUM. Only the first depends on what the form is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy.special import softmax

from connectary.files.arrays import read_arrays, write_arrays
from connectary.files.shipped import shipped
from connectary.learning.softmax import Floats
from connectary.lexicon.vocabulary import Connective

CLASSIFIER = "content/senses/classifier.npz"
WELL_ATTESTED = 3  # uses in GUM, from which on a form has no sense that GUM does not give it
LEAST_SHARE = 0.05  # of a sense that GUM gives the form; below it lies the annotation's noise
LEAST_NEW_SHARE = 0.35  # of a second sense on the word of the gaps alone
CORPUS_WEIGHT = 30  # all of a form's unlabelled uses together weigh as much as this many of GUM's
HINT_WEIGHT = 30  # in the same unit: what is expected of a form that GUM hardly has
LEAST_EXPECTED = 0.02  # of any sense, so that the gaps can overrule what the form resembles
HEAD_WEIGHT = 0.25  # of the senses of *before* in those of *shortly before*
RIVAL = 0.75  # how likely a second sense must be, against the first, to be considered


@dataclass(frozen=True, eq=False)
class SenseClassifier:
    senses: tuple[str, ...]
    forms: tuple[str, ...]
    counts: Floats  # GUM's training uses, forms by senses
    sharpness: float  # how far to trust the other connectives
    weights: Floats  # the gap's width by senses
    bias: Floats

    @classmethod
    def load(cls, path: Path) -> "SenseClassifier":
        stored = read_arrays(path, ("senses", "forms", "counts", "sharpness", "weights", "bias"))
        senses, forms = (tuple(stored[name].tolist()) for name in ("senses", "forms"))
        sharpness = float(stored["sharpness"])
        return cls(senses, forms, stored["counts"], sharpness, stored["weights"], stored["bias"])

    def save(self, path: Path) -> None:
        write_arrays(path, **{name: getattr(self, name) for name in self.__dataclass_fields__})

    def by_substitutes(self, form: str, candidates: Sequence[str], log_p: Floats) -> Floats:
        """log P(gap | sense), up to a constant for each gap, from the candidates other than `form`.

        A candidate speaks for a sense as far as GUM shows that it has that sense and no other.
        """
        counts = np.stack([self._counts(None if other == form else other) for other in candidates])
        totals = counts.sum(1, keepdims=True)
        votes = (counts / (totals + 2)) ** 2
        # A sense that no candidate speaks for is left to all of them alike.
        votes += 0.01 / len(candidates)
        return np.log(softmax(log_p, axis=1) @ (votes / votes.sum(0)) + 1e-9)

    def evidence(self, form: str, candidates: Sequence[str], log_p: Floats, gaps: Floats) -> Floats:
        """What each gap says for each sense, as log odds to be added to those of the form's mix."""
        substitutes = self.by_substitutes(form, candidates, log_p)
        return self.sharpness * substitutes + gaps @ self.weights + self.bias

    def mix(self, connective: Connective, evidence: Floats, expected: Floats) -> dict[str, float]:
        """The shares of senses that best explain a form's uses, largest first.

        Most connectives have one sense, and noise would lend each of them a little of every
        other. So the weakest sense is dropped until all that are left have earned their place.
        `expected` has the senses of the forms that it resembles, which stand in for GUM's counts.
        """
        counts = self._counts(connective.form)
        if counts.sum() >= WELL_ATTESTED:
            allowed, least = counts / counts.sum() >= LEAST_SHARE, LEAST_SHARE
        else:
            hint = self._hint(connective, evidence, expected)
            allowed, least = hint >= RIVAL * hint.max(), LEAST_NEW_SHARE
            counts = HINT_WEIGHT * hint / hint[allowed].sum()
        while True:
            shares = _likeliest_shares(evidence[:, allowed], counts[allowed])
            kept = np.flatnonzero(allowed)
            if shares.min() >= least:
                order = np.argsort(-shares, kind="stable")
                return {self.senses[kept[i]]: round(float(shares[i]), 3) for i in order}
            allowed[kept[shares.argmin()]] = False
            allowed[kept[shares < 0.01]] = False

    def shares(self, mix: Mapping[str, float]) -> Floats:
        """A mix as one number for each sense."""
        return np.array([mix.get(sense, 0) for sense in self.senses], np.float32)

    def counts_of(self, forms: Sequence[str]) -> Floats:
        """GUM's training uses of each form in each sense."""
        return np.stack([self._counts(form) for form in forms])

    def _hint(self, connective: Connective, evidence: Floats, expected: Floats) -> Floats:
        """How likely each sense is to be the form's main one."""
        chances = softmax(np.log(expected.clip(min=LEAST_EXPECTED)) + evidence.mean(axis=0) / 2)
        head = self._counts(connective.head)
        return chances + HEAD_WEIGHT * head / max(head.sum(), 1)

    def _counts(self, form: str | None) -> Floats:
        return self.counts[self._rows[form]] if form in self._rows else self.counts[0] * 0

    @cached_property
    def _rows(self) -> dict[str | None, int]:
        return {form: row for row, form in enumerate(self.forms)}


@cache
def shipped_classifier() -> SenseClassifier:
    """The classifier that was trained on GUM."""
    return SenseClassifier.load(shipped(CLASSIFIER))


def posterior(shares: Floats, evidence: Floats) -> Floats:
    """Each use's probability of each sense, by Bayes's rule. A sense with no share gets none."""
    with np.errstate(divide="ignore"):
        return softmax(np.log(shares) + evidence, axis=-1)


def _likeliest_shares(evidence: Floats, counts: Floats) -> Floats:
    """Expectation maximisation over unlabelled uses, beside `counts` labelled ones."""
    shares = np.full(len(counts), 1 / len(counts), np.float32)
    weight = min(len(evidence), CORPUS_WEIGHT)
    for _ in range(40):
        shares = (weight * posterior(shares, evidence).mean(0) + counts) / (weight + counts.sum())
        shares = shares.clip(min=1e-6)
    return shares
