"""The test itself: which connectives could stand in a use's place and keep its meaning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple
from typing import NamedTuple

import joblib
import numpy as np
from numpy.typing import NDArray

from connectary.encoder import CachedEncoder
from connectary.encoder.gap import Gap
from connectary.judge.gaps import filled_gap_of, gap_of, has_both_clauses
from connectary.judge.head import Head, head_for
from connectary.learning.evidence import Substitution
from connectary.learning.senses import unlisted
from connectary.learning.senses.choosing import choice_of, sense_chances
from connectary.learning.senses.classifier import shipped_classifier
from connectary.learning.softmax import Floats
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.subentries import SenseChoice
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import MIN_USES, Connective
from connectary.progress import Progress, silent

MODEL_USES = 150  # uses read of each connective
WORDING_USES = 16  # of those, how many are read again with the connective in its place
PARTS = 4
POSSIBLE_SENSE = 0.2  # the probability from which on a reader may take a candidate in that sense
SAME_SENSE = 0.5

Mix = dict[str, float]


class Findings(NamedTuple):
    """What the language model adds to the evidence."""

    substitution: Substitution
    senses: dict[str, Mix]
    kinds: dict[str, list[SenseChoice]]  # the sense of each testable use, by form


class Scores(NamedTuple):
    """One form's uses against every candidate: a row for each use."""

    form: str
    senses: Floats  # the probability of each sense
    log_p: Floats  # of each candidate
    fits: NDArray[np.bool_]  # whether the gap takes each candidate
    keeps: NDArray[np.bool_]  # whether each candidate would say what the form says here

    def choice(self, row: int) -> SenseChoice:
        return choice_of(self.form, self.senses[row])

    def sense(self, row: int) -> str:
        return self.choice(row).kind

    def ranking(self, row: int) -> list[int]:
        """The columns of the candidates that a gap takes, best first."""
        order = np.argsort(-self.log_p[row], kind="stable")
        return order[self.fits[row, order]].tolist()


def model_fingerprint(encoder: CachedEncoder, head: Head | None = None) -> str:
    """Of every weight that the test depends on: the encoder's, the head's and the senses'."""
    weights = astuple(head_for(encoder.name, head)), astuple(shipped_classifier())
    return f"{encoder.fingerprint}/{joblib.hash(weights)}"


def measure_substitution(
    uses: Mapping[str, Sequence[Use]],
    encoder: CachedEncoder,
    inventory: Mapping[str, Connective],
    *,
    head: Head | None = None,
    progress: Progress = silent,
) -> Findings:
    """Run the test on each form's uses, with the shipped head unless another is given."""
    head = head_for(encoder.name, head)
    whole = testable(uses)
    gaps = encode_by_form(whole, encoder, progress)
    wording = encode_wording(whole, encoder, progress)
    log_p = {form: head.log_probability(vectors) for form, vectors in gaps.items()}
    senses = sense_mixes(head, whole, gaps, log_p, wording, inventory)
    return findings(head, whole, gaps, log_p, wording, senses)


def score_use(
    use: Use, connective: Connective, mix: Mapping[str, float], encoder: CachedEncoder, head: Head
) -> Scores:
    """One use alone. For an unlisted form with no `mix`, the head's stands in, or this use's."""
    gaps = encoder.encode([gap_of(use)])
    log_p, form = head_for(encoder.name, head).log_probability(gaps), connective.form
    if not mix and form in head.candidates:
        mix = shipped_classifier().mix(head.senses[head.candidates.index(form)])
    elif not mix and form not in listed_senses():
        wording = encode_wording({form: [use]}, encoder, silent)[form]
        mix = _unlisted_mix(head, connective, gaps, log_p, wording)
    return score_candidates(head, [use], mix, gaps, log_p)


def score_candidates(
    head: Head, uses: Sequence[Use], mix: Mapping[str, float], gaps: Floats, log_p: Floats
) -> Scores:
    """Knott's two conditions, for each of one form's uses and each candidate.

    The gap takes a candidate if it suits it as well as the candidate's own gaps mostly do. That
    is not enough: "She left ___ it rained" takes both *before* and *after*. The candidate must
    also be open, in this gap, to the sense that the form has here.
    """
    senses, evidence = sense_chances(uses, gaps, mix), shipped_classifier().evidence(gaps)
    possible = unlisted.posterior(head.senses, evidence[:, None]) >= POSSIBLE_SENSE
    keeps = (possible * senses[:, None]).sum(-1) >= SAME_SENSE * senses.sum(-1, keepdims=True)
    return Scores(uses[0].form, senses, log_p, log_p >= head.floors, keeps)


