"""The connectives that Connectary looks for: its own list, and the forms that a user adds."""

import csv
from collections.abc import Mapping
from pathlib import Path

from connectary.lexicon.shipped import shipped
from connectary.lexicon.vocabulary import Category, Connective

INVENTORY = "content/inventory.tsv"


def load_inventory(curated_folder: Path | None = None) -> dict[str, Connective]:
    """Every connective by its form, in alphabetical order."""
    with shipped(INVENTORY).open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["form"]: _connective(row) for row in rows}


def _connective(row: Mapping[str, str]) -> Connective:
    return Connective(
        form=row["form"],
        category=Category(row["category"]),
        variants=tuple(variant.strip() for variant in row["variants"].split(";") if variant),
        modifier=row["modifier"] or None,
        head=row["head"] or None,
        example=row["example"] or None,
        thesis=row["thesis"] == "yes",
    )
