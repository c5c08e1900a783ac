"""Reads tables as people type them and as spreadsheets save them: CSV, TSV and workbooks."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct

from connectary.files.decoding import read_bytes, read_text
from connectary.files.errors import ConnectaryError, reported_as
from connectary.files.spreadsheet import unguarded
from connectary.files.workbooks import WORKBOOKS, Cells, read_sheets

SUFFIXES = (".tsv", ".csv", ".txt", *WORKBOOKS)
HEADER_WITHIN = 50  # lines

_SEPARATORS = "\t,;|"
_LONGEST_CELL = 64 * 2**20
_LONGEST_HEADER = 20_000  # characters

IsHeader = Callable[[Sequence[str]], bool]


class Row(Struct, frozen=True):
    """One row. `row["form"]` is the trimmed cell, or "" if it is blank or there is none."""

    file: str  # as messages name it: with the sheet, if the workbook has several
    line: int
    cells: dict[str, str]
    sheet: str = ""  # its name, in a workbook

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def place(self) -> str:
        """Where it stands, for messages: "relations.tsv, line 12"."""
        return f"{self.file}, line {self.line}"


class NoHeader(ConnectaryError):
    """No row of a table names the columns that it must have."""


def read_table(
    path: Path,
    required: Sequence[str],
    aliases: Mapping[str, str] | None = None,
    comments: list[Row] | None = None,
    *,
    hash_is_data: bool = False,
) -> list[Row]:
    """The rows under the header that names all the `required` columns, in every sheet with one.

    Hidden rows and sheets are read too, since a filter only hides rows. Titles above the header and
    empty rows are left out. So are comments, the rows that start with #, whose first cells are
    added to `comments`. With `hash_is_data`, such a row is a comment only if it has no other cell.

    Columns are named as `column_name` spells them. `aliases` gives them other names, such as
    {"connective": "form"}.
    """

    def names(cells: Sequence[str]) -> list[str]:
        return [(aliases or {}).get(name, name) for name in map(column_name, cells)]

    sheets = _sheets(path, lambda cells: set(required) <= set(names(cells)))
    if not any(sheets.values()):
        raise NoHeader(
            f"{path.name}: no row names the columns. The table needs a header with "
            f"{', '.join(required)}, separated by tabs, commas or semicolons."
        )
    rows: list[Row] = []
    for sheet, its in sheets.items():
        file = path.name if len(sheets) == 1 else f"{path.name}, sheet {sheet}"
        header = names(its[0][1]) if its else []
        if twice := [name for name in required if header.count(name) > 1]:
            raise ConnectaryError(
                f'{file}, line {its[0][0]}: two columns give "{twice[0]}". Rename or remove one.'
            )
        for line, cells in its[1:]:
            if names(cells) == header:
                continue
            if cells[0].startswith("#") and not (hash_is_data and any(cells[1:])):
                if comments is not None:
                    comments.append(Row(file, line, {header[0]: cells[0]}, sheet))
                continue
            if problem := overflow(cells, header):
                raise ConnectaryError(f"{file}, line {line}: {problem}")
            filled = {name: unguarded(one) for name, one in zip(header, cells, strict=False) if one}
            rows.append(Row(file, line, dict.fromkeys(header, "") | filled, sheet))
    return rows


def _sheets(path: Path, is_header: IsHeader) -> dict[str, list[Cells]]:
    """Each sheet's rows from its header down, or none. A text file is one sheet with no name."""
    if path.suffix.lower() in WORKBOOKS:
        with reported_as(path.name):
            sheets = read_sheets(read_bytes(path))
        return {sheet.name: from_header(sheet.rows, is_header) for sheet in sheets}
    text = read_text(path)
    if not text.strip():
        return {"": [(1, [])]}
    return {"": list(split_rows(io.StringIO(text, newline=None), is_header))}


