"""`connectary frequencies`: which connectives set the parts of a corpus, or two corpora, apart."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from connectary.cli.count import PlotFile, compares, report_study
from connectary.cli.options import DEFAULT_WORK, Force, Json, Top, Work, printed_ending
from connectary.cli.terminal import err, out, print_bytes, print_json, progress, terminal_table
from connectary.files.errors import ConnectaryError
from connectary.files.output import OutputGuard, plot_format
from connectary.lexicon.comparison import Comparison, interval_text

if TYPE_CHECKING:
    from connectary.mine.features.representativeness import Representativeness
    from connectary.stats.designs import StudyDesign


@compares
def frequencies(
    *,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="FIELD",
            help="Divide the corpus by genre, year, author or another field of its records.",
            show_default="each field that is worth it",
        ),
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Compare with the corpus mined into this work folder."),
    ] = None,
    reference: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help='Compare with one that "connectary reference" made.'),
    ] = None,
    design: "StudyDesign",
    plot: PlotFile = None,
    force: Force = False,
    top: Top = 20,
    publish: Annotated[
        bool | None,
        typer.Option(
            "--publish/--unpublish",
            help="Add this comparison to the site from the next build on, or remove it.",
            show_default=False,
        ),
    ] = None,
    json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print every difference as CSV.")] = False,
    with_private: Annotated[
        bool,
        typer.Option(
            "--with-private",
            help="Let --csv, --json and --plot name the fields of --no-display sources too.",
        ),
    ] = False,
    work: Work = DEFAULT_WORK,
) -> None:
    """Show which connectives differ in frequency between genres, periods or corpora."""
    if by is not None and against is not None:
        raise ConnectaryError("--by divides one corpus and --against compares two. Give one.")
    if reference is not None and (by is not None or against is not None):
        raise ConnectaryError("--reference is a comparison itself. Leave out --by and --against.")
    ending = printed_ending(csv, json)
    if publish is not None and by is None and against is None and reference is None:
        raise ConnectaryError("Say which comparison you mean, with --by, --against or --reference.")
    if publish and with_private:
        raise ConnectaryError("Private sources are never published. Leave out --with-private.")
    if (design.paired_by or design.ordered) and (against or reference):
        raise ConnectaryError("--paired-by and --ordered are for the documents of one corpus.")
    if publish and (design.paired_by or design.ordered or design.items or design.adjust):
        raise ConnectaryError(
            "The site sets each part against the rest, on every connective. Leave out --paired-by, "
            "--ordered, --items and --adjust."
        )

    from connectary.site.exports.differences import differences_csv
    from connectary.workflow import comparing, site_comparisons
    from connectary.workflow.reference import Reference, open_reference
    from connectary.workflow.work import WorkFolder

    guard, format = OutputGuard(force), plot_format(plot)
    guard.check(plot)
    folder = WorkFolder(work)
    other = open_reference(reference) if reference else WorkFolder(against) if against else None
    if publish is not None:
        if by is not None:
            site_comparisons.keep_field(folder, by, publish)
        else:
            rival = other.manifest.corpus if isinstance(other, Reference) else other
            site_comparisons.keep_corpus(folder, rival if publish else None)
        err.print(f"The next build {'puts this on' if publish else 'takes this off'} the site.")
        if not publish:
            return
    if other:
        report = comparing.against(folder, other, design, progress)
    else:
        with_private = with_private or not (json or csv or plot or publish)
        if not with_private and not all(source.display for source, _ in folder.store().sources()):
            how = "" if publish else " For your own use, --with-private puts them in."
            err.print(f"Sources that may not be displayed are left out.{how}")
        if design.paired_by or design.ordered:
            study = comparing.by_design(folder, by, design, with_private)
            report_study(study, guard, ending, None, plot)
            return
        report = comparing.by_field(folder, by, design, with_private)
    if not report.comparisons:
        reason = "One corpus holds only text selected by content, so it gives no frequencies."
        if plot is not None or csv:
            raise ConnectaryError(reason)
        err.print(reason)
    if plot is not None:
        from connectary.site.plots import comparison_plot, plot_file

        guard.save({plot: plot_file(comparison_plot(report.comparisons[0]), format)})
        err.print(f'Drew the comparison by {report.comparisons[0].field} in "{plot}".')
    if json:
        print_json(report)
    elif csv:
        print_bytes(differences_csv(report.comparisons))
    else:
        for comparison in report.comparisons:
            _print_differences(comparison, top, planned=bool(design.items))
        if report.representativeness:
            _print_representativeness(report.representativeness, top)


def _print_differences(comparison: Comparison, top: int, planned: bool) -> None:
    from connectary.site.views.frequency import clearest

    parts = ", ".join(comparison.parts)
    out.print(f"By {comparison.field}", style="bold")
    out.print(f"{sum(comparison.parts.values()):,} words in: {parts}\n")
    differences = comparison.differences if planned else clearest(comparison, top)
    if not differences:
        out.print(f"No connective with enough uses differs, {comparison.correction}.\n")
        return
    numbers = ["Uses", "Here", "Elsewhere", "Log ratio", "95% interval", "DP", ""]
    table = terminal_table(["Connective", "In"], numbers)
    for it in differences:
        table.add_row(
            *(it.form, it.part, f"{it.uses:,}"),
            *(f"{rate:,.1f}" for rate in (it.per_million, it.per_million_elsewhere)),
            *(f"{it.log_ratio:+.1f}", interval_text(*it.interval, "+.1f")),
            *("" if it.dispersion is None else f"{it.dispersion:.2f}", "*" * it.marks),
        )
    out.print(table)
    out.print(
        "\nHere and Elsewhere are per million words, estimated from the uses that were mined. A "
        "log ratio of +1 is twice as frequent, -1 half. A star marks a difference, "
        f"{comparison.correction}, that rests on {comparison.fewest_uses} uses or more, found or "
        "expected. DP is near 0 where the uses are spread over all documents, near 1 where not.\n"
    )


def _print_representativeness(found: "Representativeness", top: int) -> None:
    out.print("Correlation of marker pairs", style="bold")
    if found.overall is None:
        out.print("No connective stands with other markers often enough in both corpora.")
        return
    table = terminal_table(["Connective"], ["r", "95% interval", "Kinds of pair", "Here", "There"])
    for name, it in [("all", found.overall), *list(found.connectives.items())[:top]]:
        interval = "{:.2f} to {:.2f}".format(*it.interval)
        table.add_row(name, f"{it.r:.2f}", interval, *(f"{n:,}" for n in (it.n, *it.pairs)))
    out.print(table)
