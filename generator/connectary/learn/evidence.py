"""The numbers that all predictions are made from. They include no published label."""

from dataclasses import dataclass, field
from functools import cache, cached_property

from msgspec import Struct, json

from connectary.files.shipped import shipped
from connectary.learn.substitution import Substitution
from connectary.lexicon.sense_list import SenseList
from connectary.lexicon.vocabulary import MIN_USES, Connective
from connectary.mine.features.profiles import Profiles

TUNING = "content/reference/tuning.json"


class Tuning(Struct, frozen=True):
    """The views' hyperparameters, which `evaluation/tuning.py` chooses without any gold table."""

    commonest: int  # features kept for each view
    damping: float  # pseudo-counts added to observed and expected counts, to damp rare features
    peers: float  # shrinkage of a category's mean towards the overall mean, in pseudo-counts
    weights: dict[str, float]  # of each view in similarity, by the view's name


@cache
def shipped_tuning() -> Tuning:
    return json.decode(shipped(TUNING).read_bytes(), type=Tuning)


@dataclass(frozen=True, eq=False)
class Evidence:
    """The input of every prediction and every experiment."""

    inventory: dict[str, Connective]
    profiles: Profiles
    per_million: dict[str, float]  # 0 for a connective found only in selected text, or nowhere
    substitution: Substitution | None = None
    senses: dict[str, dict[str, float]] = field(default_factory=dict)  # predicted shares of uses
    tuning: Tuning = field(default_factory=shipped_tuning)  # only experiments change it
    listed: SenseList = field(default_factory=dict)  # model-labelled senses, with their attributes
    labelled: bool = False  # the stored verdicts are of this corpus, and stand in for the judge's
    # By form and kind of sense: how many uses were given that sense with confidence.
    sure: dict[str, dict[str, int]] = field(default_factory=dict)

    @cached_property
    def forms(self) -> tuple[str, ...]:
        """The connectives that have enough uses for a prediction, in every kind of evidence."""
        read = self.substitution.forms if self.substitution else self.profiles.forms
        counted = zip(self.profiles.forms, self.profiles.uses, strict=True)
        return tuple(form for form, uses in counted if uses >= MIN_USES and form in read)

    def senses_in_category(self, form: str) -> dict[str, float]:
        """A form's shares of senses, keeping only the senses in its entry's category.

        Attributes and similarity use these, so that those of the conjunction *for* do not rest on
        the preposition in "thanks for listening".
        """
        shares, entry = self.senses.get(form, {}), self.inventory.get(form)
        listed = self.listed.get(form, ())
        others = {one.kind for one in listed if entry and one.category is not entry.category}
        own = {kind: share for kind, share in shares.items() if kind not in others}
        total = sum(own.values())
        return {kind: share / total for kind, share in own.items()} if others and total else shares
