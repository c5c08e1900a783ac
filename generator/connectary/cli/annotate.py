"""`annotate`: every use of a connective in a user's own texts."""

import sys
from dataclasses import replace
from os.path import relpath
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

import typer

from connectary.cli.options import (
    DEFAULT_CURATED,
    DEFAULT_WORK,
    Corrections,
    CuratedFolder,
    Force,
    MissingRowsOption,
    UseModel,
    WorkerCount,
    output_option,
    reads_all_formats,
    takes,
)
from connectary.cli.terminal import progress, tell
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError, check_choice
from connectary.files.output import OutputGuard, check_ending
from connectary.progress import silent

if TYPE_CHECKING:
    from connectary.workflow.annotating import Annotating
    from connectary.workflow.detection import Detection

FORMATS = ("jsonl", "csv", "xlsx", "brat", "conllu", "html")
_ENDINGS = {f".{name}": name for name in FORMATS} | {".ndjson": "jsonl", ".htm": "html"}
GROUPS = "Groups"


def group_option(metavar: str, help: str, default: str | bool = False) -> Any:
    return typer.Option(metavar=metavar, help=help, show_default=default, rich_help_panel=GROUPS)


def _detection(
    model: UseModel = True,
    curated: CuratedFolder = None,
    workers: WorkerCount = None,
    work: Annotated[
        Path, typer.Option(metavar="DIR", help="The work folder, which caches the parses.")
    ] = DEFAULT_WORK,
) -> "Detection":
    """The options that `annotate`, `count`, `agree` and `identify` share."""
    from connectary.workflow.detection import Detection
    from connectary.workflow.work import WorkFolder

    return Detection(curated or DEFAULT_CURATED, model, WorkFolder(work), workers)


detects = takes("detection", _detection)
_BY = "Group the texts by this field of theirs, or this column of --metadata."
_KEY = (
    "The column of --metadata to join on, and what it holds: a field of the texts, file-name or "
    "row-number."
)


@detects
@reads_all_formats
def _annotating(
    *,
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files and folders of texts.")
    ],
    by: Annotated[str | None, group_option("NAME", _BY, "by folder")] = None,
    metadata: Annotated[
        Path | None, group_option("TABLE", "A table with a row for each text.")
    ] = None,
    metadata_key: Annotated[
        str | None, group_option("COLUMN[=FIELD]", _KEY, "the one that matches")
    ] = None,
    corrections: Corrections = None,
    missing_rows: MissingRowsOption = None,
    reading: ReadingOptions,
    detection: "Detection",
) -> "Annotating":
    """The options that `annotate` and `count` share."""
    from connectary.annotation.sources import Sources
    from connectary.workflow.annotating import Annotating

    sources = Sources(paths, reading, by, metadata, metadata_key)
    return Annotating(sources, detection, corrections or (), missing_rows, tell, tell, progress)


annotates = takes("annotating", _annotating)


@annotates
def annotate(
    *,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            "-f",
            metavar="F",
            help="jsonl, csv, xlsx, brat, conllu or html.",
            show_default="by the ending of --output, or else jsonl",
        ),
    ] = None,
    output: Annotated[Path | None, output_option("PATH", "A file, or for brat a folder.")] = None,
    force: Force = False,
    site: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            help="For html: the address or folder of a built site, whose entries to link to.",
            show_default="short entries on the page itself",
        ),
    ] = None,
    with_private: Annotated[
        bool,
        typer.Option("--with-private", help="For html: show private texts and records' ids too."),
    ] = False,
    annotating: "Annotating",
) -> None:
    """List every use of a connective in your texts, with its sense, arguments and context."""
    from connectary.annotation import rows
    from connectary.annotation.formats import brat, page, treebank
    from connectary.files.spreadsheet import write_table

    output = None if output == Path("-") else output
    name = _format(format_name, output)
    if site and name != "html":
        raise ConnectaryError("--site is for --format html.")
    if output is None and sys.stdout.isatty():
        annotating = replace(annotating, progress=silent)  # a progress bar would garble the results
    assert annotating.detection.work
    copies = annotating.detection.work.annotations / "texts"
    if output and (output.is_file() or not output.exists()):
        copies = output.with_name(f"{output.stem}-texts")
    guard, annotated = OutputGuard(force, annotating.inputs), annotating.annotated()
    if name == "brat" and output:
        brat.write_brat(annotated, output, guard)
    else:
        with guard.open(output) as file:
            match name:
                case "jsonl" | "csv":
                    write_table(rows.table_of_uses(annotated, copies), f".{name}", file)
                case "xlsx":
                    rows.write_workbook(annotated, copies, file)
                case "conllu":
                    treebank.write_conllu(annotated, file)
                case "html":
                    shown = annotated if with_private else page.public(annotated, tell)
                    page.write_page(shown, site and _address(site, output), file)
    if output:
        tell(f"Wrote {output}.")


def _format(asked: str | None, output: Path | None) -> str:
    implied = _ENDINGS.get(output.suffix.lower()) if output else None
    name = asked.lower() if asked else implied or "jsonl"
    check_choice(name, FORMATS, "formats")
    if output is None and name in ("xlsx", "brat"):
        place = "a folder" if name == "brat" else "a file"
        raise ConnectaryError(f"--format {name} needs {place} to write to. Name it with --output.")
    if output and implied != name and name != "brat":
        check_ending(output, f"uses.{name}")
    return name


def _address(site: str, page: Path | None) -> str:
    """The address of the site for the page's links: a URL, or a path relative to the page."""
    if site.startswith(("http://", "https://")):
        return site
    if not Path(site, "connectives").is_dir():
        raise ConnectaryError(
            f'--site "{site}" is no built site. Name the folder that "connectary build" wrote, or '
            "an address that starts with https://."
        )
    return quote(Path(relpath(site, page.parent if page else ".")).as_posix())
