"""The tables as a dictionary in CLDF (https://cldf.clld.org)."""

from collections.abc import Iterable, Sequence
from operator import add
from typing import Any
from urllib.parse import quote

import msgspec

from connectary.files.spreadsheet import spreadsheet
from connectary.lexicon.entries import Lexicon
from connectary.site.exports.archives import packed
from connectary.site.exports.tables import TABLES, Cell, ExportRow, provenance

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
METADATA = "Dictionary-metadata.json"
ENGLISH = {"ID": "eng", "Name": "English", "Glottocode": "stan1293", "ISO639P3code": "eng"}

# The tables that CLDF has a name for, and what their columns are in its ontology.
_COMPONENTS = {
    "connectives": ("EntryTable", {"Headword": "headword", "category": "partOfSpeech"}),
    "senses": ("SenseTable", {"sense": "description"}),
    "examples": ("ExampleTable", {"text": "primaryText"}),
    "languages": (
        "LanguageTable",
        {"Name": "name", "Glottocode": "glottocode", "ISO639P3code": "iso639P3code"},
    ),
}
_KEY_TERMS = {"ID": "id", "Language_ID": "languageReference", "Entry_ID": "entryReference"}
# The columns that hold a headword, and the key that goes with each.
_LINKS = {
    "form": "Entry_ID",
    "a": "A_ID",
    "b": "B_ID",
    "neighbour": "Neighbour_ID",
    "substitute": "Substitute_ID",
}
_SUBENTRY = "Subentry_Key"
_DATATYPES = {str: "string", int: "integer", float: "double"}


def cldf_archive(lexicon: Lexicon) -> bytes:
    """A zip of the tables and of the metadata that describes them."""
    tables = {name: _keyed(name, lexicon) for name in TABLES}
    tables["languages"] = dict.fromkeys(ENGLISH, str), [tuple(ENGLISH.values())]
    metadata = {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{TERMS}Dictionary",
        "dc:title": "Connectary: a lexicon of English discourse connectives",
        "dc:license": lexicon.licence,
        "schema:version": lexicon.version,
        "prov:wasDerivedFrom": [
            {"dc:title": corpus.name, "dc:description": corpus.credit or corpus.name}
            for corpus in (lexicon.corpus, lexicon.example_corpus)
            if corpus
        ],
        "notes": [provenance(lexicon)],
        "dialect": {"commentPrefix": None, "trim": False},
        "tables": [_described(name, columns) for name, (columns, _) in tables.items()],
    }
    files = {
        f"{name}.csv": spreadsheet(list(columns), rows).encode()
        for name, (columns, rows) in tables.items()
    }
    return packed({METADATA: msgspec.json.format(msgspec.json.encode(metadata))} | files)


def _keyed(name: str, lexicon: Lexicon) -> tuple[dict[str, type], Iterable[ExportRow]]:
    """A table's columns and rows, with the keys that CLDF asks for in front."""
    table = TABLES[name]
    ids = {entry.form: _id(entry.slug) for entry in lexicon.connectives}
    rows = list(table.rows(lexicon))
    keys: dict[str, Sequence[Cell]] = {"ID": range(1, len(rows) + 1)}
    if name in ("connectives", "examples"):
        keys["Language_ID"] = [ENGLISH["ID"]] * len(rows)
    for index, column in enumerate(table.columns):
        if column in _LINKS:
            key = "ID" if name == "connectives" else _LINKS[column]
            keys[key] = [ids[str(row[index])] for row in rows]
        elif column == "subentry_id":  # SQLite would take "Subentry_ID" for this very column
            keys["ID" if name == "subentries" else _SUBENTRY] = [_id(str(r[index])) for r in rows]
    if name == "connectives":  # pycldf takes a column called "form" for another of CLDF's terms
        keys["Headword"] = list(ids)
    fronts = zip(*keys.values(), strict=True)
    return dict.fromkeys(keys, str) | table.columns, map(add, fronts, rows)


def _id(slug: str) -> str:
    """An ID may hold only ASCII letters, digits, - and _."""
    return quote(slug).replace("%", "_")


def _described(name: str, columns: dict[str, type]) -> dict[str, Any]:
    component, terms = _COMPONENTS.get(name, (None, {}))
    terms = _KEY_TERMS | terms
    targets = dict.fromkeys(_LINKS.values(), "connectives.csv") | {"Language_ID": "languages.csv"}
    targets[_SUBENTRY] = "subentries.csv"
    return {
        "url": f"{name}.csv",
        **({"dc:conformsTo": TERMS + component} if component else {}),
        **({"dc:description": TABLES[name].description} if name in TABLES else {}),
        "tableSchema": {
            "columns": [
                {"name": column, "datatype": _DATATYPES[kind]}
                | ({"propertyUrl": TERMS + terms[column]} if column in terms else {})
                for column, kind in columns.items()
            ],
            "primaryKey": ["ID"],
            "foreignKeys": [
                {
                    "columnReference": [column],
                    "reference": {"resource": targets[column], "columnReference": ["ID"]},
                }
                for column in columns
                if column in targets
            ],
        },
    }
