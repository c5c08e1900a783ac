"""Knott's test as it was run on passages. These types are the export format too."""

from enum import StrEnum

from msgspec import Struct

from connectary.lexicon.sources import Source
from connectary.lexicon.vocabulary import Span

# Shares of passages. Labellers differ, so a stray verdict refutes neither "always" nor "never".
NEARLY_ALL, MOST, HARDLY_ANY = 0.75, 0.5, 0.15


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


class Share(Struct, frozen=True):
    """The estimated share of one connective's passages that accept another."""

    estimate: float
    interval: tuple[float, float]  # 95%
