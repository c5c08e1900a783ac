"""The senses that one use of a connective can have."""

from functools import cache

from msgspec import Struct

from connectary.files.shipped import shipped_rows
from connectary.lexicon.vocabulary import Attribute


class Sense(Struct, frozen=True):
    """What the clause that a connective introduces does: after *because*, it gives a reason."""

    name: str
    gloss: str  # completes "The clause ..."
    implies: dict[Attribute, str]  # an attribute that the sense leaves open is absent
    pdtb: tuple[str, ...]  # the PDTB-3 labels that it covers, with all beneath them


@cache
def senses() -> dict[str, Sense]:
    """The rows of `content/senses/senses.tsv`, by name."""
    return {
        row["sense"]: Sense(
            row["sense"],
            row["gloss"],
            {attribute: row[attribute] for attribute in Attribute if row[attribute]},
            tuple(row["pdtb"].split("; ")),
        )
        for row in shipped_rows("senses/senses.tsv")
    }
