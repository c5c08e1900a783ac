"""An annotation as its file has it, before it is held against its text."""

from pathlib import Path
from typing import NamedTuple

from connectary.annotation.formats.brat import Prediction
from connectary.files.errors import ConnectaryError
from connectary.lexicon.vocabulary import Span

LISTED = 50  # faults in one message


class Note(NamedTuple):
    """One row of a table, or one line of a standoff file."""

    place: str  # "uses.xlsx, line 12", for messages
    spans: tuple[Span, ...]  # empty where only the words say where it is
    words: str
    sense: str  # as typed
    form: str = ""
    context: tuple[str, str] = ("", "")  # left and right
    labels: tuple[str, ...] = ()  # what its `class` and `pdtb` cells say
    predicted: Prediction | None = None  # what we had said of these very words
    added: bool = False  # we had said nothing of them


class Annotation(NamedTuple):
    """All the uses of one text. A use that it lacks is none."""

    place: str
    document: str
    checksum: str  # of the text that was annotated; empty where that is not known
    text_file: Path | None
    notes: list[Note]


def refuse(faults: list[str], advice: str) -> None:
    """Stop if there are any, and name them all at once."""
    if faults:
        more = [f"And {len(faults) - LISTED:,} more."] * (len(faults) > LISTED)
        raise ConnectaryError("\n".join([*faults[:LISTED], *more, advice]))
