"""What `substitute` finds: for a passage, its connectives, and for each its substitutes."""

from textwrap import shorten

from msgspec import Struct

from connectary.lexicon.trials import Often
from connectary.lexicon.vocabulary import Basis, Relation, Span

NONE_FOUND = "No connective was found."


class Substitute(Struct, frozen=True):
    """One candidate for one connective's place. docs/substitute.md has each field in full."""

    form: str
    keeps_meaning: bool | None = None  # None where the lexicon says it depends, or does not know
    probability: float | None = None  # the model's for this passage, or the lexicon's share
    text: str | None = None  # the passage with it; None where no sentence could be made
    notes: tuple[str, ...] = ()  # what changed in position or punctuation, or why there is no text
    score: float | None = None  # the model's cloze probability, or the lexicon's similarity
    relation: Relation | None = None  # how the lexicon relates the connective to this substitute
    basis: Basis | None = None
    grammatical: bool | None = None  # None where the rules could make no sentence
    surprisal: float | None = None  # of `score` as a cloze probability, in bits
    often: Often = Often.NOT_KNOWN  # how often it can replace the connective, in general


class ConnectiveAnswer(Struct, frozen=True):
    """One connective in the passage, with its substitutes: first those that keep the meaning."""

    form: str
    sentence: str
    spans: tuple[Span, ...]  # in `sentence`
    judged_by: str  # "model" judges this sentence, and "lexicon" the connective in general
    sense: str | None
    substitutes: tuple[Substitute, ...]


class Answer(Struct, frozen=True):
    """What could replace each connective of one passage."""

    line: int  # from 1
    passage: str
    fields: dict[str, str]  # the other cells of its row in a table
    language_model: str | None
    connectives: tuple[ConnectiveAnswer, ...]
    error: str | None  # why there are none

    def __repr__(self) -> str:
        """Each connective with the substitutes that keep its meaning, as far as a line allows."""
        found = "; ".join(
            f"{place.form} -> "
            + (", ".join(one.form for one in place.substitutes if one.keeps_meaning) or "none")
            for place in self.connectives
        )
        passage = shorten(self.passage, 60, placeholder=" ...")
        return f"<Answer {passage!r}: {shorten(self.error or found, 100, placeholder=' ...')}>"
