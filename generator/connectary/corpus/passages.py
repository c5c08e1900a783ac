"""A list of passages, such as an experiment's stimuli: one a line, or one a row of a table."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple

from connectary.corpus.columns import (
    SAMPLE_ROWS,
    TEXT_FIELDS,
    ColumnSample,
    NoTextColumn,
    text_columns,
)
from connectary.corpus.content import Content
from connectary.corpus.doubts import NOT_ENGLISH, doubts_about
from connectary.corpus.folders import is_plain_text
from connectary.corpus.frames import FRAME, frame_rows
from connectary.corpus.options import ReadingOptions
from connectary.corpus.repairs.edits import apply
from connectary.corpus.repairs.markup import numbered_lines
from connectary.corpus.streams import MB, opened
from connectary.files.characters import encodable
from connectary.files.errors import ConnectaryError, Fault, reported_as
from connectary.files.tables import from_header, overflow, split_rows
from connectary.files.workbooks import WORKBOOKS, Cells, read_sheets

if TYPE_CHECKING:
    from pandas import DataFrame

LARGEST_FILE = 20 * MB
STANDARD_INPUT = "Standard input"

_COLUMNS = (*TEXT_FIELDS, "stimulus", "stimuli", "sentences", "passages", "example", "item")
_ENDS_SENTENCE = re.compile(r"(?<!\bno)(?<!\bnr)[.!?…][\"'”’]*$", re.IGNORECASE)


class Passage(NamedTuple):
    line: int  # on which it starts, from 1
    text: str
    fields: Mapping[str, str] = {}  # the rest of its row
    error: str | None = None  # why the row could not be read


def read_passages(
    source: Path | IO[bytes], options: ReadingOptions, notes: set[str]
) -> list[Passage]:
    """The passages of a file or of standard input. Warnings are added to `notes`."""
    path = source if isinstance(source, Path) else Path(STANDARD_INPUT)
    is_workbook = path.suffix.lower() in WORKBOOKS
    is_table = any(suffix.lower() in (".csv", ".tsv") for suffix in path.suffixes[-2:])
    with reported_as(path):
        if not (is_workbook or is_table or is_plain_text(path)):
            raise Fault("not a list", "give one file: plain text, CSV, TSV or a workbook.")
        with opened(source) if isinstance(source, Path) else nullcontext(source) as stream:
            data = stream.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise Fault("too large", f"it is over the limit of {LARGEST_FILE // MB} MB. Split it.")
        content = Content(io.BytesIO(data), options, notes)
        passages = _in_workbook(content) if is_workbook else _in_text(content, is_table)
    if not passages:
        raise ConnectaryError(f"{path} holds no passage. Write one on each line.")
    notes |= doubts_about(" ".join(one.text for one in passages[:SAMPLE_ROWS])) & {NOT_ENGLISH}
    return passages


def frame_passages(frame: "DataFrame", options: ReadingOptions) -> list[Passage]:
    """A passage for each row. Its `line` is the row's number, from 1."""
    with reported_as(FRAME):
        return list(_under_header(frame_rows(frame), Content(io.BytesIO(), options)))


def numbered(texts: Iterable[object]) -> list[Passage]:
    """The passages of a list. An item that is not a string, such as NaN, gets an error."""
    return [
        Passage(line, encodable(text))
        if isinstance(text, str)
        else Passage(line, "", error=f"This is {type(text).__name__}, not text.")
        for line, text in enumerate(texts, start=1)
    ]


def _in_text(content: Content, is_table: bool) -> list[Passage]:
    """A file with a header is read as a table, whatever it is called."""
    lines, wanted = list(content.lines()), content.options.text_field
    if rows := list(split_rows(lines, partial(_is_header, wanted))):
        return list(_under_header(rows, content))
    if is_table:
        return _one_column(split_rows(lines, any), wanted)
    filled = {number: line.strip() for number, line in enumerate(lines, 1) if line.strip()}
    numbers = numbered_lines(list(filled.values()))
    texts = {number: apply(numbers, line, content.notes).strip() for number, line in filled.items()}
    if wanted or sum("\t" in text for text in texts.values()) > max(len(texts) / 2, 1):
        return _one_column([(number, text.split("\t")) for number, text in texts.items()], wanted)
    return [Passage(number, text) for number, text in texts.items() if text]


def _in_workbook(content: Content) -> list[Passage]:
    sheets, wanted = read_sheets(content.stream.read()), content.options.text_field
    found = {
        sheet.name: list(_under_header(rows, content))
        for sheet in sheets
        if (rows := from_header(sheet.rows, partial(_is_header, wanted)))
    } or {sheet.name: _one_column(sheet.rows, wanted) for sheet in sheets if sheet.rows}
    return [
        one._replace(fields={"sheet": name, **one.fields}) if len(found) > 1 else one
        for name, passages in found.items()
        for one in passages
    ]


def _is_header(wanted: str | None, cells: Sequence[str]) -> bool:
    """A sentence split at its commas, like "Phone, text, or write.", is no header."""
    prose = _ENDS_SENTENCE.search(cells[-1]) and not wanted
    return not prose and bool(text_columns(cells, wanted, _COLUMNS))


def _under_header(rows: Sequence[Cells], content: Content) -> Iterator[Passage]:
    """The passages are in the likeliest column that has a cell of several words."""
    (header_line, header), wanted = rows[0], content.options.text_field
    if not (body := [(line, cells) for line, cells in rows[1:] if cells != header]):
        return
    sample, columns = ColumnSample.of(header, body), text_columns(header, wanted, _COLUMNS)
    column = next((one for one in columns if " " in "".join(sample.cells.get(one, ()))), None)
    if column is None:
        raise NoTextColumn(header, wanted, header_line, *columns[:1])
    sample.confirm(column, content)
    for line, cells in body:
        fields = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
        text, problem = fields.pop(column), overflow(cells, header)
        fields.pop("", None)
        yield Passage(line, text, fields, problem and problem[0].upper() + problem[1:])


def _one_column(rows: Iterable[Cells], wanted: str | None) -> list[Passage]:
    """The passages of a table with no header, which must then have a single column."""
    filled = [(line, [cell for cell in cells if cell]) for line, cells in rows]
    wide = [row for row in filled if len(row[1]) > 1]
    if wide or (wanted and filled):
        line, cells = (wide or filled)[0]
        fault = NoTextColumn(cells, wanted, line)
        fault.advice += ' If the table has no header, add one that calls that column "text".'
        raise fault
    return [Passage(line, text) for line, [text] in filled]
