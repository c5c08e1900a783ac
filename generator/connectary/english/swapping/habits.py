"""How each form behaves in a sentence, from `content/swapping/habits.toml`."""

from msgspec import Struct

from connectary.files.shipped import shipped_toml

Forms = frozenset[str]


class Habits(Struct, frozen=True, forbid_unknown_fields=True):
    following: Forms
    loose: Forms
    supports: Forms
    tight: Forms
    elliptical: Forms
    final: Forms
    may_be_final: Forms
    medial: Forms
    may_be_medial: Forms
    initial: Forms
    unpunctuated: Forms
    appositive: Forms
    also_adverbial: Forms
    also_subordinating: Forms
    inverting: Forms
    inverting_main: Forms
    irreplaceable: Forms
    with_to: Forms
    before_to: Forms
    before_question: Forms
    question_words: dict[str, str]
    spellings: dict[str, str]
    conditionals: dict[str, str]
    pairs: dict[str, str]


HABITS = shipped_toml("swapping/habits.toml", Habits)
