"""Which field or column of a table holds the text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from connectary.corpus.options import ReadingOptions
from connectary.files.tables import column_name

TEXT_FIELDS = (
    *("text", "content", "contents", "body", "full_text", "fulltext", "raw_content"),
    *("sentence", "paragraph", "passage", "utterance", "transcript"),
)
SAMPLE_ROWS = 50

_IDENTIFIER = re.compile(r"\S*\d\S*")
_LONGEST_LABEL = 8  # words


@lru_cache(maxsize=256)
def text_column(
    columns: tuple[str, ...], wanted: str | None, labels: frozenset[str] = frozenset()
) -> str | None:
    """Which of `columns` holds the text: the one that the user named, or one with a usual name."""
    if wanted in columns:
        return wanted
    names = {column_name(column): column for column in reversed(columns) if column not in labels}
    candidates = (column_name(wanted),) if wanted else TEXT_FIELDS
    return next((names[name] for name in candidates if name in names), None)


def label_columns(rows: Iterable[Mapping[str, object]], options: ReadingOptions) -> frozenset[str]:
    """The columns that only sound like text: "Sentence" for its number, "Body" for an assembly."""
    if options.text_field or not options.repair:
        return frozenset()
    cells: dict[str, list[str]] = {}
    for row in rows:
        for column, value in row.items():
            if isinstance(value, str | int) and value and column_name(column) in TEXT_FIELDS[1:]:
                cells.setdefault(column, []).append(str(value)[:200].strip())
    return frozenset(column for column, values in cells.items() if _are_labels(values))


def _are_labels(values: Sequence[str]) -> bool:
    if all(_IDENTIFIER.fullmatch(value) for value in values):
        return True
    longest = max(len(value.split()) for value in values)
    if longest > _LONGEST_LABEL or any(re.search(r"[.!?…]\W*$", value) for value in values):
        return False
    return longest <= 2 if len(values) == 1 else len(set(values)) * 2 <= len(values)
