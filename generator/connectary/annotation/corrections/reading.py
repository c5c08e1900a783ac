"""Reading what `annotate` wrote, after a person has edited and saved it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from connectary.annotation.corrections.notes import Annotation, Note
from connectary.annotation.formats.brat import NO_SENSE, Listed, read_manifest
from connectary.annotation.texts import Text
from connectary.corpus.folders import MANIFEST
from connectary.files.decoding import NOT_TEXT, decode
from connectary.files.errors import ConnectaryError
from connectary.files.tables import SUFFIXES, WORKBOOKS, Row, read_table
from connectary.lexicon.cells import filled
from connectary.lexicon.vocabulary import Basis, Span

_ALIASES = {"file": "document", "connective": "keyword"}
_ENTITY = re.compile(r"T\d+\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)\s+(.*)")
_OTHER_LINE = re.compile(r"[#*AEMNR]\d*\s.*|")  # notes, attributes, relations and events


def read_annotations(path: Path) -> list[Annotation]:
    """From a table, or from a brat folder or a part of one."""
    if not path.exists():
        raise ConnectaryError(f"{path}: there is no such file or folder.")
    if path.is_dir() or path.suffix.lower() == ".ann":
        return list(_standoff(path))
    if path.suffix.lower() not in (*SUFFIXES, ".jsonl"):
        raise ConnectaryError(
            f"{path} is no annotation that can be read back. Name a brat folder, or the .xlsx, "
            '.csv or .jsonl file that "connectary annotate" wrote.'
        )
    return _tabled(path)


def text_in(path: Path) -> str:
    """With its line ends as they are, since offsets count them."""
    try:
        text = decode(path.read_bytes())
    except OSError as error:
        raise ConnectaryError(f"{path} cannot be read: {error.strerror}.") from error
    if text is None:
        raise ConnectaryError(f"{path}: {NOT_TEXT}")
    return text


def _numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    return enumerate(re.split(r"\r\n|\r|\n", text_in(path)), start=1)


def _tabled(path: Path) -> list[Annotation]:
    if path.suffix.lower() == ".jsonl":
        rows = list(_json_rows(path))
    else:
        rows = read_table(path, ("document", "keyword", "sense"), _ALIASES)
    texts = []
    if path.suffix.lower() in WORKBOOKS:
        with suppress(ConnectaryError):  # it has no sheet that lists the texts
            texts = read_table(path, ("document", "text_file", "checksum"), _ALIASES)
    found: dict[str, Annotation] = {}
    # An added row may have no checksum, so the rows that have one come first.
    for row in sorted((*texts, *rows), key=lambda row: not row["checksum"]):
        document = filled(row, "document", "Copy it from another row of the same text.")
        file = _beside(path, row["text_file"]) if row["text_file"] else None
        known = found.setdefault(document, Annotation(path.name, document, "", file, []))
        if row["checksum"] and known.checksum not in ("", row["checksum"]):
            raise ConnectaryError(
                f"{row.place}: its checksum is not that of the other rows of {document}, so it "
                "is from another text, or another version of it. Empty the cell if it was copied."
            )
        found[document] = known._replace(checksum=known.checksum or row["checksum"])
    for row in rows:
        found[row["document"]].notes.append(_note(row))
    return list(found.values())


def _beside(table: Path, name: str) -> Path:
    """A table names its texts from the folder in which it was made."""
    places = [Path(name), *(folder / name for folder in table.absolute().parents)]
    return next(filter(Path.is_file, places), places[0])


def _json_rows(path: Path) -> Iterator[Row]:
    for number, line in _numbered_lines(path):
        try:
            values = msgspec.json.decode(line, type=dict) if line.strip() else None
        except msgspec.MsgspecError as error:
            raise ConnectaryError(f"{path.name}, line {number}: {error}.") from error
        if values is not None:
            cells = {name: "" if value is None else str(value) for name, value in values.items()}
            yield Row(path.name, number, cells)


def _note(row: Row) -> Note:
    spans: tuple[Span, ...] = _pairs(row["spans"])
    moved = False  # a row that was copied and given new offsets still has the old prediction
    if row["start"] or row["end"]:
        first = _offset(row, "start"), _offset(row, "end")
        moved = bool(spans) and spans[0] != first
        spans = spans if spans and not moved else (first,)
    elif "start" in row.cells:
        spans, moved = (), True
    ours = not moved and row["basis"].lower() == Basis.PREDICTED
    probability = re.fullmatch(r"[01]([.,]\d+)?", row["probability"])
    said = row["predicted_sense"], probability and float(probability[0].replace(",", "."))
    return Note(
        row.place,
        spans,
        filled(row, "keyword", "Give the connective as the text spells it."),
        row["sense"],
        "" if moved else row["form"],
        (row["left"], row["right"]),
        () if moved else tuple(filter(None, (row["class"], row["pdtb"]))),
        (*said, row["chosen_by"] or None) if said[0] and not moved else None,
        added=not ours and (moved or not said[0]),
    )


def _offset(row: Row, column: str) -> int:
    advice = 'Give both offsets, or neither and some words in "left" or "right".'
    if not (number := re.fullmatch(r"(\d{1,12})(?:[.,]0+)?", filled(row, column, advice))):
        raise ConnectaryError(f'{row.place}: "{column}" is "{row[column]}", no offset. {advice}')
    return int(number[1])


def _pairs(cell: str) -> tuple[Span, ...]:
    numbers = [int(number) for number in re.findall(r"\d{1,12}", cell)]
    return tuple(zip(numbers[::2], numbers[1::2], strict=False))


def _standoff(path: Path) -> Iterator[Annotation]:
    folder = path if path.is_dir() else path.parent
    above = (folder.absolute(), *folder.absolute().parents)
    root = next((one for one in above if (one / MANIFEST).is_file()), None)
    manifest = read_manifest(root) if root else {}
    files = sorted(path.rglob("[!.]*.ann")) if path.is_dir() else [path]
    if not files:
        raise ConnectaryError(
            f"{path} holds no .ann file of brat's. To use a table, name its file."
        )
    for file in files:
        name = (
            file.absolute().relative_to(root or folder.absolute()).as_posix().removesuffix(".ann")
        )
        copy, listed = file.with_suffix(".txt"), manifest.get(name)
        checksum = Text(_exactly(copy)).checksum if copy.is_file() else ""
        notes = list(_entities(file, listed))
        document = listed.document if listed else f"{name}.txt"
        yield Annotation(str(file), document, checksum, copy, notes)


def _exactly(copy: Path) -> str:
    return copy.read_bytes().decode(errors="replace")


def _entities(file: Path, listed: Listed | None) -> Iterator[Note]:
    for number, line in _numbered_lines(file):
        place = f"{file}, line {number}"
        if entity := _ENTITY.fullmatch(line.strip()):
            spans = tuple(sorted(_pairs(entity[2])))
            predicted = listed.predicted.get(spans[0][0]) if listed else None
            sense = "" if entity[1].lower() == NO_SENSE else entity[1]
            yield Note(place, spans, entity[3], sense, predicted=predicted, added=not predicted)
        elif not _OTHER_LINE.fullmatch(line.strip()):
            raise ConnectaryError(
                f"{place}: this is no line of brat's. A use is written as T1, a tab, its sense "
                'and offsets ("reason 13 20"), a tab, and its words.'
            )
