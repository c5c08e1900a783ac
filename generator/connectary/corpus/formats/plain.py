"""Plain text: one file, one source."""

from collections.abc import Iterator

from connectary.corpus.content import Content
from connectary.corpus.records import Record


def read_plain(content: Content) -> Iterator[Record]:
    yield Record(content.blocks())
