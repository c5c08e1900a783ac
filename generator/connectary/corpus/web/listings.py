"""A user's list of addresses."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

from connectary.files.decoding import NOT_TEXT, decode
from connectary.files.errors import ConnectaryError
from connectary.files.tables import WORKBOOKS, column_name, read_table, split_rows

_COLUMN = dict.fromkeys(("urls", "link", "links", "address"), "url")


def listed_addresses(path: Path) -> list[tuple[str, dict[str, str]]]:
    """Where each address stands, and its row: a file has one a line, or a `url` column."""

    def is_header(cells: Sequence[str]) -> bool:
        return any(column_name(cell) in ("url", *_COLUMN) for cell in cells)

    try:
        text = "" if path.suffix.lower() in WORKBOOKS else decode(path.read_bytes())
    except OSError as error:
        raise ConnectaryError(f"{path} cannot be read: {error.strerror}.") from error
    if text is None:
        raise ConnectaryError(f"{path}: {NOT_TEXT}")
    lines = io.StringIO(text, newline=None).readlines()
    above = next((i for i, line in enumerate(lines) if "://" in line), len(lines))
    if path.suffix.lower() in WORKBOOKS or any(split_rows(lines[:above], is_header)):
        return [(row.place, row.cells) for row in read_table(path, ["url"], _COLUMN) if row["url"]]
    return [
        (f"{path.name}, line {number}", {"url": re.split(r"\t|\s#", line)[0].strip('"<>,; ')})
        for number, line in enumerate(map(str.strip, lines), start=1)
        if line.strip('",;') and not line.startswith("#")
    ]
