"""What is known of each form's syntax beyond its category, from `content/swapping/`."""

from msgspec import Struct

from connectary.files.shipped import shipped_toml
from connectary.lexicon.vocabulary import Category

Forms = frozenset[str]


class FormClasses(Struct, frozen=True, forbid_unknown_fields=True):
    """`forms.toml`: where forms stand and how they are punctuated. It explains each field."""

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
    also_prepositions: Forms
    adverbial_before_comma: Forms
    unsupported: Forms
    subjunctive: Forms
    optional_that: Forms
    optional_comma: Forms
    inverting: Forms
    inverting_main: Forms
    irreplaceable: Forms
    with_to: Forms
    before_to: Forms
    before_question: Forms
    question_words: dict[str, str]
    short_for: dict[str, Forms]
    spellings: dict[str, str]
    conditionals: dict[str, str]
    pairs: dict[str, str]


FORMS = shipped_toml("swapping/forms.toml", FormClasses)


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    """`grammar.toml`: what forms introduce and which constructions admit them."""

    unfocusable: Forms
    unfocusable_as_reasons: Forms
    reasons: Forms
    focus_particles: Forms
    after_even: Forms
    particularisers: Forms
    measures: Forms
    measurable: Forms
    need_alternative: Forms
    after_predicate: Forms
    before_phrases: Forms
    before_inversion: Forms
    first_halves: dict[str, Forms]
    usual: dict[Category, frozenset[str]]
    complements: dict[str, Forms]


GRAMMAR = shipped_toml("swapping/grammar.toml", Grammar)
