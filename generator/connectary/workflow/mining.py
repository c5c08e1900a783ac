"""The first step of a build: reads the corpus that the user names, and mines it into a store."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from msgspec import structs

from connectary.corpus import starter
from connectary.corpus.documents import Document, Dropped, Located
from connectary.corpus.folders import ONLY_FOR_MINING, named_folders, with_folder
from connectary.corpus.hub import HubCorpus
from connectary.corpus.hub.client import HubClient
from connectary.corpus.hub.recipes import on_disk
from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.corpus.reading import forewarn, read_corpus, read_located
from connectary.detect.detector import PARSES, Detector
from connectary.files.characters import encodable
from connectary.files.errors import ConnectaryError, listed
from connectary.learn.examples.labels import starter_labels
from connectary.learn.examples.quoting import short_of_examples
from connectary.lexicon.vocabulary import GAP
from connectary.mine.corrected import Corrected
from connectary.mine.miner import Miner
from connectary.mine.shortlist import known_samples
from connectary.mine.store import Store
from connectary.progress import Progress, silent
from connectary.workflow.starter import sample_starter, starter_samples
from connectary.workflow.work import Recipe, WorkFolder

UNNAMED = "unnamed texts"
ENOUGH_USES = 100  # a wiki is searched for the connectives that have fewer uses than this
TOP_UP_PAGES = 5  # fetched for each connective. Every page supplies the other connectives too


@dataclass(frozen=True)
class Texts:
    """The corpus, as the command line names it. With nothing named, it is the starter corpus."""

    paths: Sequence[Path] = ()  # files, folders, and addresses and recipes for the Hub
    selected: Sequence[Path] = ()
    no_display: Sequence[Path] = ()
    options: ReadingOptions = DEFAULT_OPTIONS
    allow_display: Sequence[Path] = ()  # paths that are no longer to be private
    private_repository: bool = False  # git may hold the private files
    url_lists: Sequence[Path] = ()
    sitemaps: Sequence[str] = ()
    wiki: str | None = None
    contact: str = ""  # the user's e-mail or web address, sent in the User-Agent
    top_up: str | None = None  # a wiki to search for what the starter corpus lacks
    corrections: Sequence[Path] = ()  # corrected output of `annotate`, for some of the files
    missing_rows: str | None = None  # the value of --missing-rows
    words: int | None = None  # the budget for all that is read from the Hugging Face Hub
    afresh: bool = False  # find the starter corpus's uses again, in place of those that ship

    def __post_init__(self) -> None:
        if self.corrections and not self.has_files:
            raise ConnectaryError("--corrections needs the texts that were corrected. Name them.")
        if self.allow_display and not (self.has_files or self.hub.sources):
            raise ConnectaryError("--allow-display only lifts a mark. Name the corpus too.")
        if self.top_up and not self.is_starter:
            raise ConnectaryError(
                "--top-up adds examples to the default site, and you have named a corpus. "
                "To search a wiki for the connectives that are rare in yours, use --wiki."
            )

    @cached_property
    def hub(self) -> HubCorpus:
        return HubCorpus(self.paths, self.selected, self.no_display, self.words)

    @property
    def name(self) -> str:
        """The corpus's default name on the site, made from the names of its public files."""
        if self.is_starter:
            return starter.NAME
        local = on_disk((*self.paths, *self.selected))
        files = [*filter(self._has_quotable_text, local), *self.url_lists]
        hosts = [_host(url) for url in (*self.sitemaps, self.wiki) if url]
        names = list(
            dict.fromkeys([path.resolve().name for path in files] + self.hub.names + hosts)
        )
        return listed(list(map(encodable, names)), 3) or UNNAMED

    def recipe(self, name: str | None = None) -> Recipe:
        return Recipe(
            name=name or self.name,
            starter=self.is_starter,
            afresh=self.afresh,
            top_up=_host(self.top_up) if self.top_up else None,
        )

    def _has_quotable_text(self, path: Path) -> bool:
        if not (path.is_file() or path.is_dir()):  # a pipe can be read only once
            return False
        try:
            found = read_corpus(
                [path], Dropped(), options=self.options, no_display_paths=on_disk(self.no_display)
            )
            return any(document.source.display for document in found)
        except ConnectaryError:  # the full reading will report it
            return False

    @property
    def is_starter(self) -> bool:
        return not (self.has_listed_texts or self.wiki)

    @property
    def has_listed_texts(self) -> bool:
        """Whether there is more to read than what a search of a wiki finds."""
        return bool(self.has_files or self.hub.sources or self.url_lists or self.sitemaps)

    @property
    def has_files(self) -> bool:
        return bool(self.roots)

    @property
    def roots(self) -> list[Path]:
        """Every file and folder that is read."""
        return on_disk((*self.paths, *self.selected, *self.no_display))

    def forewarn(self, tell: Callable[[str], None]) -> None:
        """Warn, before the long work starts, if the files do not look like English sentences."""
        forewarn(self.roots, self.options, tell)

    def read(
        self, work: WorkFolder, dropped: Dropped, rare: Sequence[str] = ()
    ) -> Iterable[Document]:
        """The documents. What is fetched is cached in `work`. The wiki is searched for `rare`."""
        hub = self.hub.read(HubClient(work.cache, work.revisions_file), dropped, self.options)
        return chain(self._read_files(dropped), hub, self._read_web(work, dropped, rare))

    def read_local(self, dropped: Dropped) -> Iterable[Document]:
        """The documents that are on this machine."""
        if self.hub.sources:
            raise ConnectaryError(ONLY_FOR_MINING)
        return self._read_files(dropped)

    def _read_files(self, dropped: Dropped) -> Iterable[Document]:
        if not self.has_files:
            return starter.read_starter() if self.is_starter else ()
        found = read_located(
            on_disk(self.paths),
            dropped,
            options=self.options,
            selected_paths=on_disk(self.selected),
            no_display_paths=on_disk(self.no_display),
        )
        return map(self._with_folder, found)

    @cached_property
    def folders(self) -> dict[Path, str]:
        return named_folders(self.paths)

    def _with_folder(self, found: Located) -> Document:
        fields = with_folder(found.document.source.fields, found, self.folders)
        source = structs.replace(found.document.source, fields=fields)
        return structs.replace(found.document, source=source)

    def _read_web(
        self, work: WorkFolder, dropped: Dropped, rare: Sequence[str]
    ) -> Iterator[Document]:
        if not (self.url_lists or self.sitemaps or rare):
            return
        from connectary.corpus.web import Web
        from connectary.corpus.web.fetching import PageCache

        pages = PageCache(work.cache)
        pages.take_over(work.path / "pages")
        with Web(pages, dropped, contact=self.contact, options=self.options) as web:
            for url_list in self.url_lists:
                yield from web.url_list(url_list)
            for sitemap in self.sitemaps:
                yield from web.sitemap(sitemap)
            if self.wiki:
                yield from web.search(self.wiki, rare)
            if self.top_up:
                yield from web.search(self.top_up, rare, TOP_UP_PAGES)


