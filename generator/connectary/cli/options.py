"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_WORK = Path(".connectary")
DEFAULT_CURATED = Path("curated")

Work = Annotated[
    Path, typer.Option(metavar="DIR", help="The work folder: mined uses and the lexicon.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CuratedFolder = Annotated[
    Path | None,
    typer.Option(
        "--curated",
        metavar="DIR",
        exists=True,
        file_okay=False,
        help="Your corrections and added connectives.",
        show_default="./curated, if it exists",
    ),
]
TextField = Annotated[
    str | None, typer.Option(metavar="NAME", help="The field or column that holds the text.")
]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The files' encoding, such as cp1250 or mac-roman.",
        show_default="as declared, or else UTF-8, UTF-16 or Windows-1252",
    ),
]
UtterancePerLine = Annotated[
    bool,
    typer.Option(
        "--one-utterance-per-line",
        "--one-sentence-per-line",
        help="Let no sentence cross a line.",
    ),
]
Corpus = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[CORPUS]...",
        help="Files and folders: text, Markdown, HTML, JSON Lines, CSV, CoNLL-U, Parquet, WARC.",
        show_default="the State of the Union addresses",
    ),
]
UseModel = Annotated[bool, typer.Option(help="Use the language model, if it is installed.")]
WorkerCount = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Processes.", show_default="one a core")
]
