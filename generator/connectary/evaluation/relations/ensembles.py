"""Experiments 10 and 11 with the thesis's own methods: MDL classifiers, and votes among them."""

from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from connectary.evaluation.divergences import SYMMETRISATIONS, Setting
from connectary.evaluation.experiment import Findings, plot
from connectary.evaluation.relations.gold import Gold, ThesisFold, known_pairs, prior
from connectary.evaluation.relations.mdl import data_lengths, mdl_row, mdl_taxonomy
from connectary.evaluation.relations.metrics import METRICS, ONE_HOT, accuracy, kappa
from connectary.evaluation.relations.scoring import ENSEMBLE, MAIN, TAXONOMY, Scorer
from connectary.learn.taxonomy.codes import RELATIONS, UNKNOWN, Codes, Floats
from connectary.progress import Progress

_FEATURES = "markers", "verbs", "all words"
_SYMMETRISATIONS = [name for name in SYMMETRISATIONS if name not in ("maximum", "minimum")]
SETTINGS = [Setting(*s) for s in product(("divergence", "variance"), _FEATURES, _SYMMETRISATIONS)]
# What nearly all the compounds of Appendix E are made of. The first also serves as the distance.
_PARTS = [
    *(Setting("divergence", features, "average of logarithms") for features in _FEATURES),
    *(Setting("variance", features, "average") for features in _FEATURES),
]
# A classifier is a representation of the data: simple with one setting, and compound with more.
CLASSIFIERS = [*combinations(SETTINGS, 1), *combinations(_PARTS, 2), tuple(_PARTS)]
# The types in Table 6.4, by whether they have several functions and several sets of features.
REPRESENTATIONS = {
    (False, False): "simple",
    (False, True): "compound of features",
    (True, False): "compound of functions",
    (True, True): "compound of both",
}
BEST_SIZE, FULL_SIZE = 13, 20  # of the thesis's ensembles
WITH_INFORMATION = (*MAIN, "relative information", "obtained information")

# Thesis 6.3.7 assumes that two people disagree this often, and only between neighbouring relations.
DISAGREEMENT = 0.139
_NEIGHBOURS = [[0, 1, 1, 0, 0], [1, 0, 0, 1, 0], [1, 0, 0, 1, 0], [0, 1, 1, 0, 1], [0, 0, 0, 1, 0]]


class Insertions(NamedTuple):
    """Each method's predictions. The last axis runs over the gold pairs."""

    each: Codes  # a row for each of the CLASSIFIERS
    ranked: Codes  # the same rows, ranked by accuracy inside the fold
    pairwise: Codes  # maximum likelihood, pair by pair, with the fold's best classifier
    naive_bayes: Codes  # the same with the prior
    most_similar: Codes  # as a synonym of its nearest neighbour
    priors: Floats  # a row for each relation


def insert(gold: Gold, fold: ThesisFold) -> Insertions:
    """Completes the taxonomy without the held-out connective, and then puts it back."""
    known, shares, distances = fold.known, prior(fold.known), _PARTS[0].values(gold.profiles)
    simple = {setting: data_lengths(setting.values(gold.profiles), known) for setting in SETTINGS}
    lengths = np.array([sum(simple[part] for part in parts) for parts in CLASSIFIERS])
    a, b = known_pairs(known)
    guesses = (lengths[:, a, b] - np.log2(shares)).argmin(axis=2)
    ranking = np.argsort(-(guesses == known[a, b]).sum(axis=1), kind="stable")
    best, rest = lengths[ranking[0]], np.delete(np.arange(len(known)), fold.held_out)
    among, own = np.ix_(rest, rest), (fold.held_out, rest)
    taxonomy = mdl_taxonomy(best[among], fold.allowed[among], shares, distances[among])
    rows = [mdl_row(taxonomy, x[own], fold.allowed[own], shares, distances[own]) for x in lengths]
    scored = np.searchsorted(rest, fold.partners)
    return Insertions(
        each=np.array(rows)[:, scored],
        ranked=np.array(rows)[ranking][:, scored],
        pairwise=best[own][scored].argmin(axis=1),
        naive_bayes=(best[own][scored] - np.log2(shares)).argmin(axis=1),
        most_similar=taxonomy[distances[own].argmin(), scored],
        priors=np.tile(shares[:, None], len(scored)),
    )


