"""Diagrams and plots as files that stand alone, with the figures behind them."""

from collections.abc import Iterator

from jinja2 import Environment

from connectary.lexicon.comparison import Comparison
from connectary.publishing.diagrams.drawing import Drawing, captioned
from connectary.publishing.edition import Edition
from connectary.publishing.exports.differences import differences_csv
from connectary.publishing.exports.tables import provenance
from connectary.publishing.pdf import pdf
from connectary.publishing.plots import accuracy_plot, comparison_plot


def figures(edition: Edition, templates: Environment) -> Iterator[tuple[str, bytes]]:
    """Each file's path in the site, and its content."""
    lexicon = edition.lexicon

    def svg(drawing: Drawing, credit: str = edition.credit) -> bytes:
        # A saved file lies anywhere, so it has links only where the site has an address.
        page = templates.get_template("parts/svg-file.html")
        return page.render(drawing=captioned(drawing, credit), root=edition.url or "").encode()

    def csv(comparison: Comparison) -> bytes:
        about = provenance(lexicon) | {"corpus": edition.corpus_of(comparison)}
        return differences_csv([comparison], about)

    for name, drawing in edition.diagrams.items():
        yield f"diagrams/{name}.svg", svg(drawing)
        yield f"diagrams/{name}.pdf", pdf(captioned(drawing, edition.credit))
    for form, drawing in edition.local_diagrams.items():
        yield f"connectives/{edition.slugs[form]}/taxonomy.svg", svg(drawing)
    for form, drawing in edition.timelines.items():
        own, path = edition.trends[form].figures, f"connectives/{edition.slugs[form]}/over-time"
        yield f"{path}.svg", svg(drawing, edition.credit_for(edition.corpus_of(own)))
        yield f"{path}.csv", csv(own)
    for number, plot in enumerate(lexicon.accuracy.plots, start=1):
        yield f"accuracy/plot-{number}.svg", accuracy_plot(plot)
    for number, comparison in enumerate(lexicon.comparisons, start=1):
        credit = edition.credit_for(edition.corpus_of(comparison))
        caption = f"Connectives by {comparison.field}. {credit}"
        for kind in ("svg", "pdf"):
            yield f"frequencies/plot-{number}.{kind}", comparison_plot(comparison, kind, caption)
        yield f"frequencies/plot-{number}.csv", csv(comparison)
