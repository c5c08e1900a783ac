"""Knott's substitution test: its passages, and what they show. These types are exported."""

from enum import StrEnum

from msgspec import Struct

from connectary.lexicon.sources import Source
from connectary.lexicon.vocabulary import Basis, Relation, Span

# The shares that define the words. Labellers differ, so "always" allows a stray verdict.
NEARLY_ALL, MOST, HARDLY_ANY, NEGLIGIBLE = 0.75, 0.5, 0.15, 0.05
RARE = 0.05  # a sense with a smaller share of its form's uses may be an exception to an "always"
LIKELY = 0.5  # no word or relation is stated with a lower probability


class Tester(StrEnum):
    """Who says whether a substitute fits."""

    MODEL_LABELLED = "model-labelled"  # a language model that followed the guideline
    JUDGE = "judge"  # the classifier that learnt from those labels
    CURATED = "curated"


class Origin(StrEnum):
    """Where a passage comes from."""

    REFERENCE = "reference"  # counted and never shown: the corpus is not distributed
    STARTER = "starter"
    CONSTRUCTED = "constructed"
    OWN = "own"  # a user's corpus, or the wiki that topped the starter corpus up
    CURATED = "curated"  # a curator wrote it


class Trial(Struct, frozen=True, kw_only=True):
    """One passage, with the substitutes that were tried in it. Of any other nothing is known."""

    id: str  # the use's, or for a constructed passage one that is made in the same way
    form: str
    sense: str | None  # the kind, as `Subentry.kind` names it
    by: Tester = Tester.MODEL_LABELLED
    origin: Origin
    accepted: tuple[str, ...]
    rejected: tuple[str, ...]
    text: str | None = None  # None where the passage is only counted
    spans: tuple[Span, ...] = ()
    source: Source | None = None  # of a real passage that is shown
    curator: str | None = None  # who gave a curated verdict, and on what grounds

    def fits(self, substitute: str) -> bool | None:
        """None where it was not tried."""
        if substitute in self.accepted:
            return True
        return False if substitute in self.rejected else None


class Share(Struct, frozen=True, gc=False):
    """The estimated share of one connective's passages that accept another."""

    estimate: float
    interval: tuple[float, float]  # 95%


class Often(StrEnum):
    """How often one connective can replace another."""

    ALWAYS = "always"
    USUALLY = "usually"
    SOMETIMES = "sometimes"
    NEVER = "never"
    NOT_KNOWN = "not known"

    @classmethod
    def implied_by(cls, relation: Relation | None) -> "Often":
        """How often b can replace a, if a has this relation to b. "Sometimes" covers "usually"."""
        if relation in (Relation.SYNONYM, Relation.HYPONYM):
            return cls.ALWAYS
        if relation in (Relation.HYPERNYM, Relation.CONTINGENT):
            return cls.SOMETIMES
        return cls.NEVER if relation else cls.NOT_KNOWN


class Replacement(Struct, frozen=True, gc=False):
    """How often `form` can replace an entry's connective: *because* always replaces causal *since*.

    This is the answer that every page, command and export gives.
    """

    form: str
    sense: str | None  # the kind of the entry's sense, or None for all of its uses
    often: Often
    share: Share | None = None
    fits: int = 0  # in how many of the model-labelled passages it was accepted
    tried: int = 0
    basis: Basis = Basis.PREDICTED  # of the word
    probability: float | None = None  # of a predicted word
    form_sense: str | None = None  # for an "always": the sense of `form`, if it has several
