"""Diagrams and plots as files that stand alone, with the figures behind them."""

from collections.abc import Iterator, Mapping
from itertools import product

from connectary.lexicon.comparison import Comparison
from connectary.site.diagrams.drawing import Drawing, captioned
from connectary.site.diagrams.svg import svg_file
from connectary.site.edition import Edition
from connectary.site.exports.differences import differences_csv
from connectary.site.exports.tables import provenance
from connectary.site.plots import accuracy_plot, comparison_plot, plot_file
from connectary.site.views.concordance import reliability
from connectary.site.writer import Asset


def diagram_files(edition: Edition) -> Iterator[Asset]:
    for name, drawing in edition.diagrams.items():
        yield f"diagrams/{name}.svg", _svg(edition, drawing, edition.credit)
        yield f"diagrams/{name}.pdf", plot_file(drawing, "pdf", edition.credit)
    for form, drawing in edition.local_diagrams.items():
        path = f"connectives/{edition.slugs[form]}/taxonomy.svg"
        yield path, _svg(edition, drawing, edition.credit)


def plot_paths(edition: Edition) -> Iterator[str]:
    """Those of `plot_files`, which are known before anything is drawn."""
    lexicon, dated = edition.lexicon, edition.trends.keys() & edition.slugs.keys()
    for form, kind in product(dated, ("svg", "csv")):
        yield f"connectives/{edition.slugs[form]}/over-time.{kind}"
    yield from (f"accuracy/plot-{at + 1}.svg" for at in range(len(lexicon.accuracy.plots)))
    for at, kind in product(range(len(lexicon.comparisons)), ("svg", "pdf", "csv")):
        yield f"frequencies/plot-{at + 1}.{kind}"


def plot_files(edition: Edition) -> Iterator[Asset]:
    def csv(comparison: Comparison, senses: Mapping[str, Mapping[str, int]] | None = None) -> bytes:
        about = provenance(edition.lexicon) | {"corpus": edition.corpus_of(comparison)}
        return differences_csv([comparison], about, senses)

    for form, drawing in edition.timelines.items():
        own, path = edition.trends[form].figures, f"connectives/{edition.slugs[form]}/over-time"
        entry, credit = edition.lexicon.entry(form), edition.credit_for(edition.corpus_of(own))
        yield (
            f"{path}.svg",
            _svg(edition, drawing, f"{reliability(edition.lexicon, entry)} {credit}"),
        )
        yield f"{path}.csv", csv(own, entry.sense_uses.parts.get(own.field))
    for number, plot in enumerate(edition.lexicon.accuracy.plots, start=1):
        yield f"accuracy/plot-{number}.svg", accuracy_plot(plot)
    for number, comparison in enumerate(edition.lexicon.comparisons, start=1):
        credit = edition.credit_for(edition.corpus_of(comparison))
        path, drawing = f"frequencies/plot-{number}", comparison_plot(comparison)
        yield from ((f"{path}.{kind}", plot_file(drawing, kind, credit)) for kind in ("svg", "pdf"))
        yield f"{path}.csv", csv(comparison)


def _svg(edition: Edition, drawing: Drawing, credit: str) -> bytes:
    """A saved file lies anywhere, so it has links only where the site has an address."""
    return svg_file(captioned(drawing, credit), edition.url or "", edition.slugs)
