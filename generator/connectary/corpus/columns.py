"""Decides which column of a table, or which field of a record, holds the text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from connectary.corpus.content import Content, NotProse
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import AmbiguousInput
from connectary.files.tables import Cells, column_name

TEXT_FIELDS = (
    *("text", "content", "contents", "body", "full_text", "fulltext", "raw_content"),
    *("sentence", "paragraph", "passage", "utterance", "transcript"),
)
SAMPLE_ROWS = 50

_CREDIT_FIELDS = {"title", "headline", "author", "authors", "licence", "license", "credit"}
_IDENTIFIER = re.compile(r"\S*\d\S*")
_STOP = re.compile(r"[.!?…]\W*$")
_LONGEST_LABEL = 8  # words


class NoTextColumn(NotProse):
    """A table of something other than text. `labels` are its columns that only sound like text."""

    def __init__(
        self, columns: Iterable[str], wanted: str | None, line: int | None, *labels: str
    ) -> None:
        found = ", ".join(f'"{column[:30]}"' for column in list(columns)[:12]) or "none"
        problem = f'there is no "{wanted or "text"}" field or column'
        if labels:
            problem = f'"{min(labels)}" holds numbers or labels, not text'
        advice = f"{problem} (found: {found}). Name the one that holds the text with --text-field."
        super().__init__("no text column", advice, line)


def text_columns(
    columns: Iterable[str], wanted: str | None, usual: Sequence[str] = TEXT_FIELDS
) -> list[str]:
    """The columns with the name that the user `wanted`, or else a `usual` one, likeliest first."""
    names = (column_name(wanted),) if wanted else usual
    found = (column for column in columns if column_name(column) in names)
    return sorted(found, key=lambda column: (column != wanted, names.index(column_name(column))))


class ColumnSample:
    """The start of each filled cell in the first rows of a table, by column."""

    def __init__(self, rows: Sequence[Mapping[str, object]]) -> None:
        self._size = len(rows)
        self.cells: dict[str, list[str]] = {column: [] for row in rows for column in row}
        for column, value in (item for row in rows for item in row.items()):
            if value and isinstance(value, str | int) and (start := str(value)[:200].strip()):
                self.cells[column].append(start)

    @classmethod
    def of(cls, header: Sequence[str], rows: Sequence[Cells]) -> "ColumnSample":
        return cls([dict(zip(header, cells, strict=False)) for _, cells in rows[:SAMPLE_ROWS]])

    def labels(self, options: ReadingOptions) -> set[str]:
        """Columns that are named like text but hold labels, such as "Sentence" for its number."""
        doubtful = TEXT_FIELDS[1:] if options.repair and not options.text_field else ()
        named = (column for column in self.cells if column_name(column) in doubtful)
        return {column for column in named if _are_labels(self.cells[column])}

    def prose(self) -> list[str]:
        """The named columns that have sentences in a fifth of the rows, apart from credits."""
        named = (one for one in self.cells if one and column_name(one) not in _CREDIT_FIELDS)
        return [one for one in named if sum(map(_is_prose, self.cells[one])) * 5 >= self._size]

    def confirm(self, column: str, content: Content) -> None:
        """Note the chosen column for the summary, or stop if another column could be the text.

        A column that only repeats a few prompts does not compete with one whose rows differ.
        """
        rivals = self.prose() if content.options.repair and not content.options.text_field else []
        if not _repeats(self.cells.get(column, ())):
            rivals = [other for other in rivals if not _repeats(self.cells[other])]
        if len(possible := dict.fromkeys([column, *rivals])) > 1:
            names = " or ".join(f'"{name}"' for name in possible)
            raise AmbiguousInput(
                f"the text may be in the column {names}, since more than one holds prose.",
                [("--text-field", name) for name in possible],
            )
        content.notes.add(f'The text was read from the column "{column}"')


def find_text_column(header: Cells, rows: Sequence[Cells], content: Content) -> str:
    """The column that holds a table's text, judging by its header and its first rows."""
    (line, names), wanted = header, content.options.text_field
    sample = ColumnSample.of(names, rows)
    labels = sample.labels(content.options)
    for column in text_columns(names, wanted):
        if column not in labels:
            sample.confirm(column, content)
            return column
    raise NoTextColumn(filter(None, names), wanted, line, *labels)


def _is_prose(cell: str) -> bool:
    """True of "It rained hard." and "i left cos it was late", false of "New York Times Co."."""
    words = cell.split()
    small = sum(word[0].islower() for word in words)
    return len(words) >= (3 if _STOP.search(cell) else 6) and small * 2 >= len(words)


def _are_labels(cells: Sequence[str]) -> bool:
    """True of ids, and of a few short phrases that repeat."""
    if all(map(_IDENTIFIER.fullmatch, cells)):
        return bool(cells)
    longest = max(len(cell.split()) for cell in cells)
    if longest > _LONGEST_LABEL or any(map(_STOP.search, cells)):
        return False
    return longest <= 2 if len(cells) == 1 else _repeats(cells)


def _repeats(cells: Sequence[str]) -> bool:
    return len(set(cells)) * 2 <= len(cells)
