"""What `import connectary` offers to a script or a notebook."""

import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError, check_choice
from connectary.lexicon.entries import Entry, Lexicon, Pair  # noqa: F401 (offered)
from connectary.lexicon.storage import (
    LEXICON,
    RELATIONS,
    REPLACEMENTS,
    read_lexicon,
    reference_lexicon,
)
from connectary.lexicon.vocabulary import Attribute, Basis, Category, Relation  # noqa: F401
from connectary.workflow.answers import Answer

if TYPE_CHECKING:
    import networkx
    import pandas

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]
PathsOrTexts: TypeAlias = "Paths | Mapping[str, str] | pandas.Series | pandas.DataFrame"

_DTYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean", tuple: "object"}


def load(path: str | PathLike[str] | None = None) -> Lexicon:
    """The lexicon in a work folder, a site or a JSON export; without a path, the reference lexicon.

    `load().entry("even though")` is an entry, and `load().relation("whereas", "and")` a pair.
    """
    if path is None:
        return reference_lexicon()
    place = Path(path).expanduser()
    partial = ".json" not in place.suffixes or place.name in (RELATIONS, REPLACEMENTS)
    if place.is_file() and partial:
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
    from connectary.site.exports.graphml import relation_graph
    from connectary.site.exports.tables import TABLES

    if source_key != "source" and source_key in TABLES["relations"].columns:
        raise ConnectaryError(f'Edges have "{source_key}" already. Try source_key="citation".')
    if relations is None:
        return relation_graph(lexicon, source_key)
    wanted = {relations} if isinstance(relations, str) else set(relations)
    for name in sorted(wanted):
        check_choice(name, list(Relation), "relations")
    pairs = [pair for pair in lexicon.relations if pair.relation in wanted]
    if Relation.HYPERNYM in wanted:
        hyponyms = (pair for pair in lexicon.relations if pair.relation is Relation.HYPONYM)
        pairs += [pair.seen_from(pair.b) for pair in hyponyms]
    return relation_graph(replace(lexicon, relations=tuple(pairs)), source_key)


def data_frame(lexicon: Lexicon, table: str = "connectives") -> "pandas.DataFrame":
    """A table of the CSV export, such as "relations". `attrs` has version, corpus and licence."""
    from connectary.site.exports.tables import TABLES, provenance

    check_choice(table, list(TABLES), "tables")
    frame = _frame(TABLES[table].columns, TABLES[table].rows(lexicon))
    frame.attrs.update(provenance(lexicon))
    return frame


def substitute(
    passages: "str | Iterable[str] | PathLike[str] | pandas.DataFrame",
    candidates: str | Iterable[str] | None = None,
    *,
    lexicon: Lexicon | None = None,
    model: bool = True,
    text_field: str | None = None,
    encoding: str | None = None,
) -> list[Answer]:
    """What could replace each connective, as `connectary substitute` says: an answer a passage.

    `substitute("She left because it rained.", ["since", "although"])` scores just those two.
    A string is one passage. A list, a Series, a data frame or the `Path` of a file has several.
    A passage with no connective gets an answer whose `error` says so.
    """
    from connectary.corpus.frames import is_frame
    from connectary.corpus.passages import frame_passages, numbered, read_passages
    from connectary.workflow.substituting import Substituter

    notes: set[str] = set()
    options = ReadingOptions(text_field, encoding)
    if is_frame(passages):
        read = frame_passages(passages, options)
    elif isinstance(passages, PathLike):
        read = read_passages(Path(passages).expanduser(), options, notes)
    else:
        read = numbered([passages] if isinstance(passages, str) else passages)
    asked = [candidates] if isinstance(candidates, str) else candidates
    substituter = Substituter(lexicon or load(), model, asked)
    for note in (*sorted(notes), *substituter.warnings):
        warnings.warn(note, stacklevel=2)
    return list(substituter.answers(read))


