"""The experiments' results, task by task, each placed on a scale beside its baseline."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from connectary.lexicon.accuracy import PROTOCOL, Accuracy, Plot, Result, Table
from connectary.lexicon.vocabulary import CONJUNCTIONS, Attribute, Category

DESCRIPTIVE = ("ratings", "variance")  # these experiments describe the data, and test no system
GUM = "uses in GUM's dev file"
OLD_TEXT = "uses in addresses before 1900"
BY_PEOPLE = ("substitutes that people gave", GUM)  # of the model's tasks


class Score(NamedTuple):
    """A result, and the ends of the scale that it shares with the like results of its task."""

    result: Result
    least: float
    most: float
    named: bool = False  # among the headlines: the first row of one of a task's several systems
    used: bool = False  # the one row of its task that is marked as the site's own

    def place(self, value: float) -> float:
        """From 0 at the left end to 100 at the right."""
        return round(100 * (value - self.least) / (self.most - self.least), 1)


class TaskResults(NamedTuple):
    name: str
    scores: list[Score]
    plots: list[tuple[int, Plot]]  # with the number of each plot's file
    tables: list[Table]


def headlines(accuracy: Accuracy) -> list[Score]:
    """The scores of the systems that the site uses."""
    shown = []
    for task in tasks(accuracy):
        scores = [s for s in task.scores if s.result.headline and task.name not in DESCRIPTIVE]
        systems = [score.result.system for score in scores]
        shown += [
            score._replace(named=len(set(systems)) > 1 and systems.index(systems[row]) == row)
            for row, score in enumerate(scores)
        ]
    return shown


def outdated(accuracy: Accuracy) -> bool:
    """Whether an earlier Connectary stored these figures, so that they are not today's."""
    return bool(accuracy.results) and accuracy.protocol < PROTOCOL


def main_scores(accuracy: Accuracy) -> dict[str, Result]:
    """Each task's first headline result, which has its main metric. Empty if outdated."""
    current = () if outdated(accuracy) else accuracy.results
    return {result.task: result for result in reversed(current) if result.headline}


def scores_for(category: Category, scores: Mapping[str, Result]) -> dict[str, Result]:
    """The attribute scores that apply to an entry. They were measured on conjunctions."""
    return {a: scores[a] for a in Attribute if a in scores and category in CONJUNCTIONS}


def tasks(accuracy: Accuracy) -> list[TaskResults]:
    """The results by task, with the model's scores against people's data first."""
    reported: tuple[Result | Plot | Table, ...] = (
        accuracy.results + accuracy.plots + accuracy.tables
    )
    names = dict.fromkeys(item.task for item in reported)
    return [
        TaskResults(
            name,
            _scores([result for result in accuracy.results if result.task == name]),
            [(n, plot) for n, plot in enumerate(accuracy.plots, start=1) if plot.task == name],
            [table for table in accuracy.tables if table.task == name],
        )
        for name in sorted(names, key=lambda name: name not in BY_PEOPLE)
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
    own = next((r for r in results if r.headline and r.task not in DESCRIPTIVE), None)
    return [
        Score(result, min(drawn[result.metric]), max(drawn[result.metric]), used=result is own)
        for result in sorted(results, key=lambda result: not result.headline)
    ]
