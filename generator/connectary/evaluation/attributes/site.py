"""The site's own predictions of attributes: accuracy, calibration, mistakes and ablations."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from connectary.evaluation.attributes.task import LOOKUP, MAJORITY, SITE, AttributeTask, looked_up
from connectary.evaluation.experiment import Findings, plot
from connectary.evaluation.statistics import majority, mean, share
from connectary.learn.attributes.prediction import Judgements, predict_attributes
from connectary.learn.evidence import Evidence
from connectary.learn.views import FAMILIES, VIEWS, WITHOUT_SENSES, View
from connectary.lexicon.facts import Label
from connectary.lexicon.vocabulary import MIXED
from connectary.mine.features.profiles import Profiles

Tasks = Sequence[AttributeTask]

# Holding out a label leaves the form's listed senses in, each with its four attributes, and the
# model that wrote the list may know the published tables. So one ablation has no senses at all.
STRICT = {"strictly held out: free of the list of senses": WITHOUT_SENSES}
NO_PREDICTION = "no prediction"
BINS = (0.6, 0.7, 0.8, 0.9, 0.95)  # the inner edges of the reliability plot's bins
SIZES = (20, 50, 150, 500, 1500, 5000)  # uses per connective, on the learning curve


def predictions(evidence: Evidence, labels: Sequence[Label], tasks: Tasks) -> Findings:
    """Scores the very predictions that the pages show."""
    judgements = predict_attributes(evidence, labels)
    every = [judgement.predicted for own in judgements.values() for judgement in own.values()]
    yield (
        f"Attributes: {every.count(None):,} of the {len(every):,} predictions for connectives with "
        "enough uses are withheld, because no value is likelier than not, and "
        f"{every.count(MIXED):,} are “mixed”. Where a value is published, a withheld one counts as "
        "a miss, in the Brier score too."
    )
    yield from _confidence_plots(tasks, judgements)
    for task in tasks:
        yield from scores(task, judgements)
        yield from _mistakes(task, judgements)
    if evidence.senses or evidence.listed:
        yield from ablations(evidence, labels, tasks, STRICT)


def scores(task: AttributeTask, judgements: Judgements) -> Findings:
    """One attribute's accuracy, the quality of its probabilities, and its baselines."""
    correct, confidence = task.correct(judgements), task.confidence(judgements)
    yield (headline := task.result(SITE, correct))
    result = replace(task.experiment, headline=None).result
    # A prediction that was withheld scores as badly as one that was certain and wrong.
    errors = np.where(confidence > 0, (confidence - correct) ** 2, 1)
    # The baseline gives its own accuracy as the probability of every answer.
    guessed = {headline.against or "": headline.baseline * (1 - headline.baseline)}
    yield result(SITE, "brier", mean(errors), guessed)
    yield result(SITE, "coverage", share(confidence > 0), 1)
    shown = [judgements[form][task.attribute].predicted for form in task.gold]
    yield task.result("the same, with every “mixed” counted as a miss", task.values == shown)
    yield from (task.result(f"baseline: {name}", hits) for name, hits in task.baselines.items())
    in_gum = np.array([looked_up(form, task.attribute) or "" for form in task.gold])
    if len(gold := task.values[in_gum != ""]):
        system = f"baseline: {LOOKUP}, on the forms that GUM can answer for"
        right = gold == in_gum[in_gum != ""]
        yield result(system, "accuracy", share(right), {MAJORITY: majority(gold)})


def _mistakes(task: AttributeTask, judgements: Judgements) -> Findings:
    """The confusion matrix, and a table of every prediction that is off its diagonal."""
    cells, wrong = Counter[tuple[str, str]](), []
    for form, value in task.gold.items():
        one = judgements[form][task.attribute]
        said = one.predicted or NO_PREDICTION
        cells[value, said] += 1
        if said != value:
            mostly = f", mostly {one.usual.value}" if one.usual else ""
            probability = f"{one.probability:.2f}" if one.probability else ""
            wrong.append((form, value, said + mostly, probability, ", ".join(one.like)))
    values = task.attribute.values
    columns = (*values, *sorted({said for _, said in cells} - set(values)))
    rows = ((value, *(cells[value, column] for column in columns)) for value in values)
    yield task.experiment.table("attribute-confusion", rows, *columns)
    yield task.experiment.table("attribute-mistakes", wrong)


def _confidence_plots(tasks: Tasks, judgements: Judgements) -> Findings:
    """Whether the probabilities come true, and what is gained by heeding only the high ones."""
    curves, answers = {}, []
    for task in tasks:
        chances, right = task.confidence(judgements), task.correct(judgements)
        heeded = (chances >= least for least in np.unique(chances[chances > 0])[::-1])
        curves[task.attribute.value] = [(own.mean(), right[own].mean()) for own in heeded]
        answers += np.column_stack([chances, right])[chances > 0].tolist()
    if answers:
        bins = np.digitize([chance for chance, _ in answers], BINS)
        groups = (np.array(answers)[bins == number] for number in np.unique(bins))
        points = [(*group.mean(axis=0), f"n = {len(group)}") for group in groups]
        yield plot("attribute-reliability", {"all four attributes": points}, len(answers))
        yield plot("attribute-coverage", curves)


def ablations(
    evidence: Evidence, labels: Sequence[Label], tasks: Tasks, systems: Mapping[str, Sequence[View]]
) -> Findings:
    """The site's model, limited to each system's views."""
    for name, views in systems.items():
        judgements = predict_attributes(evidence, labels, views=views)
        yield from (task.result(name, task.correct(judgements)) for task in tasks)


def ablated(evidence: Evidence) -> dict[str, tuple[View, ...]]:
    """By name: each source that the evidence has, alone, and then all the others without it."""
    learnt = [View.SUBSTITUTION, View.WORDING] if evidence.substitution else []
    learnt += [View.SENSES] if evidence.senses else []
    sources = {"the thesis's features": tuple(FAMILIES)} | {view: (view,) for view in learnt}
    systems = {f"{name} alone": own for name, own in sources.items()}
    for name, own in sources.items():
        systems[f"all evidence but {name}"] = tuple(view for view in VIEWS if view not in own)
    return systems if learnt else {}


def learning_curve(evidence: Evidence, labels: Sequence[Label], tasks: Tasks) -> Findings:
    """Accuracy from the thesis's features as each connective's counts are thinned."""
    most = int(evidence.profiles.uses.max())
    series: dict[str, list[tuple]] = {task.attribute.value: [] for task in tasks}
    for size in [*(size for size in SIZES if size < most), most]:
        fewer = replace(evidence, profiles=thinned(evidence.profiles, size))
        judgements = predict_attributes(fewer, labels, views=tuple(FAMILIES))
        for task in tasks:
            series[task.attribute].append((size, task.correct(judgements).mean()))
    yield plot("learning-curve", series)


def thinned(profiles: Profiles, most: int) -> Profiles:
    """The counts of a random `most` of each connective's uses, each count drawn by itself."""
    counts, uses = profiles.counts, np.minimum(profiles.uses, most)
    kept = np.repeat(uses / np.maximum(profiles.uses, 1), np.diff(counts.indptr))
    drawn = np.random.default_rng(0).binomial(counts.data, kept)
    matrix = csr_array((drawn, counts.indices, counts.indptr), shape=counts.shape)
    return Profiles(profiles.forms, profiles.features, matrix, uses)
