"""From a system's answers for the gold pairs to rows of results."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from connectary.experiments.relations.gold import Gold
from connectary.experiments.relations.metrics import METRICS, ONE_HOT, confusions, estimate
from connectary.experiments.statistics import rounded
from connectary.learning.pairs.codes import Codes, Floats
from connectary.lexicon.accuracy import Result

MAIN = ("kappa", "accuracy")


@dataclass(frozen=True)
class Scorer:
    """Scores against always naming the commonest relation."""

    gold: Gold
    experiment: int
    task: str

    def confusion(self, predicted: Codes | Floats) -> Floats:
        """The confusion matrix of relations, or of shares of relations."""
        return self._items(predicted).sum(axis=0)

    def results(
        self,
        system: str,
        predicted: Codes | Floats,
        thesis: Mapping[str, float],
        metrics: Iterable[str] = MAIN,
        *,
        headline: bool = False,
        optimistic: bool = False,
    ) -> list[Result]:
        """A row for each metric. Items hang together by held-out connective, and by pair."""
        gold = self.gold
        ends = np.sort([gold.held_out, gold.partners], axis=0)
        groupings = gold.held_out, np.ravel_multi_index(tuple(ends), gold.codes.shape)
        commonest = np.full_like(gold.relations, np.bincount(gold.relations).argmax())
        return [
            Result(
                self.experiment,
                self.task,
                system,
                headline,
                name,
                *estimate(METRICS[name], self._items(predicted), *groupings),
                rounded(float(METRICS[name](self.confusion(commonest)))),
                thesis.get(name),
                optimistic,
            )
            for name in metrics
        ]

    def _items(self, predicted: Codes | Floats) -> Floats:
        shares = ONE_HOT[predicted.astype(np.intp)] if predicted.ndim == 1 else predicted
        return confusions(self.gold.relations, shares.astype(np.float64))


def figures(accuracy: float, relative_information: float, kappa: float) -> dict[str, float]:
    """A row of the thesis's Table 6.4. Its obtained information is for 6,320 pairs, not ours."""
    return {"accuracy": accuracy, "relative information": relative_information, "kappa": kappa}
