"""Plain text: one file, one source."""

from collections.abc import Iterator
from typing import IO

from connectary.corpus.records import Record
from connectary.corpus.streams import text_blocks


def read_plain(stream: IO[bytes], text_field: str | None) -> Iterator[Record]:
    yield Record(text_blocks(stream))
