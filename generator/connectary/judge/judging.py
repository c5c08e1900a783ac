"""The test itself: which connectives could stand in a use's place and keep its meaning."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from connectary.files.errors import ConnectaryError
from connectary.judge.gaps import Gap, filled_gap_of, gap_of, has_both_clauses
from connectary.judge.head import Head, shipped_head
from connectary.judge.reader import Reader
from connectary.learning.evidence import Substitution
from connectary.learning.senses.classifier import posterior, shipped_classifier
from connectary.learning.senses.prior import FormVectors, expected_senses
from connectary.learning.softmax import Floats
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import MIN_USES, Connective
from connectary.progress import Progress, silent

CAP = 150  # uses read of each connective
WORDING_CAP = 16  # of those, how many are read again with the connective in its place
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
    log_p: Floats  # of each candidate
    takes: NDArray[np.bool_]  # whether the gap takes each candidate
    keeps: NDArray[np.bool_]  # whether each candidate would say what the form says here

    def sense(self, row: int) -> str:
        return shipped_classifier().senses[self.senses[row].argmax()]

    def ranking(self, row: int) -> list[int]:
        """The columns of the candidates that a gap takes, best first."""
        order = np.argsort(-self.log_p[row], kind="stable")
        return order[self.takes[row, order]].tolist()


def judge(
    uses: Mapping[str, Sequence[Use]],
    reader: Reader,
    inventory: Mapping[str, Connective],
    *,
    head: Head | None = None,
    progress: Progress = silent,
) -> Findings:
    """Run the test on each form's uses, with the shipped head unless another is given."""
    head = _head_for(reader, head)
    whole = readable(uses)
    gaps, wording = read_by_form(whole, reader, progress), read_wording(whole, reader, progress)
    log_p = {form: head.log_probability(vectors) for form, vectors in gaps.items()}
    return findings(head, gaps, log_p, wording, sense_mixes(head, gaps, log_p, wording, inventory))


def verdicts(
    uses: Sequence[Use],
    reader: Reader,
    senses: Mapping[str, Mapping[str, float]],
    *,
    head: Head | None = None,
    progress: Progress = silent,
) -> dict[str, Verdict]:
    """By use's id. A use has none where it lacks a clause, or its form a mix in `senses`."""
    head = _head_for(reader, head)
    by_form: dict[str, list[Use]] = {}
    for use in uses:
        if senses.get(use.form) and has_both_clauses(use):
            by_form.setdefault(use.form, []).append(use)
    judged = {}
    for form, gaps in read_by_form(by_form, reader, progress).items():
        result = trial(head, form, senses[form], gaps, head.log_probability(gaps))
        for row, use in enumerate(by_form[form]):
            best = [head.candidates[i] for i in result.ranking(row) if result.keeps[row, i]]
            judged[use.id] = Verdict(result.sense(row), tuple(b for b in best if b != form))
    return judged


def try_use(
    use: Use, connective: Connective, mix: Mapping[str, float], reader: Reader, head: Head
) -> Trial:
    """One use alone. Where `mix` is empty, the head's stands in, or else this use's own."""
    gaps = reader.read([use]).astype(np.float32)
    log_p, form = _head_for(reader, head).log_probability(gaps), connective.form
    if not mix and form in head.candidates:
        shares = head.senses[head.candidates.index(form)].tolist()
        mix = dict(zip(shipped_classifier().senses, shares, strict=True))
    elif not mix:
        wording = read_wording({form: [use]}, reader, silent)
        mix = sense_mixes(head, {form: gaps}, {form: log_p}, wording, {form: connective})[form]
    return trial(head, form, mix, gaps, log_p)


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
    return Trial(senses, log_p, log_p >= head.floors, keeps)


def readable(uses: Mapping[str, Sequence[Use]]) -> dict[str, list[Use]]:
    """The uses that have both clauses, of the forms that have enough of them."""
    whole = {form: list(filter(has_both_clauses, uses[form])) for form in sorted(uses)}
    return {form: its for form, its in whole.items() if len(its) >= MIN_USES}


def read_by_form(
    uses: Mapping[str, Sequence[Use]],
    reader: Reader,
    progress: Progress,
    set_out: Callable[[Use], Gap] = gap_of,
) -> dict[str, Floats]:
    vectors = reader.read([use for its in uses.values() for use in its], progress, set_out)
    ends = np.cumsum([len(its) for its in uses.values()], dtype=int)
    return dict(zip(uses, np.split(vectors.astype(np.float32), ends), strict=False))


def read_wording(
    uses: Mapping[str, Sequence[Use]], reader: Reader, progress: Progress
) -> dict[str, Floats]:
    """One vector for each form: what the encoder takes its own words to mean."""
    few = {form: its[:WORDING_CAP] for form, its in uses.items()}
    read = read_by_form(few, reader, progress, filled_gap_of)
    return {form: vectors.mean(axis=0) for form, vectors in read.items()}


def sense_mixes(
    head: Head,
    gaps: Mapping[str, Floats],
    log_p: Mapping[str, Floats],
    wording: Mapping[str, Floats],
    inventory: Mapping[str, Connective],
) -> dict[str, Mix]:
    """Each form's shares of senses."""
    if not gaps:
        return {}
    classifier, candidates = shipped_classifier(), head.candidates
    described = FormVectors(
        np.stack([log_p[form].mean(axis=0) for form in gaps]),
        np.stack([wording[form] for form in gaps]),
    )
    known = FormVectors(head.typical, head.wording)
    expected = expected_senses(described, known, classifier.counts_of(candidates))
    return {
        form: classifier.mix(
            inventory[form], classifier.evidence(form, candidates, log_p[form], gaps[form]), its
        )
        for form, its in zip(gaps, expected, strict=True)
    }


def findings(
    head: Head,
    gaps: Mapping[str, Floats],
    log_p: Mapping[str, Floats],
    wording: Mapping[str, Floats],
    senses: dict[str, Mix],
) -> Findings:
    """Average each form's uses into a row."""
    forms, columns = tuple(gaps), len(head.candidates)

    def means(rows: list[Floats], width: int = columns) -> Floats:
        return np.array([row.mean(0) for row in rows], np.float32).reshape(len(forms), width)

    trials = [trial(head, form, senses[form], gaps[form], log_p[form]) for form in forms]
    substitution = Substitution(
        head.encoder,
        forms,
        head.candidates,
        uses=np.array([len(gaps[form]) for form in forms], np.int64),
        log_probability=means([log_p[form] for form in forms]),
        parts=np.stack([means([log_p[f][part::PARTS] for f in forms]) for part in range(PARTS)]),
        fit=means([(one.takes & one.keeps).astype(np.float32) for one in trials]),
        wording=means([wording[form][None] for form in forms], len(head.mean)),
    )
    return Findings(substitution, senses)


def _head_for(reader: Reader, head: Head | None) -> Head:
    head = head or shipped_head()
    if head.encoder != reader.encoder:
        raise ConnectaryError(
            f'The head was trained on what "{head.encoder}" reads, and can make nothing of '
            f'"{reader.encoder}". Use that encoder.'
        )
    return head
