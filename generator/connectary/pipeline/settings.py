"""What a corpus has of its own, and what it takes from the reference that ships."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from connectary.corpus import starter
from connectary.pipeline.work import Recipe


class Numbers(Enum):
    """Whose measurements a lexicon is learnt from."""

    OWN = auto()
    POOLED = auto()  # its own and the reference's, as one corpus
    REFERENCE = auto()  # the reference's, and its own only for the connectives that a user added


@dataclass(frozen=True)
class CorpusSettings:
    numbers: Numbers = Numbers.OWN
    shipped_verdicts: bool = False  # its passages were judged beforehand, so no model is needed
    shipped_accuracy: bool = False  # the reference's figures are true of its lexicon
    credit: str | None = None
    labelled_examples: bool = False  # a language model has said which of its passages to print


STARTER = CorpusSettings(Numbers.REFERENCE, True, True, starter.CREDIT, labelled_examples=True)


def settings_of(recipe: Recipe) -> CorpusSettings:
    if recipe.starter and recipe.top_up:
        further = f"Further examples are from {recipe.top_up}, under the licence beside each."
        return replace(STARTER, credit=f"{starter.CREDIT} {further}")
    if recipe.starter:
        return STARTER
    return CorpusSettings(Numbers.POOLED if recipe.with_reference else Numbers.OWN)
