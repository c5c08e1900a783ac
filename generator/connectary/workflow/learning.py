"""The third step: from a work folder's numbers to its lexicon, and how accurate that is."""

from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from connectary.files.cache import Cache
from connectary.files.shipped import release_fingerprint
from connectary.files.versioned import read_json, write_json
from connectary.learn.completing import completed
from connectary.learn.examples.hidden import HiddenSentences
from connectary.learn.examples.labels import starter_labels
from connectary.learn.examples.quoting import Quotations, quote
from connectary.learn.examples.trials import with_trials
from connectary.learn.judge import Judge
from connectary.learn.measurements import Measurements
from connectary.learn.measurer import corpus_of
from connectary.learn.reference_frequencies import beside_reference, genre_comparisons
from connectary.lexicon.accuracy import PROTOCOL, Accuracy
from connectary.lexicon.allow_list import publishable
from connectary.lexicon.comparison import Comparison
from connectary.lexicon.curated import Curated
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.storage import reference_lexicon
from connectary.lexicon.trials import Origin
from connectary.lexicon.vocabulary import Connective
from connectary.progress import Progress, silent
from connectary.workflow.corrections import CuratedUses, curated_uses
from connectary.workflow.curation import hidden_sentences
from connectary.workflow.measuring import MinedFolder
from connectary.workflow.site_comparisons import kept_comparisons, site_comparisons, with_sense_uses
from connectary.workflow.work import WorkFolder

T = TypeVar("T")

_REFERENCE_ALONE = (
    "These figures were measured on the reference corpus alone. To measure them with your texts "
    "added, run: connectary evaluate"
)


class Evaluation(msgspec.Struct, frozen=True):
    """The full experiments, which later builds show while the measurements and the method stand."""

    format: int
    fingerprint: str
    accuracy: Accuracy


def learn(
    mined: MinedFolder, inventory: Mapping[str, Connective], curated: Curated, judge: Judge
) -> Lexicon:
    """Learn the lexicon and store it. The caller holds the folder's lock."""
    work, store, recipe, measurements = mined.work, mined.store, mined.recipe, mined.measurements
    learnt = _predictions(measurements, inventory, curated, judge)
    accuracy = _accuracy(mined, learnt, inventory, judge)  # before the passages fill the memory
    lexicon = completed(learnt, measurements.summary, published().labels, curated)

    hidden, corrected = hidden_sentences(work, curated.hidden), curated_uses(work)
    quotations = _quotations(mined, judge, hidden, corrected)
    lexicon = replace(
        lexicon,
        connectives=tuple(
            replace(entry, examples=quotations.examples.get(entry.form, ()))
            for entry in lexicon.connectives
        ),
        concordance={
            form: lines for form, lines in quotations.concordance.items() if form in inventory
        },
        corrected_texts=corrected.texts,
        comparisons=_comparisons(mined, inventory, judge.cache),
        accuracy=accuracy,
    )
    lexicon = with_sense_uses(lexicon, work, recipe.public_fields, quotations.counts)
    if reference := mined.reference:
        quoted = corpus_of(store, recipe.name, recipe.corpus_credit)
        lexicon = replace(lexicon, example_corpus=quoted)
        if not recipe.starter:
            own = mined.own_measurements.summary
            lexicon = beside_reference(lexicon, own, reference.measurements.summary)
    else:
        lexicon = replace(lexicon, corpus=replace(lexicon.corpus, credit=recipe.corpus_credit))
    origin = Origin.STARTER if recipe.starter else Origin.OWN
    lexicon = with_trials(lexicon, store, origin, curated, hidden)
    lexicon = publishable(lexicon, recipe.public_fields, kept_comparisons(work).fields)
    write_json(work.lexicon_file, lexicon)
    return lexicon


def _quotations(
    mined: MinedFolder, judge: Judge, hidden: HiddenSentences, corrected: CuratedUses
) -> Quotations:
    store, starter = mined.store, mined.recipe.starter
    judging = judge if starter or mined.tries_substitutes else None

    def choose() -> Quotations:
        labels = starter_labels() if starter else {}
        return quote(
            store, judging, hidden, judge.progress, labels=labels, curated=corrected.senses
        )

    inputs = store.manifest.fingerprint, starter, bool(judging), hidden, corrected
    return _once(judge.cache, Quotations, inputs, choose)


