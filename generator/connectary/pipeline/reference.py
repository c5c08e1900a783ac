"""Making what ships in `content/`: the reference corpus's numbers, lexicon, head and judge."""

from dataclasses import replace
from pathlib import Path

from msgspec import structs

from connectary.encoder import CachedEncoder
from connectary.experiments import run
from connectary.experiments.acceptance import acceptance, pairs_shown
from connectary.experiments.tuning import tune, tuning_pairs
from connectary.experiments.verdicts import evaluate_judge, evaluate_labels, teach_folds
from connectary.features.sense_counts import count_by_sense
from connectary.files.shipped import shipped
from connectary.files.versioned import write_json
from connectary.frequencies.parts import genre_frequencies, genre_words
from connectary.judge import HEAD, ModelJudge, shipped_head, train
from connectary.judge.reading import testable
from connectary.judge.scoring import findings
from connectary.judge.taught import JUDGE, shipped_judge
from connectary.judge.teaching import teach
from connectary.judge.verdicts import REFERENCE_VERDICTS, VerdictFile
from connectary.learning.tuning import TUNING, shipped_tuning
from connectary.lexicon.curated import Curated
from connectary.lexicon.facts import published
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.storage import REFERENCE_LEXICON
from connectary.lexicon.stored_trials import labelled_trials, stored_trials
from connectary.mining.workers import Workers
from connectary.pipeline.compiling import compile_lexicon
from connectary.pipeline.measuring import REFERENCE, Measurer, reference_measurements
from connectary.pipeline.mining import Texts, mine
from connectary.pipeline.quoting import quote
from connectary.pipeline.starter import shortlist_starter
from connectary.pipeline.teaching import describe_forms, labelled_uses, read_out_of_fold
from connectary.pipeline.work import WorkFolder
from connectary.progress import Progress
from connectary.taxonomy.learn import learn_relations

NAME = "the Connectary reference corpus"
CREDIT = "content/reference/credit.txt"
USES, READ_USES = 1000, 60  # of a connective: counted, and read by the language model


def measure_reference(corpus: Path, work: WorkFolder, workers: Workers, progress: Progress) -> None:
    """Mine and measure the corpus, train the head on it, and teach the judge."""
    inventory = load_inventory()
    store = mine(Texts([corpus]), inventory, work, USES, workers, progress).store
    measurer = Measurer(model_uses=READ_USES, workers=workers, progress=progress)
    counted = measurer.measure(store, NAME, store.forms)
    uses, encoder = testable(measurer.for_the_model(store, store.forms)), CachedEncoder(work.gaps)
    # These readings are out of fold, so the shipped rows compare with those of a user's corpus.
    head, read = train(uses, encoder, progress)
    head.save(shipped(HEAD))
    shipped_head.cache_clear()
    labelled = labelled_uses(labelled_trials(), [store, shortlist_starter(work, workers, progress)])
    described = describe_forms(uses, labelled, store.manifest.frequencies, encoder)
    passages = read_out_of_fold(labelled, encoder, head, read, progress)
    teach(described, stored_trials(), head, passages).save(shipped(JUDGE))
    shipped_judge.cache_clear()

    wording = dict(zip(head.candidates, head.wording, strict=True))
    found = findings(head, shipped_judge(), read, wording, inventory, progress)
    credit = " ".join(shipped(CREDIT).read_text(encoding="utf-8").split())
    summary = structs.replace(
        counted.summary,
        fingerprint=replace(measurer, encoder=encoder).fingerprint(store, NAME),
        corpus=structs.replace(counted.summary.corpus, credit=credit),
        # Its credit names every source openly, even those that it may not quote.
        genres=genre_frequencies(store.weights(), store.sources()),
        genre_words=genre_words(store.sources()),
        senses=found.senses,
        sense_counts=count_by_sense(uses, found.kinds, all_genres=True),
    )
    replace(counted, summary=summary, substitution=found.substitution).save(shipped(REFERENCE))
    tune_reference()

    judges = teach_folds(described, head, passages, progress)
    evidence = reference_measurements().evidence(inventory)
    accuracy = evaluate_judge(judges, head, passages) + evaluate_labels()
    accuracy += acceptance(evidence, published(), judges, progress)
    write_json(shipped(run.JUDGE_ACCURACY), run.JudgeAccuracy(1, accuracy))


def judge_starter(work: WorkFolder, workers: Workers, progress: Progress) -> None:
    """Judge the passages that the default site shows, so that it needs no language model."""
    store = shortlist_starter(work, workers, progress)
    senses = reference_measurements().summary.senses
    judge = ModelJudge(CachedEncoder(work.gaps), senses, progress)
    verdicts = quote(store, judge, progress=progress).verdicts
    write_json(shipped(REFERENCE_VERDICTS), VerdictFile(1, dict(sorted(verdicts.items()))))


def tune_reference() -> None:
    """Choose the settings of the views on the shipped numbers."""
    evidence = reference_measurements().evidence(load_inventory())
    write_json(shipped(TUNING), tune(evidence, tuning_pairs(published())))
    shipped_tuning.cache_clear()


def learn_reference(progress: Progress) -> None:
    """Learn the lexicon from the shipped numbers, and run every experiment on them."""
    measurements = reference_measurements()
    evidence = measurements.evidence(load_inventory())
    relations = learn_relations(evidence, published(), (), progress)
    lexicon = compile_lexicon(measurements, evidence, relations, published().labels, Curated())
    accuracy = run.evaluate(evidence, published(), headline_only=False, progress=progress)
    accuracy += pairs_shown(relations)
    write_json(shipped(REFERENCE_LEXICON), structs.replace(lexicon, accuracy=accuracy))
