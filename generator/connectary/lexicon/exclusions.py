"""Strings that other inventories list and ours does not, each with the reason."""

import csv
from collections.abc import Mapping
from functools import cache

from connectary.files.shipped import shipped

EXCLUSIONS = "content/exclusions.tsv"


@cache
def exclusions() -> Mapping[str, str]:
    """Each string's reason, which completes "X is not listed because"."""
    with shipped(EXCLUSIONS).open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return {row["form"]: row["reason"] for row in rows}
