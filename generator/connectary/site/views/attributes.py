"""Which value of an attribute is shown first ("leads"), and whether its sources agree."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from connectary.lexicon.entries import Entry, Judgement
from connectary.lexicon.vocabulary import MIXED, NOT_APPLICABLE, Attribute, Basis
from connectary.site.views.senses import NumberedSense, numbered


class Claim(NamedTuple):
    value: str
    basis: Basis
    probability: float | None = None
    source: str | None = None


class AttributeClaims(NamedTuple):
    """One attribute's values, in the order in which they lead: curated, published, predicted."""

    claims: tuple[Claim, ...]
    judgement: Judgement
    by_sense: dict[str, list[NumberedSense]]  # the senses that have each value

    @classmethod
    def of(cls, said: Judgement, by_sense: dict[str, list[NumberedSense]]) -> "AttributeClaims":
        claims = (
            said.curated and Claim(said.curated, Basis.CURATED, source=said.curated_source),
            said.published and Claim(said.published, Basis.PUBLISHED, source=said.source),
            said.predicted and Claim(said.predicted, Basis.PREDICTED, said.probability),
        )
        return cls(tuple(claim for claim in claims if claim), said, by_sense)

    @property
    def leading(self) -> Claim | None:
        return self.claims[0] if self.claims else None

    @property
    def disputed(self) -> bool:
        """Whether the sources disagree. A predicted "mixed" counts as the commonest value."""
        values = {claim.value for claim in self.claims}
        usual = self.judgement.usual
        if usual and MIXED not in (self.judgement.curated, self.judgement.published):
            values = values - {MIXED} | {usual.value}
        return len(values) > 1 or self.against_senses

    @property
    def against_senses(self) -> bool:
        """Whether no sense has the leading value, or it is "mixed" though they all agree."""
        if not self.leading or not self.by_sense:
            return False
        if self.leading.value == MIXED:
            return len(self.by_sense) == 1
        return self.leading.value not in self.by_sense


Described = tuple[Entry, Mapping[Attribute, AttributeClaims]]


def verdicts(entry: Entry) -> dict[Attribute, AttributeClaims]:
    by_sense: dict[Attribute, dict[str, list[NumberedSense]]] = {name: {} for name in Attribute}
    for sense in numbered(entry):
        for name, value in sense.values.items():
            by_sense[name].setdefault(value, []).append(sense)
    return {
        name: AttributeClaims.of(entry.attributes.get(name, Judgement()), by_sense[name])
        for name in Attribute
    }


def confidence(found: Mapping[Attribute, AttributeClaims]) -> float | None:
    """The probability of the least certain leading value, or 1 if none is a prediction."""
    leading = [verdict.leading for verdict in found.values() if verdict.leading]
    if not leading:
        return None
    return min(1.0 if claim.probability is None else claim.probability for claim in leading)


def by_value(
    entries: Iterable[Described], attribute: Attribute
) -> dict[str | None, list[tuple[Entry, AttributeClaims]]]:
    """The entries under the value that leads. Under None are those with no value.

    A value that only a sense has gets an empty group.
    """
    groups: dict[str | None, list[tuple[Entry, AttributeClaims]]] = {
        value: [] for value in (*attribute.values, MIXED, NOT_APPLICABLE, None)
    }
    of_senses: set[str] = set()
    for entry, found in entries:
        verdict = found[attribute]
        of_senses.update(verdict.by_sense)
        value = verdict.leading.value if verdict.leading else None
        groups.setdefault(value, []).append((entry, verdict))
    return {value: group for value, group in groups.items() if group or value in of_senses}


def senses_apart(
    entries: Iterable[Described], attribute: Attribute
) -> dict[str, list[tuple[Entry, NumberedSense]]]:
    """Under each value, the senses that have it though their connective as a whole does not."""
    apart: dict[str, list[tuple[Entry, NumberedSense]]] = {}
    for entry, found in entries:
        verdict = found[attribute]
        for value, senses in verdict.by_sense.items():
            if not verdict.leading or verdict.leading.value != value:
                apart.setdefault(value, []).extend((entry, sense) for sense in senses)
    return apart
