"""Studying a connective that the inventory lacks (thesis 6.4 and 7.2)."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from connectary.corpus.documents import Document
from connectary.detect.detector import Detector
from connectary.detect.placeholders import guess_category
from connectary.detect.sentences import sentences_of
from connectary.learn.compiling import compile_lexicon
from connectary.learn.examples.quoting import quote
from connectary.learn.judge import Judge
from connectary.learn.measurements import Measurements
from connectary.learn.measurer import Measurer
from connectary.learn.taxonomy import learn
from connectary.lexicon.allow_list import AllowList
from connectary.lexicon.entries import Lexicon, Pair
from connectary.lexicon.facts import Published, published
from connectary.lexicon.vocabulary import GAP, MIN_USES, Category, Connective
from connectary.mine.miner import Miner
from connectary.workflow.measuring import MinedFolder
from connectary.workflow.reference import reference_measurements
from connectary.workflow.work import Recipe, WorkFolder

SENTENCES_FOR_CATEGORY = 200


@dataclass(frozen=True)
class Known:
    """The connectives among which a new one is placed."""

    inventory: Mapping[str, Connective]
    measurements: Measurements
    published: Published
    curated: tuple[Pair, ...] = ()  # the pairs whose relation a curator has fixed

    @classmethod
    def of(cls, work: WorkFolder, inventory: Mapping[str, Connective], reference: bool) -> "Known":
        """The work folder's lexicon, or the shipped one.

        The shipped one is taken if `reference` asks for it, if nothing has been built, or if the
        folder's lexicon had too little data to predict any relation.
        """
        if not reference and work.lexicon_file.is_file():
            relations = work.lexicon().relations
            if any(pair.probability is not None for pair in relations):
                curated = tuple(pair for pair in relations if pair.values.curated)
                return cls(inventory, MinedFolder(work).measurements, published(), curated)
        return cls(inventory, reference_measurements(), published())


def describe_form(
    form: str,
    category: Category | None,
    documents: Iterable[Document],
    inventory: Mapping[str, Connective],
) -> Connective:
    """An inventory entry for a new form. A missing category is guessed from its sentences."""
    if category is None:
        string = re.compile(rf"(?<!\w){re.escape(form.split(GAP)[0])}(?!\w)", re.IGNORECASE)
        holding = (
            sentence
            for document in documents
            for sentence in sentences_of(document.text)
            if string.search(sentence)
        )
        category = guess_category(form, list(islice(holding, SENTENCES_FOR_CATEGORY)))
    for modifier in sorted({known.modifier for known in inventory.values() if known.modifier}):
        head = form.removeprefix(f"{modifier} ")
        if head != form and head in inventory:
            return Connective(form, category, modifier=modifier, head=head)
    return Connective(form, category)


def place(
    connective: Connective,
    documents: Iterable[Document],
    recipe: Recipe,
    known: Known,
    judge: Judge,
    max_uses: int,
    model: bool = True,
    hidden: Container[str] = (),
) -> Lexicon:
    """A lexicon with just the new connective's entry, and its relations to the known ones.

    Its uses are mined from the documents, whose corpus `recipe` describes.
    """
    form, background = connective.form, known.measurements
    inventory = {**known.inventory, form: connective}
    detector = Detector(inventory, model, judge.cache, judge.workers)
    miner = Miner(detector, max_uses, judge.progress, only=[form])
    with TemporaryDirectory() as scratch:
        store = miner.mine(documents, Path(scratch))
        measurer = Measurer(judge, model and bool(background.substitution))
        own = measurer.measure(store, recipe.name, store.forms)
        quoted = quote(store, judge if own.substitution else None, hidden, lines=0).examples
    if not own.substitution:  # the new word and the known ones must be judged by the same evidence
        background = Measurements(replace(background.summary, senses={}), background.profiles, None)
    measurements = background.extended(own)
    evidence, taxonomy = measurements.evidence(inventory), learn.Taxonomy()
    if own.uses.get(form, 0) >= MIN_USES:
        taxonomy = learn.place(evidence, known.published, known.curated, form)
    lexicon = compile_lexicon(measurements, evidence, taxonomy, known.published.labels)
    examples = AllowList(recipe.public_fields).passages(quoted.get(form, ()))
    return replace(
        lexicon,
        example_corpus=replace(own.summary.corpus, credit=recipe.corpus_credit),
        connectives=(replace(lexicon.entry(form), examples=examples),),
        hierarchy=None,
    )
