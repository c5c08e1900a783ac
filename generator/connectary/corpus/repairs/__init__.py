"""Removes from a text what its writer did not write: line numbers, tags, marks of typesetting."""

import re
from collections.abc import Iterable, Iterator

from connectary.corpus.options import ReadingOptions
from connectary.corpus.repairs import markup, transcripts, typesetting
from connectary.corpus.repairs.edits import Places, Repair, apply

_OPENING = 10_000  # characters, from which the layout of the whole text is recognised
_WRAPPED = re.compile(r"\n(?<=[^\n]\n)(?=[^\n])")
_LINES_APART = Repair("", re.compile(r"\r\n?|\n"), lambda match: "\n\n")


def repaired(text: str | Iterable[str], options: ReadingOptions, notes: set[str]) -> Iterator[str]:
    """The repaired text of a record, block by block. Each kind of repair adds a note."""
    layout = None
    for block in (text,) if isinstance(text, str) else _whole_lines(text):
        if layout is None:
            layout = _layout_repairs(block, options)
        # A field with no wrapped lines has been cleaned, so its underscores are not italics.
        plain = not isinstance(text, str) or _WRAPPED.search(text) is not None
        yield apply([*layout, *_typesetting_repairs(block, options, plain)], block, notes)


def traced(text: str, options: ReadingOptions) -> tuple[str, Places]:
    """A repaired file of plain text, and a map from its offsets to those of the file."""
    places = Places()
    for repair in (*_layout_repairs(text, options), *_typesetting_repairs(text, options)):
        text = places.repair(repair, text)
    return text, places


def _layout_repairs(text: str, options: ReadingOptions) -> list[Repair]:
    repairs = []
    lines = [line for line in text[:_OPENING].splitlines() if line.strip()]
    if len(text) > _OPENING and len(lines) > 1:
        lines.pop()  # it may have been cut inside its number
    if options.repair and lines:
        repairs += transcripts.speakers_and_times(lines) or markup.numbered_lines(lines)
        repairs += markup.corpus_codes(lines) + markup.error_annotation(text)
        repairs += markup.word_tags(apply(repairs, "\n".join(lines), set()))
    return repairs + [_LINES_APART] * options.utterance_per_line


def _typesetting_repairs(text: str, options: ReadingOptions, plain: bool = True) -> list[Repair]:
    if not options.repair:
        return []
    repairs = [typesetting.OLD_LETTERS, typesetting.broken_words(text)]
    licence = typesetting.GUTENBERG if plain and "PROJECT GUTENBERG" in text else ()
    return [*licence, *repairs, typesetting.ITALICS] if plain else repairs


def _whole_lines(blocks: Iterable[str]) -> Iterator[str]:
    """The same text, cut between paragraphs or else between lines, so that no repair is split."""
    held = ""
    for block in filter(None, blocks):
        if held:
            last_line = held.replace("-\n", "--").rfind("\n") + 1  # not the end of a broken word
            cut = held.rfind("\n\n") + 1 or last_line or len(held)
            yield held[:cut]
            held = held[cut:]
        held += block
    yield held
