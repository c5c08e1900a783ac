"""Reads a curator's corrections from the six kinds of table in the curated folder."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.files.shipped import shipped_toml
from connectary.files.tables import SUFFIXES, Row, read_table
from connectary.lexicon.cells import filled, headword, mistake, one_of
from connectary.lexicon.entries import Note
from connectary.lexicon.facts import Label, Statement
from connectary.lexicon.inventory import headwords_of, inventory_rows, inventory_tables
from connectary.lexicon.sense_list import (
    VALUES,
    corrections_in,
    example_in,
    listed_kinds,
    values_of,
)
from connectary.lexicon.senses import senses
from connectary.lexicon.stored_trials import constructed_id
from connectary.lexicon.subentries import ConstructedExample, Correction
from connectary.lexicon.vocabulary import MIXED, Attribute, Basis, Connective, Relation

TABLES = {
    "attributes": ("connective", "attribute", "value", "curator", "source"),
    "relations": ("a", "relation", "b", "curator", "source"),
    "hidden": ("example", "curator", "source"),
    "notes": ("connective", "note", "curator", "source"),
    "senses": ("connective", "kind", *VALUES, "curator", "source"),
    "verdicts": ("connective", "passage", "substitute", "fits", "curator", "source"),
}
"""The columns of each table."""

Headwords = Mapping[str, str]  # by spelling
SenseCorrections = dict[str, dict[str, tuple[Correction, ...]]]  # by form, and then by kind
Fact = TypeVar("Fact", Label, Correction)

_NO_TABLES = (".", "~$", "readme")
_BACKUPS = ("~", ".bak", ".orig", ".tmp")
_SAVE_AS, _REMOVE_ONE = "Save it as .tsv, .csv or .xlsx.", "Remove one of them."
_NUMBER = re.compile(r"#(\d|\s*\d+\.?$|[\da-f]{12,}$)", re.IGNORECASE)
_YES, _NO = {"yes", "y", "true", "1", "fits", "✓"}, {"no", "n", "false", "0", "fails", "✗"}


class _TableNames(Struct):
    """How one kind of table is recognised."""

    file_names: tuple[str, ...]  # what the name of its file may start with
    aliases: dict[str, list[str]]  # by column: the other headings that it may have


class CuratedVerdict(Struct, frozen=True):
    """A curator's verdict on whether one substitute fits one passage."""

    form: str
    id: str  # of the passage
    substitute: str
    fits: bool
    curator: str
    place: str  # "verdicts.tsv, line 12", for messages
    written: ConstructedExample | None = None  # set if the curator wrote the passage out
    sense: str | None = None  # of that passage


class Curated(Struct, frozen=True):
    """All the curators' corrections. Each one's source gives the curator's name and grounds."""

    labels: tuple[Label, ...] = ()
    statements: tuple[Statement, ...] = ()
    hidden: frozenset[str] = frozenset()  # ids of examples
    notes: dict[str, tuple[Note, ...]] = {}
    unread: tuple[str, ...] = ()  # warnings about rows and files that were skipped
    senses: SenseCorrections = {}
    verdicts: tuple[CuratedVerdict, ...] = ()


def read_curated(folder: Path, inventory: Mapping[str, Connective]) -> Curated:
    """The tables in `folder`, with every form as its headword. No folder, no corrections.

    Whether the relations agree with each other is for the taxonomy to say.
    """
    rows: dict[str, list[Row]] = {table: [] for table in TABLES}
    comments: list[Row] = []
    for path, table, aliases in _tables_in(folder):
        required = [name for name in TABLES[table] if name not in ("curator", "source", *VALUES)]
        rows[table] += read_table(path, required, aliases, comments)
    for path in inventory_tables(folder):
        inventory_rows(path, comments)
    headwords = headwords_of(inventory)
    notes, corrections = _notes(rows["notes"], headwords), _senses(rows["senses"], headwords)
    answered = (row for row in rows["relations"] if row["relation"])
    return Curated(
        labels=_labels(rows["attributes"], headwords),
        statements=tuple(_statement(row, headwords) for row in answered),
        hidden=frozenset(map(_example, rows["hidden"])),
        notes=notes,
        unread=tuple(_unread(folder, comments, rows["relations"])),
        senses=corrections,
        verdicts=_verdicts(rows["verdicts"], headwords, corrections),
    )


