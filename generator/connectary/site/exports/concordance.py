"""Each entry's concordance as a table, every line with its credit."""

from collections.abc import Iterator
from typing import NamedTuple

from connectary.files.spreadsheet import spreadsheet_lines
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.usage import Example
from connectary.site.exports.tables import provenance
from connectary.site.views.concordance import quoted_sources
from connectary.site.views.passages import in_context

_LINE = ("form", "id", "left", "keyword", "right", "sense", "sense_basis")
_CREDIT = ("title", "author", "year", "url", "licence", "genre")


class RowEndings(NamedTuple):
    """What all concordances share, as CSV. A page's script makes its download from these too."""

    header: str
    credits: list[str]  # the cells that follow a line's own, in the order of `quoted_sources`


def row_endings(lexicon: Lexicon) -> RowEndings:
    fields = [name for name in lexicon.published_fields if name not in _CREDIT]
    about = provenance(lexicon) | {"corpus": (lexicon.example_corpus or lexicon.corpus).name}
    rows: list[list[object]] = [[*_LINE, *(f"source_{n}" for n in (*_CREDIT, *fields)), *about]]
    for source in quoted_sources(lexicon):
        credit, own = [getattr(source, n) for n in _CREDIT], source.fields | {"id": source.id}
        rows.append([*credit, *map(own.get, fields), *about.values()])
    header, *credits = spreadsheet_lines(rows)
    return RowEndings(header, credits)


def concordance_files(lexicon: Lexicon) -> Iterator[tuple[str, bytes]]:
    """The path and content of each concordance.csv."""
    header, credits = row_endings(lexicon)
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
