"""The words that signal an abstract feature, from `content/features/cues.toml`."""

from functools import cache

from msgspec import Struct

from connectary.files.shipped import shipped_toml


class Cues(Struct, frozen=True, forbid_unknown_fields=True):
    negative_subjects: frozenset[str]
    negative_adverbs: frozenset[str]
    polarity_items: frozenset[str]
    question_words: frozenset[str]
    time_words: frozenset[str]
    time_names: frozenset[str]
    modality: dict[str, frozenset[str]]
    pronouns: dict[str, frozenset[str]]
    contractions: dict[str, str]


@cache
def cues() -> Cues:
    return shipped_toml("features/cues.toml", Cues)
