"""One use of a connective: the words, the two clauses that it joins, and its sentence."""

import re
from collections.abc import Iterator

from msgspec import Struct
from xxhash import xxh3_64_hexdigest

from connectary.lexicon.parse import Parse
from connectary.lexicon.sources import Source
from connectary.lexicon.subentries import SenseChoice
from connectary.lexicon.vocabulary import Category, Span


class Clause(Struct, frozen=True, array_like=True):
    """One of the two things that a connective joins."""

    head: int
    tokens: list[int]  # embedded clauses included; the connective and the other clause left out


class Occurrence(Struct, frozen=True, array_like=True):
    """What identification finds in one sentence.

    The second clause is the one that the connective introduces (the thesis's ⊥), even where it
    comes first in the sentence. The first clause (⊤) is None where it lies in the sentence before.
    """

    form: str
    category: Category  # as used here: "for" is a preposition in "for being late"
    spans: tuple[Span, ...]
    tokens: list[int]
    clausal: bool  # it joins two finite clauses, each with its own subject
    first: Clause | None
    second: Clause
    event_noun: bool = False  # the second "clause" is a noun phrase: "due to the delay"
    sense: SenseChoice | None = None  # None for a form that the list of senses lacks


class Hit(Struct, frozen=True):
    """A use without its parse, which is all that a concordance line needs."""

    id: str
    sentence: str
    previous: str | None  # the sentence before, where the first clause is there
    spans: tuple[Span, ...]
    sense: str | None  # a kind
    event_noun: bool
    source: Source

    @property
    def sentences(self) -> list[str]:
        return [self.previous, self.sentence] if self.previous else [self.sentence]


class Use(Struct, frozen=True):
    """One verified occurrence of a connective, with its context and its source."""

    id: str  # a hash of the sentence and the offset, so the same in any corpus
    occurrence: Occurrence
    sentence: Parse
    previous: Parse | None  # the sentence before, where the first clause is there and it exists
    others: tuple[Occurrence, ...]  # the other connectives in the sentence
    source: Source
    weight: float  # how many of the corpus's uses this one stands for: 0 in a selected source

    @property
    def form(self) -> str:
        return self.occurrence.form

    @property
    def hit(self) -> Hit:
        one, before = self.occurrence, self.previous.text if self.previous else None
        kind = one.sense.kind if one.sense else None
        previous = None if one.first else before
        return Hit(
            self.id, self.sentence.text, previous, one.spans, kind, one.event_noun, self.source
        )

    @property
    def has_both_clauses(self) -> bool:
        """False of a "However, ..." that opens a text."""
        return self.occurrence.first is not None or self.previous is not None


def id_of(sentence: str, offset: int) -> str:
    """A use's id. It starts with a letter, so that no spreadsheet takes it for a number."""
    return "x" + xxh3_64_hexdigest(f"{offset} {sentence}".encode())[:12]


def possible_ids(sentence: str) -> Iterator[str]:
    """The id that a use would have at each place where one could start."""
    return (id_of(sentence, start.start()) for start in re.finditer(r"(?<![A-Za-z])\S", sentence))