def _host(url: str) -> str:
    """The host alone, since an address may hold a user's name and password."""
    from connectary.corpus.web.download import typed_address

    return typed_address(url).host


@dataclass(frozen=True)
class MiningOutcome:
    """What one run of mining did, for the summary."""

    store: Store
    parsed: int  # sentences, by this run
    dropped: Dropped

    def summary(self) -> str:
        """What was found, and everything that was left out, by reason."""
        found = self.store.manifest
        selected = f" (and {found.selected_words:,} selected by content)" * bool(
            found.selected_words
        )
        verb = "Shortlisted" if found.shortlisted else "Found"
        headline = (
            f"{verb} {sum(found.uses.values()):,} uses of {len(self.store.forms)} connectives "
            f"in {found.documents:,} documents of {found.words:,} words{selected}. "
            f"Parsed {self.parsed:,} sentence{'s' * (self.parsed != 1)}."
        )
        return "\n".join([headline, *self.dropped.report()])


def mine(
    texts: Texts,
    detector: Detector,
    work: WorkFolder,
    max_uses: int,
    progress: Progress = silent,
    corrected: Corrected | None = None,
) -> MiningOutcome:
    """Fill the work folder's store. The caller holds the folder's lock."""
    miner = Miner(detector, max_uses, progress, corrected=corrected or {})
    if texts.is_starter:
        known = known_samples(sample_starter(work, miner)) if texts.afresh else starter_samples()
        miner = replace(miner, known=known)
    inventory = detector.inventory
    rare: list[str] = []
    if texts.wiki:
        # The rest of the corpus is mined first, to learn which connectives are rare. It goes into a
        # separate store, so that the last good one survives if the search then fails.
        uses: Mapping[str, int] = {}
        if texts.has_listed_texts:
            before = miner.mine(texts.read(work, Dropped()), work.path / "before-search")
            uses = before.manifest.uses
        enough = min(ENOUGH_USES, max_uses)
        rare = [form for form in inventory if uses.get(form, 0) < enough and GAP not in form]
    if texts.top_up:
        before = miner.mine(texts.read(work, Dropped()), work.path / "before-search")
        rare = short_of_examples(before, starter_labels())
    dropped = Dropped()
    rare = [form for form in rare if "(" not in form]  # "had (conditional)" is no string to find
    store = miner.mine(texts.read(work, dropped, rare), work.store().folder)
    dropped.sentences.update(store.manifest.dropped_sentences)
    return MiningOutcome(store, detector.cache.added[PARSES], dropped)
