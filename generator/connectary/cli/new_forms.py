"""`discover` and `place`: finding connectives that the inventory lacks, and studying one."""

from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from connectary.cli.lookup import print_entry
from connectary.cli.options import (
    DEFAULT_CURATED,
    DEFAULT_WORK,
    CuratedFolder,
    Json,
    Top,
    UseModel,
    Work,
    WorkerCount,
    reads_text,
)
from connectary.cli.terminal import marked, out, print_json, progress, tell
from connectary.corpus.documents import Dropped
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError
from connectary.lexicon.inventory import add_to_inventory, check_new, load_inventory, spelt
from connectary.lexicon.storage import entry_json
from connectary.lexicon.vocabulary import Category, Connective
from connectary.workflow.work import WorkFolder

LocalCorpus = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="CORPUS",
        help="Files and folders: text, Markdown, HTML, JSON Lines, CSV, CoNLL-U, Parquet, WARC.",
        show_default="the State of the Union addresses",
    ),
]


@reads_text
def discover(
    *,
    corpus: LocalCorpus = None,
    top: Top = 50,
    json: Json = False,
    reading: ReadingOptions,
    curated: CuratedFolder = None,
) -> None:
    """Rank strings that behave like connectives but are not in the inventory."""
    from connectary.mine import discovery
    from connectary.workflow.mining import Texts

    inventory = load_inventory(curated or DEFAULT_CURATED)
    texts, dropped = Texts(corpus or (), options=reading), Dropped()
    texts.forewarn(tell)
    sentences = discovery.sample_sentences(progress(texts.read_local(dropped), "Reading documents"))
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
        example = (marked(it.text, it.spans[:1], it.source.title) for it in one.examples[:1])
        verified = f"{one.verified} of {one.parsed}"
        table.add_row(str(rank), one.form, one.category, f"{one.matches:,}", verified, *example)
    out.print(table)
    out.print(f'Counts are from {len(sentences):,} sentences. Next: connectary place "FORM"')


@reads_text
def place(
    *,
    form: Annotated[str, typer.Argument(help='The new form, such as "on the off chance that".')],
    corpus: LocalCorpus = None,
    json: Json = False,
    add: Annotated[bool, typer.Option("--add", help="Put the form in your inventory.")] = False,
    category: Annotated[
        Category | None,
        typer.Option(
            metavar="NAME",
            case_sensitive=False,
            help=f"One of {', '.join(Category)}.",
            show_default="guessed from its uses",
        ),
    ] = None,
    with_reference: Annotated[
        bool,
        typer.Option("--with-reference", help="Place it in the reference lexicon, not in yours."),
    ] = False,
    work: Work = DEFAULT_WORK,
    curated: Annotated[
        Path, typer.Option(metavar="DIR", file_okay=False, help="Your inventory's folder.")
    ] = DEFAULT_CURATED,
    reading: ReadingOptions,
    max_uses: Annotated[int, typer.Option(metavar="N", min=1, help="Uses to study.")] = 1000,
    model: UseModel = True,
    workers: WorkerCount = None,
) -> None:
    """Study a connective that the inventory lacks: its attributes, neighbours and relations."""
    from connectary.files.cache import open_cache
    from connectary.learn.judge import Judge
    from connectary.workers import start_workers
    from connectary.workflow import placing
    from connectary.workflow.curation import hidden_sentences, read_curation
    from connectary.workflow.mining import Texts

    (inventory, corrections), form = read_curation(curated), spelt(form)
    try:
        check_new(Connective(form, Category.SUBORDINATOR), inventory)
    except ConnectaryError as error:
        hint = f' See it with: connectary show "{form}"' if form in inventory else ""
        raise ConnectaryError(f"{error}{hint}") from None
    folder, texts, dropped = WorkFolder(work), Texts(corpus or (), options=reading), Dropped()
    texts.forewarn(tell)
    connective = placing.describe_form(form, category, texts.read_local(Dropped()), inventory)
    with folder.locked(tell), open_cache(folder.cache) as cache, start_workers(workers) as pool:
        known = placing.Known.of(folder, inventory, with_reference)
        hidden, documents = hidden_sentences(folder, corrections.hidden), texts.read_local(dropped)
        judge = Judge(cache, pool, progress)
        lexicon = placing.place(
            connective, documents, texts.recipe(), known, judge, max_uses, model, hidden
        )
    for line in dropped.report():
        tell(line)
    [entry] = lexicon.connectives
    if json:
        print_json(entry_json(lexicon, entry))
        if entry.no_prediction:
            tell(entry.no_prediction)
    else:
        print_entry(lexicon, entry)
    if not model:
        tell("Its relations need the model, which tries substitutes in its uses. Drop --no-model.")
    if add:
        path = add_to_inventory(curated, connective)
        tell(f'Added "{form}" ({connective.category}) to {path}. The next build gives it a page.')
