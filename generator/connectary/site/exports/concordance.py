"""Each entry's concordance as a table, every line with its credit."""

from collections.abc import Iterator

from connectary.files.spreadsheet import spreadsheet_lines
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.usage import Example
from connectary.site.exports.tables import provenance
from connectary.site.views.concordance import quoted_sources
from connectary.site.views.passages import in_context

_LINE = ("form", "id", "left", "keyword", "right", "sense", "sense_basis")
_CREDIT = ("title", "author", "year", "url", "licence", "genre")


def shared_cells(lexicon: Lexicon) -> list[str]:
    """As CSV: the header, and then the end of a row for each of `quoted_sources`.

    A page's script makes its download from these too, so the two agree.
    """
    fields = [name for name in lexicon.published_fields if name not in _CREDIT]
    about = provenance(lexicon) | {"corpus": (lexicon.example_corpus or lexicon.corpus).name}
    rows: list[list[object]] = [[*_LINE, *(f"source_{n}" for n in (*_CREDIT, *fields)), *about]]
    for source in quoted_sources(lexicon):
        credit, own = [getattr(source, n) for n in _CREDIT], source.fields | {"id": source.id}
        rows.append([*credit, *map(own.get, fields), *about.values()])
    return spreadsheet_lines(rows)


def concordance_files(lexicon: Lexicon) -> Iterator[tuple[str, bytes]]:
    """The path and content of each concordance.csv."""
    header, *credits = shared_cells(lexicon)
    endings = dict(zip((source.id for source in quoted_sources(lexicon)), credits, strict=True))
    for entry in lexicon.connectives:
        if examples := lexicon.concordance.get(entry.form):
            lines = spreadsheet_lines((entry.form, *_cells(one)) for one in examples)
            rows = (
                f"{line[:-1]},{endings[one.source.id]}"
                for line, one in zip(lines, examples, strict=True)
            )
            yield f"connectives/{entry.slug}/concordance.csv", "".join([header, *rows]).encode()


def _cells(example: Example) -> tuple[str | None, ...]:
    left, keyword, *right = in_context(example)
    basis = example.basis if example.sense or example.curated else None
    return example.id, left.rstrip(), keyword, "".join(right).lstrip(), example.sense, basis
