"""Checks that a text is what Connectary takes it for: English, written in sentences."""

import re
from collections.abc import Iterable, Iterator

from connectary.chosen_language import LANGUAGE

FOREIGN = "not English (--any-language keeps them)"
NOT_ENGLISH = "This does not seem to be English, the only language that Connectary knows"
UNPUNCTUATED = (
    "Lines with few full stops were joined into sentences (if each line is an utterance, give "
    "--one-utterance-per-line)"
)
COLUMNS = "Most lines have columns, which were read as prose (if it is a table, name it .tsv)"
DOUBTS = (NOT_ENGLISH, UNPUNCTUATED, COLUMNS)

SAMPLE = 20_000  # characters of a file
_FEWEST_LETTERS, _FEWEST_LINES = 60, 4
_WINDOW, _MOST_WINDOWS = 200, 8  # a text's language is judged in stretches of so many characters
_FAMILIAR_ENOUGH = 0.5  # the share of everyday English words at which a stretch is English
# How far another language must outscore English, in log probability per character. In constructed
# samples the margin was over 1.5 for foreign prose, and under 0.3 for badly misspelt English.
_PLAIN_LEAD = 0.9
_LINES_TO_A_STOP = 8

_WORD = re.compile(r"[^\W\d_]{2,}")
_STOP = re.compile(r"[.!?…][\"'”’)\]]*(?!\S)")
_RUNS_ON = re.compile(r"\S[^\S\n]*\n(?=[^\S\n]*\S)")


class FileOpening:
    """Collects the first characters of a file while it is read, before its lines are joined."""

    _text = ""

    def watch(self, blocks: Iterable[str]) -> Iterator[str]:
        for block in blocks:
            if len(self._text) < SAMPLE:
                self._text += f"{block[:SAMPLE]}\n\n"
            yield block

    def doubts(self) -> set[str]:
        return doubts_about(self._text.removesuffix("\n\n"))


def doubts_about(text: str) -> set[str]:
    """The warnings that the opening of a text deserves."""
    language = NOT_ENGLISH if is_foreign(text[:SAMPLE]) else None
    return set(filter(None, [language, _layout_doubt(text[:SAMPLE])]))


def is_foreign(text: str) -> bool:
    """Whether a text is plainly in another language, in at least three quarters of its length.

    It is never true of a short text, nor of one that is merely misspelt or full of rare words.
    """
    windows = min(max(len(text) // _WINDOW, 1), _MOST_WINDOWS)
    size, english = len(text) // windows, 0
    for at in range(windows):
        english += not _is_foreign_stretch(text[at * size : at * size + _WINDOW])
        if english * 4 > windows:
            return False
    return True


def _is_foreign_stretch(text: str) -> bool:
    """The word list settles nearly all English, so the slower identifier is seldom loaded."""
    words, familiar = _WORD.findall(text.lower()), LANGUAGE.word_list("familiar")
    if sum(map(len, words)) < _FEWEST_LETTERS:  # not words, since Chinese has no spaces
        return False
    if sum(word in familiar for word in words) >= _FAMILIAR_ENOUGH * len(words):
        return False
    import py3langid

    scores = dict(py3langid.rank(text))
    return max(scores.values()) - scores["en"] > _PLAIN_LEAD * len(text)


def _layout_doubt(text: str) -> str | None:
    """A warning if the lines, which are about to be joined, look like utterances or a table."""
    joined = len(_RUNS_ON.findall(text)) + 1
    if joined < _FEWEST_LINES:
        return None
    if sum("\t" in line.strip() for line in text.splitlines()) >= 0.8 * joined:
        return COLUMNS
    return UNPUNCTUATED if len(_STOP.findall(text)) * _LINES_TO_A_STOP < joined else None
