"""What the reader of a format is given, a `Content`, and what it yields: `Record`s and faults."""

import codecs
import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import IO

from msgspec import Struct

from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.corpus.streams import LONGEST_RECORD, MB, Allowance, too_long
from connectary.files.decoding import WINDOWS, encoding_of, is_binary
from connectary.files.errors import Fault

HIDDEN_LEFT_OUT = "Hidden text was left out"
ASSUMED_WINDOWS = (
    "Not UTF-8, so read as Windows-1252 (if accents or quotation marks come out wrong, give "
    "--encoding)"
)
_BLOCK = 4 * MB


class Record(Struct, frozen=True):
    """One text and what its file says about it."""

    text: str | Iterable[str]  # a long one comes in blocks
    fields: Mapping[str, object] = {}
    number: int | None = None  # its place in a file that holds several


Records = Iterator[Record | Fault]


class NotProse(Fault):
    """Undamaged input that holds no prose, such as an image in a crawl. It is no error."""


@dataclass
class Content:
    """An open file, the user's options, and the notes that the summary will print about it."""

    stream: IO[bytes]
    options: ReadingOptions = DEFAULT_OPTIONS
    notes: set[str] = field(default_factory=set)
    allowance: Allowance = field(default_factory=Allowance)

    def blocks(self, declared: str | None = None, newline: bool = True) -> Iterator[str]:
        """The text, some megabytes at a time. With `newline`, every line ends in "\\n".

        `declared` is the charset that the file names. The encoding is chosen at the first block
        that is not ASCII, since until then all the encodings agree.
        """
        newlines = io.IncrementalNewlineDecoder(None, translate=newline)
        encoding = self.options.encoding
        decoder = codecs.getincrementaldecoder(encoding or "ascii")()
        line, first, ended = 1, True, False
        while not ended:
            ended = not (data := self.stream.read(_BLOCK))
            if not encoding and not data.isascii():
                encoding = self._encoding(data, declared)
                decoder = codecs.getincrementaldecoder(encoding)()
            try:
                text = decoder.decode(data, ended)
            except UnicodeError as error:
                line += data.count(b"\n", 0, getattr(error, "start", 0))
                raise self._not_text(line) from error
            if first and is_binary(text):
                raise self._not_text(line)
            yield newlines.decode(text.removeprefix("\ufeff") if first else text, ended)
            line, first = line + text.count("\n"), False

    def lines(self) -> Iterator[str]:
        """The lines of the text, each with its line break."""
        unfinished, number = "", 1
        for block in self.blocks():
            *lines, unfinished = (unfinished + block).split("\n")
            yield from (line + "\n" for line in lines)
            number += len(lines)
            if len(unfinished) > LONGEST_RECORD:
                raise too_long(number)
        if unfinished:
            yield unfinished

    def text_of(self, part: bytes, declared: str | None = None) -> str:
        """Decodes bytes that were taken from the file, such as one page of a web archive."""
        return "".join(Content(io.BytesIO(part), self.options, self.notes).blocks(declared))

    def _encoding(self, data: bytes, declared: str | None) -> str:
        if len(data) == _BLOCK:  # a full block may end inside a character, so cut it after ASCII
            ends = (end for end in range(_BLOCK, 0, -4) if data[end - 4 : end].isascii())
            data = data[: next(ends, None)]
        # The first release ignored declared charsets, and `repair=False` must read as it did.
        undeclared = None if self.options.repair else encoding_of(data)
        encoding = undeclared or encoding_of(data, declared)
        if encoding == WINDOWS and not declared:
            self.notes.add(ASSUMED_WINDOWS)
        return encoding or "utf-8"  # which then fails, and so finds the line to report

    def _not_text(self, line: int) -> Fault:
        encoding = self.options.encoding
        what = f"text in {encoding}" if encoding else "text that can be read"
        advice = f"this is not {what}. Save it as UTF-8, or name its encoding with --encoding."
        return Fault("not text", advice, line)
