"""Scores relations on the gold pairs, beside two baselines that use only the shares.

A share is the proportion of one connective's passages that accept the other. The site's own
predictions need no further holding out: the regression for a pair saw no published pair of either
form, and no published relation enters the search.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import product

import numpy as np

from connectary.evaluation.experiment import Experiment
from connectary.evaluation.relations.gold import Gold
from connectary.evaluation.relations.metrics import KINDS, METRICS, confusions, kappa
from connectary.evaluation.statistics import Metric, bootstrap
from connectary.learn.taxonomy import codes
from connectary.learn.taxonomy.codes import UNKNOWN, Codes, Floats
from connectary.learn.taxonomy.prediction import Prediction
from connectary.lexicon.accuracy import Result

SITE = "the site's model"
SHARES_ALONE, THRESHOLDS = "the shares, taken as probabilities", "thresholds on the shares"
TAXONOMY, ENSEMBLE = Experiment(10, "taxonomy", SITE), Experiment(11, "ensemble", SITE)
MAIN = ("kappa", "accuracy")
_ALWAYS, _NEVER = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9), (0.01, 0.03, 0.1, 0.3)  # thresholds to try


class Scorer:
    """A prediction and its baselines on one gold table. Each array runs over `gold.relations`."""

    def __init__(self, gold: Gold, prediction: Prediction) -> None:
        self.gold, self.prediction = gold, prediction
        rows = np.array([prediction.table.forms.index(form) for form in gold.forms])
        self.ends = a, b = rows[gold.held_out], rows[gold.partners]  # in the prediction's arrays
        self.predicted = prediction.relations[a, b]
        self.confidence = np.where(self.predicted == UNKNOWN, 0, prediction.confidence[a, b])
        # Forced choices compare odds between relations. The probabilities that the site shows do
        # not sum to one over the five, so their ratios would mean little.
        always, overlap = prediction.form_always, 1 - prediction.form_never[a, b]
        self.distribution = _distribution(always[a, b], always[b, a], overlap)
        # This baseline reads each share as the probability of "always" in its direction, and the
        # larger as the probability of any overlap.
        self._shares = prediction.table.by_form[a, b], prediction.table.by_form[b, a]
        self.by_shares = _distribution(*self._shares, np.maximum(*self._shares))

    def thresholded(self, items_of: Callable[[Codes], Floats], metric: Metric) -> Codes:
        """A baseline that cuts the shares at two thresholds, for "always" and "never".

        The thresholds for a connective are those with the best `metric` on the pairs without it.
        """
        gold, (there, back) = self.gold, self._shares
        answers = [
            codes.relations_from(there >= always, back >= always, np.maximum(there, back) < never)
            for always, never in product(_ALWAYS, _NEVER)
        ]
        items = np.array([items_of(row) for row in answers])
        total, chosen = items.sum(axis=1), answers[0].copy()
        for form in range(len(gold.forms)):
            own = gold.held_out == form
            best = metric(total - items[:, own | (gold.partners == form)].sum(axis=1)).argmax()
            chosen[own] = answers[best][own]
        return chosen

    @cached_property
    def by_thresholds(self) -> Codes:
        return self.thresholded(partial(confusions, self.gold.relations), kappa)

    def confusion(self, predicted: Codes | Floats) -> Floats:
        return confusions(self.gold.relations, predicted).sum(axis=0)

    def results(
        self,
        experiment: Experiment,
        system: str,
        predicted: Codes | Floats,
        metrics: Iterable[str] = MAIN,
        optimistic: bool = False,
        kept: codes.Flags | slice = slice(None),
    ) -> Iterator[Result]:
        """A result for each metric, on the pairs that are `kept`.

        Items that share a held-out connective or a pair are not independent, so the bootstrap
        clusters by both. n counts each pair once, and for a relation's F only the gold pairs of
        that relation.
        """
        gold, pairs = self.gold.relations[kept], self.gold.pairs[kept]
        commonest = np.full_like(gold, np.bincount(gold).argmax())
        rivals = {"the commonest relation": commonest, THRESHOLDS: self.by_thresholds[kept]}
        sums = {name: confusions(gold, answers).sum(axis=0) for name, answers in rivals.items()}
        items = confusions(gold, predicted[kept])
        for name in metrics:
            metric, counted = METRICS[name], np.isin(gold, KINDS.get(name.removesuffix(" F"), gold))
            if n := len(np.unique(pairs[counted])):
                estimate = bootstrap(metric, items, self.gold.held_out[kept], pairs)._replace(n=n)
                baselines = {rival: metric(confusion) for rival, confusion in sums.items()}
                yield experiment.result(system, name, estimate, baselines, optimistic)


def _distribution(there: Floats, back: Floats, overlap: Floats) -> Floats:
    return codes.distribution(*(one.clip(1e-6, 1 - 1e-3) for one in (there, back, overlap)))
