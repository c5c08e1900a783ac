"""Signs that a text is not what Connectary takes it for: English, in sentences."""

import re
from collections.abc import Iterable, Iterator

from connectary.chosen_language import LANGUAGE

NOT_ENGLISH = "This does not seem to be English, the only language that Connectary knows"
UNPUNCTUATED = (
    "Lines with few full stops were joined into sentences (if each line is an utterance, give "
    "--one-utterance-per-line)"
)
COLUMNS = "Most lines have columns, which were read as prose (if it is a table, name it .tsv)"
DOUBTS = (NOT_ENGLISH, UNPUNCTUATED, COLUMNS)

SAMPLE = 20_000  # characters of a file
_FEWEST_LETTERS, _FEWEST_LINES = 50, 4
_LEAST_FAMILIAR = 0.25
_LINES_TO_A_STOP = 8

_WORD = re.compile(r"[^\W\d_]{2,}")
_STOP = re.compile(r"[.!?…][\"'”’)\]]*(?!\S)")
_RUNS_ON = re.compile(r"\S[^\S\n]*\n(?=[^\S\n]*\S)")


class Sample:
    """The opening of a file, as its records go by on their way to be unwrapped."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._room = SAMPLE

    def watch(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            if self._room > 0:
                self._parts.append(block[: self._room])
                self._room -= len(block)
            yield block

    def doubts(self) -> set[str]:
        return doubts_about("\n\n".join(self._parts))


def doubts_about(text: str) -> set[str]:
    share = familiar_share(text[:SAMPLE])
    foreign = share is not None and share < _LEAST_FAMILIAR
    return set(filter(None, [NOT_ENGLISH if foreign else None, _layout_doubt(text[:SAMPLE])]))


def familiar_share(text: str) -> float | None:
    """How many of the words are everyday English. None if there are too few to say."""
    words = _WORD.findall(text.lower())
    if sum(map(len, words)) < _FEWEST_LETTERS:  # not words, since Chinese has no spaces
        return None
    return sum(word in LANGUAGE.word_list("familiar") for word in words) / len(words)


def _layout_doubt(text: str) -> str | None:
    """What is odd about the lines of a text that is about to be unwrapped."""
    joined = len(_RUNS_ON.findall(text)) + 1
    if joined < _FEWEST_LINES:
        return None
    if sum("\t" in line.strip() for line in text.splitlines()) >= 0.8 * joined:
        return COLUMNS
    return UNPUNCTUATED if len(_STOP.findall(text)) * _LINES_TO_A_STOP < joined else None
