"""The groups into which the quoted corpus divides, and how common each sense is in them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from connectary.lexicon.comparison import Comparison, Difference
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.sources import Source

_BUILT_IN = ("genre", "year", "author", "title")
# A facet cannot share its name with a concordance's other filters, or with the values of its rows.
_FILTERS = ("text", "sense", "period", "from", "to", "source", "sort")
_TAKEN = (*_FILTERS, "left", "right", "slug", "credit")


@dataclass(frozen=True)
class Facet:
    """A field that divides the quoted corpus into groups, such as genres or reading levels."""

    field: str
    name: str  # in an address
    comparison: Comparison | None

    @property
    def label(self) -> str:
        return "period" if self.field == "year" else self.field

    def group_of(self, source: Source) -> str:
        """Empty where the source lacks the field, or the field is not published."""
        if self.field == "year":
            return self._period(source.year) if source.year else ""
        fields = source.fields
        value = getattr(source, self.field) if self.field in _BUILT_IN else fields.get(self.field)
        value = " ".join((value or "").split())
        return self._spellings.get(value.casefold(), value)

    def differences(self, form: str) -> dict[str, Difference]:
        """A connective's frequency in each group. Empty if it occurs in none."""
        return self._differences.get(form, {})

    def _period(self, year: int) -> str:
        if not self.comparison:
            return f"{year // 10}0s"
        return next((name for name, ends in self._ends.items() if ends[0] <= year <= ends[-1]), "")

    @cached_property
    def _ends(self) -> dict[str, list[int]]:
        return {name: list(map(int, re.findall(r"\d+", name))) for name in self._spellings.values()}

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {part.casefold(): part for part in self.comparison.parts} if self.comparison else {}

    @cached_property
    def _differences(self) -> dict[str, dict[str, Difference]]:
        by_form: dict[str, dict[str, Difference]] = {}
        for one in self.comparison.differences if self.comparison else ():
            by_form.setdefault(one.form, {})[one.part] = one
        return by_form


def facets_of(lexicon: Lexicon) -> list[Facet]:
    """Genre, period, and every other field by which the site compares its own corpus."""
    own = {one.field: one for one in lexicon.comparisons if not one.corpus}
    own.pop("corpus", None)
    facets: dict[str, Facet] = {}
    for number, field in enumerate(dict.fromkeys(["genre", "year", *own])):
        plain = re.fullmatch("[a-z][a-z0-9_]*", field) and field not in _TAKEN
        name = "period" if field == "year" else field if plain else f"field_{number}"
        facets[field] = Facet(field, name, own.get(field))
    return list(facets.values())


class SenseRates(NamedTuple):
    """Uses per million words of each kind of sense, over all connectives."""

    corpus: Counter[str]
    reference: Counter[str]
    groups: dict[str, dict[str, Counter[str]]]  # by the facet's label and the group


def sense_rates(lexicon: Lexicon, facets: Sequence[Facet]) -> SenseRates:
    def add(rates: Counter[str], rate: float | None, uses: Mapping[str, int]) -> None:
        rates.update(
            {kind: (rate or 0) * n / sum(uses.values()) for kind, n in uses.items() if kind}
        )

    rates = SenseRates(Counter(), Counter(), {})
    for facet in facets:
        if facet.comparison:
            rates.groups[facet.label] = {group: Counter() for group in facet.comparison.parts}
    for entry in lexicon.connectives:
        uses = entry.sense_uses
        add(rates.corpus, entry.per_million, uses.corpus)
        add(rates.reference, entry.reference_per_million, uses.reference)
        for facet in facets:
            for group, found in facet.differences(entry.form).items():
                own = uses.parts.get(facet.field, {}).get(group, {})
                add(rates.groups[facet.label][group], found.per_million, own)
    return rates