def annotate(
    texts: PathsOrTexts,
    *,
    by: str | None = None,
    metadata: str | PathLike[str] | None = None,
    metadata_key: str | None = None,
    corrections: Paths = (),
    missing_rows: str | None = None,
    model: bool = True,
    curated: str | PathLike[str] | None = None,
    text_field: str | None = None,
    encoding: str | None = None,
    sheet: str | Iterable[str] = (),
    any_language: bool = False,
) -> "pandas.DataFrame":
    """A row for each use, as `connectary annotate` gives. Nothing is written to disk.

    `annotate("essays")` reads files and folders. `annotate(["We left as it rained."])` takes the
    texts themselves, as it does from a dictionary, a Series or a data frame.
    """
    from connectary.annotation.given import sources_of
    from connectary.annotation.rows import table_of_uses
    from connectary.workflow.annotating import Annotating
    from connectary.workflow.detection import Detection

    reading = _reading(text_field, encoding, sheet, any_language)
    sources = sources_of(texts, reading, by, _path(metadata), metadata_key)
    detection = Detection(_path(curated), model)
    run = Annotating(sources, detection, _paths(corrections), missing_rows, _warn)
    return _frame(*table_of_uses(run.annotated(), None))


def count(
    texts: PathsOrTexts,
    *,
    long: bool = False,
    only: str | Iterable[str] = (),
    compare: bool = False,
    reference: str | Iterable[str] = (),
    plot: str | PathLike[str] | None = None,
    paired_by: str | None = None,
    ordered: str | Iterable[object] | None = None,
    items: str | Iterable[str] | None = None,
    adjust: str | None = None,
    by: str | None = None,
    metadata: str | PathLike[str] | None = None,
    metadata_key: str | None = None,
    corrections: Paths = (),
    missing_rows: str | None = None,
    model: bool = True,
    curated: str | PathLike[str] | None = None,
    text_field: str | None = None,
    encoding: str | None = None,
    sheet: str | Iterable[str] = (),
    any_language: bool = False,
) -> "pandas.DataFrame":
    """A row for each text, or with `compare` for each difference, as `connectary count` gives.

    The keywords from `reference` to `adjust` imply `compare`. `ordered` is a list of groups for a
    trend, or the name of a numeric field for a slope.
    """
    from connectary.annotation.given import sources_of
    from connectary.files.output import OutputGuard, plot_format
    from connectary.stats.designs import DEFAULT, StudyDesign
    from connectary.workflow.annotating import Annotating
    from connectary.workflow.counting import compare_texts, count_table
    from connectary.workflow.detection import Detection

    reading = _reading(text_field, encoding, sheet, any_language)
    sources = sources_of(texts, reading, by, _path(metadata), metadata_key)
    detection = Detection(_path(curated), model)
    run = Annotating(sources, detection, _paths(corrections), missing_rows, _warn)
    design = StudyDesign.of(paired_by, ordered, items, adjust)
    if not (compare or reference or plot or design != DEFAULT):
        return _frame(*count_table(run, only, long))
    format = plot_format(path := _path(plot))
    study = compare_texts(run, only, design, reference)
    for note in study.layout.notes:
        warnings.warn(note, stacklevel=2)
    if path:
        from connectary.site.study_plot import study_plot

        OutputGuard(force=True, inputs=run.inputs).save({path: study_plot(study, format)})
    return _frame(*study.table)


def agreement(
    a: str | PathLike[str],
    b: str | PathLike[str] | None = None,
    *,
    differences: bool = False,
    missing_rows: str | None = None,
    model: bool = True,
    curated: str | PathLike[str] | None = None,
) -> "pandas.DataFrame":
    """F1 and κ between two annotations, or between one and ours, as `connectary agree` gives."""
    from connectary.workflow.agreeing import agree
    from connectary.workflow.detection import Detection

    detection = Detection(_path(curated), model)
    found = agree(Path(a).expanduser(), _path(b), missing_rows, detection, _warn)
    return _frame(*found.table(differences))


def _reading(
    text_field: str | None, encoding: str | None, sheet: str | Iterable[str], any_language: bool
) -> ReadingOptions:
    sheets = (sheet,) if isinstance(sheet, str) else tuple(sheet)
    return ReadingOptions(
        text_field, encoding, all_formats=True, sheets=sheets, any_language=any_language
    )


def _path(path: str | PathLike[str] | None) -> Path | None:
    return None if path is None else Path(path).expanduser()


def _paths(paths: Paths) -> list[Path]:
    several = [paths] if isinstance(paths, str | PathLike) else paths
    return [Path(path).expanduser() for path in several]


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=2)


def _frame(columns: Mapping[str, type], rows: Iterable[object]) -> "pandas.DataFrame":
    import pandas

    frame = pandas.DataFrame(list(rows), columns=list(columns))
    return frame.astype({column: _DTYPES[kind] for column, kind in columns.items()})
