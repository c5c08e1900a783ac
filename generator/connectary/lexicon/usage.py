"""How a connective is used: examples, shares and typical words."""

from msgspec import Struct

from connectary.lexicon.sources import Source
from connectary.lexicon.vocabulary import Span

RECENT = 1950  # the year from which an example counts as present-day language


class Example(Struct, frozen=True, gc=False):
    """A real passage. Where the first clause is in the sentence before, `text` holds both."""

    id: str  # the id of its use, the same in any corpus that has the sentence
    text: str
    spans: tuple[Span, ...]  # the connective
    source: Source
    first_clause: tuple[Span, ...] = ()
    second_clause: tuple[Span, ...] = ()  # the clause that the connective introduces
    sense: str | None = None  # its kind of sense. `basis` says who chose it
    # The model's judgement of which other connectives could stand here. The rest of those
    # that it knows could not. None where it has not judged this passage.
    substitutes: tuple[str, ...] | None = None
    event_noun: bool = False  # what the connective introduces is a noun: "due to the delay"
    # Good enough to be shown first: clearly a connective in this sense, short and self-contained.
    exemplary: bool = False
    labelled: bool = False  # `sense` and `exemplary` are model-labelled, not predicted
    curated: bool = False  # a curator added this use, or gave it its `sense`

    @property
    def basis(self) -> str:
        """Who says that it has its sense."""
        return "curated" if self.curated else "model-labelled" if self.labelled else "predicted"


class SenseTallies(Struct, frozen=True):
    """How many of a connective's sampled uses have each kind of sense. "" stands for none."""

    corpus: dict[str, int] = {}  # in the corpus that the examples come from
    parts: dict[str, dict[str, dict[str, int]]] = {}  # in its comparisons, by field and part
    reference: dict[str, int] = {}


class Usage(Struct, frozen=True):
    """Counted facts about one connective, for its small charts."""

    position: dict[str, float] = {}  # shares of uses: before both clauses, between them, ...
    clausal: float | None = None  # the share of uses that join two finite clauses
    genres: dict[str, float] = {}  # uses per million words
    first_clause_words: tuple[str, ...] = ()
    second_clause_words: tuple[str, ...] = ()
    # Shares of uses by readable feature ("a negated first clause"), the same keys in every entry.
    traits: dict[str, float] = {}
    reference_genres: dict[str, float] = {}  # where the lexicon has a `reference_corpus`
