"""The experiments' results, task by task, each placed on a scale beside its baseline."""

from collections.abc import Sequence
from typing import NamedTuple

from connectary.lexicon.accuracy import Accuracy, Plot, Result, Table


class Score(NamedTuple):
    """A result, and the ends of the scale that it shares with the like results of its task."""

    result: Result
    least: float
    most: float
    named: bool = False  # among the headlines: the first row of one of a task's several systems

    def place(self, value: float) -> float:
        """From 0 at the left end to 100 at the right."""
        return round(100 * (value - self.least) / (self.most - self.least), 1)


class Task(NamedTuple):
    name: str
    scores: list[Score]
    plots: list[tuple[int, Plot]]  # with the number of each plot's file
    tables: list[Table]


def headlines(accuracy: Accuracy) -> list[Score]:
    """The scores of the systems that the site uses."""
    shown = []
    for task in tasks(accuracy):
        scores = [score for score in task.scores if score.result.headline]
        systems = [score.result.system for score in scores]
        shown += [
            score._replace(named=len(set(systems)) > 1 and systems.index(systems[row]) == row)
            for row, score in enumerate(scores)
        ]
    return shown


def tasks(accuracy: Accuracy) -> list[Task]:
    """In the order in which the experiments reported them."""
    reported: tuple[Result | Plot | Table, ...] = (
        accuracy.results + accuracy.plots + accuracy.tables
    )
    return [
        Task(
            name,
            _scores([result for result in accuracy.results if result.task == name]),
            [(n, plot) for n, plot in enumerate(accuracy.plots, start=1) if plot.task == name],
            [table for table in accuracy.tables if table.task == name],
        )
        for name in dict.fromkeys(item.task for item in reported)
    ]


def _scores(results: Sequence[Result]) -> list[Score]:
    drawn: dict[str, list[float]] = {result.metric: [0.0, 1.0] for result in results}
    for result in results:
        drawn[result.metric] += [
            result.value,
            *result.interval,
            result.baseline,
            result.thesis or 0,
        ]
    return [
        Score(result, min(drawn[result.metric]), max(drawn[result.metric]))
        for result in sorted(results, key=lambda result: not result.headline)
    ]
