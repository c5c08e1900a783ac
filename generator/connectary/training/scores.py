"""The model's scores, on passages that its training never saw. The site shows them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from connectary.corpus.starter import read_starter
from connectary.detect.detector import Detector, InContext
from connectary.detect.identifier import Decision
from connectary.detect.model.inputs import labels
from connectary.evaluation.experiment import Experiment
from connectary.evaluation.statistics import detections, mean, share
from connectary.files.shipped import shipped_rows
from connectary.learn.judge import FITS, columns_of, count_verdicts, judge_use, shares_by_sense
from connectary.lexicon.accuracy import Result
from connectary.lexicon.precision import Precision
from connectary.lexicon.sense_list import listed_senses, usual_mix
from connectary.lexicon.senses import broad_kind
from connectary.lexicon.stored_trials import OPEN_SEARCH, SECOND_OPINIONS, stored_trials
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import GAP
from connectary.training.gum import read_gum
from connectary.training.labelled import UseLabel, in_sentences, split_verdicts, table_labels

MODEL, PARSE, RULES = SYSTEMS = "the model", "the parse alone", "the rules alone"
COMMONEST = "the form's commonest sense"
SURE_PRECISION, COMMON_FORMS = 0.85, 60  # each of so many forms should have that precision

SAMPLE = Experiment(13, "uses in the test sample", MODEL)
STARTER = Experiment(13, "uses in the starter corpus", MODEL)
OLD_STARTER = Experiment(13, "uses in addresses before 1900", MODEL)
GUM = Experiment(13, "uses in GUM's dev file", MODEL)
VERDICTS = Experiment(13, "verdicts", MODEL)
PEOPLE = Experiment(13, "substitutes that people gave", MODEL)
OUR_LABELS, OUR_VERDICTS = Experiment(13, "the labels"), Experiment(13, "the verdicts")


class _HumanPassage(msgspec.Struct):
    text: str
    start: int
    form: str
    substitutes: dict[str, int] = {}  # how many people gave each
    ratings: dict[str, str] = {}


class Detected(NamedTuple):
    """A labelled candidate, and what each system made of it: None where it found no use."""

    document: str
    label: UseLabel
    found: dict[str, Use | None]


def detect_candidates(
    gold: Iterable[tuple[str, UseLabel]], texts: Mapping[str, str], detector: Detector
) -> list[Detected]:
    sentences, tested = list(in_sentences(gold, texts)), []
    found = _uses([context for _, context, _ in sentences], detector)
    for (document, _, own), by_system in zip(sentences, found, strict=True):
        at = {(s, u.form, u.occurrence.spans[0][0]): u for s in SYSTEMS for u in by_system[s]}
        for label in own:
            uses = {system: at.get((system, label.form, label.start)) for system in SYSTEMS}
            tested.append(Detected(document, label, uses))
    return tested


def _uses(sentences: Sequence[InContext], detector: Detector) -> Iterator[dict[str, list[Use]]]:
    """For each sentence, the uses that each of the SYSTEMS finds."""
    identifier = detector.identifier
    analyses = detector.analyse(sentences), replace(detector, model=False).analyse(sentences)
    before = detector.parse(previous or "" for _, previous in sentences)
    for ours, by_parse, previous in zip(*analyses, before, strict=True):
        allowed = (one for one in identifier.hypotheses(ours.parse) if not one.reading.objection)
        ruled = identifier.resolve(ours.parse, (Decision(one, 1) for one in allowed))
        systems = {MODEL: ours, PARSE: by_parse, RULES: ours._replace(found=ruled)}
        context = previous if previous.text else None
        yield {system: list(analysis.uses(context)) for system, analysis in systems.items()}


def precisions(tested: Sequence[Detected], system: str = MODEL) -> dict[str, Precision]:
    """By form, how many of the candidates that were taken for uses are labelled so."""
    found = Counter(one.label.form for one in tested if one.found[system])
    right = Counter(one.label.form for one in tested if one.found[system] and one.label.is_use)
    return {form: Precision(right[form], n) for form, n in sorted(found.items())}


def score_test_sample(tested: Sequence[Detected], commonest: Sequence[str]) -> Iterator[Result]:
    """`commonest` has the forms in order of frequency."""
    by_form = {s: {f: p.right / p.n for f, p in precisions(tested, s).items()} for s in SYSTEMS}
    ours = mean(list(by_form[MODEL].values()))
    others = {system: np.mean(list(by_form[system].values())) for system in (PARSE, RULES)}
    yield SAMPLE.result(MODEL, "mean precision over forms", ours, others)
    common = commonest[:COMMON_FORMS]
    precise = {s: [by_form[s].get(form, 0) >= SURE_PRECISION for form in common] for s in SYSTEMS}
    yield SAMPLE.share(f"commonest forms with a precision of {SURE_PRECISION}", precise)
    yield from _score_uses(SAMPLE, tested)


def score_starter_sample(texts: Mapping[str, str], detector: Detector) -> Iterator[Result]:
    """On the held-out addresses, which the default site quotes, and then on the old ones alone."""
    tested = detect_candidates(table_labels("starter_test"), texts, detector)
    old = {one.source.id for one in read_starter() if (one.source.year or 0) < 1900}
    yield from _score_uses(STARTER, tested)
    yield from _score_uses(OLD_STARTER, [one for one in tested if one.document in old])


def _score_uses(experiment: Experiment, tested: Sequence[Detected]) -> Iterator[Result]:
    gold = [one.label.is_use for one in tested]
    counts = {s: detections(gold, [bool(one.found[s]) for one in tested]) for s in SYSTEMS}
    yield from experiment.detection(counts, [one.document for one in tested])
    right: dict[str, list[bool]] = {MODEL: [], PARSE: [], COMMONEST: []}
    for _, label, found in tested:
        if label.kinds and found[MODEL] and len(mix := usual_mix(label.form)) > 1:
            fallback = max(mix, key=mix.__getitem__)
            for system, hits in right.items():
                hits.append((_kind(found.get(system)) or fallback) in label.kinds)
    yield experiment.share("senses right, of forms with several", right)


def score_gum(folder: Path, detector: Detector) -> Iterator[Result]:
    """Exact spans on the dev file, over the strings that GUM marks anywhere.

    A sense is right if it has the broad kind of one of GUM's labels. A use that was not found is
    given its form's first sense, and one of a form that we do not list is wrong.
    """
    sentences, contexts = zip(*read_gum(folder / "gum_dev.jsonl.gz"), strict=True)
    lines = (folder / "senses.tsv").read_text(encoding="utf-8").splitlines()
    strings = {line.split("\t")[0] for line in lines}
    usual: dict[str, Counter[str | None]] = defaultdict(Counter)
    for sentence, _ in read_gum(folder / "gum_train.jsonl.gz"):
        for one in sentence.connectives:
            usual[one.form].update(map(broad_kind, one.senses))
    counts: dict[str, list[tuple[int, int, int]]] = {system: [] for system in SYSTEMS}
    right: dict[str, list[bool]] = {MODEL: [], PARSE: [], COMMONEST: []}
    for sentence, by_system in zip(sentences, _uses(contexts, detector), strict=True):
        gold = {one.spans for one in sentence.connectives}
        found = {system: dict(_as_in_gum(uses, strings)) for system, uses in by_system.items()}
        for system, own in found.items():
            counts[system].append((len(gold & own.keys()), len(own), len(gold)))
        for one in sentence.connectives:
            kinds = set(map(broad_kind, one.senses))
            right[COMMONEST].append(any(k in kinds for k, _ in usual[one.form].most_common(1)))
            for system in MODEL, PARSE:
                use = found[system].get(one.spans)
                senses = listed_senses().get(use.form if use else one.form, ())
                chosen = [sense for sense in senses if _kind(use) in (None, sense.kind)]
                right[system].append(bool(chosen) and broad_kind(chosen[0].sense) in kinds)
    for result in GUM.detection(counts, [sentence.doc for sentence in sentences]):
        yield msgspec.structs.replace(result, n=len(right[MODEL]))  # uses, and not sentences
    yield GUM.share("senses right", right)


def _as_in_gum(uses: Iterable[Use], strings: set[str]) -> Iterator[tuple[tuple, Use]]:
    """The uses of those strings, with their spans. GUM leaves the "to" of "in order to" out."""
    for use in uses:
        spans = use.occurrence.spans
        if use.form == "in order to":
            spans = ((spans[0][0], spans[0][0] + len("in order")),)
        if GAP.join(use.sentence.text[start:end].lower() for start, end in spans) in strings:
            yield spans, use


def score_verdicts(texts: Mapping[str, str], detector: Detector) -> Iterator[Result]:
    """On the held-out passages, whose verdicts the model is not allowed to consult."""
    seen, held_out = split_verdicts()
    counts = count_verdicts(seen)
    forms, fits, ours, usual = [], [], [], []
    for _, (form, *_, trial), found in detect_candidates(held_out, texts, detector):
        if trial and (use := found[MODEL] or found[RULES]):
            judged, tried = judge_use(use, counts), trial.accepted + trial.rejected
            others = counts[labels().senses[form, judged.sense.kind], columns_of(tried)]
            forms += [form] * len(tried)
            fits += [substitute in trial.accepted for substitute in tried]
            ours += list(judged.fits[columns_of(tried)] >= FITS)
            usual += list(2 * others[:, 0] > others[:, 1])
    said = {MODEL: ours, "what the sense's other passages say": usual, "accepting all": [True]}
    yield from VERDICTS.detection({name: detections(fits, said[name]) for name in said}, forms)


def score_against_people(folder: Path, detector: Detector) -> Iterator[Result]:
    """The baseline answers for the form's first sense, whatever the passage."""
    general = shares_by_sense(count_verdicts(stored.trial for stored in stored_trials()))
    for file, metric in (
        ("substitutes.jsonl", "given by two people, and accepted"),
        ("plausibility.jsonl", "rated implausible, and accepted"),
    ):
        tested, ours, usual = [], [], []
        for row in msgspec.json.Decoder(_HumanPassage).decode_lines((folder / file).read_bytes()):
            if row.ratings.get(row.form, "plausible") != "plausible":
                continue
            tested += detect_candidates([(row.text, UseLabel(row.form, row.start))], {}, detector)
            asked = [form for form, people in row.substitutes.items() if people >= 2]
            asked += [form for form, rating in row.ratings.items() if rating == "implausible"]
            columns = columns_of(form for form in asked if form in labels().forms)
            if columns and (use := tested[-1].found[MODEL]):
                first = labels().senses[row.form, listed_senses()[row.form][0].kind]
                ours += list(judge_use(use).fits[columns] >= FITS)
                usual += list(general[first - 1, columns] >= FITS)
        if file == "substitutes.jsonl":
            found = {system: [bool(one.found[system]) for one in tested] for system in SYSTEMS}
            yield PEOPLE.share("passages whose connective is found", found)
        yield PEOPLE.share(metric, {MODEL: ours, "the verdicts on the form's first sense": usual})


