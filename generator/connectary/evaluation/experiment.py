"""How an experiment reports: results beside their baselines, and plots, tables and notes.

Each experiment is a generator of findings. The thesis's own figures, and the words of the plots and
tables, are in `content/experiments/`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

from connectary.evaluation.statistics import DETECTION, Estimate, bootstrap, rounded, share
from connectary.files.shipped import shipped_rows, shipped_toml
from connectary.lexicon.accuracy import Accuracy, Plot, Point, RelationTally, Result, Table

Findings = Iterator[Result | Plot | Table | str | RelationTally]
"""A string is a note."""


def collect(findings: Findings) -> Accuracy:
    """The findings by kind, with the results in the order of the experiments, headlines first."""
    by_kind: dict[type, tuple] = dict.fromkeys((Result, Plot, Table, str, RelationTally), ())
    for finding in findings:
        by_kind[type(finding)] += (finding,)
    results, plots, tables, notes, tallies = by_kind.values()
    ordered = sorted(results, key=lambda result: (result.experiment, not result.headline))
    return Accuracy(tuple(ordered), plots, tables, notes, tallies)


@dataclass(frozen=True)
class Experiment:
    number: int
    task: str
    headline: str | None = None  # the system that the site uses

    def result(
        self,
        system: str,
        metric: str,
        estimate: Estimate,
        baseline: SupportsFloat | Mapping[str, SupportsFloat],
        optimistic: bool = False,
    ) -> Result:
        """Of several baselines' scores by name, the result shows the first that is highest."""
        against = None
        if isinstance(baseline, Mapping):
            against, baseline = max(baseline.items(), key=lambda named: rounded(named[1]))
        figures = _thesis_figures().get((self.task, metric), {})
        # A name such as "best of all: ..." goes on to say which system was best here.
        thesis = figures.get(system, figures.get(system.partition(":")[0]))
        names = self.number, self.task, system, system == self.headline, metric
        return Result(*names, *estimate, rounded(baseline), thesis, optimistic, against)

    def share(self, metric: str, systems: Mapping[str, ArrayLike]) -> Result:
        """The share of items that are true for the first system. The others are its baselines."""
        (system, hits), *rivals = systems.items()
        return self.result(system, metric, share(hits), {n: share(x).value for n, x in rivals})

    def detection(self, systems: Mapping[str, ArrayLike], groups: ArrayLike) -> Iterator[Result]:
        """The first system's F, precision and recall, beside those of the other with the best F.

        Each has its `detections`. Items in one of `groups` are resampled together.
        """
        (system, counts), *rivals = ((name, np.asarray(own)) for name, own in systems.items())
        against, best = max(rivals, key=lambda rival: float(DETECTION["F"](rival[1].sum(axis=0))))
        for name, metric in DETECTION.items():
            baseline = {against: metric(best.sum(axis=0))}
            yield self.result(system, name, bootstrap(metric, counts, groups), baseline)

    def table(self, name: str, rows: Iterable[Iterable], *columns: str, n: int = 0) -> Table:
        """`columns` go on from the header that the table has in `captions.toml`."""
        words, cells = _captions()["tables"][name], tuple(tuple(map(str, row)) for row in rows)
        header = (*words["header"], *map(str, columns))
        return Table(self.task, words["title"], words["caption"].format(n=n), header, cells)


def plot(name: str, series: Mapping[str, Iterable[tuple]], n: int = 0) -> Plot:
    """A plot of `captions.toml`. Each point is (x, y) or (x, y, label)."""
    words = _captions()["plots"][name]
    points = {
        title: tuple(Point(rounded(x), rounded(y), *label) for x, y, *label in own)
        for title, own in series.items()
    }
    return Plot(**words | {"caption": words["caption"].format(n=n)}, series=points)


@cache
def _captions() -> dict[str, Any]:
    return shipped_toml("experiments/captions.toml", dict)


@cache
def _thesis_figures() -> dict[tuple[str, str], dict[str, float]]:
    """By task and metric, and then by system."""
    figures: dict[tuple[str, str], dict[str, float]] = {}
    for row in shipped_rows("experiments/thesis.tsv"):
        figures.setdefault((row["task"], row["metric"]), {})[row["system"]] = float(row["value"])
    return figures
