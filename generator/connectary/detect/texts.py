"""A text, its sentences as the parser should see them, and the offsets from these back to it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64

from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.corpus.repairs import traced
from connectary.corpus.repairs.edits import Places
from connectary.detect.sentences import count_words, in_text, pieces_of, sentence_places
from connectary.lexicon.vocabulary import Span

BLOCK = 500_000  # characters that are repaired, or written, at once

_BREAKS = (re.compile(r"(?>\r\n|\r|\n)[^\S\r\n]*(?>\r\n|\r|\n)"), re.compile(r"[.!?]\s*\n"))


class _Block(NamedTuple):
    words: str  # a part of the text, after repairs
    places: Places  # where each of its characters was before them
    start: int  # in the text


class Sentence(NamedTuple):
    text: str  # repaired, with single spaces
    place: Span  # in the block
    block: _Block

    @property
    def start(self) -> int:
        """Roughly where it starts in the whole text."""
        return self.block.start + self.place[0]

    def locate(self, span: Span) -> Span:
        """Where a span of the sentence lies in the whole text."""
        words, places, offset = self.block
        start, end = in_text(words, self.place, span)
        return offset + places[start], offset + places[end - 1] + 1


class Tree(NamedTuple):
    """One sentence of a CoNLL-U file."""

    place: Span
    lines: list[str]


@dataclass(frozen=True, eq=False)
class Text:
    """One essay, speech or record, whole."""

    text: str
    document: str = ""  # its path, and after a # its id or number in a file of several
    group: str | None = None
    name: str = ""  # the same, but relative to the folder that holds all the texts
    file: Path | None = None  # a UTF-8 file that holds exactly this text, if there is one
    unrepaired: ReadingOptions | None = None  # how to repair it, if it is still as typed
    trees: Sequence[Tree] = field(default=(), repr=False)
    display: bool = True  # false for a private text, which no page shows unasked
    share: tuple[float, float] = (0, 1)  # roughly what part of the input it is, for progress
    fields: Mapping[str, str] = field(default_factory=dict)  # its own, and its row of --metadata

    @classmethod
    def typed(cls, text: str, name: str = "") -> "Text":
        """A string that the user gives, which is repaired as a file of plain text would be."""
        return cls(text, name, name=name, unrepaired=DEFAULT_OPTIONS)

    def sentences(self) -> Iterator[Sentence]:
        for block in self._blocks():
            given = (piece for tree in self.trees for piece in pieces_of(self.text, tree.place))
            for place in given if self.trees else sentence_places(block.words):
                if spaced := " ".join(block.words[slice(*place)].split()):
                    yield Sentence(spaced, place, block)

    @cached_property
    def words(self) -> int:
        return sum(count_words(block.words) for block in self._blocks())

    @cached_property
    def checksum(self) -> str:
        """It starts with a letter, so that no spreadsheet takes it for a number."""
        digest = xxh3_64()
        for part in self.encoded():
            digest.update(part)
        return "t" + digest.hexdigest()[:8]

    def encoded(self) -> Iterator[bytes]:
        """The text in UTF-8, a part at a time."""
        for start in range(0, len(self.text), BLOCK):
            yield self.text[start : start + BLOCK].encode(errors="replace")

    def _blocks(self) -> Iterator[_Block]:
        if self.unrepaired is None:
            yield _Block(self.text, Places(), 0)
            return
        start = 0
        while start < len(self.text):
            end = self._block_end(start)
            yield _Block(*traced(self.text[start:end], self.unrepaired), start)
            start = end

    def _block_end(self, start: int) -> int:
        """End a block between paragraphs if possible, and never inside a book's closing licence."""
        least, most = start + BLOCK, len(self.text) - BLOCK // 10
        found = (pattern.search(self.text, least, min(least + BLOCK, most)) for pattern in _BREAKS)
        return next((match.end() for match in found if match), len(self.text))
