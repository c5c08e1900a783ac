"""`substitute`: what could stand in a connective's place."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from connectary.cli.lookup import lexicon_in
from connectary.cli.options import (
    DEFAULT_WORK,
    Encoding,
    Json,
    TextField,
    UseModel,
    Work,
    WorkerCount,
    printed_ending,
)
from connectary.cli.terminal import labelled, marked, out, print_bytes, print_json, progress, tell
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError
from connectary.files.spreadsheet import spreadsheet_rows
from connectary.lexicon.entries import Entry
from connectary.lexicon.register import Register, form_register
from connectary.workflow.answers import NONE_FOUND, Answer, ConnectiveAnswer, Substitute

COLUMNS = (
    *("line", "passage", "form", "sentence", "spans", "judged_by", "sense"),
    *("substitute", "keeps_meaning", "probability", "text", "notes", "score", "relation", "basis"),
    *("error", "grammatical", "surprisal", "often"),
)
SHOWN = 10  # substitutes of each kind; --json has them all
WITHOUT_PROGRESS = 500  # passages
WITHOUT_WORKERS = 30_000  # characters, which take about as long as starting the workers does
HEADINGS: dict[str, dict[bool | None, str]] = {
    "model": {True: "Keeps the meaning", False: "Unlikely to keep it"},
    "lexicon": {
        True: "Keeps the meaning",
        None: "Keeps it in some sentences",
        False: "Similar, but changes it",
    },
}
JUDGES = {"model": "the model, in this sentence", "lexicon": "the lexicon, in general"}


def substitute(
    sentence: Annotated[
        str | None,
        typer.Argument(help='In quotes. For "however" and its like, give the sentence before too.'),
    ] = None,
    file: Annotated[
        str | None,
        typer.Option(
            "--file", metavar="FILE", help="One passage a line, or a table. - is standard input."
        ),
    ] = None,
    candidates: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Score just these, whether they are listed or not."),
    ] = None,
    json: Json = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print a row for each substitute.")] = False,
    text_field: TextField = None,
    encoding: Encoding = None,
    model: UseModel = True,
    work: Work = DEFAULT_WORK,
    workers: WorkerCount = None,
) -> None:
    """Rank what could replace each connective of a passage, and say what keeps the meaning."""
    from connectary.corpus.passages import STANDARD_INPUT, numbered, read_passages

    printed_ending(csv, json)
    if (sentence is None) == (file is None):
        raise ConnectaryError("Give either a sentence in quotes, or --file FILE.")
    piped, options = "-" in (sentence, file), ReadingOptions(text_field, encoding)
    source = STANDARD_INPUT if piped else file  # for messages. None for a lone sentence
    if piped and sys.stdin.isatty():
        tell("Type one passage a line, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
    notes: set[str] = set()
    passages = numbered([sentence])
    if source is not None:
        passages = read_passages(sys.stdin.buffer if piped else Path(source), options, notes)
    for note in sorted(notes):
        tell(f"{note}: {source}")

    from connectary.workers import start_workers
    from connectary.workflow.substituting import Substituter

    lexicon = lexicon_in(work)
    substituter = Substituter(lexicon, model, candidates)
    for warning in substituter.warnings:
        tell(warning)
    fields = list({name: None for one in passages for name in one.fields})
    named = {entry.form: _with_register(entry) for entry in lexicon.connectives}
    long = sum(len(one.text) for one in passages) > WITHOUT_WORKERS
    with start_workers(workers if long else 1) as started:
        answers = substituter.answers(passages, started)
        if len(passages) > WITHOUT_PROGRESS and not out.is_terminal:
            answers = progress(answers, "Passages", len(passages))
        for number, answer in enumerate(answers):
            if answer.error and not source:
                raise ConnectaryError(answer.error + _advice(answer))
            if json:
                print_json({"format": lexicon.format, "version": lexicon.version} | asdict(answer))
            elif csv:
                header = [] if number else [_header(fields)]
                print_bytes(spreadsheet_rows([*header, *_rows(answer, fields)]).encode())
            else:
                for found in answer.connectives:
                    _print(found, answer.line if source else None, candidates is not None, named)
            if answer.error:
                tell(f"{source}, line {answer.line}: {answer.error}")


def _advice(failed: Answer) -> str:
    if failed.error != NONE_FOUND:
        return ""
    if re.fullmatch(r"\S+\.[a-z]{3,4}", failed.passage):
        return " To read a file, put --file before its name."
    example = "She left because it rained."
    return f' Give a whole sentence in which one joins two clauses, such as "{example}"'


def _header(fields: list[str]) -> list[str]:
    """The input's own columns come last, with "input_" before a name that clashes."""
    names = list(COLUMNS)
    for name in fields:
        while name in names:
            name = f"input_{name}"
        names.append(name)
    return names


def _rows(answer: Answer, fields: list[str]) -> list[list[object]]:
    """A CSV row for each substitute. A passage or a connective with none still gets one."""
    rows = [] if answer.connectives else [asdict(answer)]
    for found in answer.connectives:
        spans = "; ".join(f"{a} to {b}" for a, b in found.spans)  # Excel makes a time of "9:16"
        shared = asdict(answer) | asdict(found) | {"spans": spans}
        rows += [
            asdict(one) | shared | {"substitute": one.form, "notes": "; ".join(one.notes)}
            for one in found.substitutes
        ] or [shared]
    return [[*map(row.get, COLUMNS), *map(answer.fields.get, fields)] for row in rows]


def _print(found: ConnectiveAnswer, line: int | None, asked: bool, named: dict[str, str]) -> None:
    rows = [
        ("Line", str(line) if line else None),
        ("Connective", found.form + (f" ({found.sense})" if found.sense else "")),
        *(map(_in_full, found.substitutes) if asked else _by_verdict(found, named)),
        ("Judged by", JUDGES[found.judged_by]),
    ]
    out.print(marked(found.sentence, found.spans))
    out.print(labelled(rows), "")


def _with_register(entry: Entry) -> str:
    """As in "cos (conversational)", so that it is not taken for a plain "because"."""
    register = form_register(entry).label
    return entry.form if register in (None, Register.NEUTRAL) else f"{entry.form} ({register})"


def _by_verdict(found: ConnectiveAnswer, named: dict[str, str]) -> Iterator[tuple[str, str]]:
    for keeps, heading in HEADINGS[found.judged_by].items():
        forms = [
            named.get(one.form, one.form) + _percentage(one) * (found.judged_by == "model")
            for one in found.substitutes
            if one.keeps_meaning is keeps and one.grammatical is not False
        ]
        more = f" (and {len(forms) - SHOWN} more)" if len(forms) > SHOWN else ""
        yield heading, (", ".join(forms[:SHOWN]) or ("none found" if keeps else "")) + more
    barred = [one.form for one in found.substitutes if one.grammatical is False]
    yield "Not grammatical here", ", ".join(barred[:SHOWN])


def _in_full(one: Substitute) -> tuple[str, str]:
    if one.grammatical is False:
        return one.form, f"not grammatical: {one.notes[-1]}"
    verdict = {True: "yes", False: "no", None: one.often.value}[one.keeps_meaning]
    return one.form, f"{verdict}{_percentage(one)}: {one.text or '; '.join(one.notes)}"


def _percentage(one: Substitute) -> str:
    """The probability, rounded down so that a rejected substitute never shows as "50%"."""
    return "" if one.probability is None else f" {int(round(one.probability * 100, 2))}%"
