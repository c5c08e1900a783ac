"""Groups texts by one of their fields (--by), which may come from a table (--metadata)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from connectary.annotation.metadata import Join, LocatedText, join
from connectary.detect.texts import Text
from connectary.files.errors import ConnectaryError, did_you_mean, listed
from connectary.files.tables import NoHeader, Row, column_name, read_table


class Grouping:
    """The options are checked when it is made, so that a mistake stops the run before any parsing.

    `texts` is read only as far as that check needs. With `for_fields`, the table is wanted for its
    other columns, and need not have one of groups.
    """

    def __init__(
        self,
        texts: Iterable[LocatedText],
        by: str | None,
        table: Path | None,
        key: str | None,
        for_fields: bool,
    ) -> None:
        self._by = by or ("group" if table else "")
        self._column, self._table = column_name(self._by), table.name if table else ""
        self._join: Join | None = None
        if table:
            labels = [replace(text, text="", trees=()) for text in texts]  # to spare memory
            has_groups = any(text.fields.get(self._column) for text in labels)
            rows = self._read(table, needs_groups=not has_groups and bool(by or not for_fields))
            if not has_groups and self._column not in rows[0].cells:
                self._by = ""
            self._join = self._joined(rows, labels, key)
        elif key:
            raise ConnectaryError("--metadata-key is for --metadata. Name the table.")
        elif by:
            self._check_field(texts)

    def grouped(self, texts: Iterable[Text], tell: Callable[[str], None]) -> Iterator[Text]:
        """The texts with their rows of metadata as fields, and with --by in their new groups.

        Values that differ only in case or spacing are one group, spelt as it was first seen.
        """
        spellings, ungrouped = dict[str, str](), []
        for text in texts:
            if self._join and (rows := self._join.rows.get(text.document)):
                text = replace(text, fields={**text.fields, **_common_cells(rows)})
            if self._by:
                value = " ".join(normalize("NFC", text.fields.get(self._column, "")).split())
                text = replace(text, group=spellings.setdefault(value.casefold(), value) or None)
                if not value:
                    ungrouped.append(text.document)
            yield text
        if self._join:
            tell(f"Joined {self._table} on {self._join}.")
        if ungrouped:
            lack = f"{self._table} gives no" if self._table else "There is no"
            tell(f'{lack} "{self._by}" for these texts, which have no group: {listed(ungrouped)}')

    def _check_field(self, texts: Iterable[Text]) -> None:
        fields: dict[str, str] = {}
        for text in texts:
            if text.fields.get(self._column):
                return
            fields |= text.fields
        if self._column in fields:
            raise ConnectaryError(f'--by: the field "{self._by}" is blank in every text.')
        raise ConnectaryError(
            f'--by: there is no field "{self._by}" in any text. The fields are: '
            f"{', '.join(fields) or 'none'}.{did_you_mean(self._column, fields)} "
            "For a column of another table, name that table with --metadata."
        )

    def _read(self, table: Path, needs_groups: bool) -> list[Row]:
        try:
            rows = read_table(table, [self._column], hash_is_data=True)
        except NoHeader:
            rows = read_table(table, [], hash_is_data=True)
        if not rows:
            raise ConnectaryError(f"{table.name} has no rows.")
        columns = list(filter(None, rows[0].cells))
        if needs_groups and self._column not in columns:
            raise ConnectaryError(
                f'{table.name} has no column "{self._by}", only {", ".join(columns)}.'
                f"{did_you_mean(self._column, columns)} Name the column of groups with --by."
            )
        return rows

    def _joined(self, rows: Sequence[Row], texts: Sequence[LocatedText], key: str | None) -> Join:
        table, column = self._table, self._column
        # A column of writers may match both their folders and their files, so folders come last.
        own = [replace(text, fields=text.own_fields) for text in texts]
        joined = None if key else join(table, rows, own, column, None)
        if not (joined := joined or join(table, rows, texts, column, key)):
            wanted = f'"{self._by}"' if self._by else "row"
            raise ConnectaryError(
                f"{table} gives no {wanted} for any text, such as {texts[0].document}, "
                f"since {'--metadata-key matches nothing' if key else 'no column matches'}. It "
                "needs a column with the texts' file names, or with one of their fields."
            )
        for first, *others in joined.rows.values():
            for other in others:
                if other[column].casefold() != first[column].casefold():
                    raise ConnectaryError(
                        f'{other.place}: "{first[joined.column]}" has another {column} '
                        f"in line {first.line}. If they are two files, give each its folder, as in "
                        '"year1/ann.txt".'
                    )
        if column in rows[0].cells and not any(its[0][column] for its in joined.rows.values()):
            raise ConnectaryError(
                f'{table}: the column "{self._by}" is blank in every row that matches a text.'
            )
        return joined


def _common_cells(rows: Sequence[Row]) -> dict[str, str]:
    """The filled cells on which all of a text's rows agree."""
    return {
        name: cell
        for name, cell in rows[0].cells.items()
        if name and cell and all(row[name].casefold() == cell.casefold() for row in rows)
    }
