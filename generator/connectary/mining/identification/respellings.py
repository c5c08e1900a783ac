"""Informal spellings that the parser misreads, and the words that it is given instead."""

import re
from functools import cache

from connectary.files.shipped import shipped
from connectary.lexicon.vocabulary import Span

RESPELLINGS = "content/identification/respellings.tsv"


@cache
def _table() -> tuple[re.Pattern[str], dict[str, str]]:
    lines = shipped(RESPELLINGS).read_text(encoding="utf-8").splitlines()[2:]
    words = dict(line.split("\t") for line in lines)
    spellings = "|".join(map(re.escape, words))
    return re.compile(rf"(?<![\w'’/-])['’]?({spellings})(?= )", re.I | re.A), words


def respellings(sentence: str) -> list[tuple[Span, str]]:
    """[((7, 10), "because")] for "I left b/c it rained"."""
    pattern, words = _table()
    return [(found.span(), words[found[1].lower()]) for found in pattern.finditer(sentence)]
