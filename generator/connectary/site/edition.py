"""One publication of a lexicon: its title and address, and the values that pages share."""

from dataclasses import dataclass, field
from functools import cached_property

from mkdocs.utils import get_build_datetime

from connectary.lexicon.comparison import Comparison
from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.register import SenseRegister, form_register, reference_rates
from connectary.site.diagrams.drawing import Drawing
from connectary.site.diagrams.families import Family, families
from connectary.site.diagrams.hierarchy import hierarchy_drawing
from connectary.site.diagrams.matrix import Grid, matrix_drawing
from connectary.site.diagrams.order import Order
from connectary.site.diagrams.taxonomy import (
    family_drawing,
    local_drawing,
    meaning_drawing,
    whole_drawing,
)
from connectary.site.diagrams.timeline import timeline_drawing
from connectary.site.views.concordance import Concordance, concordances
from connectary.site.views.frequency import Ruler, Trend, trends
from connectary.site.views.groups import Facet, SenseRates, facets_of, sense_rates
from connectary.site.views.meanings import Meaning, meanings
from connectary.site.views.senses import NumberedSense, numbered
from connectary.site.views.substitutes import Listing, listings


@dataclass(frozen=True)
class Edition:
    """What is published. Templates know it as `edition`."""

    lexicon: Lexicon
    title: str
    url: str | None = None  # ends in a slash
    author: str | None = None
    # That of the build, or of SOURCE_DATE_EPOCH where that is set.
    year: int = field(default_factory=lambda: get_build_datetime().year)

    @cached_property
    def entries(self) -> list[Entry]:
        """In alphabetical order."""
        return sorted(self.lexicon.connectives, key=lambda entry: entry.form)

    @cached_property
    def slugs(self) -> dict[str, str]:
        return {entry.form: entry.slug for entry in self.entries}

    @cached_property
    def senses(self) -> dict[str, list[NumberedSense]]:
        """Each form's numbered senses."""
        lines = self.lexicon.concordance
        return {entry.form: numbered(entry, lines.get(entry.form, ())) for entry in self.entries}

    @cached_property
    def meanings(self) -> dict[str, Meaning]:
        return meanings(self.senses, self.listings)

    @cached_property
    def registers(self) -> dict[str, SenseRegister]:
        """Each form's register, which is that of its commonest sense."""
        return {entry.form: form_register(entry) for entry in self.entries}

    @cached_property
    def measures_register(self) -> bool:
        """False without the reference's genres. A register then comes only from a gloss."""
        return any(map(reference_rates, self.entries))

    @cached_property
    def credit(self) -> str:
        """The line that every downloaded figure carries."""
        return self.credit_for(self.lexicon.corpus.name)

    def credit_for(self, corpus: str) -> str:
        licence = self.lexicon.licence.partition(". ")[0].rstrip(".")  # the rest is about examples
        credit = f"{self.title} ({self.year}), version {self.lexicon.version}. Corpus: {corpus}."
        return f"{credit} {licence}. {self.url or ''}".strip()

    def corpus_of(self, comparison: Comparison) -> str:
        """The name of the corpus that a comparison divides into parts."""
        return comparison.corpus or (self.lexicon.example_corpus or self.lexicon.corpus).name

    @cached_property
    def listings(self) -> dict[str, dict[str | None, Listing]]:
        """Each form's substitutes, by kind of sense."""
        return {entry.form: listings(self.lexicon, entry, self.senses) for entry in self.entries}

    @cached_property
    def ruler(self) -> Ruler:
        return Ruler.of(self.entries)

    @cached_property
    def trends(self) -> dict[str, Trend]:
        """Each form's frequency over time, where the corpus has dates."""
        dated = next((found for found in self.lexicon.comparisons if found.ordered), None)
        return trends(dated) if dated else {}

    @cached_property
    def timelines(self) -> dict[str, Drawing]:
        known = self.trends.keys() & self.slugs.keys()
        entries = map(self.lexicon.entry, sorted(known))
        return {
            one.form: timeline_drawing(
                one.form, self.trends[one.form], one.sense_uses.parts.get("year")
            )
            for one in entries
        }

    @cached_property
    def facets(self) -> list[Facet]:
        return facets_of(self.lexicon)

    @cached_property
    def concordances(self) -> dict[str, Concordance]:
        return concordances(self.lexicon, self.facets)

    @cached_property
    def sense_rates(self) -> SenseRates:
        return sense_rates(self.lexicon, self.facets)

    @property
    def is_about_its_corpus(self) -> bool:
        """False of the default site, whose frequencies and examples come from two corpora."""
        return self.lexicon.example_corpus is None or self.lexicon.reference_corpus is not None

    @cached_property
    def grid(self) -> Grid:
        return Grid.of(self.lexicon)

    @cached_property
    def order(self) -> Order:
        return Order.of(self.lexicon)

    @cached_property
    def families(self) -> list[Family]:
        return families(self.lexicon, self.order)

    @cached_property
    def family_of(self) -> dict[str, Family]:
        return {form: family for family in self.families for form in family.forms}

    @cached_property
    def diagrams(self) -> dict[str, Drawing]:
        """The large diagrams that this lexicon allows, by the name of their files."""
        drawn = {
            "taxonomy": whole_drawing(self.order),
            "hierarchy": hierarchy_drawing(self.lexicon.hierarchy),
            "matrix": matrix_drawing(self.grid),
        } | {family.name: family_drawing(self.order, family) for family in self.families}
        for meaning in self.meanings.values():
            drawn[meaning.diagram] = meaning_drawing(self.lexicon, meaning)
        return {name: drawing for name, drawing in drawn.items() if drawing}

    @cached_property
    def local_diagrams(self) -> dict[str, Drawing]:
        """Each form's surroundings in the taxonomy, where it has any."""
        drawn = {form: local_drawing(self.lexicon, self.order, form) for form in self.slugs}
        return {form: drawing for form, drawing in drawn.items() if drawing}
