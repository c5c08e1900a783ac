"""`identify`: mark the connectives in a text."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from connectary.cli.annotate import detects
from connectary.cli.options import Json, reads_text
from connectary.cli.terminal import err, print_json, tell
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError, Fault

if TYPE_CHECKING:
    from connectary.detect.detector import AnnotatedText
    from connectary.detect.texts import Text
    from connectary.workflow.detection import Detection

_LINE_END = re.compile(r"\r\n|\r|\n")
_WITHIN_A_LINE = re.compile(r"\S([^\r\n]*\S)?")


@detects
@reads_text
def identify(
    *,
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="A file or folder that build reads, or - for standard input."
        ),
    ] = "-",
    json: Json = False,
    reading: ReadingOptions,
    detection: "Detection",
) -> None:
    """Mark the connectives in a text."""
    from connectary.corpus.folders import is_plain_text

    read = _as_typed if file == "-" or is_plain_text(Path(file)) else _as_built
    (_print_records if json else _print_marked)(detection.uses(read(file, reading)))


def _as_typed(file: str, options: ReadingOptions) -> Iterator["Text"]:
    """Read plain text or standard input. Offsets will refer to the text as it was typed."""
    from connectary.corpus.content import Content
    from connectary.corpus.doubts import doubts_about
    from connectary.corpus.repairs import traced
    from connectary.corpus.streams import opened
    from connectary.detect.texts import Text

    name = "Standard input" if file == "-" else file
    if file == "-" and sys.stdin.isatty():
        err.print("Type or paste a text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else opened(Path(file)) as stream:
            content = Content(stream, options)
            text = "".join(content.blocks(newline=False))
    except Fault as fault:
        sentence = " " in file and fault.reason == "unreadable file"
        hint = " To mark a sentence, send it to standard input." if sentence else ""
        raise ConnectaryError(fault.message(name) + hint) from fault
    words, _ = traced(text, options)
    for note in sorted(content.notes | doubts_about(words)):
        tell(f"{note}: {name}")
    yield Text(text, unrepaired=options)


def _as_built(path: str, options: ReadingOptions) -> Iterator["Text"]:
    """Read any other file or folder as `build` does. Offsets will refer to the extracted text."""
    from connectary.corpus.documents import Dropped
    from connectary.corpus.reading import forewarn, read_corpus
    from connectary.detect.texts import Text

    dropped, tell_once = Dropped(), cache(tell)
    forewarn([Path(path)], options, tell_once)
    for document in read_corpus([Path(path)], dropped, options=options):
        yield Text(document.text, document.source.id)
    for line in dropped.report():
        tell_once(line)


def _print_marked(texts: Iterable["AnnotatedText"]) -> None:
    for number, (whole, marks) in enumerate(texts):
        text = whole.text
        pieces, done = ["\n" if number else ""], 0
        for start, end in sorted(span for mark in marks for span in mark.spans):
            pieces += [text[done:start], typer.style(f"[{text[start:end]}]", bold=True)]
            done = end
        typer.echo("".join([*pieces, text[done:]]).rstrip("\r\n"))


def _print_records(texts: Iterable["AnnotatedText"]) -> None:
    """Print a JSON record for each use. Line numbers are those of `_print_marked`'s output."""
    above = 0
    for text, marks in texts:
        starts = [0, *(end.end() for end in _LINE_END.finditer(text.text))]
        for mark in marks:
            lines: dict[int, list[tuple[int, int]]] = {}
            pieces = (one for at in mark.spans for one in _WITHIN_A_LINE.finditer(text.text, *at))
            for start, end in map(re.Match.span, pieces):
                line = bisect_right(starts, start)
                offset = starts[line - 1]
                lines.setdefault(above + line, []).append((start - offset, end - offset))
            (line, spans), *later = lines.items()
            record = {"line": line, "form": mark.form, "spans": spans, "category": mark.category}
            if mark.event_noun:
                record["event_noun"] = True
            if later:
                record["continues"] = [{"line": n, "spans": spans} for n, spans in later]
            if text.document:
                record["source"] = text.document
            print_json(record)
        above += text.text.count("\n") + 2
