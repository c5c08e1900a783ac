"""`discover`: strings that behave like connectives but are not in the inventory."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from connectary.cli.options import (
    DEFAULT_CURATED,
    CuratedFolder,
    Encoding,
    Json,
    TextField,
    UtterancePerLine,
)
from connectary.cli.terminal import out, print_json, progress, tell
from connectary.corpus.options import ReadingOptions


def discover(
    corpus: Annotated[
        list[Path] | None,
        typer.Argument(help="Files and folders.", show_default="the starter corpus"),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many to list.")] = 50,
    json: Json = False,
    text_field: TextField = None,
    encoding: Encoding = None,
    utterance_per_line: UtterancePerLine = False,
    curated: CuratedFolder = None,
) -> None:
    """Rank strings that behave like connectives but are not in the inventory."""
    from connectary.corpus.documents import Dropped
    from connectary.corpus.reading import forewarn, read_corpus
    from connectary.corpus.starter import read_starter
    from connectary.lexicon.inventory import load_inventory
    from connectary.studies import discovery

    inventory = load_inventory(curated or DEFAULT_CURATED)
    dropped = Dropped()
    options = ReadingOptions(text_field, encoding, utterance_per_line)
    forewarn(corpus or (), options, tell)
    documents = read_corpus(corpus, dropped, options=options) if corpus else read_starter()
    sentences = discovery.sample_sentences(progress(documents, "Reading documents"))
    found = discovery.discover(sentences, inventory, progress)[:top]
    for line in dropped.report():
        tell(line)
    if json:
        print_json({"format": 1, "sentences": len(sentences), "candidates": found})
        return
    if not found:
        out.print(f"Nothing new behaves like a connective twice in {len(sentences):,} sentences.")
        return
    table = Table("", "Form", "Like", "Matches", "Verified", "Example", box=None, pad_edge=False)
    for rank, one in enumerate(found, start=1):
        example = Text()
        for sighting in one.examples[:1]:
            example.append(sighting.text).stylize("bold underline", *sighting.spans[0])
            example.append(f" ({sighting.source.title})", style="dim")
        verified = f"{one.verified} of {one.parsed}"
        table.add_row(str(rank), one.form, one.category, f"{one.matches:,}", verified, example)
    out.print(table)
    out.print(f'Counts are from {len(sentences):,} sentences. Next: connectary place "FORM"')
