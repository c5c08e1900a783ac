"""`review`: the pairs that a linguist should test first, as a table to fill in."""

from pathlib import Path
from typing import Annotated

from connectary.cli.options import (
    DEFAULT_CURATED,
    DEFAULT_WORK,
    Force,
    Json,
    Top,
    Work,
    output_option,
)
from connectary.cli.terminal import print_json, tell
from connectary.corpus.private import refuse_if_marked_since
from connectary.files.errors import ConnectaryError
from connectary.files.output import OutputGuard
from connectary.files.spreadsheet import spreadsheet
from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.facts import published
from connectary.lexicon.vocabulary import Span
from connectary.workflow.work import WorkFolder

PASSAGES = 3  # for each direction of the test
COLUMNS = (
    *("a", "relation", "b", "curator", "source", "predicted", "probability", "worth"),
    *(f"{test}_{n}" for test in ("b_for_a", "a_for_b") for n in range(1, PASSAGES + 1)),
)
INSTRUCTIONS = """\
In each passage, could the connective after the arrow stand there and keep the meaning? Write in
"relation": synonym (always, both ways), hyponym (b can always replace a), hypernym (a can always
replace b), contingent (sometimes) or exclusive (never), and your name in "curator". Leave the rest
blank. Keep the table as curated/review.tsv (or .csv, .xlsx), and build again."""


def review(
    top: Top = 30,
    output: Annotated[
        Path | None, output_option("FILE", "A new .tsv or .csv file, such as curated/review.tsv.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
    work: Work = DEFAULT_WORK,
) -> None:
    """List the pairs whose answer would settle most of the taxonomy, as a table to fill in."""
    from connectary.learn.taxonomy.review import questions
    from connectary.workflow.measuring import evidence_of

    if output and as_json:
        raise ConnectaryError("--json prints to standard output. Leave out --output or --json.")
    if output and output.suffix.lower() not in (".tsv", ".csv"):
        raise ConnectaryError(f'--output "{output}" must end in .tsv or .csv.')
    guard = OutputGuard(force, [work, DEFAULT_CURATED])  # an earlier table there may hold answers
    guard.check(output)
    refuse_if_marked_since(work)  # the table quotes the corpus, and is made to be handed on
    folder = WorkFolder(work)
    lexicon = folder.lexicon()
    asked = questions(evidence_of(folder), published(), lexicon.relations, top)
    rows = [_row(lexicon, *question) for question in asked]
    if as_json:
        print_json({"format": 1, "pairs": [dict(zip(COLUMNS, row, strict=True)) for row in rows]})
    elif not rows:
        tell("This lexicon has no predicted relations, so there is nothing to review.")
    else:
        commas = output and output.suffix.lower() == ".csv"
        table = spreadsheet(COLUMNS, rows, "," if commas else "\t")
        with guard.open(output) as file:  # Excel garbles the arrows of a file that has no BOM
            file.write(table.encode("utf-8-sig" if output else "utf-8"))
        tell(f"Wrote {len(rows)} pairs to {output}.\n" * bool(output) + INSTRUCTIONS)


def _row(lexicon: Lexicon, a: str, b: str, worth: float) -> list[object]:
    pair = lexicon.relation(a, b)
    predicted = (pair.answer, pair.answer_probability) if pair else (None, None)
    passages = (*_passages(lexicon.entry(a), b), *_passages(lexicon.entry(b), a))
    return [a, None, b, None, None, *predicted, worth, *passages]


def _passages(entry: Entry, substitute: str) -> list[str | None]:
    """An entry's examples in varied senses, written as "She left [because → as] it rained"."""
    senses = [example.sense for example in entry.examples]
    varied = sorted(range(len(senses)), key=lambda n: senses[:n].count(senses[n]))
    passages = [
        _swapped(example.text, example.spans, substitute) + f" ({example.source.title})"
        for example in (entry.examples[n] for n in varied)
    ]
    if entry.constructed_example and entry.constructed_spans:
        swapped = _swapped(entry.constructed_example, entry.constructed_spans, substitute)
        passages.append(f"{swapped} (constructed)")
    return [*passages, *[None] * PASSAGES][:PASSAGES]


def _swapped(text: str, spans: tuple[Span, ...], substitute: str) -> str:
    for number, (start, end) in reversed(list(enumerate(spans))):
        swap = f" → {substitute}" if number == 0 else ""
        text = f"{text[:start]}[{text[start:end]}{swap}]{text[end:]}"
    return " ".join(text.split())
