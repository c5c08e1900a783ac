"""Corrects known misspellings (*becuase*) and drops fillers (*um*), and maps offsets back.

Both kinds are called slips, and are listed in `content/identification/slips.tsv`.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from connectary.chosen_language import LANGUAGE
from connectary.lexicon.vocabulary import Span

Respelling = tuple[Span, str]
"""A stretch of a sentence, and what is read in its place."""


@cache
def meant() -> dict[str, str]:
    """What each slip stands for: "because" for "becuase", and nothing for "um"."""
    return {slip: word for word, slips in LANGUAGE.table("slips") for slip in slips.split("; ")}


def slips(sentence: str) -> list[Respelling]:
    """The corrections, left to right. A filler takes its commas with it: they mark no clause."""
    return [
        (found.span(), meant()[found[1].lower()] if found[1] else "")
        for found in _slip().finditer(sentence)
    ]


def respelt(sentence: str, changes: Sequence[Respelling]) -> str:
    for (start, end), word in reversed(changes):
        cased = word.capitalize() if sentence[start].isupper() else word
        sentence = sentence[:start] + cased + sentence[end:]
    return sentence


def original_spans(spans: Iterable[Span], changes: Sequence[Respelling]) -> list[Span]:
    """Where stretches of the `respelt` sentence lie in the sentence itself."""
    placed = list(spans)
    for (start, end), word in changes:
        growth, kept = end - start - len(word), start if word else start - 1
        placed = [(a + growth * (a > kept), b + growth * (b > start)) for a, b in placed]
    return placed


@cache
def _slip() -> re.Pattern[str]:
    misspelt = "|".join(slip for slip, word in meant().items() if word)
    sounds = "|".join(f"{slip}|{slip.title()}" for slip, word in meant().items() if not word)
    hesitation = rf"^(?:(?:{sounds}),? )+(?=\S)|,?(?: (?:{sounds}),?)+(?= \S)"
    return re.compile(rf"(?<![\w'’/-])((?ai:{misspelt}))(?![\w'’/-])|{hesitation}")
