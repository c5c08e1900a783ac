"""Studying a connective that the inventory lacks (thesis 6.4 and 7.2)."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from msgspec import structs

from connectary.corpus.documents import Document
from connectary.detect.placeholders import guess_category
from connectary.detect.sentences import sentences_of
from connectary.learn.compiling import compile_lexicon
from connectary.learn.measurements import Measurements
from connectary.learn.taxonomy import learn
from connectary.lexicon.allow_list import AllowList
from connectary.lexicon.entries import Lexicon, Pair
from connectary.lexicon.facts import Published, published
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.vocabulary import GAP, MIN_USES, Category, Connective
from connectary.mine.miner import Miner
from connectary.workflow.measuring import Measurer, measurements_of, reference_measurements
from connectary.workflow.quoting import quote
from connectary.workflow.work import Recipe, WorkFolder

SENTENCES_FOR_CATEGORY = 200


@dataclass(frozen=True)
class Known:
    """The connectives among which a new one is placed."""

    inventory: Mapping[str, Connective]
    measurements: Measurements
    relations: tuple[Pair, ...]
    published: Published

    @classmethod
    def of(cls, work: WorkFolder, inventory: Mapping[str, Connective], reference: bool) -> "Known":
        """The work folder's lexicon, or the shipped one.

        The shipped one is taken if `reference` asks for it, if nothing has been built, or if the
        folder's lexicon had too little data to predict any relation.
        """
        if not reference and work.lexicon_file.is_file():
            relations = work.lexicon().relations
            if any(pair.probability is not None for pair in relations):
                return cls(inventory, measurements_of(work), relations, published())
        return cls(inventory, reference_measurements(), reference_lexicon().relations, published())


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
    miner: Miner,
    measurer: Measurer,
    folder: Path,
    hidden: Container[str] = (),
) -> Lexicon:
    """A lexicon with just the new connective's entry, and its relations to the known ones.

    Its uses are mined from the documents into `folder`. `recipe` describes their corpus.
    """
    form, background = connective.form, known.measurements
    inventory = {**known.inventory, form: connective}
    detector = replace(miner.detector, inventory=inventory)
    store = replace(miner, detector=detector, only=[form]).mine(documents, folder)
    if not background.substitution:
        measurer = replace(measurer, model=False)
    own = measurer.measure(store, recipe.name, store.forms)
    if not own.substitution:  # the new word and the known ones must be judged by the same evidence
        summary = structs.replace(background.summary, senses={})
        background = Measurements(summary, background.profiles, None)
    measurements = background.extended(own)
    evidence = measurements.evidence(inventory)
    enough = own.uses.get(form, 0) >= MIN_USES
    relations = (
        learn.place(evidence, known.published, known.relations, form)
        if enough
        else learn.Taxonomy()
    )
    lexicon = compile_lexicon(measurements, evidence, relations, known.published.labels)
    judge = measurer.judge if own.substitution else None
    quoted = quote(store, judge, hidden, lines=0).examples.get(form, ())
    examples = AllowList(recipe.public_fields).passages(quoted)
    return structs.replace(
        lexicon,
        example_corpus=structs.replace(own.summary.corpus, credit=recipe.corpus_credit),
        connectives=(structs.replace(lexicon.entry(form), examples=examples),),
        hierarchy=None,
    )
