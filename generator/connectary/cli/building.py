"""`build`, its steps `mine` and `learn`, and `reference`, which mines a corpus as they do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer
from msgspec.structs import replace

from connectary.cli.expansion import expanded
from connectary.cli.options import (
    DEFAULT_CURATED,
    DEFAULT_WORK,
    REFERENCE_WORK,
    Corrections,
    CuratedFolder,
    MissingRowsOption,
    UseModel,
    Work,
    WorkerCount,
    reads_text,
    takes,
)
from connectary.cli.terminal import progress, tell
from connectary.corpus.options import ReadingOptions
from connectary.files.errors import ConnectaryError
from connectary.lexicon.vocabulary import MIN_USES
from connectary.workflow.work import MAX_USES, Recipe, WorkFolder

if TYPE_CHECKING:
    from connectary.workflow.mining import Texts
    from connectary.workflow.reference import Reference
    from connectary.workflow.steps import Steps

TEXT, PRIVACY, WEB, COST = "The corpus", "Privacy", "The web", "Time and quality"


def _option(panel: str, metavar: str | None, help: str, *names: str, **more: Any) -> object:
    return typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel, **more)


CorpusName = Annotated[str | None, _option(TEXT, "TEXT", "What the site calls the corpus.")]


class Mining(NamedTuple):
    """The options of `build`, `mine` and `reference`, ready to be run."""

    work: WorkFolder
    curated: Path
    workers: int | None
    scheduler: str | None
    reference: "Reference | None"
    texts: "Texts"
    max_uses: int
    recipe: Recipe

    @contextmanager
    def mined(self) -> Iterator["Steps"]:
        """Mine the corpus, and keep the work folder's lock and the workers for further steps."""
        from connectary.workers import start_workers
        from connectary.workflow.steps import Steps

        with self.work.locked(tell), start_workers(self.workers, self.scheduler) as workers:
            steps = Steps(self.work, self.curated, workers, progress, tell, self.reference)
            steps.mine(self.texts, self.max_uses, self.recipe)
            yield steps


@reads_text
def _mining(
    *,
    corpus: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="CORPUS",
            help="Files and folders of texts, hf://datasets/OWNER/NAME, a recipe in a .toml file, "
            "or recipe:present-day.",
            show_default="the State of the Union addresses",
        ),
    ] = None,
    work: Work = DEFAULT_WORK,
    curated: CuratedFolder = None,
    corrections: Corrections = None,
    missing_rows: MissingRowsOption = None,
    name: CorpusName = None,
    words: Annotated[
        int | None,
        _option(TEXT, "N", "How many words to read from the Hugging Face Hub, in all.", min=1),
    ] = None,
    reading: ReadingOptions,
    selected: Annotated[
        list[Path] | None,
        _option(
            TEXT, "PATH", "Text chosen by content: it adds uses, but never counts for frequency."
        ),
    ] = None,
    no_display: Annotated[
        list[Path] | None,
        _option(
            PRIVACY,
            "PATH",
            "Text to learn from but never to quote, in later runs too: a file, a folder or a "
            "quoted pattern.",
        ),
    ] = None,
    allow_display: Annotated[
        list[Path] | None, _option(PRIVACY, "PATH", "Lift the mark that --no-display left on it.")
    ] = None,
    publish_field: Annotated[
        list[str] | None,
        _option(
            PRIVACY, "NAME", "A field of the records to publish, beside their credit and genre."
        ),
    ] = None,
    private_repository: Annotated[
        bool,
        _option(PRIVACY, None, "Let the project's git hold private text.", "--private-repository"),
    ] = False,
    with_reference: Annotated[
        bool,
        _option(TEXT, None, "Add the reference corpus's numbers to yours.", "--with-reference"),
    ] = False,
    reference: Annotated[
        Path | None,
        _option(TEXT, "DIR", 'As --with-reference, with one that "connectary reference" made.'),
    ] = None,
    urls: Annotated[
        list[Path] | None, _option(WEB, "FILE", "A list of addresses, one a line.")
    ] = None,
    sitemap: Annotated[
        list[str] | None, _option(WEB, "URL", "A sitemap or feed whose pages to read.")
    ] = None,
    wiki: Annotated[
        str | None, _option(WEB, "URL", "A MediaWiki to search for rare connectives.")
    ] = None,
    top_up: Annotated[
        str | None,
        _option(WEB, "URL", "With no corpus: a MediaWiki to search for more recent examples."),
    ] = None,
    contact: Annotated[
        str,
        _option(
            WEB,
            "TEXT",
            "Your e-mail or web address, for the sites that you read. Wikimedia requires it.",
            envvar="CONNECTARY_CONTACT",
        ),
    ] = "",
    max_uses: Annotated[
        int, _option(COST, "N", "The most uses to keep of a connective.", min=1)
    ] = MAX_USES,
    model: UseModel = True,
    model_uses: Annotated[
        int | None,
        _option(COST, "N", "The most uses of a connective in which substitutes are tried.", min=10),
    ] = None,
    afresh: Annotated[
        bool,
        _option(COST, None, "With no corpus: find its uses again, not as they ship.", "--afresh"),
    ] = False,
    workers: WorkerCount = None,
    scheduler: Annotated[str | None, _option(COST, "ADDRESS", "Mine on this Dask cluster.")] = None,
) -> Mining:
    from connectary.corpus.credits import field_name
    from connectary.corpus.folders import FOLDER
    from connectary.workflow.mining import Texts
    from connectary.workflow.reference import open_reference

    texts = Texts(
        paths=corpus or (),
        selected=expanded(selected),
        no_display=expanded(no_display),
        options=reading,
        allow_display=expanded(allow_display),
        private_repository=private_repository,
        url_lists=urls or (),
        sitemaps=sitemap or (),
        wiki=wiki,
        contact=contact,
        top_up=top_up,
        corrections=corrections or (),
        missing_rows=missing_rows,
        words=words,
        afresh=afresh,
    )
    own = open_reference(reference) if reference else None
    # Folders that are named one by one are the groups of a study.
    fields = [*map(field_name, publish_field or ()), *[FOLDER] * bool(texts.folders)]
    recipe = replace(
        texts.recipe(name),
        with_reference=with_reference or own is not None,
        own_reference=own is not None,
        model=model,
        model_uses=model_uses,
        published_fields=tuple(dict.fromkeys(fields)),
    )
    curated = curated or DEFAULT_CURATED
    return Mining(WorkFolder(work), curated, workers, scheduler, own, texts, max_uses, recipe)


