"""Experiment 10: leave one connective out of the taxonomy, and put it back (thesis 6.3)."""

import numpy as np

from connectary.experiments.relations.classifiers import (
    CLASSIFIERS,
    Insertions,
    representation,
)
from connectary.experiments.relations.gold import Gold
from connectary.experiments.relations.held_out import SITE, Predictions
from connectary.experiments.relations.metrics import METRICS, kappa
from connectary.experiments.relations.scoring import MAIN, Scorer, figures
from connectary.learning.pairs.codes import RELATIONS, Codes, Floats
from connectary.learning.pairs.functions import MARKERS
from connectary.lexicon.accuracy import Accuracy, Table

TASK = "taxonomy"

# Tables 6.4 and 6.5.
REPRESENTATIONS = {
    "simple": figures(0.740, 0.331, 0.396),
    "compound of features": figures(0.738, 0.325, 0.394),
    "compound of functions": figures(0.762, 0.387, 0.468),
    "compound of both": figures(0.758, 0.406, 0.446),
}
BEST = REPRESENTATIONS["compound of functions"] | {
    "synonym F": 0.0,
    "hyponym F": 0.16,
    "contingent F": 0.58,
    "exclusive F": 0.83,
}
NAIVE_BAYES, MOST_SIMILAR = figures(0.699, 0.222, 0.0), figures(0.707, 0.307, 0.292)
UPPER_BOUND = figures(0.861, 0.685, 0.762)

# 6.3.7: two people would disagree this often, and only between neighbouring relations.
DISAGREEMENT = 0.139
_NEIGHBOURS = np.array(
    [[0, 1, 1, 0, 0], [1, 0, 0, 1, 0], [1, 0, 0, 1, 0], [0, 1, 1, 0, 1], [0, 0, 0, 1, 0]]
)

PRIORS = (
    "Relations: the site assumes the shares of the thesis's whole taxonomy, where 2% of pairs are "
    "synonyms or hyponyms, since it labels every pair. Among the gold pairs they are far commoner. "
    "So its system is scored with the prior of the fold's gold pairs, as the thesis's methods are, "
    "and again with the site's own prior and stakes. Each pair is scored twice, once with either "
    "end held out. The system also learns from model-labelled pairs, less those of the held-out "
    "connective. None of them joins two connectives of the gold pairs, and none is scored."
)


def site_extension(gold: Gold, fold_prior: Predictions, site_prior: Predictions) -> Accuracy:
    """The headline rows: the system that the site uses, under each prior."""
    scorer = Scorer(gold, 10, TASK)
    results, tables = [], []
    for prior, predicted in ("the fold's prior", fold_prior), ("the site's prior", site_prior):
        system = f"{SITE}, with {prior}"
        results += scorer.results(system, predicted.relations, BEST, METRICS, headline=True)
        tables.append(_confusion(scorer.confusion(predicted.relations), prior))
    tables.append(_mistakes(gold, site_prior))
    return Accuracy(tuple(results), tables=tuple(tables), notes=(PRIORS,))


def thesis_extension(gold: Gold, inserted: Insertions) -> Accuracy:
    """The thesis's MDL classifiers, its baselines and its upper bound."""
    scorer = Scorer(gold, 10, TASK)
    informative = (*MAIN, "relative information", "obtained information")
    results = scorer.results("MDL, chosen inside the fold", inserted.ranked[0], BEST, METRICS)
    for system, predicted, thesis in (
        ("pairwise maximum likelihood", inserted.pairwise, {}),
        ("baseline: naive Bayes", inserted.naive_bayes, NAIVE_BAYES),
        ("baseline: a synonym of the most similar connective", inserted.most_similar, MOST_SIMILAR),
        ("upper bound: a model of a second person", second_person(gold.relations), UPPER_BOUND),
    ):
        results += scorer.results(system, predicted, thesis, informative)
    answers = dict(zip(CLASSIFIERS, inserted.each, strict=True))
    for kind, thesis in REPRESENTATIONS.items():
        rivals = (row for parts, row in answers.items() if representation(parts) == kind)
        best = max(rivals, key=lambda row: float(kappa(scorer.confusion(row))))
        results += scorer.results(f"MDL, the best {kind}", best, thesis, optimistic=True)
    for (setting, *others), row in answers.items():
        if not others and setting.features == MARKERS:
            results += scorer.results(f"MDL, {setting}", row, {}, ["kappa"])
    return Accuracy(tuple(results))


def second_person(relations: Codes) -> Floats:
    """The chance of each answer from someone who disagrees with the gold as people would."""
    slips = _NEIGHBOURS / _NEIGHBOURS.sum(axis=1, keepdims=True)
    return ((1 - DISAGREEMENT) * np.eye(len(RELATIONS)) + DISAGREEMENT * slips)[relations]


def _confusion(confusion: Floats, prior: str) -> Table:
    return Table(
        TASK,
        f"Relations of a held-out connective, with {prior}",
        "Rows are the published relation, columns the predicted one.",
        ("Published", *map(str, RELATIONS)),
        tuple(
            (str(relation), *(f"{count:.0f}" for count in row))
            for relation, row in zip(RELATIONS, confusion, strict=True)
        ),
    )


def _mistakes(gold: Gold, predicted: Predictions, shown: int = 20) -> Table:
    sureness = predicted.probabilities[np.arange(len(gold.relations)), predicted.relations]
    wrong = np.flatnonzero(predicted.relations != gold.relations)
    return Table(
        TASK,
        "The surest mistakes",
        "With the site's prior. A hyponym can always be replaced by the other connective.",
        ("Held out", "Other", "Published", "Predicted", "Probability"),
        tuple(
            (
                gold.forms[gold.held_out[pair]],
                gold.forms[gold.partners[pair]],
                str(RELATIONS[gold.relations[pair]]),
                str(RELATIONS[predicted.relations[pair]]),
                f"{sureness[pair]:.2f}",
            )
            for pair in wrong[np.argsort(-sureness[wrong].round(6), kind="stable")[:shown]]
        ),
    )
