"""Which group each text belongs to: by its folder, by a field, or by a table of metadata."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from connectary.corpus.documents import Located, listed
from connectary.files.errors import ConnectaryError, did_you_mean
from connectary.files.tables import Row, column_name, read_table

_FILE_COLUMNS = ("file", "filename", "file_name", "document", "path", "text_id", "id", "name")
_CREDITS = ("genre", "year", "author", "title", "licence")


class Grouping:
    """Gives the group of each text in turn, and keeps a list of those that have none."""

    def __init__(self, roots: Sequence[Path], by: str | None, metadata: Path | None) -> None:
        self._roots, self._by, self._table = list(dict.fromkeys(roots)), by, metadata
        self._column = column_name(by or "group")
        self._rows = _rows_by_file(metadata, by or "group") if metadata else None
        self._spellings: dict[str, str] = {}
        self._fields: set[str] = set()
        self._lacking: list[str] = []
        self._matched: dict[str, tuple[Path, str]] = {}
        folders = dict.fromkeys(root if root.is_dir() else root.parent for root in self._roots)
        names = Counter(map(_own_name, folders))
        self._folders = {
            f: _own_name(f) if names[_own_name(f)] == 1 else f.as_posix() for f in folders
        }

    def group_of(self, found: Located, document: str) -> str | None:
        if self._rows is None and not self._by:
            return self._by_folder(found)
        value = " ".join((self._by_field if self._rows is None else self._by_table)(found).split())
        if not value:
            self._lacking.append(document)
            return None
        return self._spellings.setdefault(value.casefold(), value)

    def finish(self) -> list[str]:
        """What to tell of the texts without a group. It is an error if none has one."""
        if not self._lacking:
            return []
        if self._table:
            problem = f'{self._table.name} gives no "{self._by or "group"}" for'
            advice = "Its column of files must have their names, with or without their endings."
        else:
            problem = f'There is no field "{self._by}" in'
            advice = (
                f"The fields are: {', '.join(sorted(self._fields))}."
                f"{did_you_mean(self._column, self._fields)} "
                "For a column of another table, name that table with --metadata."
            )
        if not self._spellings:
            raise ConnectaryError(f"{problem} any text, such as {self._lacking[0]}. {advice}")
        return [f"{problem} these texts, which have no group: {listed(self._lacking)}"]

    def _by_folder(self, found: Located) -> str:
        root = next(root for root in self._roots if found.path.is_relative_to(root))
        inside = found.path.relative_to(root).parts
        if len(self._roots) == 1 and len(inside) > 1:
            return inside[0]
        if root.is_dir():
            return self._folders[root]
        holds_several = inside or found.number is not None
        return root.name.partition(".")[0] if holds_several else self._folders[root.parent]

    def _by_field(self, found: Located) -> str:
        source = found.document.source
        fields = source.fields | {name: str(getattr(source, name) or "") for name in _CREDITS}
        self._fields.update(filter(fields.get, fields))
        return fields.get(self._column, "")

    def _by_table(self, found: Located) -> str:
        assert self._rows is not None
        own = found.document.source.id.removeprefix(f"{found.name}#")
        names = [f"{name}#{own}" for name in _names(found.path)] + [own] if found.number else []
        for name in (*names, *_names(found.path)):
            if rows := self._rows.get(name.casefold()):
                return self._value(rows, found.path, by_file=name != own or not found.number)
        return ""

    def _value(self, rows: Sequence[Row], path: Path, by_file: bool) -> str:
        first, name = rows[0], rows[0]["file"]
        for other in rows[1:]:
            if other[self._column].casefold() != first[self._column].casefold():
                raise ConnectaryError(
                    f'{other.place}: "{name}" has another {self._column} in line {first.line}. If '
                    'they are two files, give each its folder, as in "year1/ann.txt".'
                )
        earlier, _ = self._matched.setdefault(first.place, (path, name))
        if by_file and earlier.parent != path.parent:
            raise ConnectaryError(
                f'{first.place}: "{name}" may be {earlier.as_posix()} or {path.as_posix()}. Give '
                "each a row, with its folder before its name."
            )
        return first[self._column]


def _own_name(folder: Path) -> str:
    return Path(os.path.abspath(folder)).name  # noqa: PTH100 (a link keeps the name it was given)


def _names(path: Path) -> list[str]:
    """What a table may call a file, the fullest name first: "a/1.txt", "a/1", "1.txt", "1"."""
    parts = Path(os.path.abspath(path)).parts  # noqa: PTH100
    tails = (PurePosixPath(*parts[start:]) for start in range(len(parts)))
    bare = (lambda tail: tail), (lambda tail: tail.with_suffix(""))
    return [str(form(tail)) for tail in tails for form in bare]


def _rows_by_file(table: Path, by: str) -> dict[str, list[Row]]:
    column = column_name(by)
    try:
        rows = read_table(table, [column])
    except ConnectaryError as error:
        if "no row names the columns" not in str(error):
            raise
        raise ConnectaryError(
            f'{table.name} has no column "{by}". Name the column of groups with --by.'
        ) from error
    if not rows:
        raise ConnectaryError(f"{table.name} has no rows.")
    others = [name for name in rows[0].cells if name != column]
    key = next((name for name in _FILE_COLUMNS if name in others), others[0] if others else None)
    if key is None:
        raise ConnectaryError(f'{table.name} needs a column "file" beside "{by}".')
    by_file: dict[str, list[Row]] = {}
    for row in rows:
        name = row[key].replace("\\", "/").removeprefix("./")
        cells = {"file": name, column: row[column]}
        by_file.setdefault(name.casefold(), []).append(Row(row.file, row.line, cells))
    return by_file
