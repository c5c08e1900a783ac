"""The groups into which the quoted corpus divides, and how common each sense is in them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from connectary.lexicon.comparison import OTHERS, Comparison
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.sources import Source
from connectary.site.views.frequency import by_form

# A facet cannot share its name with a concordance's other filters, or with the values of its rows.
_FILTERS = ("text", "sense", "period", "from", "to", "source", "sort")
_TAKEN = (*_FILTERS, "left", "right", "slug", "credit")


class Facet:
    """A field that divides the quoted corpus into groups, such as genres or reading levels."""

    def __init__(self, field: str, number: int, comparison: Comparison | None) -> None:
        self.field, self.comparison = field, comparison
        self.label = "period" if field == "year" else field
        plain = re.fullmatch("[a-z][a-z0-9_]*", field) and field not in _TAKEN
        self.name = self.label if plain else f"field_{number}"  # in an address
        self.words = comparison.parts if comparison else {}  # in each group
        self.differences = by_form(comparison) if comparison else {}
        self._spellings = {group.casefold(): group for group in self.words}

    def group_of(self, source: Source) -> str:
        """Empty where the source lacks the field, or the field is not published."""
        if self.field == "year":
            return self._period(source.year) if source.year else ""
        value = source.value_of(self.field)
        unnamed = OTHERS if value and OTHERS in self.words else value
        return self._spellings.get(value.casefold(), unnamed)

    def _period(self, year: int) -> str:
        for period in self.words:
            ends = re.findall(r"\d+", period)
            if int(ends[0]) <= year <= int(ends[-1]):
                return period
        return "" if self.comparison else f"{year // 10}0s"


def facets_of(lexicon: Lexicon) -> list[Facet]:
    """Genre, period, and every other field by which the site compares its own corpus."""
    own = {one.field: one for one in lexicon.comparisons if not one.corpus}
    own.pop("corpus", None)
    fields = dict.fromkeys(["genre", "year", *own])
    return [Facet(field, number, own.get(field)) for number, field in enumerate(fields)]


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

    groups = {f.label: {group: Counter[str]() for group in f.words} for f in facets if f.words}
    rates = SenseRates(Counter(), Counter(), groups)
    for entry in lexicon.connectives:
        uses = entry.sense_uses
        add(rates.corpus, entry.per_million, uses.corpus)
        add(rates.reference, entry.reference_per_million, uses.reference)
        for facet in facets:
            for group, found in facet.differences.get(entry.form, {}).items():
                own = uses.parts.get(facet.field, {}).get(group, {})
                add(groups[facet.label][group], found.per_million, own)
    return rates
