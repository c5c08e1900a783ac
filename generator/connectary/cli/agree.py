"""`agree`: how far two annotations agree."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from connectary.cli.annotate import detects
from connectary.cli.options import Json, MissingRowsOption, printed_ending
from connectary.cli.terminal import out, tell, terminal_table

if TYPE_CHECKING:
    from connectary.workflow.detection import Detection

_MEASURES = {"kappa": "κ", "share": "share alike"}


@detects
def agree(
    *,
    a: Annotated[Path, typer.Argument(help="A brat folder, or a table that annotate wrote.")],
    b: Annotated[
        Path | None, typer.Argument(help="Another of the same texts.", show_default="ours")
    ] = None,
    differences: Annotated[
        bool, typer.Option("--differences", help="List the uses on which they differ, as CSV.")
    ] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print the figures as CSV.")] = False,
    json: Json = False,
    missing_rows: MissingRowsOption = None,
    detection: "Detection",
) -> None:
    """Report the agreement (F1 and κ) between two annotations, or between one and ours."""
    from connectary.files.spreadsheet import write_table
    from connectary.workflow import agreeing

    ending = printed_ending(csv, json)
    found = agreeing.agree(a, b, missing_rows, detection, tell)
    if ending or differences:
        return write_table(found.table(differences), ending or ".csv", sys.stdout.buffer)
    table = terminal_table(["On", "Measure"], ["Value", "95% interval", "n"])
    for what, measure, value, low, high, n in map(dict.values, found.figures):
        figure = "undefined" if value is None else f"{value:.3f}"
        interval = "" if low is None else f"{low:.3f} to {high:.3f}"
        table.add_row(what, _MEASURES.get(measure, measure), figure, interval, f"{n:,}")
    out.print(table)
    out.print(
        f"\nTexts: {found.texts:,}. Senses and classes are compared on the uses that both mark.\n"
        f"Uses on which they differ: {len(found.differences):,}. --differences lists them."
    )
