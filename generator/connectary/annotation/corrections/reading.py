"""Reads what `annotate` wrote, after a person has edited and saved it."""

import json
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import msgspec

from connectary.annotation.formats.brat import NO_SENSE, BratFile, PredictedSense, read_manifest
from connectary.annotation.rows import COLUMNS, CONTEXT
from connectary.annotation.stamps import Stamp, read_stamp
from connectary.corpus.folders import MANIFEST
from connectary.detect.texts import Text
from connectary.files.decoding import read_text
from connectary.files.errors import AmbiguousInput, ConnectaryError
from connectary.files.tables import SUFFIXES, NoHeader, Row, read_table
from connectary.files.workbooks import WORKBOOKS
from connectary.lexicon.cells import filled
from connectary.lexicon.vocabulary import Basis, Span

_ALIASES = {"file": "document", "connective": "keyword"}
_ENTITY = re.compile(r"T\d+\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)\s+(.*)")
_OTHER_LINE = re.compile(r"[#*AEMNR]\d*\s.*")  # notes, attributes, relations and events
# The cells that describe the words of a row, and so are out of date if its offsets are changed.
_DESCRIPTION = frozenset({"form", "category", "class", "pdtb", "event_noun"})


class ReturnedUse(NamedTuple):
    """One row of a table as the user left it, or one line of a brat file as such a row."""

    row: Row
    spans: tuple[Span, ...]  # empty where the row has no offsets
    stamp: Stamp | None
    predicted: PredictedSense | None  # our prediction for these words, as the file has it
    added: bool  # the file shows that we did not write this use
    copied: bool = False  # it was added by copying another row, whose arguments it may still have

    @property
    def edited(self) -> frozenset[str]:
        """The columns that its stamp shows to be edited."""
        return self.stamp.edited if self.stamp else frozenset()


@dataclass
class Annotation:
    """The uses that one file has for one text."""

    place: str  # the table or the brat file, for messages
    document: str
    checksum: str = ""  # of the text that was annotated, if that is known
    text_file: Path | None = None
    uses: list[ReturnedUse] = field(default_factory=list)
    rows: list[tuple[Row, Stamp | None]] = field(default_factory=list)  # none, from brat
    written: int | None = None  # how many uses we wrote, if that is known
    remaining: set[int] = field(default_factory=set)  # the numbers or offsets of those not deleted
    from_brat: bool = False
    lists_all_texts: bool = False  # its file would name this text even if it had no uses


class AmbiguousSheet(AmbiguousInput):
    """Two sheets annotate one text. A choice, such as "uses.xlsx#original", names a sheet."""

    def with_commands(self, command: Sequence[str]) -> str:
        lines = [f"{self.why} Name the one that you corrected:"]
        for (choice,) in self.choices:
            name = file_and_sheet(Path(choice))[0].name
            words = [w.removesuffix(name) + choice if w.endswith(name) else w for w in command]
            lines.append(f"  {shlex.join(words or [choice])}")
        return "\n".join(lines)


def read_annotations(paths: Iterable[Path]) -> dict[str, Annotation]:
    """The annotations in some tables and brat folders, by the name of their text."""
    found: dict[str, Annotation] = {}
    for annotation in (one for path in dict.fromkeys(paths) for one in _annotations(path)):
        if (other := found.setdefault(annotation.document, annotation)) is not annotation:
            raise ConnectaryError(
                f"{annotation.document} is annotated in both {other.place} and "
                f'{annotation.place}. Keep one. "connectary agree" shows how they differ.'
            )
    return found


def file_and_sheet(path: Path) -> tuple[Path, str]:
    """Splits "uses.xlsx#original", which names one sheet. Any other path has "" as its sheet."""
    endings = "|".join(map(re.escape, WORKBOOKS))
    parts = re.fullmatch(rf"(.+?(?:{endings}))#(.+)", path.name, re.IGNORECASE)
    return (path.with_name(parts[1]), parts[2]) if parts and not path.exists() else (path, "")


def offsets_in(cell: str) -> tuple[Span, ...]:
    """The spans in "[[0, 2], [13, 17]]", or in brat's "0 2;13 17"."""
    numbers = [int(number) for number in re.findall(r"\d{1,12}", cell)]
    return tuple(zip(numbers[::2], numbers[1::2], strict=False))


