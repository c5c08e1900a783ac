"""An entry's concordance: its lines, their credits, and the counts that open them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.sources import Corpus, Source
from connectary.lexicon.usage import Example
from connectary.site.views.accuracy import GUM, OLD_TEXT, outdated
from connectary.site.views.groups import Facet
from connectary.site.views.passages import credit_details, in_context

Selection = tuple[int, str]  # a number of lines, and the query that filters the page to them
LinkedCount = tuple[int, Selection]  # sampled uses, and their lines

_query = cache(urlencode)  # every entry has the same groups

# For each test of the model: its metric of senses, and how its precision and that are worded.
_MEASURES = {
    GUM: (
        "senses right",
        "Against people’s labels of present-day text, {:.0%} of what it found were connectives",
        ", and {:.0%} of connectives got the right broad sense",
    ),
    OLD_TEXT: (
        "senses right, of forms with several",
        "Against a model’s labels of speeches from before 1900, {:.0%} were connectives",
        ", and {:.0%} got the right sense",
    ),
}


class QuotedSource(NamedTuple):
    source: Source
    number: int  # its place in `quoted_sources`
    groups: dict[str, str]  # by the facet's name
    details: str  # what follows its title in a line's credit: ", 1911 (CC BY 4.0)"

    @classmethod
    def of(cls, source: Source, number: int, facets: Sequence[Facet]) -> "QuotedSource":
        groups = {facet.name: facet.group_of(source) for facet in facets}
        return cls(source, number, groups, credit_details(source))


class GroupRow(NamedTuple):
    """One connective in a whole corpus, or in one of its groups."""

    name: str
    words: int
    per_million: float | None
    total: LinkedCount
    senses: dict[str, LinkedCount]  # those that have a use here


@dataclass(frozen=True)
class Concordance:
    entry: Entry
    examples: Sequence[Example]
    sources: Mapping[str, QuotedSource]  # those that the lines quote, by id
    facets: Sequence[Facet]

    @cached_property
    def kinds(self) -> list[str]:
        """Its senses in their numbered order, and then any that only a line has."""
        listed = [one.kind for one in self.entry.subentries]
        return [*dict.fromkeys(listed + sorted({one.sense for one in self.examples if one.sense}))]

    @cached_property
    def years(self) -> list[int]:
        return sorted({one.source.year for one in self.sources.values() if one.source.year})

    @cached_property
    def filters(self) -> list[tuple[Facet, list[str]]]:
        """The facets that can narrow these lines, each with its groups."""
        filters = []
        for facet in self.facets:
            found = {one.groups[facet.name] for one in self.sources.values()} - {""}
            if len(found) > (0 if facet.comparison else 1):
                filters.append((facet, sorted(found, key=str.casefold)))
        return filters

    def lines(self) -> Iterator[tuple[Example, list[str], tuple[str, str | None, str]]]:
        """Each example, its pieces from `in_context`, and its credit's title, address and details.

        A source in the public domain is linked once. The page's script copies that link.
        """
        linked = set()
        for one in self.examples:
            source, _, _, details = self.sources[one.source.id]
            url = None if source.id in linked and source.in_public_domain else source.url
            linked.add(source.id)
            yield one, in_context(one), (source.title, url, details)

    def for_script(self) -> dict[str, object]:
        """Each line's source by number, and each source's year, author and place in each filter."""
        places = [(f.name, {g: n for n, g in enumerate(["", *own])}) for f, own in self.filters]
        return {
            "credits": [self.sources[one.source.id].number for one in self.examples],
            "sources": {
                number: [source.year, source.author, *(own[groups[name]] for name, own in places)]
                for source, number, groups, _ in self.sources.values()
            },
        }

    def select(self, kind: str | None, facet: Facet | None = None, group: str = "") -> Selection:
        """The lines of one sense or of all, in one group or in the whole corpus."""
        sense = kind if self.kinds[1:] else None
        wanted = (("sense", sense),) if sense else ()
        within = ((facet.name, group.lower()),) if facet else ()
        lines = self._lines[sense, (facet.name, group) if facet else None]
        return lines, f"?{_query(wanted + within)}" if lines and (wanted or within) else ""

    def whole(self, name: str, corpus: Corpus) -> GroupRow:
        counts = self._counts(self.entry.sense_uses.corpus)
        return GroupRow(name, corpus.words, self.entry.per_million, *counts)

    def reference(self, name: str, corpus: Corpus) -> GroupRow:
        counts = Concordance(self.entry, (), {}, ())._counts(self.entry.sense_uses.reference)
        return GroupRow(name, corpus.words, self.entry.reference_per_million, *counts)

    def by_group(self, facet: Facet) -> list[GroupRow]:
        uses, rows = self.entry.sense_uses.parts.get(facet.field), []
        for group, found in facet.differences.get(self.entry.form, {}).items():
            own = uses.get(group, {}) if uses else {"": found.sampled or 0}
            counts = self._counts(own, facet, group)
            rows.append(GroupRow(group, facet.words[group], found.per_million, *counts))
        return rows

    def _counts(
        self, uses: Mapping[str, int], facet: Facet | None = None, group: str = ""
    ) -> tuple[LinkedCount, dict[str, LinkedCount]]:
        senses = {k: (n, self.select(k, facet, group)) for k, n in uses.items() if k and n}
        return (sum(uses.values()), self.select(None, facet, group)), senses

    @cached_property
    def _lines(self) -> Counter[tuple[str | None, tuple[str, str] | None]]:
        """By sense and by a facet's name and group. None stands for all senses, or all groups."""
        return Counter(
            (kind, group)
            for one in self.examples
            for kind in {None, one.sense}
            for group in (None, *self.sources[one.source.id].groups.items())
        )


def quoted_sources(lexicon: Lexicon) -> list[Source]:
    """Every source that some concordance quotes, once."""
    lines = (one for examples in lexicon.concordance.values() for one in examples)
    return list({one.source.id: one.source for one in lines}.values())


def concordances(lexicon: Lexicon, facets: Sequence[Facet]) -> dict[str, Concordance]:
    """By form. An entry with no line has one too, for its counts."""
    quoted = {
        source.id: QuotedSource.of(source, number, facets)
        for number, source in enumerate(quoted_sources(lexicon))
    }
    found = {}
    for entry in lexicon.connectives:
        examples = lexicon.concordance.get(entry.form, ())
        sources = {one.source.id: quoted[one.source.id] for one in examples}
        found[entry.form] = Concordance(entry, examples, sources, facets)
    return found


def reliability(lexicon: Lexicon, entry: Entry) -> str:
    """How far an entry's lines and counts can be trusted, for its pages and its saved plot."""
    results = () if outdated(lexicon.accuracy) else lexicon.accuracy.results
    scores = {(one.task, one.metric): one.value for one in results if one.headline}
    several = len(entry.subentries) > 1
    said = f"A model found these uses{' and chose their senses' * several}, and some are wrong."
    measures = []
    for task, (metric, on_uses, on_senses) in _MEASURES.items():
        if (found := scores.get((task, "precision"))) and (right := scores.get((task, metric))):
            measures.append(f"{on_uses.format(found)}{on_senses.format(right) * several}.")
    return " ".join([said, *(measures or ["This site has no measure of how many."])])
