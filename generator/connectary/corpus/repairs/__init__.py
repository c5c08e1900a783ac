"""Text as it was numbered, tagged, exported or typeset in, the words alone out."""

import re
from collections.abc import Iterable, Iterator

from connectary.corpus.options import ReadingOptions
from connectary.corpus.repairs import markup, typesetting
from connectary.corpus.repairs.edits import Places, Repair, apply, trace

_OPENING = 10_000  # characters
_WRAPPED = re.compile(r"\n(?<=[^\n]\n)(?=[^\n])")
_LINES_APART = Repair("", re.compile(r"\r\n?|\n"), lambda match: "\n\n")


def repaired(text: str | Iterable[str], options: ReadingOptions, notes: set[str]) -> Iterator[str]:
    """The text of a record, block by block. What was done to it is added to `notes`."""
    layout = None
    for block in (text,) if isinstance(text, str) else _whole_lines(text):
        if layout is None:
            layout = _layout(block, options)
        # A field that holds whole paragraphs has been cleaned already, and means what it says.
        raw = not isinstance(text, str) or _WRAPPED.search(text) is not None
        yield apply([*layout, *_typesetting(block, options)] if raw else layout, block, notes)


def traced(text: str, options: ReadingOptions) -> tuple[str, Places]:
    """A file of plain text repaired, and where each character stood in the file."""
    return trace([*_layout(text, options), *_typesetting(text, options)], text)


def _layout(text: str, options: ReadingOptions) -> list[Repair]:
    repairs = [_LINES_APART] * options.utterance_per_line
    lines = [line for line in text[:_OPENING].splitlines() if line.strip()]
    if len(text) > _OPENING and len(lines) > 1:
        lines.pop()  # which may have been cut inside its number
    if options.repair and lines:
        repairs += markup.chat(lines) or markup.numbered_lines(lines)
        repairs += markup.tags(apply(repairs, "\n".join(lines), set()).splitlines())
    return repairs


def _typesetting(text: str, options: ReadingOptions) -> list[Repair]:
    if not options.repair:
        return []
    licence = typesetting.GUTENBERG if "PROJECT GUTENBERG" in text else ()
    return [*licence, typesetting.LIGATURES, typesetting.broken_words(text), typesetting.ITALICS]


def _whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """The same text, cut between paragraphs or else between lines, if it has any."""
    held = ""
    for block in filter(None, blocks):
        if held:
            cut = held.rfind("\n\n") + 1 or _last_line(held) or len(held)
            yield held[:cut]
            held = held[cut:]
        held += block
    yield held


def _last_line(text: str) -> int:
    """Where the last line starts that does not finish a broken word."""
    return text.replace("-\n", "--").rfind("\n") + 1
