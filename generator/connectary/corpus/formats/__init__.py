"""One reader for each format. The heavier libraries load only when their format is met."""

from collections.abc import Callable, Iterator
from typing import IO

from connectary.corpus.formats.json_lines import read_json_lines
from connectary.corpus.formats.plain import read_plain
from connectary.corpus.records import Fault, Record

Reader = Callable[[IO[bytes], str | None], Iterator[Record | Fault]]
"""From a file's content, and the name of the text field if the user gave one."""

READERS: dict[str, Reader] = {
    ".txt": read_plain,
    ".text": read_plain,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}
