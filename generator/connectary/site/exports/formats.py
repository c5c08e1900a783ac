"""The downloads: their names, their files and what writes them."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from connectary.files.errors import check_choice
from connectary.files.spreadsheet import spreadsheet
from connectary.lexicon.entries import Lexicon
from connectary.lexicon.storage import (
    LEXICON,
    RELATIONS,
    REPLACEMENTS,
    Relations,
    Replacements,
    gzipped,
    lexicon_json,
    relations_json,
    replacements_json,
)
from connectary.site.exports.cldf import cldf_archive
from connectary.site.exports.dimlex import dimlex, dimlex_meta
from connectary.site.exports.graphml import graphml
from connectary.site.exports.newick import newick
from connectary.site.exports.schema import json_schema
from connectary.site.exports.tables import RELATION_COLUMNS, TABLES, ExportTable, provenance

Writer = Callable[[Lexicon], bytes]


class Format(Struct, frozen=True):
    """One line of the Downloads page."""

    title: str
    description: str
    writers: dict[str, Writer]  # by file name

    @property
    def files(self) -> tuple[str, ...]:
        """The format's files. The main one comes first, and no two formats share a file name."""
        return tuple(self.writers)


def _csv(table: ExportTable) -> Writer:
    def write(lexicon: Lexicon) -> bytes:
        # CSV has no standard place for metadata, so it is repeated in every row.
        about = provenance(lexicon)
        ending = tuple(map(str, about.values()))
        rows = (row + ending for row in table.rows(lexicon))
        data = spreadsheet([*table.columns, *about], rows).encode()
        return gzipped(data) if table.gzipped else data

    return write


FORMATS = {
    "json": Format(
        "JSON",
        "Every entry and every relation, with a JSON Schema for each file.",
        {
            LEXICON: lexicon_json,
            RELATIONS: relations_json,
            REPLACEMENTS: replacements_json,
            "lexicon.schema.json": lambda _: json_schema(Lexicon, LEXICON),
            "relations.schema.json": lambda _: json_schema(Relations, RELATIONS),
            "replacements.schema.json": lambda _: json_schema(Replacements, REPLACEMENTS),
        },
    ),
    "csv": Format(
        "CSV",
        "Tables in UTF-8 for R, pandas or a spreadsheet. " + RELATION_COLUMNS,
        {f"{name}.csv{'.gz' * table.gzipped}": _csv(table) for name, table in TABLES.items()},
    ),
    "cldf": Format(
        "CLDF",
        "The same tables as a CLDF dictionary, with typed columns and links between them.",
        {"cldf.zip": cldf_archive},
    ),
    "dimlex": Format(
        "DiMLex",
        "Spellings, categories, senses, synonyms and examples, in the XML of Connective-Lex.info.",
        {"dimlex.xml": dimlex, "dimlex.meta.json": dimlex_meta},
    ),
    "graphml": Format(
        "GraphML",
        "Connectives as nodes and their relations as edges, for networkx, igraph or Gephi.",
        {"taxonomy.graphml": graphml},
    ),
    "newick": Format(
        "Newick",
        "The predicted hierarchy as a tree with branch lengths, for ape, FigTree or iTOL.",
        {"hierarchy.nwk": newick},
    ),
}


def find_format(name: str) -> Format:
    """The format called `name`, in any letter case."""
    check_choice(name.lower(), FORMATS, "formats")
    return FORMATS[name.lower()]


def export(lexicon: Lexicon, name: str, files: Sequence[str] = ()) -> dict[str, bytes]:
    """One format's `files`, or else all of them. The same lexicon always gives the same bytes."""
    writers = find_format(name).writers
    return {file: writers[file](lexicon) for file in files or writers}
