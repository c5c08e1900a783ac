"""Excel and OpenDocument workbooks: one row, one source, in each sheet that has a text column."""

import re
import zipfile
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import IO, Any

from connectary.corpus.content import Content
from connectary.corpus.formats.delimited import is_header, table_records
from connectary.corpus.formats.office import LOCKED, is_old_office, office_file
from connectary.corpus.records import Fault, NoTextColumn, Record
from connectary.corpus.streams import MB, unreadable
from connectary.files.tables import HEADER_WITHIN, cell_text

LARGEST_WORKBOOK = 256 * MB
MOST_CELLS = 20_000_000  # from A1 to the last row and column with a value

_KIND = "a workbook"
_SHEETS_LEFT_OUT = "Sheets that are hidden or have no text column were left out"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')


def read_workbook(content: Content) -> Iterator[Record | Fault]:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    with office_file(content, _KIND, LARGEST_WORKBOOK) as stream:
        if not is_old_office(stream):
            _check_extent(stream)
        try:
            yield from _records(CalamineWorkbook.from_filelike(stream), content)
        except PasswordError as error:
            raise Fault(*LOCKED) from error
        except BaseException as error:  # a panic in Rust has no class that can be imported
            if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
                raise unreadable(Exception(error), _KIND) from error
            raise


def _records(book: Any, content: Content) -> Iterator[Record | Fault]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    numbers, textless = count(1), []
    for sheet in sheets:
        if sheet.visible != SheetVisibleEnum.Visible:
            content.notes.add(_SHEETS_LEFT_OUT)
            continue
        named = {"sheet": sheet.name} if len(sheets) > 1 else {}
        try:
            for record in _sheet(book.get_sheet_by_name(sheet.name), content):
                if isinstance(record, Record):
                    yield Record(record.text, {**named, **record.fields}, next(numbers))
                else:
                    yield record
        except NoTextColumn as fault:
            content.notes.add(_SHEETS_LEFT_OUT)
            textless.append(fault.within(f"sheet {sheet.name}"))
    if textless and next(numbers) == 1:
        raise textless[0]


def _sheet(sheet: Any, content: Content) -> Iterator[Record | Fault]:
    text_field = content.options.text_field
    grid = enumerate(sheet.to_python(skip_empty_area=False), start=1)
    texts = ((line, [cell_text(cell).replace("_x000D_", "") for cell in row]) for line, row in grid)
    rows = (row for row in texts if any(row[1]))
    top = list(islice(rows, HEADER_WITHIN))
    if not top:
        return
    # A title may be the name of a column, so a row of several names wins over a lone one.
    ranked = sorted(top, key=lambda row: sum(map(bool, row[1])) == 1)
    line, header = next((row for row in ranked if is_header(text_field, row[1])), ranked[0])
    if not is_header(text_field, header):
        raise NoTextColumn(filter(None, header), text_field, line)
    below = chain((row for row in top if row[0] > line), rows)
    yield from table_records(line, header, below, content)


def _check_extent(stream: IO[bytes]) -> None:
    """The library lays out the whole grid, so one stray cell far away could take all memory."""
    package = zipfile.ZipFile(stream)
    for name in (name for name in package.namelist() if "worksheets/" in name):
        row, column = 0, b""
        for cell in _FILLED_CELL.finditer(package.read(name)):
            row, column = max(row, int(cell[2])), max(column, cell[1].rjust(3, b"@"))
        width = sum((letter - ord("@")) * 26**n for n, letter in enumerate(reversed(column)))
        if row * width > MOST_CELLS:
            corner = f"{column.decode().lstrip('@')}{row}"
            raise Fault(
                "too large",
                f"a sheet reaches to {corner}, over the limit of {MOST_CELLS:,} cells. Delete "
                "any stray cells, or save it as CSV.",
            )
    stream.seek(0)