def _comparisons(
    mined: MinedFolder, forms: Collection[str], cache: Cache
) -> tuple[Comparison, ...]:
    """Those of the corpus's parts, and then that of any reference's genres."""
    work, recipe, reference = mined.work, mined.recipe, mined.reference
    theirs = reference.measurements.summary if reference else None

    def compare() -> tuple[Comparison, ...]:
        genres = genre_comparisons(theirs, forms) if theirs else ()
        return site_comparisons(work, recipe.public_fields) + genres

    inputs = mined.store.manifest.fingerprint, recipe, kept_comparisons(work), theirs, list(forms)
    return _once(cache, tuple[Comparison, ...], inputs, compare)


def _predictions(
    measurements: Measurements, inventory: Mapping[str, Connective], curated: Curated, judge: Judge
) -> Lexicon:
    """What the numbers give. Of a curator's corrections, only those of relations change it."""
    if measurements.labelled and inventory == load_inventory() and not curated.statements:
        lexicon = reference_lexicon()
        same_forms = {entry.form for entry in lexicon.connectives} == inventory.keys()
        if same_forms and _same_uses(lexicon, measurements):
            return lexicon

    def predict() -> Lexicon:
        # Importing scikit-learn and SciPy takes a second, and most builds learn nothing anew.
        from connectary.learn.compiling import compile_lexicon
        from connectary.learn.taxonomy.learn import learn_relations

        evidence = measurements.evidence(inventory)
        relations = learn_relations(evidence, published(), curated.statements, judge.progress)
        return compile_lexicon(measurements, evidence, relations, published().labels)

    inputs = measurements.summary, measurements.uses, inventory, curated.statements
    return _once(judge.cache, Lexicon, inputs, predict)


def _once(cache: Cache, kind: type[T], inputs: object, compute: Callable[[], T]) -> T:
    """The result for these inputs. The cache keeps only the latest of each kind."""
    cache = cache.of(repr(kind), release_fingerprint())
    key = msgspec.msgpack.encode(inputs, order="deterministic")
    if stored := cache.get(key):
        return msgspec.msgpack.decode(stored, type=kind)
    result = compute()
    cache.keep_only([])
    cache.update({key: msgspec.msgpack.encode(result)})
    return result


def evaluate(work: WorkFolder, progress: Progress = silent) -> Accuracy:
    """Run every experiment, and keep the results for the site. The caller holds the lock."""
    from connectary.evaluation import run

    mined = MinedFolder(work)
    measurements = mined.measurements
    evidence = measurements.evidence(mined.store.manifest.inventory)
    accuracy = run.evaluate(evidence, published(), headline_only=False, progress=progress)
    write_json(work.evaluation_file, Evaluation(1, measurements.summary.fingerprint, accuracy))
    if work.lexicon_file.is_file():
        lexicon = work.lexicon()
        # An earlier release's predictions are not those that have just been scored.
        same = lexicon.accuracy.protocol == PROTOCOL and _same_uses(lexicon, measurements)
        corpus = replace(measurements.summary.corpus, credit=lexicon.corpus.credit)
        if same and lexicon.corpus == corpus:
            write_json(work.lexicon_file, replace(lexicon, accuracy=accuracy))
    return accuracy


def _same_uses(lexicon: Lexicon, measurements: Measurements) -> bool:
    """False where the corpus was mined again after the lexicon was learnt."""
    uses = measurements.uses
    same_model = bool(lexicon.language_model) == bool(measurements.substitution)
    return same_model and all(one.uses == uses.get(one.form, 0) for one in lexicon.connectives)


def _accuracy(
    mined: MinedFolder, learnt: Lexicon, inventory: Mapping[str, Connective], judge: Judge
) -> Accuracy:
    """The full experiments if they are current, or else the shipped ones, or else the headlines."""
    measurements, stored = mined.measurements, mined.work.evaluation_file
    if stored.is_file():
        evaluation = read_json(stored, Evaluation)
        current = evaluation.accuracy.protocol == PROTOCOL
        if current and evaluation.fingerprint == measurements.summary.fingerprint:
            return evaluation.accuracy
    if mined.reference and mined.reference.is_shipped:
        pooled = not measurements.labelled
        shipped = learnt if learnt.accuracy.results else reference_lexicon()
        return shipped.accuracy + Accuracy(notes=(_REFERENCE_ALONE,) * pooled)

    def headlines() -> Accuracy:
        from connectary.evaluation import run  # which takes half a second

        evidence = measurements.evidence(inventory)
        return run.evaluate(evidence, published(), headline_only=True, progress=judge.progress)

    return _once(judge.cache, Accuracy, (measurements.summary, inventory), headlines)