def _tables_in(folder: Path) -> Iterator[tuple[Path, str, dict[str, str]]]:
    """Each table's file, its kind, and the column that each other heading stands for.

    A file that seems meant as a table, but has an unknown name or format, is an error.
    """
    if folder.is_file():
        raise ConnectaryError(f"{folder} is a file. Name the folder that holds the curated tables.")
    kinds = shipped_toml("words/curated_tables.toml", dict[str, _TableNames])
    for path in sorted(folder.iterdir(), key=lambda path: path.name) if folder.exists() else ():
        name, suffix = path.stem.casefold(), path.suffix.lower()
        if not path.is_file() or name.startswith((*_NO_TABLES, "inventory")):
            continue
        table = next((kind for kind in kinds if name.startswith(kinds[kind].file_names)), None)
        if table and suffix in SUFFIXES:
            aliases = kinds[table].aliases
            yield path, table, {other: column for column in aliases for other in aliases[column]}
        elif suffix in SUFFIXES:
            known = [*TABLES, "review", "inventory"]
            raise ConnectaryError(
                f"{path}: no curated table has this name.{did_you_mean(name, known)} "
                f"Rename it as one of {', '.join(known)}, or move it out of the folder."
            )
        elif table and not suffix.endswith(_BACKUPS):
            raise ConnectaryError(f"{path} cannot be read as a table. {_SAVE_AS}")


def _unread(folder: Path, comments: list[Row], relations: list[Row]) -> Iterator[str]:
    """A warning for whatever may have been meant as a correction, and was not read."""
    # In "#1", the # may be part of a number or an id.
    numbered = [row for row in comments if any(map(_NUMBER.match, row.cells.values()))]
    blank = [row for row in relations if not row["relation"] and not _is_review(row)]
    for rows, why in (
        (numbered, "a row that starts with # is a comment. To use it, remove the #."),
        (blank, '"relation" is blank. Fill it in, or remove the row.'),
    ):
        for file, group in groupby(rows, key=lambda row: row.file):
            lines = [str(row.line) for row in group]
            yield f"{file}, line{'s' * (len(lines) > 1)} {', '.join(lines)}: not read, since {why}"
    for path in sorted([*folder.glob("*"), *folder.glob("*/**/*")]):
        names, suffix = path.relative_to(folder).parts, path.suffix.lower()
        if any(name.casefold().startswith(_NO_TABLES) for name in names):
            continue
        if len(names) > 1 and suffix in SUFFIXES:  # people keep old versions there
            yield f"{path}: not read, since it is in a subfolder. To use it, move it into {folder}."
        is_inventory = path.parent == folder and path.name.lower().startswith("inventory")
        if is_inventory and path.is_file() and not suffix.endswith((*SUFFIXES, *_BACKUPS)):
            yield f"{path}: not read, since it is no table. {_SAVE_AS}"


def _is_review(row: Row) -> bool:
    return row.file.casefold().startswith("review")


def _notes(rows: Iterable[Row], headwords: Headwords) -> dict[str, tuple[Note, ...]]:
    notes: dict[str, tuple[Note, ...]] = {}
    for row in rows:
        form = headword(row, "connective", headwords)
        note = Note(filled(row, "note"), _credit(row, needs_source=False))
        notes[form] = tuple(dict.fromkeys((*notes.get(form, ()), note)))
    return notes


def _labels(rows: Iterable[Row], headwords: Headwords) -> tuple[Label, ...]:
    labels: dict[tuple[str, Attribute], tuple[Row, Label]] = {}
    for row in rows:
        form = headword(row, "connective", headwords)
        attribute = Attribute(one_of(row, "attribute", list(Attribute)))
        value = one_of(row, "value", values_of(attribute, MIXED))
        label = Label(form, attribute, value, _credit(row))
        first_row, first = labels.setdefault((form, attribute), (row, label))
        if first.value != value:
            ours, theirs = (f'"{form} {attribute} {one}"' for one in (value, first.value))
            raise mistake(row, f"{ours} contradicts {first_row.place}, {theirs}. {_REMOVE_ONE}")
        labels[form, attribute] = first_row, _both(first, label)
    return tuple(label for _, label in labels.values())


def _senses(rows: Iterable[Row], headwords: Headwords) -> SenseCorrections:
    said: dict[tuple[str, str, str], tuple[Row, Correction]] = {}
    for row in rows:
        form, kind = headword(row, "connective", headwords), one_of(row, "kind", senses())
        corrections = list(corrections_in(row, form, _credit(row)))
        if not corrections:
            raise mistake(row, f"the row corrects nothing. Fill in one of {', '.join(VALUES)}.")
        for correction in corrections:
            first_row, first = said.setdefault((form, kind, correction.field), (row, correction))
            if replace(correction, source=first.source) != first:
                ours, theirs = f'the {first.field} of "{form}" as "{kind}"', f'"{first.value}"'
                raise mistake(row, f"{ours} contradicts {first_row.place}, {theirs}. {_REMOVE_ONE}")
            said[form, kind, first.field] = first_row, _both(first, correction)
    found: SenseCorrections = {}
    for (form, kind, _), (row, correction) in said.items():
        if (
            (listed := listed_kinds(form))
            and kind not in listed
            and (form, kind, "gloss") not in said
        ):
            advice = f"Its senses are {', '.join(listed)}. To add one, give it a gloss."
            raise mistake(row, f'"{form}" has no sense "{kind}". {advice}')
        own = found.setdefault(form, {})
        own[kind] = (*own.get(kind, ()), correction)
    return found


