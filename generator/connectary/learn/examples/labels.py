"""Model-labelled judgements of the starter corpus's candidate examples."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from connectary.files.errors import ConnectaryError
from connectary.files.shipped import shipped
from connectary.files.tables import read_table
from connectary.lexicon.cells import filled, headword, one_of
from connectary.lexicon.inventory import load_inventory
from connectary.lexicon.sense_list import listed_kinds

NO_CONNECTIVE, UNLISTED = "none", "other"


class ExampleLabel(NamedTuple):
    form: str
    sense: str  # one of the form's kinds, `NO_CONNECTIVE` or `UNLISTED`
    good: bool  # a dictionary could print it

    @property
    def kind(self) -> str | None:
        return None if self.sense in (NO_CONNECTIVE, UNLISTED) else self.sense


@cache
def starter_labels() -> dict[str, ExampleLabel]:
    return read_labels(shipped("content/model_labelled/examples.tsv"))


def read_labels(path: Path) -> dict[str, ExampleLabel]:
    """The labels, keyed by the use's id."""
    headwords = {form: form for form in load_inventory()}
    labels: dict[str, ExampleLabel] = {}
    places: dict[str, str] = {}
    for row in read_table(path, ("id", "form", "sense", "good")):
        id, form = filled(row, "id"), headword(row, "form", headwords)
        if places.setdefault(id, row.place) != row.place:
            raise ConnectaryError(
                f"{row.place}: {id} is labelled already, in {places[id]}. Remove one of them."
            )
        sense = one_of(row, "sense", [*listed_kinds(form), NO_CONNECTIVE, UNLISTED])
        if filled(row, "good") not in ("yes", "no"):
            raise ConnectaryError(f'{row.place}: "good" is "{row["good"]}". Use yes or no.')
        labels[id] = ExampleLabel(form, sense, row["good"] == "yes")
    return labels