def _annotations(named: Path) -> Iterable[Annotation]:
    path, sheet = file_and_sheet(named)
    ending = path.suffix.lower()
    if not path.exists():
        raise ConnectaryError(f"{path}: there is no such file or folder.")
    if path.is_dir() or ending == ".ann":
        return _from_brat(path)
    if ending == ".jsonl":
        return _from_rows(path, _json_rows(path), [])
    if ending not in SUFFIXES:
        raise ConnectaryError(
            f"{path} is no annotation that can be read back. Name a brat folder, or the .xlsx, "
            '.csv or .jsonl file that "connectary annotate" wrote.'
        )
    rows = read_table(path, ("document", "keyword", "sense"), _ALIASES, hash_is_data=True)
    texts = []
    if ending in WORKBOOKS:
        with suppress(NoHeader):
            listed = read_table(path, ("document", "checksum"), _ALIASES, hash_is_data=True)
            texts = [row for row in listed if "keyword" not in row.cells]
    return _from_rows(path, _chosen_sheets(path, rows, sheet), texts)


def _chosen_sheets(path: Path, rows: list[Row], chosen: str) -> list[Row]:
    """Sheets of different texts are read together. Two sheets of one text need a choice."""
    sheets = dict.fromkeys(row.sheet for row in rows)
    if chosen and chosen in sheets:
        return [row for row in rows if row.sheet == chosen]
    if chosen:
        raise ConnectaryError(
            f'{path.name} has no sheet "{chosen}" with uses in it. It has: {", ".join(sheets)}.'
        )
    sheet_of: dict[tuple[str, str], str] = {}
    # A table that is too long for one sheet continues in "uses 2", perhaps in the middle of a text.
    continued = all(re.fullmatch(r"uses( \d+)?", sheet) for sheet in sheets)
    for row in rows:
        key = row["document"], row["start"] if continued else ""
        if (other := sheet_of.setdefault(key, row.sheet)) != row.sheet:
            raise AmbiguousSheet(
                f'{path.name}: the sheets "{other}" and "{row.sheet}" both have uses of '
                f"{row['document']}, so one may be a backup.",
                [(f"{path.name}#{sheet}",) for sheet in sheets],
            )
    return rows


def _from_rows(path: Path, uses: list[Row], texts: list[Row]) -> Iterable[Annotation]:
    """Group a table's rows by text. `texts` are the rows of a workbook's sheet of texts."""
    found: dict[str, Annotation] = {}
    for row in (*texts, *uses):
        document = filled(row, "document", "Copy it from another row of the same text.")
        row.cells.update({name: "" for name in COLUMNS if row[name] == "NA"})  # a blank, from R
        new = Annotation(path.name, document, lists_all_texts=bool(texts))
        annotation, stamp = found.setdefault(document, new), read_stamp(row)
        annotation.checksum = annotation.checksum or row["checksum"]
        if row["checksum"] not in ("", annotation.checksum):
            raise ConnectaryError(
                f"{row.place}: its checksum is not that of the other rows of {document}, so it "
                "is from another text, or another version of it. Empty the cell if it was copied."
            )
        if (name := row["text_file"]) and not annotation.text_file:
            # Its path is relative to where `annotate` ran, which may be a folder above the table.
            places = [Path(name), *(folder / name for folder in path.absolute().parents)]
            annotation.text_file = next(filter(Path.is_file, places), places[0])
        if "keyword" in row.cells:
            annotation.uses.append(use := _use(row, stamp))
            stamp = None if use.copied else stamp
        annotation.rows.append((row, stamp))
        if stamp:
            annotation.written = stamp.rows
            annotation.remaining |= {stamp.number} - {0}
    return found.values()


