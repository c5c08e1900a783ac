"""The test itself: which connectives could stand in a use's place and keep its meaning."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from connectary.learning.evidence import Substitution
from connectary.learning.senses.classifier import posterior, shipped_classifier
from connectary.learning.softmax import Floats
from connectary.learning.substitution.gaps import has_both_clauses
from connectary.learning.substitution.head import Head, shipped_head
from connectary.learning.substitution.reader import Reader
from connectary.lexicon.progress import Progress, silent
from connectary.lexicon.vocabulary import MIN_USES, Connective
from connectary.mining.uses import Use

CAP = 150  # uses read of each connective
PARTS = 4
LIVE_SENSE = 0.2  # the probability from which on a reader may take a candidate in that sense
SAME_SENSE = 0.5

Mix = dict[str, float]


class Findings(NamedTuple):
    """What the language model adds to the evidence."""

    substitution: Substitution
    senses: dict[str, Mix]


class Verdict(NamedTuple):
    """The model's judgement of one use."""

    sense: str
    substitutes: tuple[str, ...]  # best first


class Trial(NamedTuple):
    """One form's uses against every candidate: a row for each use."""

    senses: Floats  # the probability of each sense
    margin: Floats  # how far above its floor each candidate stands: from 0 on, the gap takes it
    keeps: NDArray[np.bool_]  # whether each candidate would say what the form says here

    @property
    def fits(self) -> NDArray[np.bool_]:
        return (self.margin >= 0) & self.keeps


def judge(
    uses: Mapping[str, Sequence[Use]],
    reader: Reader,
    inventory: Mapping[str, Connective],
    *,
    head: Head | None = None,
    progress: Progress = silent,
) -> Findings:
    """Run the test on each form's uses, with the shipped head unless another is given."""
    head = head or shipped_head()
    gaps = read_by_form(testable(uses), reader, progress)
    log_p = {form: head.log_probability(vectors) for form, vectors in gaps.items()}
    return findings(head, gaps, log_p, sense_mixes(head.candidates, gaps, log_p, inventory))


def verdicts(
    uses: Sequence[Use],
    reader: Reader,
    senses: Mapping[str, Mapping[str, float]],
    *,
    head: Head | None = None,
    progress: Progress = silent,
) -> dict[str, Verdict]:
    """By use's id. A use has none where it lacks a clause, or its form a mix in `senses`."""
    head, names = head or shipped_head(), shipped_classifier().senses
    by_form: dict[str, list[Use]] = {}
    for use in uses:
        if senses.get(use.form) and has_both_clauses(use):
            by_form.setdefault(use.form, []).append(use)
    judged = {}
    for form, gaps in read_by_form(by_form, reader, progress).items():
        result = trial(head, form, senses[form], gaps, head.log_probability(gaps))
        for use, sense, margin, fits in zip(
            by_form[form], result.senses.argmax(1), result.margin, result.fits, strict=True
        ):
            best = [head.candidates[i] for i in np.argsort(-margin, kind="stable") if fits[i]]
            judged[use.id] = Verdict(names[sense], tuple(other for other in best if other != form))
    return judged


def trial(head: Head, form: str, mix: Mapping[str, float], gaps: Floats, log_p: Floats) -> Trial:
    """Knott's two conditions, for each use and each candidate.

    The gap takes a candidate if it suits it as well as the candidate's own gaps mostly do. That
    is not enough: "She left ___ it rained" takes both *before* and *after*. The candidate must
    also be open, in this gap, to the sense that the form has here.
    """
    classifier = shipped_classifier()
    evidence = classifier.evidence(form, head.candidates, log_p, gaps)
    senses = posterior(classifier.shares(mix), evidence)
    live = posterior(head.senses, evidence[:, None]) >= LIVE_SENSE
    keeps = (live * senses[:, None]).sum(-1) >= SAME_SENSE
    return Trial(senses, log_p - head.floors, keeps)


def testable(uses: Mapping[str, Sequence[Use]]) -> dict[str, list[Use]]:
    """The uses that have both clauses, of the forms that have enough of them."""
    whole = {form: list(filter(has_both_clauses, uses[form])) for form in sorted(uses)}
    return {form: its for form, its in whole.items() if len(its) >= MIN_USES}


def read_by_form(
    uses: Mapping[str, Sequence[Use]], reader: Reader, progress: Progress
) -> dict[str, Floats]:
    vectors = reader.read([use for its in uses.values() for use in its], progress)
    ends = np.cumsum([len(its) for its in uses.values()], dtype=int)
    return dict(zip(uses, np.split(vectors.astype(np.float32), ends), strict=False))


def sense_mixes(
    candidates: Sequence[str],
    gaps: Mapping[str, Floats],
    log_p: Mapping[str, Floats],
    inventory: Mapping[str, Connective],
) -> dict[str, Mix]:
    classifier = shipped_classifier()
    return {
        form: classifier.mix(inventory[form], classifier.evidence(form, candidates, log_p[form], x))
        for form, x in gaps.items()
    }


def findings(
    head: Head, gaps: Mapping[str, Floats], log_p: Mapping[str, Floats], senses: dict[str, Mix]
) -> Findings:
    """Average each form's uses into a row."""
    forms, columns = tuple(gaps), len(head.candidates)

    def means(rows: list[Floats], width: int = columns) -> Floats:
        return np.array([row.mean(0) for row in rows], np.float32).reshape(len(forms), width)

    fits = [trial(head, f, senses[f], gaps[f], log_p[f]).fits.astype(np.float32) for f in forms]
    substitution = Substitution(
        head.encoder,
        forms,
        head.candidates,
        uses=np.array([len(gaps[form]) for form in forms], np.int64),
        log_probability=means([log_p[form] for form in forms]),
        parts=np.stack([means([log_p[f][part::PARTS] for f in forms]) for part in range(PARTS)]),
        fit=means(fits),
        gaps=means([head.standardise(gaps[form]) for form in forms], len(head.mean)),
    )
    return Findings(substitution, senses)
