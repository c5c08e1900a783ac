"""The interface between Connectary and a language: its parser, its word lists and its grammar.

Code outside the language's folder treats a parse's tags and dependency labels as opaque, and asks
a `Language` whatever depends on them.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Clause, Use
from connectary.lexicon.vocabulary import Category, Connective, Span

NAME = "<name>"
"""Every proper noun is counted as this one noun, since which name it is reflects only the topic."""
SKELETON = "STRUCTURAL-SKELETON="
"""The prefix of the feature that lists a clause's constituents, such as NP-VB-NP."""
NO_RULE = "no rule applies"
"""The objection to a candidate that stands where its form's rule expects no connective."""

ArgumentT = TypeVar("ArgumentT")
"""A language's own type for one clause of a use. It has the clause's sentence as `parse`."""


class Reading(NamedTuple):
    """A rule's analysis of a candidate: its category, and the heads of the clauses it would join.

    `second` heads the clause that the candidate introduces. `first` heads the other, and is None
    where that is not in the sentence.
    """

    category: Category
    first: int | None
    second: int
    objection: str = ""  # why the rules think it no connective; the model may overrule it


class Rewrite(NamedTuple):
    """A passage written out with a substitute in place of its connective."""

    text: str | None  # None where no sentence could be made
    spans: tuple[Span, ...]  # where the substitute stands in `text`
    notes: tuple[str, ...]  # what changed in position or punctuation, or why there is no text


class UnparsedUse(NamedTuple):
    """A possible use of a connective, as far as it is known before its sentence is parsed."""

    sentence: str
    previous: str | None
    spans: tuple[Span, ...]
    category: Category
    year: int | None


@dataclass(frozen=True)
class Language(Generic[ArgumentT]):
    """A language's settings and functions. `english/` documents each function with examples.

    In the signatures, an `int` after a `Parse` is one of its tokens, and a `range` is the tokens of
    a candidate, or of one part of a paired form.
    """

    # The spaCy model, and the build and checksum of its package on conda-forge
    parser: str
    parser_version: str
    parser_build: str
    parser_sha256: str

    # Word lists and tables, by name
    word_list: Callable[[str], frozenset[str]]
    table: Callable[[str], list[list[str]]]

    # Identification: whether a candidate is a connective, and which clauses it joins
    read: Callable[[Connective, Parse, list[range]], Reading | None]
    barred_senses: Callable[[str, Parse, Reading], tuple[str, ...]]  # of a form, by its syntax
    context_features: Callable[[Parse, range, Reading], list[str]]
    clauses_of: Callable[[Parse, list[range], Reading], tuple[Clause | None, Clause]]
    is_finite: Callable[[Parse, int, int], bool]  # given a clause's head and its first token
    is_noun: Callable[[Parse, int], bool]
    rule_files: Callable[[], list[Path]]  # the code and data behind those six, to key caches by

    # Forms that are not in the inventory
    guess_category: Callable[[Sequence[tuple[Parse, int]]], Category]
    behaves_as: Callable[[Category, Parse, range], bool]
    gerund: str  # a regular expression that matches one
    adverb_ending: str

    # The features that are counted for each use
    arguments: Callable[[Use], tuple[ArgumentT | None, ArgumentT]]
    is_clausal: Callable[[Use], bool]
    position: Callable[[Use, ArgumentT | None, ArgumentT], str]
    words: Callable[[ArgumentT], Iterable[tuple[str, str]]]
    markers: Callable[[Use, ArgumentT | None, ArgumentT], Iterable[tuple[ArgumentT, str]]]
    clause_features: Callable[[ArgumentT], Mapping[str, int]]
    pair_features: Callable[[Use, ArgumentT | None, ArgumentT], list[str]]

    # Choosing examples. "Faults" are penalty points: the fewer, the better the example.
    length_and_age_faults: Callable[[int, int | None], float]  # from its words and its year
    unparsed_faults: Callable[[UnparsedUse], float]
    rough_faults: Callable[[Use], float]
    faults: Callable[[Use], float]
    is_short: Callable[[Use], bool]
    is_plain_use: Callable[[Use], bool]  # surely a connective, in a passage that stands alone
    clause_spans: Callable[[ArgumentT], tuple[Span, ...]]
    is_offensive: Callable[[str], bool]
    has_contact_details: Callable[[str], bool]

    # Substitution. Of two connectives, the first is the original and the second the substitute.
    around_gap: Callable[[Use], tuple[str, str, bool]]
    swap: Callable[[str, Sequence[Span], Connective, Connective], Rewrite]
    obstacle: Callable[[Use, Connective, Connective], str | None]  # why it would be ungrammatical
