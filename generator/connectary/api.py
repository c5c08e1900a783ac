"""What `import connectary` offers to a script or a notebook."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.lexicon.entries import Entry, Lexicon, Pair  # noqa: F401 (offered)
from connectary.lexicon.storage import LEXICON, RELATIONS, read_lexicon, reference_lexicon
from connectary.lexicon.vocabulary import Attribute, Basis, Category, Relation  # noqa: F401

if TYPE_CHECKING:
    import networkx
    import pandas

_DTYPES = {str: "string", int: "Int64", float: "float64"}


def load(path: str | PathLike[str] | None = None) -> Lexicon:
    """The lexicon in a work folder, a site or a JSON export; without a path, the reference lexicon.

    `load().entry("even though")` is an entry, and `load().relation("whereas", "and")` a pair.
    """
    if path is None:
        return reference_lexicon()
    place = Path(path).expanduser()
    if place.is_file() and (".json" not in place.suffixes or place.name == RELATIONS):
        raise ConnectaryError(
            f'"{place}" holds only part of a lexicon. Load {LEXICON}, or the folder that has it. '
            '"connectary export --format json --output DIR" writes one.'
        )
    return read_lexicon(place)


def graph(
    lexicon: Lexicon, relations: Iterable[str] | str | None = None, *, source_key: str = "source"
) -> "networkx.DiGraph":
    """A node for each connective, and one edge for each pair, with the columns of the CSV export.

    `graph(lexicon, "hyponym")` keeps only edges such as whereas -> and, which lead to what can
    always replace a connective; "hypernym" gives the same edges the other way round.

    `source_key` renames the attribute that cites an edge's source. networkx's edge lists and
    node-link data use "source" for an edge's first node, so give them `source_key="citation"`.
    """
    from connectary.publishing.exports.graphml import relation_graph
    from connectary.publishing.exports.tables import TABLES

    if source_key != "source" and source_key in TABLES["relations"].columns:
        raise ConnectaryError(f'Edges have "{source_key}" already. Try source_key="citation".')
    if relations is None:
        return relation_graph(lexicon, source_key)
    wanted = {relations} if isinstance(relations, str) else set(relations)
    for name in sorted(wanted):
        _check(name, list(Relation), "relations")
    pairs = [pair for pair in lexicon.relations if pair.relation in wanted]
    if Relation.HYPERNYM in wanted:
        hyponyms = (pair for pair in lexicon.relations if pair.relation is Relation.HYPONYM)
        pairs += [pair.seen_from(pair.b) for pair in hyponyms]
    return relation_graph(replace(lexicon, relations=tuple(pairs)), source_key)


def data_frame(lexicon: Lexicon, table: str = "connectives") -> "pandas.DataFrame":
    """A table of the CSV export, such as "relations". `attrs` has version, corpus and licence."""
    import pandas

    from connectary.publishing.exports.tables import TABLES, provenance

    _check(table, list(TABLES), "tables")
    columns = TABLES[table].columns
    frame = pandas.DataFrame(TABLES[table].rows(lexicon), columns=list(columns))
    frame = frame.astype({column: _DTYPES[kind] for column, kind in columns.items()})
    frame.attrs.update(provenance(lexicon))
    return frame


def _check(name: str, known: list[str], what: str) -> None:
    if name not in known:
        raise ConnectaryError(
            f'"{name}" is not one of the {what}: {", ".join(known)}.{did_you_mean(name, known)}'
        )
