"""Which value of an attribute leads, and whether its sources agree."""

from collections.abc import Iterable
from typing import NamedTuple

from connectary.lexicon.entries import Entry, Judgement
from connectary.lexicon.vocabulary import MIXED, NOT_APPLICABLE, Attribute, Basis


class Claim(NamedTuple):
    value: str
    basis: Basis
    probability: float | None = None
    source: str | None = None


class Verdict(NamedTuple):
    """All that is said of one attribute: a curator first, then the literature, then the model."""

    claims: tuple[Claim, ...]
    judgement: Judgement

    @classmethod
    def of(cls, said: Judgement) -> "Verdict":
        claims = (
            said.curated and Claim(said.curated, Basis.CURATED, source=said.curated_source),
            said.published and Claim(said.published, Basis.PUBLISHED, source=said.source),
            said.predicted and Claim(said.predicted, Basis.PREDICTED, said.probability),
        )
        return cls(tuple(claim for claim in claims if claim), said)

    @property
    def leading(self) -> Claim | None:
        return self.claims[0] if self.claims else None

    @property
    def disputed(self) -> bool:
        return len({claim.value for claim in self.claims}) > 1


def verdicts(entry: Entry) -> dict[Attribute, Verdict]:
    return {name: Verdict.of(entry.attributes.get(name, Judgement())) for name in Attribute}


def confidence(entry: Entry) -> float | None:
    """The probability of the least certain leading value: 1 if people gave them all."""
    leading = [verdict.leading for verdict in verdicts(entry).values() if verdict.leading]
    if not leading:
        return None
    return min(1.0 if claim.probability is None else claim.probability for claim in leading)


def by_value(
    entries: Iterable[Entry], attribute: Attribute
) -> dict[str | None, list[tuple[Entry, Verdict]]]:
    """The entries under each value that leads somewhere. Under None are those with no value."""
    groups: dict[str | None, list[tuple[Entry, Verdict]]] = {
        value: [] for value in (*attribute.values, MIXED, NOT_APPLICABLE, None)
    }
    for entry in entries:
        verdict = verdicts(entry)[attribute]
        value = verdict.leading.value if verdict.leading else None
        groups.setdefault(value, []).append((entry, verdict))
    return {value: group for value, group in groups.items() if group}
