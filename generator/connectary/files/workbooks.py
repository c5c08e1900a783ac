"""Reads the cells of Excel and OpenDocument workbooks, and finds which of them are hidden.

python-calamine reads the values in every format, but does not report hidden rows and columns.
Those are looked up in the file's XML, or with xlrd in an old .xls file.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any, NamedTuple

from connectary.files.errors import Fault, damaged, locked

WORKBOOKS = (".xlsx", ".xlsm", ".ods", ".xls")
MOST_CELLS = 20_000_000  # from A1 to the last row and column with a value

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Cells = tuple[int, list[str]]
"""The number of the line on which a row starts, and its cells."""


class Sheet(NamedTuple):
    name: str
    rows: list[Cells]  # without the empty ones
    visible: bool = True


class HiddenCells(NamedTuple):
    """What one sheet hides, whether by hand or with a filter."""

    rows: list[range]  # counted from 1, like the lines of `Cells`
    columns: list[range]  # counted from 0, like the items of a row


def read_sheets(data: bytes) -> list[Sheet]:
    """Every worksheet, with each cell as trimmed text. Hidden cells are included."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _explained():
        _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = []
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                loaded = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                grid = loaded.to_python(skip_empty_area=False)
                texts = (list(map(_cell_text, row)) for row in grid)
                rows = [(line, cells) for line, cells in enumerate(texts, start=1) if any(cells)]
                sheets.append(Sheet(sheet.name, rows, sheet.visible == SheetVisibleEnum.Visible))
        return sheets


def hidden_cells(data: bytes) -> dict[str, HiddenCells]:
    """The hidden rows and columns of each sheet, by its name."""
    with _explained():
        if not (package := _package(data)):
            return dict(_hidden_in_xls(data))
        is_ods = "content.xml" in package.namelist()
        return dict(_hidden_in_ods(package) if is_ods else _hidden_in_xlsx(package))


@contextmanager
def _explained() -> Iterator[None]:
    """On a damaged file the libraries raise errors of many classes, and calamine may panic."""
    from python_calamine import PasswordError

    try:
        yield
    except (Fault, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise locked() from error
    except BaseException as error:  # a panic in Rust is no Exception
        raise damaged("a workbook", str(error)) from error


def _package(data: bytes) -> zipfile.ZipFile | None:
    """The zip archive that every format but .xls is."""
    return zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None


def _cell_text(value: object) -> str:
    """A cell as the spreadsheet shows it: 2005 is stored as 2005.0, and a CR as "_x000D_"."""
    whole = isinstance(value, float) and value.is_integer()
    return (f"{value:.0f}" if whole else str(value)).replace("_x000D_", "").strip()


def _check_extent(data: bytes) -> None:
    """calamine lays out the whole grid, so one stray cell far away could take all memory."""
    if not (package := _package(data)):
        return
    for name in (name for name in package.namelist() if "worksheets/" in name):
        row, column = 0, b""
        for cell in _FILLED_CELL.finditer(package.read(name)):
            row, column = max(row, int(cell[2])), max(column, cell[1].rjust(3, b"@"))
        width = sum((letter - ord("@")) * 26**n for n, letter in enumerate(reversed(column)))
        if row * width > MOST_CELLS:
            raise Fault(
                "too large",
                f"a sheet reaches to {column.decode().lstrip('@')}{row}, over the limit of "
                f"{MOST_CELLS:,} cells. Delete any stray cells, or save it as CSV.",
            )


def _elements(part: IO[bytes], *tags: str) -> Iterator[Any]:
    """The elements of an XML file that have these tags, without keeping the file in memory."""
    from lxml import etree

    for _, element in etree.iterparse(part, tag=tags, resolve_entities=False):
        yield element
        element.clear()


def _hidden_in_xlsx(package: zipfile.ZipFile) -> Iterator[tuple[str, HiddenCells]]:
    parts = {PurePosixPath(name.lower()).name: name for name in package.namelist()}
    links = _elements(package.open(parts["workbook.xml.rels"]), "{*}Relationship")
    targets = {link.get("Id"): PurePosixPath(link.get("Target").lower()).name for link in links}
    for sheet in _elements(package.open(parts["workbook.xml"]), "{*}sheet"):
        link = next(value for name, value in sheet.items() if name.endswith("}id"))
        hidden, line = HiddenCells([], []), 0
        for element in _elements(package.open(parts[targets[link]]), "{*}row", "{*}col"):
            size = element.get("ht") or element.get("width") or 1
            unseen = element.get("hidden") in ("1", "true") or float(size) == 0
            if element.tag.endswith("row"):
                line = int(element.get("r", line + 1))
                hidden.rows.extend([range(line, line + 1)] * unseen)
            elif unseen:
                hidden.columns.append(range(int(element.get("min")) - 1, int(element.get("max"))))
        yield sheet.get("name"), hidden


def _hidden_in_ods(package: zipfile.ZipFile) -> Iterator[tuple[str, HiddenCells]]:
    """One element stands for a run of like rows or columns, and a sheet ends after them."""
    tags = (f"{_ODS}table", f"{_ODS}table-row", f"{_ODS}table-column")
    hidden, following = HiddenCells([], []), {"rows": 1, "columns": 0}
    for element in _elements(package.open("content.xml"), *tags):
        if element.tag == tags[0]:
            yield element.get(f"{_ODS}name"), hidden
            hidden, following = HiddenCells([], []), {"rows": 1, "columns": 0}
            continue
        axis = "rows" if element.tag == tags[1] else "columns"
        start = following[axis]
        following[axis] += int(element.get(f"{_ODS}number-{axis}-repeated", 1))
        if element.get(f"{_ODS}visibility", "visible") != "visible":
            getattr(hidden, axis).append(range(start, following[axis]))


def _hidden_in_xls(data: bytes) -> Iterator[tuple[str, HiddenCells]]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=io.StringIO())
    for sheet in book.sheets():
        rows = [range(at + 1, at + 2) for at, row in sheet.rowinfo_map.items() if row.hidden]
        columns = [range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden]
        yield sheet.name, HiddenCells(rows, columns)
