"""Every classifier that the thesis compares (chapter 4 and Appendix B), leave-one-out."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

import numpy as np
from sklearn.model_selection import LeaveOneOut

from connectary.detect.model.runtime import Floats
from connectary.evaluation.attributes import classifiers
from connectary.evaluation.attributes.classifiers import (
    Classes,
    information_gain,
    nearest_neighbour,
)
from connectary.evaluation.attributes.task import AttributeTask
from connectary.evaluation.divergences import FEATURES, jaccard_t, l2_distance, skew_divergence
from connectary.evaluation.experiment import Findings
from connectary.mine.features.names import name_of
from connectary.mine.features.profiles import ABSTRACT, FIRST, MARKER, SECOND, Profiles

MEASURES: dict[str, Callable[..., Floats]] = {
    "skew divergence": skew_divergence,
    "L2": l2_distance,
    "Jaccard-t": lambda counts: 1 - jaccard_t(counts),
}
CLAUSES = {"": None, ", first clause": FIRST, ", second clause": SECOND}
BAYES_FEATURES = {"markers": MARKER, "abstract features": ABSTRACT}

# The feature sets that the thesis's ensembles draw on most, fixed here before any score is seen.
VOTERS = (
    "naive Bayes, markers selected in the fold",
    "1-NN, skew divergence, markers",
    "1-NN, skew divergence, verbs",
    "1-NN, skew divergence, adverbs",
    "naive Bayes, abstract features selected in the fold",
)
MOST_INFORMATIVE = 8  # of each kind, in the table


def thesis_classifiers(profiles: Profiles, tasks: Sequence[AttributeTask]) -> Findings:
    """The thesis's own methods on our corpus, which the site's model should beat."""
    labelled = profiles.rows(sorted({form for task in tasks for form in task.gold}))
    distances = {}
    for (features, families), (place, clause) in product(FEATURES.items(), CLAUSES.items()):
        counts = labelled.columns(families, clause).counts
        for measure, function in MEASURES.items():
            distances[f"1-NN, {measure}, {features}{place}"] = function(counts)
    for task in tasks:
        rows = [labelled.index[form] for form in task.gold]
        own = {name: matrix[np.ix_(rows, rows)] for name, matrix in distances.items()}
        yield from _compared(task, labelled.rows(list(task.gold)), own)


def _compared(task: AttributeTask, profiles: Profiles, distances: dict[str, Floats]) -> Findings:
    # Three groups of systems, each a mapping from names to predictions: those that select nothing,
    # those that select inside the fold, and those that look at the test data, as the thesis's did.
    classes, peeking, informative = task.classes, {}, list[tuple]()
    plain = {name: nearest_neighbour(matrix, classes) for name, matrix in distances.items()}
    nested = {"1-NN, features and measure chosen in the fold": _chosen_in_fold(distances, classes)}
    for kind, family in BAYES_FEATURES.items():
        counted = profiles.columns([family])
        rates = counted.counts.toarray() / counted.uses[:, None]
        selected = rates[:, information_gain(rates, classes) > 0]
        plain[f"naive Bayes, {kind}"] = _bayes(rates, classes)
        nested[f"naive Bayes, {kind} selected in the fold"] = _bayes(rates, classes, select=True)
        peeking[f"naive Bayes, {kind} selected on the test data"] = _bayes(selected, classes)
        if family == MARKER:
            nearest = nearest_neighbour(skew_divergence(selected), classes)
            peeking["1-NN, skew divergence, markers selected on the test data"] = nearest
        informative += _most_informative(task, counted, rates)
    nested["vote of five classifiers"] = classifiers.vote([(plain | nested)[n] for n in VOTERS])
    pool = {name: plain[name] for name in plain if name in VOTERS or "Bayes" in name} | peeking
    everything = plain | peeking
    for trio in combinations(pool, 3):
        everything["vote of " + " + ".join(trio)] = classifiers.vote([pool[name] for name in trio])
    for label, systems in ("best without feature selection", plain), ("best of all", everything):
        name, predicted = max(systems.items(), key=lambda system: np.sum(system[1] == classes))
        peeking[f"{label}: {name}"] = predicted
    for name, predicted in (nested | peeking | plain).items():
        # Single clauses are all in the table. As results, all words and markers stand for them.
        if name in peeking or not name.endswith("clause") or "words" in name or "markers" in name:
            yield task.result(name, predicted == classes, optimistic=name in peeking)
    grid = (
        (name, *(f"{np.mean(plain[f'1-NN, {m}, {name}'] == classes):.3f}" for m in MEASURES))
        for name in map("".join, product(FEATURES, CLAUSES))
    )
    yield task.experiment.table("nearest-neighbour", grid, *MEASURES, n=len(classes))
    yield task.experiment.table("informative-features", informative)


def _chosen_in_fold(distances: dict[str, Floats], classes: Classes) -> Classes:
    """Each item's nearest neighbour's class, by the distance that does best on the other items."""
    predicted = []
    for rest, [held_out] in LeaveOneOut().split(classes):
        inner = [nearest_neighbour(m[rest][:, rest], classes[rest]) for m in distances.values()]
        best = list(distances.values())[np.sum(inner == classes[rest], axis=1).argmax()]
        predicted.append(classes[rest][best[held_out, rest].argmin()])
    return np.array(predicted)


def _bayes(rates: Floats, classes: Classes, *, select: bool = False) -> Classes:
    predicted = []
    for rest, [held_out] in LeaveOneOut().split(classes):
        kept = rates[:, information_gain(rates[rest], classes[rest]) > 0] if select else rates
        scores = classifiers.naive_bayes(kept[rest], classes[rest], kept[held_out])
        predicted.append(scores.argmax())
    return np.array(predicted)


def _most_informative(task: AttributeTask, profiles: Profiles, rates: Floats) -> Iterator[tuple]:
    """Features with the highest information gain, each with the value that it is commonest with."""
    gains, values = information_gain(rates, task.classes).round(9), task.attribute.values
    usual = np.argmax([rates[task.values == value].mean(axis=0) for value in values], axis=0)
    for column in np.argsort(-gains, kind="stable")[: min(MOST_INFORMATIVE, np.sum(gains > 0))]:
        yield name_of(profiles.features[column]), values[usual[column]], f"{gains[column]:.3f}"
