"""Joins the user's table of metadata to the texts, on the column that really matches them.

Every column is tried against the texts' file names, each of their fields and their row numbers.
If the joins that remain plausible give some text different rows, the user has to choose.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from connectary.detect.texts import Text
from connectary.files.errors import AmbiguousInput, ConnectaryError, did_you_mean
from connectary.files.tables import Row, column_name

FILE_NAME, ROW_NUMBER = "file-name", "row-number"  # no field has a hyphen in its name
_FILE_COLUMNS = ("file", "filename", "file_name", "document", "path")
_SERIAL_COLUMNS = ("id", "no", "nr", "number", "n", "index", "row")
_WHOLE_NUMBER = re.compile(r"0*([1-9]\d*|0)(?:[.,]0{1,2})?")


@dataclass(frozen=True, eq=False)
class LocatedText(Text):
    """A text, with everything by which a table of metadata could refer to it."""

    path: Path = Path()
    record: str = ""  # what follows the path in `document`, such as "#12"
    number: int | None = None  # its place in a file of several texts
    own_fields: Mapping[str, str] = field(default_factory=dict)  # without the `folder` that we add


class _Strength(IntEnum):
    """How unlikely it is that a column matches by chance, as any two lists of numbers do."""

    WEAK = 0  # numbers that match row numbers, or a field of another name
    FAIR = 1  # numbers that match file names or ids, a serial number, or values that repeat
    STRONG = 2  # names that match, or numbers in a column that is named like its target


class Join(NamedTuple):
    column: str  # of the table
    target: str  # a field of the texts, FILE_NAME or ROW_NUMBER
    strength: _Strength
    rows: dict[str, list[Row]]  # by document. Several, if the table names a text several times

    def __str__(self) -> str:
        plain = {FILE_NAME: "the texts' file names", ROW_NUMBER: "the texts' row numbers"}
        target = plain.get(self.target, f'the texts\' field "{self.target}"')
        return f'its column "{self.column}" and {target}'

    def rank(self) -> tuple[int, ...]:
        """A sort key, likeliest first. Ties go to the join that a user would expect."""
        expected = self.column, "id", FILE_NAME
        return -self.strength, -len(self.rows), *(self.target != one for one in expected)

    def rules_out(self, other: "Join") -> bool:
        if self.strength is _Strength.STRONG and other.strength is not _Strength.STRONG:
            return len(self.rows) * 2 >= len(other.rows)
        return self.strength >= other.strength and len(self.rows) > len(other.rows) * 2

    def contradicts(self, other: "Join") -> bool:
        return any(self.rows.get(document, rows) != rows for document, rows in other.rows.items())


def join(
    table: str, rows: Sequence[Row], texts: Sequence[LocatedText], by: str, asked: str | None
) -> Join | None:
    """The rows of each text, or None if nothing matches.

    `by` is the column of groups, which is not tried. `asked` is the value of --metadata-key.
    """
    filled = (name for text in texts for name, value in text.fields.items() if value)
    targets = [FILE_NAME, *dict.fromkeys(filled)]
    if asked or "id" not in targets:
        targets.append(ROW_NUMBER)
    columns = [column for column in rows[0].cells if column and column != by]
    if asked:
        column, _, target = asked.partition("=")
        columns = [_one_of(column, list(rows[0].cells), f"{table} has no column")]
        targets = [_one_of(target, targets, "The texts have no field")] if target else targets
    found = sorted(_possible_joins(rows, texts, columns, targets), key=Join.rank)
    if not found:
        return None
    best, *others = (one for one in found if not any(other.rules_out(one) for other in found))
    rivals = list(filter(best.contradicts, others))
    if rivals or (best.strength is _Strength.WEAK and len(targets) > 1):
        why = "These give different rows." if rivals else "Numbers may match so by chance."
        raise AmbiguousInput(
            f"{table} could be joined on {', or on '.join(map(str, [best, *rivals]))}. {why}",
            [("--metadata-key", f"{one.column}={one.target}") for one in (best, *rivals)],
        )
    if best.target == FILE_NAME:
        _refuse_namesakes(best, texts)
    return best


def _one_of(name: str, known: Sequence[str], problem: str) -> str:
    for one in known:
        if column_name(one) == column_name(name):
            return one
    raise ConnectaryError(
        f'--metadata-key: {problem} "{name}", only {", ".join(known)}.{did_you_mean(name, known)}'
    )


def _possible_joins(
    rows: Sequence[Row], texts: Sequence[LocatedText], columns: list[str], targets: list[str]
) -> Iterator[Join]:
    """A join for each column and target that share a value.

    A column whose values mostly repeat, such as "sex", is seldom a key. It counts only if it is
    named like its target, and of such columns only the one with the most distinct values.
    """
    cells = {column: [_plain(row[column]) for row in rows if row[column]] for column in columns}
    repeating = []
    for target in targets:
        named = [(text, _names(text, target)) for text in texts]
        names = {name for _, its in named for name in its}
        for column, values in cells.items():
            distinct, shared = len(set(values)), names.intersection(values)
            named_alike = column in (_FILE_COLUMNS if target == FILE_NAME else [target])
            if shared and distinct * 2 > len(values):
                strength = _Strength.FAIR if target in (FILE_NAME, "id") else _Strength.WEAK
                if not all(map(str.isdecimal, shared)):
                    strength = _Strength.STRONG
                elif named_alike:
                    strength = _Strength.FAIR if _is_serial(column, values) else _Strength.STRONG
                yield Join(column, target, strength, _rows_by_text(rows, column, named))
            elif shared and named_alike:
                matched = _rows_by_text(rows, column, named)
                repeating.append((distinct, len(matched), column, target, matched))
    if repeating:
        *_, column, target, matched = max(repeating)
        yield Join(column, target, _Strength.FAIR, matched)


def _is_serial(column: str, values: Sequence[str]) -> bool:
    """Two tables may each number their own rows and call that "id", so that name proves little."""
    numbered = column in _SERIAL_COLUMNS and all(map(str.isdecimal, values))
    return numbered and all(int(b) - int(a) == 1 for a, b in pairwise(values))


def _rows_by_text(
    rows: Sequence[Row], column: str, named: Sequence[tuple[LocatedText, list[str]]]
) -> dict[str, list[Row]]:
    """Where several rows match a text, the other fields that they share with it choose."""
    by_value: dict[str, list[Row]] = {}
    for row in rows:
        by_value.setdefault(_plain(row[column]), []).append(row)
    joined = {}
    for text, names in named:
        if its := next(filter(None, map(by_value.get, names)), None):
            shared = [name for name in its[0].cells if text.fields.get(name)]
            alike = [r for r in its if all(_plain(r[f]) == _plain(text.fields[f]) for f in shared)]
            joined[text.document] = alike or its
    return joined


def _refuse_namesakes(joined: Join, texts: Sequence[LocatedText]) -> None:
    """Refuse a row that matches files of the same name in two folders."""
    claimed: dict[str, Path] = {}
    for text in (text for text in texts if text.document in joined.rows):
        row = joined.rows[text.document][0]
        name, earlier = row[joined.column], claimed.setdefault(row.place, text.path)
        if earlier.parent != text.path.parent and _plain(name) not in _names(text, "id"):
            raise ConnectaryError(
                f'{row.place}: "{name}" may be {earlier.as_posix()} or {text.path.as_posix()}. '
                "Give each a row, with its folder before its name."
            )


def _names(text: LocatedText, target: str) -> list[str]:
    """The values by which a table may refer to a text, the fullest first.

    For FILE_NAME they are such as "a/1.txt", "a/1", "1.txt" and "1". A record's name or id comes
    before those of its file, so that one column can list both files and records.
    """
    if target == FILE_NAME:
        parts = absolute(text.path).parts
        tails = [PurePosixPath(*parts[start:]) for start in range(len(parts))]
        files = [str(name) for tail in tails for name in (tail, tail.with_suffix(""))]
        own = text.fields.get("id", "")
        records = [text.record, f"#{own or text.number}"] if text.number else []
        names = [*(file + record for record in records if record for file in files), own, *files]
    else:
        names = [str(text.number or "") if target == ROW_NUMBER else text.fields.get(target, "")]
    return [_plain(name) for name in names if name]


def _plain(value: str) -> str:
    """A value without what typing or saving changes: case, slashes, and 007 or 7.0 for 7.

    Accents are composed, since macOS stores those of a file's name as separate characters.
    """
    value = normalize("NFC", value.casefold()).replace("\\", "/").removeprefix("./")
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(value)) else value


def absolute(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a symbolic link the name that the user knows it by."""
    return Path(os.path.abspath(path))  # noqa: PTH100
