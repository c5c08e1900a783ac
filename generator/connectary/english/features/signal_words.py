"""The words that signal an abstract feature, from `content/features/cues.toml`."""

from functools import cache

import msgspec
from msgspec import Struct

from connectary.files.shipped import shipped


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
    return msgspec.toml.decode(shipped("content/features/cues.toml").read_bytes(), type=Cues)
