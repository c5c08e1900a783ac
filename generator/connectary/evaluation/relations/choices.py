"""Experiments 7 to 9, on single pairs and with no taxonomy (thesis 5.4 to 5.6)."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from connectary.evaluation.divergences import FUNCTIONS, TINY, Setting, narrower
from connectary.evaluation.experiment import Experiment, Findings
from connectary.evaluation.relations.gold import Gold, known_pairs
from connectary.evaluation.relations.mdl import gaussian_misfit
from connectary.evaluation.relations.metrics import KINDS
from connectary.evaluation.relations.scoring import SHARES_ALONE, SITE, Scorer
from connectary.evaluation.statistics import bootstrap, mean, precision, share
from connectary.learn.taxonomy.codes import HYPERNYM, HYPONYM, SYNONYM, Codes, Floats

# Its headline is the asymmetry between a hyponym and its hypernym.
VARIANCE = Experiment(7, "variance", "hyponym pairs: variance of markers (difference squared)")
ORDER = Experiment(9, "hyponymy-order", SITE)
BEST = "the best of the thesis's"  # on the test data, so a system named thus is optimistic

Question = tuple[list[int], list[int]]
"""One partner of a connective has a relation in the first list, and one in the second. Which?"""

QUESTIONS: dict[str, Question] = {
    "synonym or hyponym": ([SYNONYM], [HYPONYM, HYPERNYM]),
    "always replaces or not": (
        [SYNONYM, HYPONYM, HYPERNYM],
        KINDS["contingent"] + KINDS["exclusive"],
    ),
}


def linear_misfit(values: Floats, sample: Floats) -> Floats:
    """The distance of each value from the sample's mean (5.8)."""
    return np.abs(values - sample.mean())


class Fitness(NamedTuple):
    """One of the thesis's fitness functions: how typical a pair's values are of some relations."""

    misfit: Callable[[Floats, Floats], Floats]
    settings: tuple[Setting, ...]

    def __str__(self) -> str:
        shape = "linear" if self.misfit is linear_misfit else "Gaussian"
        return f"{shape} fitness, {' and '.join(map(str, self.settings))}"

    def leaning(self, gold: Gold, known: Codes, question: Question) -> Floats:
        """[a, b]: how much better the pair fits the question's first relations than its second."""
        pairs, total = known_pairs(known), np.zeros(known.shape)
        closer, further = (np.isin(known[pairs], side) for side in question)
        for setting in self.settings if closer.any() and further.any() else ():
            values = setting.values(gold.profiles)
            if self.misfit is gaussian_misfit and setting.function == "divergence":
                values = np.log(values + TINY)  # divergences are log-normal (Figure 5.11)
            seen = values[pairs]
            total += self.misfit(values, seen[further]) - self.misfit(values, seen[closer])
        return total


# Those of Tables 5.9 to 5.11.
_FEATURES, _EXTREMES = ("markers", "all words"), ("maximum", "minimum")
_SINGLE = [
    *product(["divergence"], _FEATURES, _EXTREMES),
    *product(["variance"], _FEATURES, [*_EXTREMES, "difference squared"]),
]
_VARIANCE = Setting("variance", "markers", "maximum")
FITNESSES = [
    *(Fitness(f, (Setting(*one),)) for f in (linear_misfit, gaussian_misfit) for one in _SINGLE),
    *(
        Fitness(gaussian_misfit, (Setting("divergence", x, "maximum"), _VARIANCE))
        for x in _FEATURES
    ),
]


def variance(gold: Gold) -> Findings:
    """Experiment 7: the mean variance of pointwise entropy by relation, against that of all."""
    once = gold.held_out < gold.partners
    for symmetrisation in "difference squared", "maximum", "minimum", "average":
        setting = Setting("variance", "markers", symmetrisation)
        values = setting.values(gold.profiles)[gold.held_out, gold.partners][once]
        for kind, codes in KINDS.items():
            if len(own := values[np.isin(gold.relations[once], codes)]):
                yield VARIANCE.result(f"{kind} pairs: {setting}", "mean", mean(own), values.mean())


def forced_choices(scorer: Scorer, headline_only: bool) -> Findings:
    for name in QUESTIONS:
        yield from _pseudodisambiguation(scorer, name, headline_only)
    yield from _order_of_hyponymy(scorer, headline_only)


