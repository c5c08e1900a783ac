"""`count`: a row for each text, and the differences between groups of texts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from connectary.cli.annotate import GROUPS, annotates, group_option
from connectary.cli.options import Force, Json, output_option, printed_ending, takes
from connectary.cli.terminal import out, tell, terminal_table
from connectary.files import spreadsheet
from connectary.files.characters import printable
from connectary.files.output import OutputGuard, check_ending, plot_format
from connectary.lexicon.comparison import interval_text

if TYPE_CHECKING:
    from connectary.stats.designs import StudyDesign
    from connectary.stats.study import Study
    from connectary.workflow.annotating import Annotating

_ENDINGS = (".csv", ".xlsx", ".jsonl")
_PAIRED = 'Compare within each writer or article: a field, or "file" for file names.'
_ORDERED = "Test for a trend over these groups, or for a slope on one numeric field."
_ADJUST = "Correct for many tests: holm, fdr, bonferroni or none."
_ADJUSTED = "holm for a study of texts, fdr for the parts of a corpus"


def _design(
    paired_by: Annotated[str | None, group_option("FIELD", _PAIRED)] = None,
    ordered: Annotated[list[str] | None, group_option("A,B,C", _ORDERED)] = None,
    items: Annotated[
        list[str] | None, group_option("A,B", "Test only these, as planned comparisons.")
    ] = None,
    adjust: Annotated[str | None, group_option("METHOD", _ADJUST, _ADJUSTED)] = None,
) -> "StudyDesign":
    """The options of a statistical design, which `count` and `frequencies` share."""
    from connectary.stats.designs import StudyDesign

    return StudyDesign.of(paired_by, ordered, items, adjust)


compares = takes("design", _design)
PlotFile = Annotated[Path | None, group_option("FILE", "Draw the comparison: .pdf, .svg or .png.")]


@annotates
@compares
def count(
    *,
    csv: Annotated[bool, typer.Option("--csv", help="Print the whole table as CSV.")] = False,
    json: Json = False,
    long: Annotated[
        bool, typer.Option("--long", help="A row for each text and class, sense or form, for R.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CATEGORY",
            help="Count only this category: subordinator, coordinator, adverbial or preposition.",
        ),
    ] = None,
    output: Annotated[
        Path | None, output_option("FILE", "Write .csv, .xlsx or .jsonl.", False)
    ] = None,
    force: Force = False,
    compare: Annotated[
        bool,
        typer.Option("--compare", help="Report how the groups differ.", rich_help_panel=GROUPS),
    ] = False,
    design: "StudyDesign",
    reference: Annotated[
        list[str] | None,
        group_option(
            "GENRE", 'Compare with this genre of the reference corpus too, or with "all".'
        ),
    ] = None,
    plot: PlotFile = None,
    annotating: "Annotating",
) -> None:
    """Count the connectives in each of your texts, and compare groups of texts."""
    output = None if output == Path("-") else output
    ending = _ending(output, csv, json, long)

    from connectary.stats.designs import DEFAULT
    from connectary.workflow.counting import compare_texts, count_table

    plot_format(plot)
    guard = OutputGuard(force, annotating.inputs)
    guard.check(plot, output)
    if compare or reference or plot or design != DEFAULT:
        study = compare_texts(annotating, only or (), design, reference or ())
        report_study(study, guard, ending, output, plot)
    elif ending:
        with guard.open(output) as file:
            spreadsheet.write_table(count_table(annotating, only or (), long), ending, file)
    else:
        _print_counts(count_table(annotating, only or (), long))
    if output:
        tell(f"Wrote {output}.")


def report_study(
    study: "Study", guard: OutputGuard, ending: str | None, output: Path | None, plot: Path | None
) -> None:
    """Write the results in the format of `ending`, or print a summary. Then draw any plot."""
    if ending:
        with guard.open(output) as file:
            spreadsheet.write_table(study.table, ending, file)
    else:
        _print_study(study)
    for note in study.layout.notes:
        tell(printable(note))
    if plot:
        from connectary.site.study_plot import study_plot

        guard.save({plot: study_plot(study, plot_format(plot))})
        tell(f"Drew {plot}.")


def _ending(output: Path | None, csv: bool, json: bool, long: bool) -> str | None:
    """The file ending of the format to write, or None for a summary in the terminal."""
    asked = printed_ending(csv, json)
    if output is None:
        return asked or (".csv" if long else None)
    named = output.suffix.lower()
    if named in _ENDINGS and asked in (None, named):
        return named
    check_ending(output, f"counts{asked or '.csv'}")
    return asked or ".csv"


def _print_counts(counts: spreadsheet.OutputTable) -> None:
    from connectary.detect.marks import CLASSES

    table = terminal_table(
        ["Text", "Group"], ["Words", "Uses", "Forms", "All", *(c[:4] for c in CLASSES)]
    )
    rates = ["connectives", *(f"class_{name.lower()}" for name in CLASSES)]
    for row in counts.rows:
        table.add_row(
            *(printable(str(row[name] or "")) for name in ("document", "group")),
            *(f"{row[name]:,}" for name in ("words", "connectives", "distinct_forms")),
            *(f"{row[f'{name}_per_1000']:.1f}" if row["words"] else "" for name in rates),
        )
    out.print(table)
    out.print(
        f"\nThe last five are per 1,000 words: all, and {', '.join(CLASSES)}. "
        "--csv gives every sense and form too."
    )


def _print_study(study: "Study") -> None:
    """Print the totals and classes, the planned items, and any other item that differs."""
    for test, a, b, rows in study.results:
        pairs = f" Within {rows[0]['pairs']:,} pairs." if rows and rows[0]["pairs"] else ""
        heading = {
            "trend": f"Trend over {', '.join(study.layout.groups)}. ",
            "slope": f"Slope on {study.layout.score}. ",
        }.get(test, "")
        out.print(printable(f"{heading}A: {a}. B: {b}.{pairs}"), style="bold")
        numbers = ["Rate A", "Rate B", "Log ratio", "95% interval", "Adj. p", ""]
        table = terminal_table(["Level", "Item"], numbers)
        for row in rows:
            if study.planned or row["level"] in ("all", "class") or row["differs"]:
                table.add_row(row["level"], row["item"], *_figures(row))
        out.print(table, "")
    step = "each step up" if study.results[0].test != "groups" else "A over B"
    out.print(
        f"Rates are per 1,000 words. The log ratio is for {step}: +1 is twice as frequent, -1 "
        f"half. A star marks a difference, {study.correction}. The text is the unit of sampling. "
        "--csv gives every item with its counts, and --plot FILE draws the comparison."
    )


def _figures(row: dict) -> list[str]:
    digits = "+z.2g" if row["test"] == "slope" else "+z.2f"
    rates = (format(row[f"per_1000_{side}"] or 0, ".2f") for side in "ab")
    figures = [*rates, "" if row["log_ratio"] is None else format(row["log_ratio"], digits)]
    if row["p"] is None:
        return [*figures, "not tested"]
    interval = interval_text(row["low"], row["high"], digits)
    return [*figures, interval, f"{row['p_adjusted']:.2g}", "*" * row["differs"]]