def testable(uses: Mapping[str, Sequence[Use]]) -> dict[str, list[Use]]:
    """The uses that have both clauses, of the forms that have enough of them."""
    whole = {form: list(filter(has_both_clauses, uses[form])) for form in sorted(uses)}
    return {form: its for form, its in whole.items() if len(its) >= MIN_USES}


def encode_by_form(
    uses: Mapping[str, Sequence[Use]],
    encoder: CachedEncoder,
    progress: Progress,
    make_gap: Callable[[Use], Gap] = gap_of,
) -> dict[str, Floats]:
    vectors = encoder.encode([make_gap(use) for its in uses.values() for use in its], progress)
    ends = np.cumsum([len(its) for its in uses.values()], dtype=int)
    return dict(zip(uses, np.split(vectors, ends), strict=False))


def encode_wording(
    uses: Mapping[str, Sequence[Use]], encoder: CachedEncoder, progress: Progress
) -> dict[str, Floats]:
    """One vector for each form: what the encoder takes its own words to mean."""
    few = {form: its[:WORDING_USES] for form, its in uses.items()}
    read = encode_by_form(few, encoder, progress, filled_gap_of)
    return {form: vectors.mean(axis=0) for form, vectors in read.items()}


def sense_mixes(
    head: Head,
    uses: Mapping[str, Sequence[Use]],
    gaps: Mapping[str, Floats],
    log_p: Mapping[str, Floats],
    wording: Mapping[str, Floats],
    inventory: Mapping[str, Connective],
) -> dict[str, Mix]:
    """Each form's shares of senses."""
    return {
        form: shipped_classifier().mix(sense_chances(uses[form], gaps[form], {}).mean(axis=0))
        if form in listed_senses()
        else _unlisted_mix(head, inventory[form], gaps[form], log_p[form], wording[form])
        for form in gaps
    }


def _unlisted_mix(
    head: Head, connective: Connective, gaps: Floats, log_p: Floats, wording: Floats
) -> Mix:
    classifier = shipped_classifier()

    def shares(form: str | None) -> Floats:
        return classifier.shares(classifier.usual_mix(form) if form in listed_senses() else {})

    own = unlisted.FormVectors(log_p.mean(axis=0)[None], wording[None])
    known = unlisted.FormVectors(head.typical, head.wording)
    [expected] = unlisted.expected_senses(own, known, np.stack(list(map(shares, head.candidates))))
    evidence = classifier.evidence(gaps)
    return classifier.mix(unlisted.likeliest_shares(evidence, expected, shares(connective.head)))


def findings(
    head: Head,
    uses: Mapping[str, Sequence[Use]],
    gaps: Mapping[str, Floats],
    log_p: Mapping[str, Floats],
    wording: Mapping[str, Floats],
    senses: dict[str, Mix],
) -> Findings:
    """Average each form's uses into a row."""
    forms, columns = tuple(gaps), len(head.candidates)

    def means(rows: list[Floats], width: int = columns) -> Floats:
        return np.array([row.mean(0) for row in rows], np.float32).reshape(len(forms), width)

    scored = [score_candidates(head, uses[f], senses[f], gaps[f], log_p[f]) for f in forms]
    substitution = Substitution(
        head.encoder,
        forms,
        head.candidates,
        uses=np.array([len(gaps[form]) for form in forms], np.int64),
        log_probability=means([log_p[form] for form in forms]),
        parts=np.stack([means([log_p[f][part::PARTS] for f in forms]) for part in range(PARTS)]),
        fit=means([(one.fits & one.keeps).astype(np.float32) for one in scored]),
        wording=means([wording[form][None] for form in forms], len(head.mean)),
    )
    kinds = [[one.choice(row) for row in range(len(one.senses))] for one in scored]
    return Findings(substitution, senses, dict(zip(forms, kinds, strict=True)))
