"""Tables as people type them and spreadsheets save them."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path

from msgspec import Struct

from connectary.files.decoding import NOT_TEXT, decode
from connectary.files.errors import ConnectaryError

WORKBOOKS = (".xlsx", ".ods", ".xls")
SUFFIXES = (".tsv", ".csv", ".txt", *WORKBOOKS)

_SEPARATORS = "\t,;|"
HEADER_WITHIN = 50  # lines
_LONGEST_CELL = 64 * 2**20
_FORMULA_GUARD = re.compile(r"^'(?=[=+@-])")  # which keeps "=..." from running in a spreadsheet

Cells = tuple[int, list[str]]
"""The number of the line on which a row starts, and its cells."""


class Row(Struct, frozen=True):
    """One row. `row["form"]` is the trimmed cell, or "" if it is blank or there is none."""

    file: str
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def place(self) -> str:
        """Where it stands, for messages: "relations.tsv, line 12"."""
        return f"{self.file}, line {self.line}"


def read_table(
    path: Path,
    required: Sequence[str],
    aliases: Mapping[str, str] | None = None,
    comments: list[Row] | None = None,
) -> list[Row]:
    """The rows under the first header that names all the `required` columns.

    Titles above the header, empty rows and # comments are left out; `comments` is given the first
    cell of each comment. Columns are named as `column_name` spells them, and `aliases` gives other
    names: {"connective": "form"}.
    """

    def names(cells: Sequence[str]) -> list[str]:
        return [(aliases or {}).get(name, name) for name in map(column_name, cells)]

    def is_header(cells: Sequence[str]) -> bool:
        return set(required) <= set(names(cells))

    rows: list[Row] = []
    sheets = _sheets(path, is_header)
    for file, sheet in sheets.items():
        header = names(sheet[0][1])
        if twice := [name for name in required if header.count(name) > 1]:
            raise ConnectaryError(
                f'{file}, line {sheet[0][0]}: two columns give "{twice[0]}". Rename or remove one.'
            )
        for line, cells in sheet[1:]:
            if names(cells) == header:
                continue
            if cells[0].startswith("#"):
                if comments is not None:
                    comments.append(Row(file, line, {header[0]: cells[0]}))
                continue
            if problem := overflow(cells, header):
                raise ConnectaryError(f"{file}, line {line}: {problem}")
            filled = {
                name: _FORMULA_GUARD.sub("", cell)
                for name, cell in zip(header, cells, strict=False)
                if cell
            }
            rows.append(Row(file, line, dict.fromkeys(header, "") | filled))
    if not sheets:
        raise ConnectaryError(
            f"{path.name}: no row names the columns. The table needs a header with "
            f"{', '.join(required)}, separated by tabs, commas or semicolons."
        )
    return rows


def column_name(heading: str) -> str:
    """A heading as the code spells it: "text_field" for " Text Field:"."""
    return re.sub(r"[\W_]+", "_", heading.casefold()).strip("_")


def split_rows(
    lines: Iterable[str], is_header: Callable[[Sequence[str]], bool], part_rows: bool = True
) -> Iterator[Cells]:
    """The header and each row under it that is not empty. Nothing, if there is no header.

    The separator is whichever makes a header of one of the first lines. With `part_rows`, two
    stray quotation marks do not make one cell of the rows between them.
    """
    csv.field_size_limit(_LONGEST_CELL)
    rest = iter(lines)
    top = list(islice(rest, HEADER_WITHIN))
    found = [
        (len([cell for cell in cells if cell]) == 1, number, -len(cells), separator)
        for number, line in enumerate(top)
        if len(line) < 20_000
        for separator in _SEPARATORS
        for _, cells in _split([line], separator, 1)
        if is_header(cells)
    ]
    if found:
        # A title may be the name of a column, so a line of several names wins over a lone one.
        _, number, _, separator = min(found)
        yield from _split(chain(top[number:], rest), separator, number + 1, part_rows)


def overflow(cells: Sequence[str], header: Sequence[str]) -> str | None:
    """What to say of a row that is wider than its header."""
    if not any(cells[len(header) :]):
        return None
    return (
        f"this row has {len(cells)} cells but the header has {len(header)}. "
        "Put double quotes round a cell that holds the separator."
    )


def _split(
    lines: Iterable[str], separator: str, number: int, part_rows: bool = True
) -> Iterator[Cells]:
    """Quotes are read as a spreadsheet writes them. Where that fails, they are part of the text.

    Without this, a typed cell that opens with a quotation would swallow the rows below it.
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
            stray = part_rows and len(taken) > 1 and _are_rows(taken, separator, cells)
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
    """Whether `lines`, which quotes make into one row of `cells`, are each a row like the first."""
    rows = [line.split(separator) for line in lines if line.strip()]
    if len(cells) == 1 or any(len(row) != len(cells) for row in rows):
        return False
    others = [at for at, cell in enumerate(cells) if "\n" not in cell]
    # Prose has commas, so these count only beside a number. It seldom has tabs.
    kinds = {tuple(_kind(row[at]) for at in others) for row in rows}
    wordy = separator == "\t" and all(len(" ".join(row).split()) > len(row) + 1 for row in rows)
    return len(kinds) == 1 and (wordy or "number" in kinds.pop())


def _kind(cell: str) -> str:
    return "number" if re.fullmatch(r"\S*\d\S*", cell.strip()) else "words" if cell.strip() else ""


def _sheets(path: Path, is_header: Callable[[Sequence[str]], bool]) -> dict[str, list[Cells]]:
    """Each sheet that has the header, from the header down, by its name in messages."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ConnectaryError(f"{path} cannot be read: {error.strerror}.") from error
    if path.suffix.lower() in WORKBOOKS:
        return workbook_sheets(path.name, data, is_header)
    text = decode(data)
    if text is None:
        raise ConnectaryError(f"{path.name}: {NOT_TEXT}")
    if not text.strip():
        return {path.name: [(1, [])]}
    rows = list(split_rows(io.StringIO(text, newline=None), is_header))
    return {path.name: rows} if rows else {}


def workbook_sheets(
    name: str, data: bytes, is_header: Callable[[Sequence[str]], bool]
) -> dict[str, list[Cells]]:
    """Each sheet that has the header, from the header down, by its name in messages."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = {
            sheet: book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
            for sheet in book.sheet_names
        }
    except CalamineError as error:
        raise ConnectaryError(f"{name} cannot be opened as a workbook: {error}.") from error
    sheets = {}
    for sheet, grid in grids.items():
        rows = [(line, list(map(cell_text, row))) for line, row in enumerate(grid, start=1)]
        rows = [(line, cells) for line, cells in rows if any(cells)]
        start = next((i for i, (_, cells) in enumerate(rows) if is_header(cells)), None)
        if start is not None:
            sheets[name if len(grids) == 1 else f"{name}, sheet {sheet}"] = rows[start:]
    return sheets


def cell_text(value: object) -> str:
    """A cell as the spreadsheet shows it: it stores 2005 as 2005.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
