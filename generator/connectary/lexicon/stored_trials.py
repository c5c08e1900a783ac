"""The model-labelled verdicts in `content/verdicts/`."""

from functools import cache
from sys import intern
from typing import NamedTuple

from connectary.files.shipped import shipped_rows
from connectary.lexicon.sense_list import listed_senses, unmarked
from connectary.lexicon.subentries import ConstructedExample
from connectary.lexicon.trials import Origin, Trial
from connectary.lexicon.uses import id_of

VERDICTS = "verdicts/verdicts.tsv"
SECOND_OPINIONS = "verdicts/second.tsv"
OPEN_SEARCH = "verdicts/open.tsv"


class StoredTrial(NamedTuple):
    """A trial, with where its passage lies."""

    trial: Trial
    source: str
    offset: int | None  # of the connective, in the source's text


@cache
def stored_trials(table: str = VERDICTS) -> tuple[StoredTrial, ...]:
    """The passages that hold a connective. Only the constructed ones have their text."""
    constructed, stored = _constructed(), []
    for row in shipped_rows(table):
        origin = Origin(row["origin"])
        example = constructed.get((row["form"], row["id"]))
        # A constructed sentence that has been rewritten since is no longer the one that was judged.
        if row["connective"] == "yes" and (example or origin is not Origin.CONSTRUCTED):
            trial = Trial(
                id=row["id"],
                form=row["form"],
                sense=row["sense"],
                origin=origin,
                accepted=_forms(row["accepted"]),
                rejected=_forms(row["rejected"]),
                text=example.text if example else None,
                spans=example.spans if example else (),
            )
            offset = int(row["offset"]) if row["offset"] else None
            stored.append(StoredTrial(trial, row["source"], offset))
    return tuple(stored)


def labelled_trials() -> list[Trial]:
    return [stored.trial for stored in stored_trials()]


def constructed_id(example: ConstructedExample) -> str:
    return id_of(example.text, example.spans[0][0])


def _constructed() -> dict[tuple[str, str], ConstructedExample]:
    examples = [
        (form, example)
        for form, subentries in listed_senses().items()
        for subentry in subentries
        for example in subentry.constructed_examples
    ]
    further = shipped_rows("verdicts/constructed.tsv")
    examples += [(row["form"], unmarked(row["text"])) for row in further]
    return {(form, constructed_id(example)): example for form, example in examples}


def _forms(cell: str) -> tuple[str, ...]:
    return tuple(map(intern, cell.split("; "))) if cell else ()
