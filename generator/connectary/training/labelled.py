"""The labelled passages as the model sees them: GUM's, and the model-labelled ones in `content/`.

Labels on real text are stored by offset, so the corpora must be at hand to read them.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from connectary.corpus.documents import Document, Dropped
from connectary.corpus.reading import read_corpus
from connectary.corpus.starter import read_starter
from connectary.detect.detector import Detector, InContext
from connectary.detect.model.inputs import Hypothesis
from connectary.detect.texts import Text
from connectary.files.shipped import shipped_rows
from connectary.learn.examples.labels import NO_CONNECTIVE, UNLISTED
from connectary.lexicon.language import NO_RULE
from connectary.lexicon.parse import Parse
from connectary.lexicon.sense_list import kinds_labelled, listed_senses, unmarked
from connectary.lexicon.stored_trials import stored_trials
from connectary.lexicon.trials import Trial
from connectary.lexicon.vocabulary import Category, Span
from connectary.training.gum import read_gum

HELD_OUT = 8  # one document in so many is kept for testing
LEAST_IN_GUM = 3  # marked uses that a form needs before its unmarked ones count as non-uses


class UseLabel(NamedTuple):
    """What is known of the candidate of one form that starts at some offset."""

    form: str
    start: int
    is_use: bool = True
    kinds: tuple[str, ...] = ()  # it has one of these senses. Empty where that is not known
    trial: Trial | None = None


class LabelledSentence(NamedTuple):
    document: str
    parse: Parse
    previous: str | None
    candidates: list[tuple[Hypothesis, UseLabel]]  # left to right


def is_held_out(document: str) -> bool:
    """True of the documents that no training sees. A passage goes with its document."""
    return xxh3_64_intdigest(document.partition("#")[0].encode()) % HELD_OUT == 0


def corpus_texts(corpus: Path) -> dict[str, str]:
    """The documents of the reference corpus and of the starter corpus, by id."""
    return whole_texts(chain(read_corpus([corpus], Dropped()), read_starter()))


def whole_texts(documents: Iterable[Document]) -> dict[str, str]:
    """Each source's text, by id, with its pieces joined again."""
    pieces: dict[str, list[str]] = {}
    for document in documents:
        pieces.setdefault(document.source.id, []).append(document.text)
    return {id: "\n\n".join(own) for id, own in pieces.items()}


def table_labels(table: str) -> Iterator[tuple[str, UseLabel]]:
    """The rows of a table in `content/uses/`, each with its document."""
    for row in shipped_rows(f"uses/{table}.tsv.gz"):
        yield row["source"], _label(row["form"], int(row["offset"]), row["sense"])


def constructed_labels() -> Iterator[tuple[str, UseLabel]]:
    """The examples in the list of senses and the further ones, each with its text."""
    for form, own in listed_senses().items():
        for sense in own:
            for example in sense.constructed_examples:
                yield example.text, _label(form, example.spans[0][0], sense.kind)
    for row in shipped_rows("uses/constructed.tsv"):
        example = unmarked(row["text"])
        yield example.text, _label(row["form"], example.spans[0][0], row["sense"])


def verdict_labels() -> Iterator[tuple[str, UseLabel]]:
    """The passages that have verdicts, each with its document or, if constructed, its text."""
    for trial, source, offset in stored_trials():
        start = trial.spans[0][0] if offset is None else offset
        yield trial.text or source, UseLabel(trial.form, start, True, (trial.sense or "",), trial)


def split_verdicts() -> tuple[tuple[Trial, ...], list[tuple[str, UseLabel]]]:
    """The trials that training may see, and the `verdict_labels` that are held out."""
    passages = list(verdict_labels())
    seen = tuple(label.trial for name, label in passages if label.trial and not is_held_out(name))
    return seen, [(name, label) for name, label in passages if is_held_out(name)]


