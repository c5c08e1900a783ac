"""The options that several commands share."""

from collections.abc import Callable, Collection
from functools import partial, wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from connectary.annotation.corrections import MissingRows
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError

DEFAULT_WORK = Path(".connectary")
REFERENCE_WORK = Path(".connectary-reference")
DEFAULT_CURATED = Path("curated")

Work = Annotated[
    Path, typer.Option(metavar="DIR", help="The work folder: mined uses and the lexicon.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace an output that exists, unless this run reads it.")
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
AllFormats = Annotated[
    bool,
    typer.Option(
        help="In folders, also read Word, PDF, XML, vertical, CHAT, subtitle and Excel files, "
        "and archives."
    ),
]
Sheets = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="Read only this sheet of a workbook. It can be repeated."),
]
AnyLanguage = Annotated[
    bool, typer.Option("--any-language", help="Keep the texts that are plainly not English.")
]
Top = Annotated[int, typer.Option(metavar="N", min=1, help="How many rows to list.")]
Corrections = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="PATH", help="A table or brat folder that annotate wrote and you have corrected."
    ),
]
MissingRowsOption = Annotated[
    MissingRows | None,
    typer.Option(
        case_sensitive=False,
        help="What to do with the uses whose rows a corrected table lacks.",
        show_default="remove a few, and stop if it may be filtered",
    ),
]
UseModel = Annotated[
    bool, typer.Option(help="--no-model goes by the parse alone: quicker, and less accurate.")
]
WorkerCount = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Processes.", show_default="one a core")
]


def output_option(metavar: str, help: str, default: str | bool = "standard output") -> object:
    return typer.Option(
        "--output", "-o", metavar=metavar, help=help, show_default=default, readable=False
    )


def printed_ending(csv: bool, json: bool) -> str | None:
    """The format that --csv or --json asks for, as a file ending. None is a summary for people."""
    if csv and json:
        raise ConnectaryError("Give either --json or --csv, but not both.")
    return ".csv" if csv else ".jsonl" if json else None


Command = Callable[..., Any]


def takes(name: str, group: Command, without: Collection[str] = ()) -> Callable[[Command], Command]:
    """A decorator by which commands share a group of options, which Typer has no way to do.

    The command's parameter `name` is replaced by the parameters of the function `group`, and gets
    what `group` returns. The options in `without` are not offered, and keep their defaults. A
    command may declare one of the options itself, to give it another default or help.
    """
    shared = signature(group).parameters

    def decorate(command: Command) -> Command:
        own = signature(command).parameters

        @wraps(command, assigned=("__name__", "__doc__"))
        def expanded(**given: Any) -> Any:
            given[name] = group(**{key: given.get(key, shared[key].default) for key in shared})
            return command(**{key: given[key] for key in own})

        offered = [one for key, one in shared.items() if key not in (*own, *without)]
        parameters = [
            parameter.replace(kind=parameter.KEYWORD_ONLY)
            for one in own.values()
            for parameter in (offered if one.name == name else [one])
        ]
        expanded.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        return expanded

    return decorate


def _reading(
    text_field: TextField = None,
    encoding: Encoding = None,
    utterance_per_line: UtterancePerLine = False,
    all_formats: AllFormats = False,
    sheet: Sheets = None,
    any_language: AnyLanguage = False,
) -> ReadingOptions:
    return ReadingOptions(
        text_field,
        encoding,
        utterance_per_line,
        all_formats=all_formats,
        sheets=tuple(sheet or ()),
        any_language=any_language,
    )


reads_text = takes("reading", _reading)
# For the commands that publish nothing.
reads_all_formats = takes("reading", partial(_reading, all_formats=True))