def _pseudodisambiguation(scorer: Scorer, name: str, headline_only: bool) -> Findings:
    """Experiment 8: which of two partners stands in which relation to a connective."""
    gold, question = scorer.gold, QUESTIONS[name]
    closer, further = _triples(gold.held_out, gold.relations, question)
    if not len(closer):
        yield f'Experiment 8: too few gold pairs to ask "{name}".'
        return

    def marks(leanings: Floats) -> Floats:
        return _hits(leanings[closer] - leanings[further])

    systems = {SITE: marks(_log_odds(scorer.distribution, question))}
    baselines = {"chance": 0.5, SHARES_ALONE: marks(_log_odds(scorer.by_shares, question)).mean()}
    if not headline_only:
        chosen, *each = map(marks, _leanings(gold, question))
        systems |= _variants("fitness functions", chosen, dict(zip(FITNESSES, each, strict=True)))
    experiment = Experiment(8, "pseudodisambiguation", f"{name}: {SITE}")
    for system, right in systems.items():
        # The interval is the wider of Wilson's and a bootstrap that is clustered by connective.
        counts = np.column_stack([right, np.ones(len(right))])
        ends = *share(right).interval, *bootstrap(precision, counts, gold.held_out[closer]).interval
        score = share(right)._replace(interval=(min(ends), max(ends)))
        yield experiment.result(f"{name}: {system}", "accuracy", score, baselines, BEST in system)


def _leanings(gold: Gold, question: Question) -> Floats:
    """[system, gold pair]: by the fitness function that is best in its fold, and then by each."""
    by_fold = []
    for fold in gold.folds:
        each = np.array([one.leaning(gold, fold.known, question) for one in FITNESSES])
        rows, columns = known_pairs(fold.known)
        closer, further = _triples(rows, fold.known[rows, columns], question)
        training, tested = each[:, rows, columns], each[:, fold.held_out, fold.partners]
        best = _hits(training[:, closer] - training[:, further]).sum(axis=1).argmax()
        by_fold.append(np.vstack([tested[best], tested]))
    return np.hstack(by_fold)


def _triples(connectives: NDArray, relations: Codes, question: Question) -> tuple[NDArray, NDArray]:
    """The test items: indices of two pairs that share a connective, one for each side."""
    closer, further = (np.flatnonzero(np.isin(relations, side)) for side in question)
    first, second = np.nonzero(connectives[closer, None] == connectives[further])
    return closer[first], further[second]


def _order_of_hyponymy(scorer: Scorer, headline_only: bool) -> Findings:
    """Experiment 9: which of two connectives is the hyponym, where that is in print.

    A pair is asked twice, with either connective held out, for half a mark each time.
    """
    gold = scorer.gold
    asked = (gold.relations == HYPONYM) & gold.printed
    hyponyms, hypernyms = gold.held_out[asked], gold.partners[asked]
    if not asked.any():
        yield "Experiment 9: no published hyponyms have enough uses."
        return

    def marks(leaning: Floats) -> Floats:
        """`leaning[a, b]` is positive if a seems the hyponym, and was found with a held out."""
        return (_hits(leaning[hyponyms, hypernyms]) + _hits(-leaning[hypernyms, hyponyms])) / 2

    def by_odds(distribution: Floats) -> Floats:
        leaning = np.zeros(gold.codes.shape)
        leaning[gold.held_out, gold.partners] = _log_odds(distribution, ([HYPONYM], [HYPERNYM]))
        return marks(leaning)

    rates = np.array([gold.evidence.per_million.get(form, 0.0) for form in gold.forms])
    statistics = {"frequency": rates - rates[:, None]}
    systems = {SITE: by_odds(scorer.distribution)}
    simple = {"frequency": marks(statistics["frequency"]), SHARES_ALONE: by_odds(scorer.by_shares)}
    baselines = {"chance": 0.5} | {name: right.mean() for name, right in simple.items()}
    if not headline_only:
        for function, features in product(FUNCTIONS, ("all words", "verbs", "adverbs", "markers")):
            statistics[f"{function} of {features}"] = narrower(gold.profiles, function, features)
        each, chosen = np.array(list(statistics.values())), np.zeros(gold.codes.shape)
        for fold in gold.folds:
            best = _hits(each[:, fold.known == HYPONYM]).sum(axis=1).argmax()
            chosen[fold.held_out] = each[best, fold.held_out]
        scored = {name: marks(leaning) for name, leaning in statistics.items()}
        systems |= _variants("statistics", marks(chosen), scored)
    for system, right in systems.items():
        yield ORDER.result(system, "accuracy", share(right), baselines, BEST in system)
    wrong = [
        (gold.forms[a], gold.forms[b], "once" if mark else "both times")
        for a, b, mark in zip(hyponyms, hypernyms, systems[SITE], strict=True)
        if mark < 1
    ]
    if wrong:
        yield ORDER.table("hyponym-mistakes", wrong)


def _variants(kind: str, chosen: Floats, each: dict) -> dict[str, Floats]:
    """The marks of the thesis's systems: chosen fairly, the best on the test data, and each."""
    return {
        f"the thesis's {kind}, chosen inside the fold": chosen,
        f"{BEST} {kind}": max(each.values(), key=sum),
        **{str(name): marks for name, marks in each.items()},
    }


def _log_odds(distribution: Floats, question: Question) -> Floats:
    first, second = (distribution[:, side].sum(axis=1) for side in question)
    return np.log(first / second)


def _hits(margins: Floats) -> Floats:
    """1 where the right answer won, 0 where it lost, and a half for a tie."""
    return (np.sign(margins.round(9)) + 1) / 2