@lru_cache(maxsize=1024)
def column_name(heading: str) -> str:
    """A heading as the code spells it: "text_field" for " Text Field:"."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def from_header(rows: Sequence[Cells], is_header: IsHeader) -> list[Cells]:
    """The header of a sheet and the rows under it. Nothing, if there is no header."""
    at = _find_header(rows[:HEADER_WITHIN], is_header)
    return [] if at is None else list(rows[at:])


def split_rows(
    lines: Iterable[str], is_header: IsHeader, keep_rows_apart: bool = True
) -> Iterator[Cells]:
    """The header of a CSV or TSV file and the rows under it. Nothing, if there is no header.

    The separator is the one that makes a header of one of the first lines. With `keep_rows_apart`,
    two stray quotation marks do not make one cell of all the rows between them.
    """
    csv.field_size_limit(_LONGEST_CELL)
    rest = iter(lines)
    top = list(islice(rest, HEADER_WITHIN))
    tried = [
        (row, separator)
        for number, line in enumerate(top, start=1)
        if len(line) < _LONGEST_HEADER
        for separator in sorted(_SEPARATORS)
        for row in _split([line], separator, number)
    ]
    if (at := _find_header([row for row, _ in tried], is_header)) is not None:
        (number, _), separator = tried[at]
        yield from _split(chain(top[number - 1 :], rest), separator, number, keep_rows_apart)


def _find_header(rows: Sequence[Cells], is_header: IsHeader) -> int | None:
    """The index of the header among `rows`, which may hold several splits of each line.

    The first line that qualifies wins, in its split with the most cells. A line with a single
    filled cell is the last resort, since it may be a title that happens to name a column.
    """
    found = (
        (sum(map(bool, cells)) == 1, line, -len(cells), at)
        for at, (line, cells) in enumerate(rows)
        if is_header(cells)
    )
    best = min(found, default=None)
    return best[-1] if best else None


def overflow(cells: Sequence[str], header: Sequence[str]) -> str | None:
    """The message for a row that has more cells than its header, or None if it fits."""
    if not any(cells[len(header) :]):
        return None
    return (
        f"this row has {len(cells)} cells but the header has {len(header)}. "
        "Put double quotes round a cell that holds the separator."
    )


def _split(
    lines: Iterable[str], separator: str, number: int, keep_rows_apart: bool = True
) -> Iterator[Cells]:
    """The rows that are not empty, with their lines counted from `number`.

    Quotation marks are read as a spreadsheet writes them. Where that fails they are taken as text,
    or else a typed cell that opens with a quotation would swallow the rows below it.
    """
    rest = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def take() -> str | None:
        line = again.popleft() if again else next(rest, None)
        if line is not None:
            taken.append(line)
        return line

    while True:
        taken.clear()
        reader = csv.reader(
            iter(take, None), delimiter=separator, strict=True, skipinitialspace=True
        )
        try:
            cells = next(reader)
            stray = keep_rows_apart and len(taken) > 1 and _are_rows(taken, separator, cells)
        except StopIteration:
            return
        except csv.Error:
            stray = True
        if stray:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].split(separator)
        if any(cells := [cell.strip() for cell in cells]):
            yield number, cells
        number += len(taken)


def _are_rows(lines: Sequence[str], separator: str, cells: Sequence[str]) -> bool:
    """Whether `lines` are separate rows, which stray quotation marks joined into `cells`."""
    rows = [line.split(separator) for line in lines if line.strip()]
    if len(cells) == 1 or any(len(row) != len(cells) for row in rows):
        return False
    others = [at for at, cell in enumerate(cells) if "\n" not in cell]
    # Prose is full of commas, so they are evidence only beside a column of numbers. Tabs are rare.
    kinds = {tuple(_kind(row[at]) for at in others) for row in rows}
    wordy = separator == "\t" and all(len(" ".join(row).split()) > len(row) + 1 for row in rows)
    return len(kinds) == 1 and (wordy or "number" in kinds.pop())


def _kind(cell: str) -> str:
    return "number" if re.fullmatch(r"\S*\d\S*", cell.strip()) else "words" if cell.strip() else ""
