"""One numbered sense of an entry. These types are the export format too."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from connectary.lexicon.vocabulary import Attribute, Category, Span

USUAL = 0.5  # the share of uses from which a position or a punctuation is the usual one
SURE_SENSE = 0.9  # the probability from which the classifier is sure of a use's sense


class SenseBasis(StrEnum):
    """Who says that a form has a sense."""

    MODEL_LABELLED = "model-labelled"  # the list of senses, which a language model wrote
    PREDICTED = "predicted"  # the classifier, for a form that the list lacks
    CURATED = "curated"


class ChosenBy(StrEnum):
    """How a use got its sense."""

    LIST = "list"  # its form has no other
    PARSE = "parse"  # by place, punctuation, tenses and neighbouring words
    MODEL = "model"  # by those, and by the encoder's reading of the passage


class SenseChoice(NamedTuple):
    """The likeliest sense of one use."""

    kind: str
    probability: float
    by: ChosenBy

    @property
    def sure(self) -> bool:
        return self.probability >= SURE_SENSE


class ConstructedExample(Struct, frozen=True):
    """A sentence that was written to show a sense, and comes from no corpus."""

    text: str
    spans: tuple[Span, ...]  # the connective


class Correction(Struct, frozen=True):
    """A curator's value for one field of a subentry. It stands beside that field, never in it."""

    field: str  # "gloss", "sense", an attribute, or "example_1" to "example_3"
    value: str
    source: str
    spans: tuple[Span, ...] = ()  # of the connective, in an example


class Annotated(Struct, frozen=True):
    """How often GUM's annotators gave a form this sense."""

    count: int
    total: int  # the form's count in all senses
    shared_with: tuple[str, ...] = ()  # its other kinds with this PDTB-3 sense, and so this count


class SenseUsage(Struct, frozen=True):
    """What was measured over the uses that have a sense. Too few uses leave a field empty."""

    uses: int = 0  # of those that the classifier read, how many it gave this sense
    position: dict[str, float] = {}  # shares of uses, largest first
    punctuation: dict[str, float] = {}  # the same
    genres: dict[str, float] = {}  # uses per million words
    register: tuple[str, ...] | None = None  # the genres that favour it; none, if it is neutral

    @property
    def usual_position(self) -> str | None:
        """Where at least half of the uses stand, if there is such a place."""
        return _usual(self.position)

    @property
    def usual_punctuation(self) -> str | None:
        return _usual(self.punctuation)


class Subentry(Struct, frozen=True, kw_only=True):
    """Causal *since*. Its gloss, sense, attributes and examples are those of its `basis`."""

    id: str  # "since_reason"
    kind: str  # as `Example.sense` and `Entry.senses` name it
    basis: SenseBasis = SenseBasis.MODEL_LABELLED
    category: Category | None = None  # None for a sense that is not listed
    gloss: str
    sense: str  # in PDTB-3
    share: float | None = None  # of the form's uses, as measured by the classifier
    attributes: dict[Attribute, str | None] = {}
    constructed_examples: tuple[ConstructedExample, ...] = ()
    gum: Annotated | None = None  # None where GUM lacks the form
    usage: SenseUsage = SenseUsage()
    corrections: tuple[Correction, ...] = ()

    def correction(self, field: str) -> Correction | None:
        """What a curator says of "gloss", "sense", "polarity" or "example_2"."""
        return next((one for one in self.corrections if one.field == field), None)

    @property
    def standing_examples(self) -> list[ConstructedExample]:
        """The constructed examples that no curator has replaced."""
        numbered = enumerate(self.constructed_examples, start=1)
        return [one for number, one in numbered if not self.correction(f"example_{number}")]


def _usual(shares: dict[str, float]) -> str | None:
    return next((name for name, share in shares.items() if share >= USUAL), None)
