"""`identify`: mark the connectives in a text."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from connectary.cli.options import DEFAULT_CURATED, CuratedFolder, Json
from connectary.cli.terminal import err, print_json
from connectary.lexicon.errors import ConnectaryError
from connectary.lexicon.vocabulary import Span


def identify(
    file: Annotated[
        str, typer.Argument(metavar="[FILE]", help="A plain text file, or - for standard input.")
    ] = "-",
    json: Json = False,
    one_sentence_per_line: Annotated[
        bool, typer.Option("--one-sentence-per-line", help="Let no sentence cross a line.")
    ] = False,
    curated: CuratedFolder = None,
) -> None:
    """Mark the connectives in a text."""
    from connectary.lexicon.inventory import load_inventory
    from connectary.mining.identification.text import Lines, Marker

    marker = Marker(load_inventory(curated or DEFAULT_CURATED))
    text = _read(file)
    marks = marker.marks(text, one_sentence_per_line)
    if not json:
        _print_marked(text, sorted(span for mark in marks for span in mark.spans))
        return
    lines = Lines(text)
    for form, category, whole in marks:
        (line, spans), *later = lines.of(whole).items()
        record = {"line": line, "form": form, "spans": spans, "category": category}
        if later:
            record["continues"] = [{"line": line, "spans": spans} for line, spans in later]
        print_json(record)


def _read(file: str) -> str:
    from connectary.lexicon.tables import NOT_TEXT, decode

    if file == "-" and sys.stdin.isatty():
        err.print("Type or paste a text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
    except OSError as error:
        hint = " To mark a sentence, send it to standard input." if " " in file else ""
        raise ConnectaryError(f"{file} cannot be read: {error.strerror}.{hint}") from error
    text = decode(data)
    if text is None:
        raise ConnectaryError(f"{'Standard input' if file == '-' else file}: {NOT_TEXT}")
    return text


def _print_marked(text: str, spans: list[Span]) -> None:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], typer.style(f"[{text[start:end]}]", bold=True)]
        done = end
    typer.echo("".join([*pieces, text[done:]]).rstrip("\r\n"))
