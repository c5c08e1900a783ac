"""The one record that every reader yields."""

from collections import Counter
from dataclasses import dataclass, field

from msgspec import Struct

from connectary.lexicon.sources import Source

_MESSAGES = 20


class Document(Struct, frozen=True):
    """Running prose. A blank line ends a paragraph; a single line break is only a space.

    A long file comes as several documents with the same source, so none is large.
    """

    text: str
    source: Source


@dataclass
class Dropped:
    """What was left out and why, for the closing summary."""

    documents: Counter[str] = field(default_factory=Counter)  # by reason
    sentences: Counter[str] = field(default_factory=Counter)
    messages: list[str] = field(default_factory=list)  # the first few, with file and line

    def skip(self, reason: str, message: str | None = None) -> None:
        """Count one document as left out."""
        self.documents[reason] += 1
        if message and len(self.messages) < _MESSAGES:
            self.messages.append(message)
