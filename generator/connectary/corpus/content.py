"""What a reader is given: one file's bytes, to take as they are or as text."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO

from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.corpus.records import Fault
from connectary.corpus.streams import LONGEST_RECORD, MB, Allowance, too_long
from connectary.files.decoding import WINDOWS, encoding_of, is_text

ASSUMED_WINDOWS = (
    "Not UTF-8, so read as Windows-1252 (if accents or quotation marks come out wrong, give "
    "--encoding)"
)
_BLOCK = 4 * MB


@dataclass
class Content:
    stream: IO[bytes]
    options: ReadingOptions = DEFAULT_OPTIONS
    notes: set[str] = field(default_factory=set)  # what the user should know of how it was read
    allowance: Allowance = field(default_factory=Allowance)

    def blocks(self, declared: str | None = None, newline: bool = True) -> Iterator[str]:
        """The text, some megabytes at a time. With `newline`, every line ends as "\\n"."""
        newlines = io.IncrementalNewlineDecoder(None, translate=newline)
        encoding = self.options.encoding
        decoder = codecs.getincrementaldecoder(encoding or "ascii")()
        line, first = 1, True
        while True:
            data = self.stream.read(_BLOCK)
            if not encoding and not data.isascii():  # until then, every encoding reads the same
                encoding = self._encoding(data, declared)
                decoder = codecs.getincrementaldecoder(encoding)()
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                raise _unreadable(self.options.encoding, line + _breaks_before(error)) from error
            if not is_text(text):
                raise _unreadable(self.options.encoding, line)
            yield newlines.decode(text.removeprefix("\ufeff") if first else text, final=not data)
            if not data:
                return
            line, first = line + text.count("\n"), False

    def lines(self) -> Iterator[str]:
        """The lines of the text, each with its line break."""
        held, number = "", 1
        for block in self.blocks():
            *lines, held = (held + block).split("\n")
            yield from (line + "\n" for line in lines)
            number += len(lines)
            if len(held) > LONGEST_RECORD:
                raise too_long(number)
        if held:
            yield held

    def text_of(self, part: bytes, declared: str | None = None) -> str:
        """A part of the file that has an encoding of its own, such as a page in an archive."""
        return "".join(Content(io.BytesIO(part), self.options, self.notes).blocks(declared))

    def _encoding(self, data: bytes, declared: str | None) -> str:
        if len(data) == _BLOCK:  # which may end inside a character
            data = data[
                : next((n for n in range(_BLOCK, 0, -4) if data[n - 4 : n].isascii()), None)
            ]
        # Unrepaired text keeps its garbled letters, of which the ids of hidden uses were made.
        garbled = None if self.options.repair else encoding_of(data)
        encoding = garbled or encoding_of(data, declared)
        if encoding == WINDOWS and not declared:
            self.notes.add(ASSUMED_WINDOWS)
        return encoding or "utf-8"  # which then fails, and says at which line


def _breaks_before(error: UnicodeError) -> int:
    return error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0


def _unreadable(encoding: str | None, line: int) -> Fault:
    what = f"text in {encoding}" if encoding else "text that can be read"
    advice = f"this is not {what}. Save it as UTF-8, or name its encoding with --encoding."
    return Fault("not text", advice, line)