def _both(first: Fact, second: Fact) -> Fact:
    """Merge the same fact from two curators, crediting both."""
    if second.source == first.source or second.source in first.source.split("; "):
        return first
    return replace(first, source=f"{first.source}; {second.source}")


def _statement(row: Row, headwords: Headwords) -> Statement:
    a, b = headword(row, "a", headwords), headword(row, "b", headwords)
    relation = Relation(one_of(row, "relation", list(Relation)))
    if a == b:
        raise mistake(row, f'both sides are "{a}". A relation needs two entries.')
    if relation is Relation.HYPERNYM:
        a, relation, b = b, relation.converse, a
    # The grounds of an answer to `connectary review` are the passages that it showed.
    credit = _credit(row, needs_source=not _is_review(row))
    return Statement(a, relation, b, Basis.CURATED, credit, row.place)


def _example(row: Row) -> str:
    example = filled(row, "example")
    if re.search(r"\s|^\d([.,]\d+)?E\+\d+$", example, re.IGNORECASE):
        advice = "Copy the id from the entry's JSON, into a cell that is formatted as text."
        raise mistake(row, f'"{example}" is not the id of an example. {advice}')
    _credit(row, needs_source=False)
    return example.lower()


def _credit(row: Row, needs_source: bool = True) -> str:
    curator = filled(row, "curator", "Give the name of whoever makes this correction.")
    if needs_source:
        filled(row, "source", 'Give its grounds: a citation, or "own judgement".')
    return f"{curator} ({row['source']})" if row["source"] else curator


def _verdicts(
    rows: list[Row], headwords: Headwords, corrections: SenseCorrections
) -> tuple[CuratedVerdict, ...]:
    """The verdicts, which must not contradict each other. `corrections` may have added senses."""
    verdicts = tuple(_verdict(row, headwords, corrections) for row in rows)
    said: dict[tuple[str, ...], CuratedVerdict] = {}
    for row, one in zip(rows, verdicts, strict=True):
        first = said.setdefault((one.form, one.id, one.substitute), one)
        if first.fits != one.fits:
            ours = f'the verdict on "{one.substitute}" in this passage'
            raise mistake(row, f"{ours} contradicts {first.place}. {_REMOVE_ONE}")
        first = said.setdefault((one.form, one.id), one) if one.written else one
        if first.sense != one.sense:
            clash = f'this passage has the kind "{first.sense}" in {first.place}'
            raise mistake(row, f"{clash}. Give it the same kind in both.")
    return verdicts


def _verdict(row: Row, headwords: Headwords, corrections: SenseCorrections) -> CuratedVerdict:
    credit = _credit(row, needs_source=False)
    form, other = headword(row, "connective", headwords), headword(row, "substitute", headwords)
    if form == other:
        raise mistake(row, f'"{form}" is its own substitute. Name another entry.')
    answer = filled(row, "fits").lower()
    if answer not in _YES | _NO:
        raise mistake(row, f'"fits" is "{row["fits"]}". Use yes or no.')
    fits, passage = answer in _YES, filled(row, "passage")
    if re.fullmatch(r"x[0-9a-f]{12}", passage.lower()):
        return CuratedVerdict(form, passage.lower(), other, fits, credit, row.place)
    if len(passage.split()) == 1:
        raise mistake(
            row,
            f'"{passage}" is not the id of a passage. Copy the id from the entry, or write the '
            'passage out: "We left *because* it rained."',
        )
    written = example_in(row, form, "passage")
    kinds = list(dict.fromkeys([*listed_kinds(form), *corrections.get(form, ())]))
    if len(kinds) > 1:
        filled(row, "kind", f'Say which sense "{form}" has here: {", ".join(kinds)}.')
    sense = one_of(row, "kind", kinds) if kinds and row["kind"] else next(iter(kinds), None)
    id = constructed_id(written)
    return CuratedVerdict(form, id, other, fits, credit, row.place, written, sense)
