"""Texts that a program holds already: in a list, a dictionary, a Series or a data frame."""

import io
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from connectary.annotation.metadata import LocatedText
from connectary.annotation.sources import Sources, fields_of
from connectary.corpus.columns import find_text_column
from connectary.corpus.content import Content
from connectary.corpus.credits import Credits
from connectary.corpus.frames import FRAME, frame_rows, is_frame, is_series
from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.files.characters import encodable
from connectary.files.errors import ConnectaryError, reported_as
from connectary.lexicon.sources import Source

if TYPE_CHECKING:
    from pandas import DataFrame

_FILE_NAME = re.compile(r".{1,255}\.[A-Za-z][A-Za-z\d]{1,6}")
# Two words and a full stop, or four words with no slash between them.
_PROSE = re.compile(r"\s\S+[.!?…]\W*$|^\s*([^\s/\\]+\s+){3}[^\s/\\]+(\s|$)")

GivenText = tuple[str, str, dict[str, str]]  # its name, its text and its fields


@dataclass(frozen=True)
class GivenTexts(Sources):
    """Sources that lie in memory, and so have no paths."""

    given: Sequence[GivenText] = ()

    def _read(self, tell: Callable[[str], None]) -> Iterator[LocatedText]:
        """A repeated name gets its position added, as in "ann@2"."""
        taken: set[str] = set()
        for place, (name, text, fields) in enumerate(self.given, start=1):
            while name in taken:
                name += f"@{place}"
            taken.add(name)
            yield LocatedText(text, name, name=name, unrepaired=DEFAULT_OPTIONS, fields=fields)


def sources_of(
    texts: Any, options: ReadingOptions, by: str | None, metadata: Path | None, key: str | None
) -> Sources:
    """Decide whether the first argument of `annotate` or `count` is paths or texts."""
    items = [texts] if isinstance(texts, str | os.PathLike) else list(texts)
    if is_frame(texts):
        given = list(_in_frame(texts, options))
    elif isinstance(texts, Mapping) or (is_series(texts) and _are_texts(items, in_doubt=True)):
        given = [_named(name, text) for name, text in texts.items()]
    elif not isinstance(texts, str) and _are_texts(items, in_doubt=False):
        given = [_named(place, text) for place, text in enumerate(items)]
    else:
        return Sources([Path(path).expanduser() for path in items], options, by, metadata, key)
    if metadata:
        raise ConnectaryError(
            "`metadata` describes files. Merge it into a data frame of the texts."
        )
    return GivenTexts((), options, by, given=given)


def _are_texts(items: Sequence[object], in_doubt: bool) -> bool:
    """Whether a list holds texts, as opposed to paths. A mistyped path must not pass for a text.

    `in_doubt` is returned for a list with neither file names nor sentences, such as ["esays"].
    """
    strings = [item for item in items if isinstance(item, str) and item.strip(". ")]
    places = list(map(os.path.expanduser, strings))  # Path's methods may raise on a long string
    if any(isinstance(item, os.PathLike) for item in items) or any(map(os.path.isfile, places)):
        return False
    rest = [one for one in places if not _FILE_NAME.fullmatch(one) and not os.path.isdir(one)]  # noqa: PTH112
    if strings and 2 * len(rest) <= len(strings):
        return False
    return in_doubt or any(map(_PROSE.search, rest))


def _in_frame(frame: "DataFrame", options: ReadingOptions) -> Iterator[GivenText]:
    """A row is named by its `id`, as in a file, or else by its label in the index."""
    header, *rows = frame_rows(frame)
    with reported_as(FRAME):
        column = find_text_column(header, rows, Content(io.BytesIO(), options))
    credits = Credits()
    for label, (number, cells) in zip(frame.index, rows, strict=True):
        row = dict(zip(header[1], cells, strict=True))
        text = row.pop(column)
        fields = fields_of(row, credits.source(row, Source(id="", title=""), number))
        yield fields.get("id") or str(label), text, fields


def _named(name: object, text: object) -> GivenText:
    """A missing value, such as None, is an empty text."""
    from pandas import isna

    if not isinstance(text, str) and isna(text) is not True:
        raise ConnectaryError(f'The text "{name}" is {type(text).__name__}, and must be a string.')
    return str(name), encodable(text) if isinstance(text, str) else "", {}
