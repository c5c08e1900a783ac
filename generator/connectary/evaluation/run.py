"""The thesis's eleven experiments and one on Knott's taxonomy, and the model's scores."""

from msgspec import Struct
from msgspec.structs import replace

from connectary.evaluation.attributes import site
from connectary.evaluation.attributes.task import AttributeTask
from connectary.evaluation.attributes.thesis import thesis_classifiers
from connectary.evaluation.experiment import Findings, collect
from connectary.evaluation.relations import choices, ensembles, taxonomy
from connectary.evaluation.relations.gold import Gold, KnottGold
from connectary.evaluation.relations.scoring import Scorer
from connectary.evaluation.similarity import ratings, similarity
from connectary.files.shipped import shipped
from connectary.files.versioned import read_json
from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy.prediction import Prediction
from connectary.learn.taxonomy.shares import shares_of
from connectary.lexicon.accuracy import PROTOCOL, Accuracy, Result
from connectary.lexicon.facts import Published
from connectary.lexicon.vocabulary import Attribute
from connectary.progress import Progress, silent

MODEL_ACCURACY = "content/model/accuracy.json"


class ModelAccuracy(Struct, frozen=True):
    format: int
    accuracy: Accuracy


def model_accuracy() -> Accuracy:
    return read_json(shipped(MODEL_ACCURACY), ModelAccuracy).accuracy


def evaluate(
    evidence: Evidence, facts: Published, headline_only: bool = False, progress: Progress = silent
) -> Accuracy:
    """Every experiment that has enough data, and a note for each that has not.

    With `headline_only`, little more is scored than the systems that the site uses.
    """
    found = Accuracy(protocol=PROTOCOL)
    found += collect(on_connectives(evidence, facts, headline_only, progress))
    pairs = collect(on_relations(evidence, facts, headline_only, progress))
    if headline_only:
        pairs = replace(pairs, results=tuple(one for one in pairs.results if one.headline))
    # The model's scores take the reference corpus's text to compute, so they are stored.
    return found + pairs + (model_accuracy() if evidence.labelled else Accuracy())


def on_connectives(
    evidence: Evidence, facts: Published, headline_only: bool = False, progress: Progress = silent
) -> Findings:
    """Experiments 1 to 6, which need no taxonomy: attributes and similarity."""
    tasks = [AttributeTask(evidence, facts.labels, attribute) for attribute in Attribute]
    yield from (task.coverage() for task in tasks)
    tasks = [task for task in tasks if task.runnable]
    steps = [site.predictions(evidence, facts.labels, tasks)] if tasks else []
    if tasks and not headline_only:
        steps += [
            site.ablations(evidence, facts.labels, tasks, site.ablated(evidence)),
            thesis_classifiers(evidence.profiles, tasks),
            site.learning_curve(evidence, facts.labels, tasks),
        ]
    steps += [ratings(facts), similarity(evidence, facts, headline_only=headline_only)]
    for step in progress(steps, "Scoring attributes and similarity", len(steps)):
        yield from step


def on_relations(
    evidence: Evidence, facts: Published, headline_only: bool = False, progress: Progress = silent
) -> Findings:
    """Experiments 7 to 11 on the thesis's pairs, and experiment 12 on Knott's."""
    gold = Gold(evidence, facts)
    yield gold.coverage()
    yield from choices.variance(gold)
    if not gold.testable or not (table := shares_of(evidence)):
        first = 8 if len(gold.relations) else 7
        yield f"Experiments {first} to 12 need {gold.MIN_PAIRS} gold pairs, and were not run."
        return
    prediction, knott = Prediction(table, evidence, facts, progress), KnottGold(evidence, facts)
    scorers = [Scorer(one, prediction) for one in (gold, knott) if one.testable]
    yield from choices.forced_choices(scorers[0], headline_only)
    yield from taxonomy.site(*scorers)
    if headline_only:
        return
    for system, variant in taxonomy.ablations(evidence, facts, table):
        for scorer in scorers:
            yield from taxonomy.scores(Scorer(scorer.gold, variant), system)
    yield from ensembles.thesis_methods(scorers[0], progress)
    for his in scorers[1:]:
        again = *ensembles.thesis_methods(his, progress), *choices.forced_choices(his, False)
        yield from taxonomy.on_knotts_pairs(one for one in again if isinstance(one, Result))
