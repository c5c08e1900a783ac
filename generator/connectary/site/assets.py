"""The site's downloads, and the data that its scripts load."""

import csv
import io
from collections.abc import Iterator

import msgspec

from connectary.lexicon.inventory import exclusions
from connectary.lexicon.storage import short_entry_json
from connectary.site.diagrams import svg
from connectary.site.edition import Edition
from connectary.site.evidence import evidence
from connectary.site.exports import FORMATS
from connectary.site.exports.concordance import concordance_files, shared_cells
from connectary.site.figures import plot_files, plot_paths
from connectary.site.views.lookup import spellings, topics, written
from connectary.site.writer import Asset


def download_paths(edition: Edition) -> Iterator[str]:
    """Those files of `downloads` to which a user's page may link."""
    lexicon = edition.lexicon
    yield from plot_paths(edition)
    yield from (f"data/{name}" for one in FORMATS.values() for name in one.files)
    for entry in lexicon.connectives:
        yield f"connectives/{entry.slug}/entry.json"
        if lexicon.concordance.get(entry.form):
            yield f"connectives/{entry.slug}/concordance.csv"


def downloads(edition: Edition) -> Iterator[Asset]:
    """The exports, the plots and each entry's data: about half of the work of a site."""
    yield from plot_files(edition)
    yield from _entry_data(edition)
    for one in FORMATS.values():
        for name, write in one.writers.items():
            yield f"data/{name}", write(edition.lexicon)


def script_data(edition: Edition) -> Iterator[Asset]:
    yield "assets/headwords.js", _lookup(edition)
    yield "assets/rows.js", _script("rows", _csv_rows(edition))
    yield "assets/families.js", _script("families", _family_figures(edition))
    yield "assets/cells.js", _script("cells", edition.grid.for_script)


def _family_figures(edition: Edition) -> dict[str, str]:
    """What the taxonomy's page puts in each family's <svg>."""
    drawings = {family.name: edition.diagrams[family.name] for family in edition.families}
    return {
        name: str(svg.paths(one.shapes) + svg.texts(one.labels, "../", edition.slugs))
        for name, one in drawings.items()
    }


def _lookup(edition: Edition) -> bytes:
    """The lookup box's data: for each target, its name, address or slug, and other names."""
    meanings = [
        (kind, f"meanings/{one.slug}/index.html", (purpose, *one.names.words), purpose)
        for kind, one in edition.meanings.items()
        for purpose in [one.names.purpose]
    ]
    terms = [(name, term.address, term.words, "Topic") for name, term in topics().terms.items()]
    headwords = [(written(entry.form), entry.slug, spellings(entry)) for entry in edition.entries]
    return (
        _script("exclusions", list(exclusions().items()))
        + _script("topics", meanings + terms)
        + _script("headwords", headwords)
    )


def _entry_data(edition: Edition) -> Iterator[Asset]:
    """The files beneath each entry that need no template."""
    lexicon = edition.lexicon
    for entry in lexicon.connectives:
        folder = f"connectives/{entry.slug}"
        yield f"{folder}/entry.json", short_entry_json(lexicon, entry)
        yield f"{folder}/compare.js", _script("side", evidence(edition, entry))
    yield from concordance_files(lexicon)
    yield "assets/credits.js", _script("credits", shared_cells(lexicon))


def _csv_rows(edition: Edition) -> dict[str, object]:
    """connectives.csv cut into cells, so that a download of some rows agrees with the whole."""
    table = FORMATS["csv"].writers["connectives.csv"](edition.lexicon)
    header, *rows = csv.reader(io.StringIO(table.decode()))
    slugs = (entry.slug for entry in edition.lexicon.connectives)
    return {"header": header, "rows": dict(zip(slugs, rows, strict=True))}


def _script(event: str, value: object) -> bytes:
    """Data wrapped in a script that a page can load, because `fetch` fails on file://."""
    detail = msgspec.json.encode(value)
    return b'dispatchEvent(new CustomEvent("%b", {detail: %b}));\n' % (event.encode(), detail)
