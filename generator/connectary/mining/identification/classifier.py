"""A logistic regression over parse cues, for the common forms on which rules fall short."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec import Struct

from connectary.files.shipped import shipped
from connectary.lexicon.vocabulary import Category

WEIGHTS = "content/identification/weights.tsv"
FORMAT = 1


def identity(form: str, category: Category) -> str:
    """The cue that names a form as it is read: "for" is two words to the classifier."""
    return f"is {form} {category}"


class Classifier(Struct, frozen=True):
    """It judges only the forms that it has a weight for. With no weights, rules decide alone."""

    weights: Mapping[str, float]

    def judges(self, form: str, category: Category) -> bool:
        return identity(form, category) in self.weights

    def accepts(self, cues: Iterable[str]) -> bool:
        weight = self.weights.get
        return sum([weight(cue, 0.0) for cue in cues]) > 0

    def table(self, credit: str) -> str:
        """The text of a weights file."""
        rows = (f"{cue}\t{weight}\n" for cue, weight in sorted(self.weights.items()))
        return f"# Format {FORMAT}. {credit}\ncue\tweight\n{''.join(rows)}"


@cache
def shipped_classifier() -> Classifier:
    rows = shipped(WEIGHTS).read_text(encoding="utf-8").split("\n")[2:-1]
    return Classifier({cue: float(weight) for cue, weight in (row.split("\t") for row in rows)})
