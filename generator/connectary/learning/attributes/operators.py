"""When a form's own words speak against what its uses suggest."""

import tomllib
from functools import cache

import msgspec

from connectary.files.shipped import shipped
from connectary.lexicon.vocabulary import Attribute


class _Operators(msgspec.Struct, frozen=True):
    against: str
    words: tuple[str, ...]
    idioms: tuple[str, ...]  # in which the word has lost that force


def word_against(form: str, attribute: Attribute, value: str) -> str | None:
    """For positive polarity, "not" in "not because", but nothing in "not only ... but"."""
    operators = _operators().get(attribute)
    if not operators or operators.against != value:
        return None
    spaced = f" {form} "
    for idiom in operators.idioms:
        spaced = spaced.replace(f" {idiom} ", " ")
    return next((word for word in operators.words if f" {word} " in spaced), None)


@cache
def _operators() -> dict[Attribute, _Operators]:
    table = tomllib.loads(shipped("content/words/operators.toml").read_text("utf-8"))
    return msgspec.convert(table, dict[Attribute, _Operators])