def _label(form: str, start: int, sense: str) -> UseLabel:
    kinds = () if sense in (NO_CONNECTIVE, UNLISTED) else (sense,)
    return UseLabel(form, start, sense != NO_CONNECTIVE, kinds)


def in_sentences(
    labels: Iterable[tuple[str, UseLabel]], texts: Mapping[str, str]
) -> Iterator[tuple[str, InContext, list[UseLabel]]]:
    """Each labelled sentence with its document, and its labels with offsets into the sentence.

    A document that `texts` lacks is a constructed passage, and is its own text.
    """
    by_document: dict[str, list[UseLabel]] = {}
    for document, label in labels:
        by_document.setdefault(document, []).append(label)
    for document, own in by_document.items():
        sentences = list(Text(texts.get(document, document)).sentences())
        starts, by_sentence = [one.start for one in sentences], dict[int, list[UseLabel]]()
        for label in own:
            at = bisect_right(starts, label.start) - 1
            letters = range(len(sentences[at].text))
            start = bisect_right(
                letters, label.start, key=lambda n: sentences[at].locate((n, n + 1))[0]
            )
            by_sentence.setdefault(at, []).append(label._replace(start=start - 1))
        for at, its in by_sentence.items():
            yield document, (sentences[at].text, sentences[at - 1].text if at else None), its


def parsed(
    sentences: Iterable[tuple[str, InContext, list[UseLabel]]], detector: Detector
) -> Iterator[LabelledSentence]:
    """A label is dropped if the rules find no clause for its candidate. A later one overrules."""
    sentences = list(sentences)
    parses = detector.parse(text for _, (text, _), _ in sentences)
    for (document, (_, previous), labels), parse in zip(sentences, parses, strict=True):
        wanted = {(label.form, label.start): label for label in labels}
        candidates = [
            (one, label)
            for one in detector.identifier.hypotheses(parse)
            if (label := wanted.pop((one.form, one.spans[0][0]), None))
        ]
        if candidates:
            yield LabelledSentence(document, parse, previous, candidates)


def gum_sentences(path: Path, detector: Detector) -> Iterator[LabelledSentence]:
    """GUM's connectives as positive examples, and its unmarked candidates as negative ones.

    A candidate is no negative example if GUM hardly ever marks its form, or if it is an adverbial
    inside its clause, since GUM marks few of those.
    """
    sentences = read_gum(path)
    marked = Counter(found.form for sentence, _ in sentences for found in sentence.connectives)
    parses = detector.parse(sentence.text for sentence, _ in sentences)
    for (sentence, (_, previous)), parse in zip(sentences, parses, strict=True):
        gold, candidates = {one.spans: one for one in sentence.connectives}, []
        hypotheses = list(detector.identifier.hypotheses(parse))
        for one in hypotheses:
            start = one.spans[0][0]
            if found := gold.get(one.spans):
                own = listed_senses()[one.form]
                kinds = {kind for label in found.senses for kind in kinds_labelled(own, label)}
                candidates.append((one, UseLabel(one.form, start, True, tuple(sorted(kinds)))))
            elif marked[one.form] >= LEAST_IN_GUM and _is_plainly_unmarked(one, gold, hypotheses):
                candidates.append((one, UseLabel(one.form, start, False)))
        if candidates:
            yield LabelledSentence(sentence.doc, parse, previous, candidates)


def _is_plainly_unmarked(
    one: Hypothesis, gold: Iterable[Sequence[Span]], others: Sequence[Hypothesis]
) -> bool:
    """False of *though* in *even though*, and of an adverbial inside its clause."""
    longer = [*gold, *(o.spans for o in others if o.form != one.form and not o.reading.objection)]
    start, end = one.spans[0]
    inside = any(
        a <= start and end <= b and (len(spans) > 1 or b - a > end - start or len(one.spans) > 1)
        for spans in longer
        for a, b in spans
    )
    medial = one.reading.category is Category.ADVERBIAL and one.reading.objection == NO_RULE
    return not inside and not medial