def thesis_methods(scorer: Scorer, progress: Progress) -> Findings:
    gold = scorer.gold
    folds = [insert(gold, fold) for fold in progress(gold.folds, "The thesis's classifiers")]
    inserted = Insertions(*(np.concatenate(parts, axis=-1) for parts in zip(*folds, strict=True)))
    yield from _classifiers(scorer, inserted)
    yield from _ensembles(scorer, inserted)


def _classifiers(scorer: Scorer, inserted: Insertions) -> Findings:
    """Experiment 10: the MDL classifiers, with the thesis's baselines and its upper bound."""
    yield from scorer.results(TAXONOMY, "MDL, chosen inside the fold", inserted.ranked[0], METRICS)
    for system, predicted in (
        ("pairwise maximum likelihood", inserted.pairwise),
        ("baseline: naive Bayes", inserted.naive_bayes),
        ("baseline: a synonym of the most similar connective", inserted.most_similar),
        ("upper bound: a model of a second person", second_person(scorer.gold.relations)),
    ):
        yield from scorer.results(TAXONOMY, system, predicted, WITH_INFORMATION)
    by_type: dict[str, list[Codes]] = {name: [] for name in REPRESENTATIONS.values()}
    for parts, row in zip(CLASSIFIERS, inserted.each, strict=True):
        functions, features, _ = map(set, zip(*parts, strict=True))
        by_type[REPRESENTATIONS[len(functions) > 1, len(features) > 1]].append(row)
    for name, rows in by_type.items():
        best = max(rows, key=lambda row: float(kappa(scorer.confusion(row))))
        yield from scorer.results(TAXONOMY, f"MDL, the best {name}", best, optimistic=True)
    for setting, row in zip(SETTINGS, by_type["simple"], strict=True):
        if setting.features == "markers":
            yield from scorer.results(TAXONOMY, f"MDL, {setting}", row, ["kappa"])


def second_person(relations: Codes) -> Floats:
    """The upper bound: each answer's probability from a simulated second annotator."""
    slips = _NEIGHBOURS / np.sum(_NEIGHBOURS, axis=1, keepdims=True)
    return ((1 - DISAGREEMENT) * np.eye(len(RELATIONS)) + DISAGREEMENT * slips)[relations]


def _ensembles(scorer: Scorer, inserted: Insertions) -> Findings:
    """Experiment 11: votes among the best classifiers, and the number of votes as confidence."""
    sizes, curves = range(1, FULL_SIZE + 1), {}
    for voting, priors in ("plain", None), ("information-weighted", inserted.priors.T):
        answers = {size: winners(tally(inserted.ranked[:size], priors)) for size in sizes}
        kappas = {size: float(kappa(scorer.confusion(answers[size]))) for size in sizes}
        curves[voting], best = kappas.items(), max(sizes, key=kappas.__getitem__)
        system = f"{voting} voting of {BEST_SIZE} MDL classifiers, chosen inside the fold"
        yield from scorer.results(ENSEMBLE, system, answers[BEST_SIZE], WITH_INFORMATION)
        system = f"{voting} voting, the best number of MDL classifiers"
        yield from scorer.results(ENSEMBLE, system, answers[best], optimistic=True)
    yield plot("ensembles", curves)
    votes, rows = tally(inserted.ranked[:FULL_SIZE]), []
    for least in np.unique(votes.max(axis=1)):
        kept = votes.max(axis=1) >= least
        precision = accuracy(scorer.confusion(winners(votes) * kept[:, None]))
        rows.append((int(least), kept.sum(), f"{kept.mean():.2f}", f"{precision:.2f}"))
    yield ENSEMBLE.table("votes", rows, n=FULL_SIZE)


def tally(predictions: Codes, priors: Floats | None = None) -> Floats:
    """The votes for each relation, from one row of predictions for each classifier.

    With `priors`, a vote is weighted by its relation's information content, in bits (6.4.4).
    """
    counts = ONE_HOT[predictions].sum(axis=0)[:, :UNKNOWN]
    return counts if priors is None else counts * -np.log2(priors)


def winners(votes: Floats) -> Floats:
    """The relation with most votes, one-hot, or split evenly over a tie."""
    best = np.isclose(votes, votes.max(axis=-1, keepdims=True))
    return best / best.sum(axis=-1, keepdims=True)
