"""The kinds of sense that one use of a connective can have."""

from functools import cache

from msgspec import Struct

from connectary.files.shipped import shipped_rows
from connectary.lexicon.vocabulary import Attribute


class Sense(Struct, frozen=True):
    """A kind of sense: the role of the clause that a connective introduces, such as "reason"."""

    name: str
    gloss: str  # completes "The clause ..."
    implies: dict[Attribute, str]  # an attribute that the sense leaves open is absent
    pdtb: tuple[str, ...]  # the PDTB-3 labels that it covers, with all beneath them
    within: str | None = None  # a broader kind, where PDTB-3 has no label for this one alone


@cache
def senses() -> dict[str, Sense]:
    """The rows of `content/senses/senses.tsv`, by name."""
    return {
        row["sense"]: Sense(
            row["sense"],
            row["gloss"],
            {attribute: row[attribute] for attribute in Attribute if row[attribute]},
            tuple(row["pdtb"].split("; ")),
            row["within"] or None,
        )
        for row in shipped_rows("senses/senses.tsv")
    }


@cache
def broad_kind(label: str) -> str | None:
    """The kind that covers a PDTB-3 label: "reason" for "Contingency.Cause.Reason"."""
    covering = (
        sense.name
        for sense in senses().values()
        if not sense.within
        and any(f"{label}.".lower().startswith(f"{ours}.".lower()) for ours in sense.pdtb)
    )
    return next(covering, None)


def broader(kind: str) -> str:
    """The kind that this one lies within, such as "concession" for "reservation", or itself."""
    return (kind in senses() and senses()[kind].within) or kind


def pdtb_class(label: str) -> str:
    """The top level of a PDTB-3 label: "Contingency" for "Contingency.Cause.Reason"."""
    return label.partition(".")[0]


@cache
def pdtb_labels() -> tuple[str, ...]:
    """Every full label of PDTB-3."""
    return tuple(row["label"] for row in shipped_rows("senses/pdtb.tsv"))
