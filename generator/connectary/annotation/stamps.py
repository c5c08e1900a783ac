"""The `stamp` cell of each row that `annotate` writes, which records what was written.

When the table comes back, its stamps show which rows were deleted and which cells were edited.
So we never have to compare it with what the detector finds now, which may have changed.

In "v2 3/6 5d41402a.4 - 9f3c...", the fields are the table's format; the row's number among its
text's rows; the texts before and after it that have rows; and a checksum of each watched cell.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple
from zlib import crc32

from connectary.detect.texts import Text
from connectary.files.errors import ConnectaryError
from connectary.files.tables import Row

FORMAT = 2  # tables of format 1 have no stamps

# The cells in which an edit cannot be seen by comparing the row with its text.
_WATCHED = (
    *("group", "form", "category", "class", "pdtb", "predicted_sense", "event_noun"),
    *("start", "spans", "arg1_spans", "arg2_spans"),
)
_DIGITS = 3  # hexadecimal, for each watched cell
_NEIGHBOUR = r"(?:([0-9a-f]{8})\.(\d{1,9})|-)"
_STAMP = re.compile(rf"v{FORMAT} (\d{{1,9}})/(\d{{1,9}}) {_NEIGHBOUR} {_NEIGHBOUR} ([0-9a-f]+)")


class Stamp(NamedTuple):
    number: int  # from 1. The workbook's list of texts has 0
    rows: int  # how many were written for this text
    neighbours: dict[str, int]  # how many were written for the adjacent texts, by `text_id`
    edited: frozenset[str]  # the watched columns whose cells have changed


def text_id(text: Text) -> str:
    """Identifies a text by its file's name and its content, so that its folder may be renamed."""
    return f"{crc32(f'{PurePosixPath(text.document).name} {text.checksum}'.encode()):08x}"


def neighbour(text: Text, rows: int) -> str:
    """How the stamps of the adjacent texts mention this one, in case all its rows are deleted."""
    return f"{text_id(text)}.{rows}"


def stamp_for(
    row: Mapping[str, object], number: int, rows: int, before: str = "-", after: str = "-"
) -> str:
    cells = "".join(_checksum(row.get(column)) for column in _WATCHED)
    return f"v{FORMAT} {number}/{rows} {before} {after} {cells}"


def read_stamp(row: Row) -> Stamp | None:
    """None for a row that the user added, and for every row of a table of format 1."""
    if (version := re.match(r"v(\d{1,9}) ", row["stamp"])) and int(version[1]) > FORMAT:
        raise ConnectaryError(f"{row.file} was written by a later Connectary. Upgrade Connectary.")
    if not row["stamp"]:
        return None
    found = _STAMP.fullmatch(row["stamp"].lower())
    if not found or len(found[7]) != _DIGITS * len(_WATCHED):
        raise ConnectaryError(
            f'{row.place}: its "stamp" has been altered. Restore it, or empty it in a row that '
            "you added."
        )
    written = zip(_WATCHED, re.findall("." * _DIGITS, found[7]), strict=True)
    edited = (name for name, then in written if name in row.cells and _checksum(row[name]) != then)
    neighbours = {found[at]: int(found[at + 1]) for at in (3, 5) if found[at]}
    return Stamp(int(found[1]), int(found[2]), neighbours, frozenset(edited))


def _checksum(cell: object) -> str:
    """Ignores what saving a table may change: letter case, brackets, and 20 against 20.0."""
    text = "" if cell in (None, "NA") else str(cell)
    with suppress(ValueError):
        text = str(float(text.replace(",", ".")))
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    return f"{crc32(words.encode()) % 16**_DIGITS:0{_DIGITS}x}"
