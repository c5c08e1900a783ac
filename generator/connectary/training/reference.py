"""Making what ships beside the weights: their scores, the reference and the starter's results."""

import gzip
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import structs

from connectary.corpus.starter import read_starter
from connectary.detect.detector import USES, Detector
from connectary.evaluation import run
from connectary.evaluation.experiment import collect
from connectary.evaluation.tuning import tune, tuning_pairs
from connectary.files.atomic import write_atomically
from connectary.files.cache import open_cache
from connectary.files.shipped import shipped
from connectary.files.versioned import write_json
from connectary.learn.compiling import compile_lexicon
from connectary.learn.evidence import TUNING, shipped_tuning
from connectary.learn.examples.labels import starter_labels
from connectary.learn.examples.quoting import quote
from connectary.learn.judge import CACHED_VERDICTS, Judge
from connectary.learn.measurer import Measurer
from connectary.learn.taxonomy.learn import learn_relations
from connectary.lexicon.accuracy import Accuracy
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.precision import PRECISION, PrecisionTable
from connectary.lexicon.storage import REFERENCE_LEXICON
from connectary.mine.miner import Miner
from connectary.mine.shortlist import known_samples
from connectary.mine.store import KnownSamples, Store
from connectary.progress import Progress
from connectary.training import labelled, scores
from connectary.training.acceptance import acceptance, pairs_shown
from connectary.workflow.mining import Texts, mine
from connectary.workflow.reference import SHIPPED, reference_measurements, write_reference
from connectary.workflow.starter import (
    STARTER_RESULTS,
    STARTER_SAMPLES,
    sample_starter,
    starter_samples,
)
from connectary.workflow.work import MAX_USES, WorkFolder

NAME = "the Connectary reference corpus"
CREDIT = "content/reference/credit.txt"
READ_USES = 60  # of each connective, in which substitutes are tried


def mine_reference(corpus: Path, work: WorkFolder, detector: Detector, progress: Progress) -> Store:
    return mine(Texts([corpus]), detector, work, MAX_USES, progress).store


def measure_reference(store: Store, judge: Judge) -> None:
    # Its credit names every source openly, even those that it may not quote.
    measurer = Measurer(judge, model_uses=READ_USES, private_genres=True)
    found = measurer.measure(store, NAME, store.forms)
    credit = " ".join(shipped(CREDIT).read_text(encoding="utf-8").split())
    write_reference(found, store, shipped(SHIPPED), NAME, credit)


def score_model(data: Path, detector: Detector) -> Accuracy:
    """Score the shipped weights, and store the scores with each form's precision."""
    texts = labelled.corpus_texts(data / "corpus")
    tested = scores.detect_candidates(labelled.table_labels("test"), texts, detector)
    rates = reference_measurements().summary.frequencies
    results = (
        *scores.score_against_people(data / "human", detector),
        *scores.score_gum(data / "identification", detector),
        *scores.score_test_sample(tested, sorted(rates, key=lambda form: -rates[form].per_million)),
        *scores.score_starter_sample(texts, detector),
        *scores.score_verdicts(texts, detector),
        *scores.score_labels(),
    )
    write_json(shipped(PRECISION), PrecisionTable(1, scores.precisions(tested)))
    write_json(shipped(run.MODEL_ACCURACY), run.ModelAccuracy(1, Accuracy(results)))
    return Accuracy(results)


def count_starter(work: WorkFolder, detector: Detector, progress: Progress) -> None:
    store = sample_starter(work, Miner(detector, MAX_USES, progress))
    write_json(shipped(STARTER_SAMPLES), KnownSamples(1, known_samples(store)))


def read_starter_passages(detector: Detector, progress: Progress) -> None:
    """Do the default build's work with the model in an empty cache, and ship what that holds."""
    with TemporaryDirectory() as scratch, open_cache(Path(scratch)) as cache:
        miner = Miner(replace(detector, cache=cache), MAX_USES, progress, known=starter_samples())
        store = miner.mine(read_starter(), Path(scratch, "uses"))
        judge = Judge(cache, detector.workers, progress)
        quote(store, judge, progress=progress, labels=starter_labels())
        packed = msgspec.msgpack.encode(cache.dump(USES) | cache.dump(CACHED_VERDICTS))
    write_atomically(shipped(STARTER_RESULTS), gzip.compress(packed, mtime=0))


def learn_reference(progress: Progress) -> None:
    """Choose the views' settings, learn the lexicon, and run every experiment."""
    measurements = reference_measurements()
    settings = tune(measurements.evidence(load_inventory()), tuning_pairs(published()))
    write_json(shipped(TUNING), settings)
    shipped_tuning.cache_clear()
    evidence = measurements.evidence(load_inventory())
    relations = learn_relations(evidence, published(), (), progress)
    lexicon = compile_lexicon(measurements, evidence, relations, published().labels)
    accuracy = run.evaluate(evidence, published(), headline_only=False, progress=progress)
    accuracy += collect(acceptance(evidence, published()))
    accuracy += Accuracy(notes=(pairs_shown(relations),))
    write_json(shipped(REFERENCE_LEXICON), structs.replace(lexicon, accuracy=accuracy))
