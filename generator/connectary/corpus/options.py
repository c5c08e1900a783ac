"""How to read a corpus, where its files do not say."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadingOptions:
    text_field: str | None = None
    encoding: str | None = None  # overrules what a file declares or seems to be
    utterance_per_line: bool = False
    repair: bool = True  # without it, line numbers, tags and the like stay in the text


DEFAULT_OPTIONS = ReadingOptions()
