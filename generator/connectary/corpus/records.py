"""What the reader of one format hands back, before it is credited and cut into documents."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from connectary.lexicon.tables import column_name

TEXT_FIELDS = (
    *("text", "content", "contents", "body", "full_text", "fulltext", "raw_content"),
    *("sentence", "paragraph", "passage", "utterance", "transcript"),
)


class Record(Struct, frozen=True):
    """One text and what its file says about it."""

    text: str | Iterable[str]  # a long one comes in blocks
    fields: Mapping[str, object] = {}
    number: int | None = None  # its place in a file that holds several


class Fault(Exception):
    """Something that cannot be read. A reader yields it for one record, raises it for the file."""

    def __init__(self, reason: str, advice: str, line: int | None = None) -> None:
        super().__init__(reason, advice, line)
        self.reason = reason  # a few words, by which the summary counts
        self.advice = advice
        self.line = line

    def message(self, file: object) -> str:
        return f"{file}, line {self.line}: {self.advice}" if self.line else f"{file}: {self.advice}"

    def within(self, part: str) -> "Fault":
        """The same fault, told of one part of a file that has no lines."""
        self.advice = f"{part}: {self.advice}"
        return self


class NotProse(Fault):
    """Sound, but not what a corpus is made of, like an image in a crawl. It is passed over."""


class NoTextColumn(NotProse):
    """A table of something other than text."""

    def __init__(self, columns: Iterable[str], wanted: str | None, line: int | None) -> None:
        found = ", ".join(f'"{column[:30]}"' for column in list(columns)[:12]) or "none"
        super().__init__(
            "no text column",
            f'there is no "{wanted or "text"}" field or column (found: {found}). '
            "Name the one that holds the text with --text-field.",
            line,
        )


@lru_cache(maxsize=256)
def text_column(columns: tuple[str, ...], wanted: str | None) -> str | None:
    """Which of `columns` holds the text: the one that the user named, or one with a usual name."""
    if wanted in columns:
        return wanted
    names = {column_name(column): column for column in reversed(columns)}
    candidates = (column_name(wanted),) if wanted else TEXT_FIELDS
    return next((names[name] for name in candidates if name in names), None)