@takes("mining", _mining)
def build(
    *,
    site: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the site.")] = Path(
        "site"
    ),
    mining: Mining,
) -> None:
    """Mine a corpus, learn the lexicon and write the site.

    With no corpus, the numbers are the reference corpus's, which ship with Connectary, and the
    examples come from the State of the Union addresses.
    """
    from connectary.site.folder import check_site_folder
    from connectary.site.site import warm_up, write_site

    check_site_folder(site)
    if mining.work.path.resolve().is_relative_to(site.resolve()):
        raise ConnectaryError("The work folder cannot lie in the site, which each build replaces.")
    if mining.reference and mining.reference.folder.resolve().is_relative_to(site.resolve()):
        raise ConnectaryError("The reference cannot lie in the site, which each build replaces.")
    with mining.mined() as steps:
        local = None if mining.scheduler else steps.workers.executor  # a cluster has no files
        if local and (mining.recipe.starter or mining.recipe.with_reference):
            local.submit(warm_up)
        lexicon = steps.learn()
        tell("Writing the site.")
        write_site(lexicon, site, keep_if_same=True, executor=local)
    tell(f"Done. Open {site / 'index.html'}")


@takes("mining", _mining)
def mine(mining: Mining) -> None:
    """Find the uses of each connective in a corpus, and keep them in the work folder."""
    with mining.mined():
        pass


def learn(
    work: Work = DEFAULT_WORK,
    curated: CuratedFolder = None,
    with_reference: Annotated[
        bool | None,
        typer.Option(help="Add the reference corpus's numbers.", show_default="as last time"),
    ] = None,
    reference: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Add this reference's numbers, not the shipped one's."),
    ] = None,
    model: Annotated[
        bool | None, typer.Option(help="Run the model's encoder.", show_default="as last time")
    ] = None,
    workers: WorkerCount = None,
) -> None:
    """Learn the lexicon from what was mined, with your corrections."""
    from connectary.workers import start_workers
    from connectary.workflow.reference import open_reference
    from connectary.workflow.steps import Steps

    if reference and with_reference is False:
        raise ConnectaryError("Give either --reference or --no-with-reference.")
    folder = WorkFolder(work)
    folder.store().manifest  # noqa: B018 (fails, before any folder is made, if nothing is mined)
    with folder.locked(tell), start_workers(workers) as started:
        if reference:
            open_reference(reference).keep_in(folder)
            folder.amend_recipe(with_reference=True, own_reference=True)
        folder.amend_recipe(with_reference=with_reference, model=model)
        Steps(folder, curated or DEFAULT_CURATED, started, progress, tell).learn()


_ONLY_FOR_A_SITE = (
    *("corrections", "missing_rows", "publish_field", "with_reference", "reference"),
    *("urls", "sitemap", "wiki", "top_up", "contact"),
)


@takes("mining", _mining, without=_ONLY_FOR_A_SITE)
def reference(
    *,
    corpus: Annotated[
        list[Path],
        typer.Argument(metavar="CORPUS", help="Files, data sets or recipes, as for build."),
    ],
    output: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the reference.")],
    work: Annotated[
        Path, typer.Option(metavar="DIR", help="Where to keep what lets a run resume.")
    ] = REFERENCE_WORK,
    name: CorpusName = None,
    credit: Annotated[
        str | None, _option(TEXT, "TEXT", "Its sources and licences, for every site that uses it.")
    ] = None,
    mining: Mining,
) -> None:
    """Turn a corpus into a reference: numbers with no sentence in them, for --reference.

    If it is interrupted, the same command goes on where it stopped.
    """
    from connectary.learn.measurements import Measurements
    from connectary.workflow.reference import check_output, write_reference
    from connectary.workflow.site_comparisons import countable_store

    texts = mining.texts
    check_output(output, mining.work)
    # --name is kept out of the recipe, so that changing it does not measure the corpus again.
    with mining._replace(recipe=replace(mining.recipe, name=texts.name)).mined() as steps:
        name = name or f"the reference of {texts.name}"
        credit = " ".join(filter(None, (credit, texts.hub.credit))) or None
        store, measured = countable_store(steps.work), Measurements.load(steps.work.measurements)
        made = write_reference(measured, store, output, name, credit)
    enough = sum(uses >= MIN_USES for uses in made.uses.values())
    tell(
        f'Wrote "{output}": {enough} connectives have enough uses for predictions. '
        "Give it to build, learn or frequencies as --reference."
    )
