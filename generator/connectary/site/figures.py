"""Diagrams and plots as files that stand alone, with the figures behind them."""

from collections.abc import Iterator, Mapping

from connectary.lexicon.comparison import Comparison
from connectary.site.diagrams.drawing import Drawing, captioned
from connectary.site.diagrams.svg import svg_file
from connectary.site.edition import Edition
from connectary.site.exports.differences import differences_csv
from connectary.site.exports.tables import provenance
from connectary.site.pdf import pdf
from connectary.site.plots import accuracy_plot, comparison_plot, plot_file
from connectary.site.views.concordance import reliability
from connectary.site.writer import Asset


def figures(edition: Edition) -> Iterator[Asset]:
    def svg(drawing: Drawing, credit: str = edition.credit) -> bytes:
        # A saved file lies anywhere, so it has links only where the site has an address.
        return svg_file(captioned(drawing, credit), edition.url or "", edition.slugs)

    def csv(comparison: Comparison, senses: Mapping[str, Mapping[str, int]] | None = None) -> bytes:
        about = provenance(edition.lexicon) | {"corpus": edition.corpus_of(comparison)}
        return differences_csv([comparison], about, senses)

    for name, drawing in edition.diagrams.items():
        yield f"diagrams/{name}.svg", svg(drawing)
        yield f"diagrams/{name}.pdf", pdf(captioned(drawing, edition.credit))
    for form, drawing in edition.local_diagrams.items():
        yield f"connectives/{edition.slugs[form]}/taxonomy.svg", svg(drawing)
    for form, drawing in edition.timelines.items():
        own, path = edition.trends[form].figures, f"connectives/{edition.slugs[form]}/over-time"
        entry, credit = edition.lexicon.entry(form), edition.credit_for(edition.corpus_of(own))
        yield f"{path}.svg", svg(drawing, f"{reliability(edition.lexicon, entry)} {credit}")
        yield f"{path}.csv", csv(own, entry.sense_uses.parts.get(own.field))
    for number, plot in enumerate(edition.lexicon.accuracy.plots, start=1):
        yield f"accuracy/plot-{number}.svg", accuracy_plot(plot)
    for number, comparison in enumerate(edition.lexicon.comparisons, start=1):
        credit = edition.credit_for(edition.corpus_of(comparison))
        path, drawing = f"frequencies/plot-{number}", comparison_plot(comparison)
        yield from ((f"{path}.{kind}", plot_file(drawing, kind, credit)) for kind in ("svg", "pdf"))
        yield f"{path}.csv", csv(comparison)
