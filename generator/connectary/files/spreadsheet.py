"""Writes tables as CSV, TSV, Excel and JSON Lines. Text stays text: "=1+1" is never a formula."""

import io
import re
import traceback
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, NamedTuple

import msgspec

from connectary.files.characters import printable

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.worksheet import Worksheet

SHEET_ROWS = 1_048_575  # under the header. Further rows go on in another sheet

# Apostrophes that were there already count too, so that a reader can always undo the guard.
_FORMULA = re.compile(r"[\s']*[=+\-@\t\n]")
_WIDTHS = {"document": 24, "left": 60, "keyword": 14, "right": 60, "sense": 18, "pdtb": 30}


class OutputTable(NamedTuple):
    """Results on their way to a file or a data frame."""

    columns: Mapping[str, type]
    rows: Iterable[Mapping[str, object]]  # they can be read once


def write_table(table: OutputTable, ending: str, file: IO[bytes]) -> None:
    """Write a table as ".csv", ".xlsx" or ".jsonl", without holding all its rows in memory."""
    if ending == ".jsonl":
        file.writelines(msgspec.json.encode(row) + b"\n" for row in table.rows)
    elif ending == ".xlsx":
        with new_workbook(file) as book:
            add_sheets(book, "table", table)
    else:
        cells = ([_csv_cell(row[name]) for name in table.columns] for row in table.rows)
        lines: Iterator[Sequence[object]] = chain([list(table.columns)], cells)
        while part := list(islice(lines, 256)):
            file.write(spreadsheet_rows(part).encode())


def spreadsheet(
    header: Sequence[str], rows: Iterable[Sequence[object]], delimiter: str = ","
) -> str:
    """CSV or TSV that is safe to open: "=1+1" is written "'=1+1", -1 as -1, and None as nothing."""
    return spreadsheet_rows(chain([header], rows), delimiter)


def spreadsheet_rows(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Further rows for a table that `spreadsheet` began."""
    return "".join(spreadsheet_lines(rows, delimiter))


def spreadsheet_lines(rows: Iterable[Sequence[object]], delimiter: str = ",") -> list[str]:
    """The text of each row, which ends in a newline."""
    written = _WrittenCells(delimiter).__getitem__
    return [delimiter.join(map(written, row)) + "\n" for row in rows]


def unguarded(cell: str) -> str:
    """A trimmed cell without the apostrophe that `spreadsheet` puts before a formula."""
    return cell[1:].lstrip() if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


class _WrittenCells(dict[object, str]):
    """Each cell as it is written. Most repeat, so this is several times as quick as `csv`."""

    def __init__(self, delimiter: str) -> None:
        super().__init__({None: ""})
        self._needs_quotes = re.compile(f'[{delimiter}"\n]').search

    def __missing__(self, cell: object) -> str:
        if not isinstance(cell, str):
            # A whole number is not kept, because 1, 1.0 and True would be one key.
            fraction = isinstance(cell, float) and not cell.is_integer()
            return self.setdefault(cell, str(cell)) if fraction else str(cell)
        text = printable(cell)
        text = f"'{text}" if _FORMULA.match(text) else text
        self[cell] = '"' + text.replace('"', '""') + '"' if self._needs_quotes(text) else text
        return self[cell]


@contextmanager
def new_workbook(file: IO[bytes]) -> Iterator["Workbook"]:
    """An Excel workbook that goes into `file` if the block finishes. A full disk is an OSError."""
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    packed = io.BytesIO()  # a zip that fails on disk prints a traceback when it is collected
    with TemporaryDirectory(ignore_cleanup_errors=True) as rows:
        book = Workbook(packed, {"constant_memory": True, "use_zip64": True, "tmpdir": rows})
        try:
            yield book
            book.close()
        except FileCreateError as error:
            # The unfinished zip must be closed now, while `packed` is still open.
            traceback.clear_frames(error.args[0].__traceback__)
            raise error.args[0] from None
        finally:
            for sheet in book.worksheets():
                with suppress(OSError):
                    sheet.row_data_fh.close()
    file.write(packed.getbuffer())


def add_sheets(book: "Workbook", name: str, table: OutputTable) -> list["Worksheet"]:
    """Add a sheet with a frozen header and a filter, or several if the rows do not fit in one."""
    bold, rest = book.add_format({"bold": True}), iter(table.rows)
    styles = {"left": book.add_format({"align": "right"}), "keyword": bold}
    sheets: list[Worksheet] = []
    while (first := list(islice(rest, 1))) or not sheets:
        sheet, line = book.add_worksheet(f"{name} {len(sheets) + 1}" if sheets else name), 0
        for at, column in enumerate(table.columns):
            width = _WIDTHS.get(column, max(12, len(column) + 3))
            sheet.set_column(at, at, width, styles.get(column))
            sheet.write_string(0, at, column, bold)
        for line, row in enumerate(islice(chain(first, rest), SHEET_ROWS), start=1):
            for at, column in enumerate(table.columns):
                if isinstance(value := _flat(row[column]), str):
                    sheet.write_string(line, at, printable(value))
                elif value is not None:
                    sheet.write(line, at, value)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, line, len(table.columns) - 1)
        sheets.append(sheet)
    return sheets


def _csv_cell(value: object) -> object:
    """R, pandas and spreadsheets all read TRUE as a truth value."""
    return str(value).upper() if isinstance(value, bool) else _flat(value)


def _flat(value: object) -> object:
    """Spans as in JSON, "[[0, 2], [13, 17]]": a spreadsheet would make a date of "0-2"."""
    return str([list(span) for span in value]) if isinstance(value, tuple) else value