def score_labels() -> Iterator[Result]:
    """How far a second, independent labelling agrees, and how many substitutes went unasked."""
    again, tables = "a second labelling", ("train", "test", "starter_test")
    first = {(d, x.form, x.start): x for t in tables for d, x in table_labels(t)}
    pairs = [(a, b) for d, b in table_labels("second") if (a := first.get((d, b.form, b.start)))]
    same, uses = [a.is_use == b.is_use for a, b in pairs], [a.is_use for a, _ in pairs]
    yield OUR_LABELS.share("same answer on use", {again: same, "calling all uses": uses})
    pairs = [(a, b) for a, b in pairs if a.kinds and b.kinds and len(listed_senses()[a.form]) > 1]
    same = [a.kinds == b.kinds for a, b in pairs]
    firsts = [listed_senses()[a.form][0].kind in a.kinds for a, _ in pairs]
    yield OUR_LABELS.share("same sense", {again: same, "the first sense": firsts})

    trials = {(s.trial.form, s.trial.id): s.trial for s in stored_trials()}
    twice = [
        (one.form, one.fits(form), other.fits(form))
        for other, *_ in stored_trials(SECOND_OPINIONS)
        if (one := trials.get((other.form, other.id)))
        for form in one.accepted + one.rejected
        if other.fits(form) is not None
    ]
    forms, ours, theirs = zip(*twice, strict=True)
    counts = {again: detections(ours, theirs), "accepting all": detections(ours, True)}
    yield next(OUR_VERDICTS.detection(counts, forms))  # F alone
    asked = [
        trial.fits(form) is not None
        for row in shipped_rows(OPEN_SEARCH)
        if (trial := trials.get((row["form"], row["id"]))) and row["accepted"]
        for form in row["accepted"].split("; ")
    ]
    tried = np.mean([len(one.accepted + one.rejected) for one in trials.values()])
    chance = {"lists drawn at random": tried / len(labels().forms)}
    yield OUR_VERDICTS.result("the lists of candidates", "recall", share(asked), chance)


def _kind(use: Use | None) -> str | None:
    return use.occurrence.sense.kind if use and use.occurrence.sense else None
