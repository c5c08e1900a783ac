"""What Connectary needs to know of a language. Only a `Language` reads a parse's tags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Argument, Clause, Use
from connectary.lexicon.vocabulary import Category, Connective, Span

NAME = "<name>"
"""Every proper noun counts as this one noun: which name it is tells only of the topic."""
SKELETON = "STRUCTURAL-SKELETON="


class Reading(NamedTuple):
    """The heads of the two clauses that a candidate would join."""

    category: Category
    first: int | None
    second: int
    objection: str = ""  # why the rules think it no connective; only the classifier overrules it

    def unless(self, condition: bool, objection: str) -> "Reading":
        return self._replace(objection=objection) if condition and not self.objection else self


class Swap(NamedTuple):
    """A passage written out with another connective."""

    text: str | None  # None where no sentence could be made
    spans: tuple[Span, ...]  # the substitute's
    notes: tuple[str, ...]  # what changed in position or punctuation, or why there is no text


class Passage(NamedTuple):
    """A candidate as it is known before any parse."""

    sentence: str
    previous: str | None
    spans: tuple[Span, ...]
    category: Category
    year: int | None


Rule = Callable[[Parse, range], Reading | None]
"""Reads the candidate at some tokens. None says that it is certainly no connective."""


@dataclass(frozen=True)
class Language:
    """An `int` after a `Parse` is one of its tokens, and a `range` is a candidate's tokens."""

    # The spaCy model, and the checksum of its package on conda-forge
    parser: str
    parser_version: str
    parser_sha256: str

    # Data, by name
    word_list: Callable[[str], frozenset[str]]
    table: Callable[[str], list[list[str]]]

    # Identification
    read: Callable[[Connective, Parse, list[range]], Reading | None]
    context_features: Callable[[Parse, range, Reading], list[str]]
    clauses_of: Callable[[Parse, list[range], Reading], tuple[Clause | None, Clause]]
    is_finite: Callable[[Parse, int, int], bool]  # counting only dependents after the second token
    is_noun: Callable[[Parse, int], bool]
    rule_files: Callable[[], list[Path]]  # all the code and data that those five depend on

    # Forms that are not in the inventory
    guess_category: Callable[[Sequence[tuple[Parse, int]]], Category]
    behaves_as: Callable[[Category, Parse, range], bool]
    gerund: str  # a regular expression
    adverb_ending: str

    # Features
    arguments: Callable[[Use], tuple[Argument | None, Argument]]
    is_clausal: Callable[[Use], bool]
    position: Callable[[Use, Argument | None, Argument], str]
    words: Callable[[Argument], Iterable[tuple[str, str]]]
    markers: Callable[[Use, Argument | None, Argument], Iterable[tuple[Argument, str]]]
    clause_features: Callable[[Argument], Mapping[str, int]]
    pair_features: Callable[[Use, Argument | None, Argument], list[str]]

    # Passages, to show and to test
    length_and_age_faults: Callable[[int, int | None], float]  # of so many words, from that year
    unparsed_faults: Callable[[Passage], float]
    rough_faults: Callable[[Use], float]
    faults: Callable[[Use], float]
    is_short: Callable[[Use], bool]
    is_plain_use: Callable[[Use], bool]  # surely a connective, in a passage that stands alone
    clause_spans: Callable[[Argument], tuple[Span, ...]]
    is_offensive: Callable[[str], bool]
    has_contact_details: Callable[[str], bool]
    around_gap: Callable[[Use], tuple[str, str, bool]]
    kind_of_clause: Callable[[Use], str]  # "finite", "participle", "infinitive" or "verbless"
    swap: Callable[[str, Sequence[Span], Connective, Connective], Swap]  # original, substitute
