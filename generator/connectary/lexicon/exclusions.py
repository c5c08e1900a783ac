"""Strings that other inventories list and ours does not, each with the reason."""

from collections.abc import Mapping
from functools import cache

from connectary.files.shipped import shipped_rows


@cache
def exclusions() -> Mapping[str, str]:
    """Each string's reason, which completes "X is not listed because"."""
    return {row["form"]: row["reason"] for row in shipped_rows("exclusions.tsv")}