def _use(row: Row, stamp: Stamp | None) -> ReturnedUse:
    filled(row, "keyword", "Give the connective as the text spells it.")
    spans, edited = offsets_in(row["spans"]), stamp.edited if stamp else frozenset()
    # A user who adds a use by copying a row gives it new offsets, or none.
    copied = "start" in edited
    if row["start"] or row["end"]:
        first = _offset(row, "start"), _offset(row, "end")
        if spans[:1] != (first,):
            spans, copied = (first,), copied or (bool(spans) and "spans" not in edited)
    elif "start" in row.cells:
        spans, copied = (), True
    if copied:
        row.cells.update(dict.fromkeys(_DESCRIPTION - edited, ""))
        return ReturnedUse(row, spans, stamp, None, added=True, copied=True)
    predicted = None
    if row["predicted_sense"] and "predicted_sense" not in edited:
        number = re.fullmatch(r"[01]([.,]\d+)?", row["probability"])
        probability = float(number[0].replace(",", ".")) if number else None
        predicted = row["predicted_sense"], probability, row["chosen_by"] or None
    ours = row["predicted_sense"] or row["basis"].lower() == Basis.PREDICTED
    return ReturnedUse(row, spans, stamp, predicted, "predicted_sense" in row.cells and not ours)


def _offset(row: Row, column: str) -> int:
    advice = 'Give both offsets, or neither and some words in "left" or "right".'
    if not (number := re.fullmatch(r"(\d{1,12})(?:[.,]0+)?", filled(row, column, advice))):
        raise ConnectaryError(f'{row.place}: "{column}" is "{row[column]}", no offset. {advice}')
    return int(number[1])


def _numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(re.split(r"\r\n|\r|\n", read_text(path)), start=1)
    return ((number, line.strip()) for number, line in lines if line.strip())


def _json_rows(path: Path) -> list[Row]:
    """JSON Lines as the rows of a table. A key that a record lacks becomes a blank cell."""
    records = {}
    # From pandas, a missing value is NaN and an offset may be 12.0.
    decoder = json.JSONDecoder(
        parse_constant=lambda _: None, parse_float=lambda n: n.removesuffix(".0")
    )
    for number, line in _numbered_lines(path):
        try:
            records[number] = msgspec.convert(decoder.decode(line), dict)
        except (ValueError, RecursionError, msgspec.ValidationError) as error:
            advice = "this is not one whole JSON object, as each line must be."
            raise ConnectaryError(f"{path.name}, line {number}: {advice}") from error
    blank = {"keyword": ""} | {name: "" for record in records.values() for name in record}
    return [
        Row(path.name, number, blank | {k: str(v) for k, v in record.items() if v is not None})
        for number, record in records.items()
    ]


def _from_brat(path: Path) -> Iterator[Annotation]:
    """The annotations in a brat folder, in one of its subfolders, or in one .ann file."""
    folder = (path if path.is_dir() else path.parent).absolute()
    root = next((one for one in (folder, *folder.parents) if (one / MANIFEST).is_file()), folder)
    manifest = read_manifest(root)
    files = sorted(path.rglob("[!.]*.ann")) if path.is_dir() else [path]
    if not files:
        raise ConnectaryError(
            f"{path} holds no .ann file of brat's. To use a table, name its file."
        )
    for file in files:
        name = file.absolute().relative_to(root).as_posix().removesuffix(".ann")
        copy, listed = file.with_suffix(".txt"), manifest.get(name)
        text = copy.read_bytes().decode(errors="replace") if copy.is_file() else ""
        uses = list(_entities(file, text, listed))
        yield Annotation(
            str(file),
            listed.document if listed else f"{name}.txt",
            Text(text).checksum if copy.is_file() else "",
            copy,
            uses,
            written=len(listed.predicted) if listed else None,
            remaining={use.spans[0][0] for use in uses if use.predicted},
            from_brat=True,
            lists_all_texts=True,
        )


def _entities(file: Path, text: str, listed: BratFile | None) -> Iterator[ReturnedUse]:
    for number, line in _numbered_lines(file):
        if entity := _ENTITY.fullmatch(line):
            spans = tuple(sorted(offsets_in(entity[2])))
            (start, end), sense = spans[0], "" if entity[1].lower() == NO_SENSE else entity[1]
            left, right = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
            cells = {"keyword": entity[3], "sense": sense, "left": left, "right": right}
            predicted = listed.predicted.get(start) if listed else None
            added = bool(listed and sense and not predicted)
            yield ReturnedUse(Row(str(file), number, cells), spans, None, predicted, added)
        elif not _OTHER_LINE.fullmatch(line):
            raise ConnectaryError(
                f"{file}, line {number}: this is no line of brat's. A use is written as T1, a tab, "
                'its sense and offsets ("reason 13 20"), a tab, and its words.'
            )
