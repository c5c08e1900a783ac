"""The steps in order. Each takes up where a failed or interrupted one stopped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from connectary.annotation.sources import Sources
from connectary.corpus.credits import CREDITS
from connectary.corpus.private import refuse_if_marked_since
from connectary.detect.detector import Detector
from connectary.files.cache import Cache, open_cache
from connectary.files.errors import ConnectaryError, did_you_mean, listed
from connectary.files.versioned import write_json
from connectary.learn.examples.trials import unplaced
from connectary.learn.judge import Judge
from connectary.lexicon.entries import Lexicon
from connectary.progress import Progress, silent
from connectary.workers import Workers
from connectary.workflow import learning, mining
from connectary.workflow.corrections import CorrectedSentences, CuratedUses, read_corrections
from connectary.workflow.curation import read_curation, resolve_in_store, resolve_in_texts
from connectary.workflow.measuring import MinedFolder
from connectary.workflow.mining import UNNAMED, Texts
from connectary.workflow.privacy import Privacy
from connectary.workflow.reference import Reference
from connectary.workflow.starter import with_starter_results
from connectary.workflow.work import Recipe, WorkFolder


@dataclass(frozen=True)
class Steps:
    """One run in one work folder, whose lock the caller holds."""

    work: WorkFolder
    curated: Path
    workers: Workers = Workers()  # noqa: RUF009 (it is frozen)
    progress: Progress = silent
    tell: Callable[[str], None] = lambda message: None
    reference: Reference | None = None  # one that the user has just named

    def mine(self, texts: Texts, max_uses: int, recipe: Recipe) -> None:
        """Find the uses in the texts, and measure them."""
        inventory, curated = read_curation(self.curated)
        privacy = Privacy(
            texts.roots, texts.options, self.tell, texts.private_repository, texts.hub.datasets
        )
        named_after_reading = texts.hub.sources and recipe.name == texts.name
        privacy.before_reading(texts.no_display, texts.allow_display)
        if recipe.name == UNNAMED and texts.allow_display:  # it was named while all was private
            recipe = replace(recipe, name=texts.name)
        texts.forewarn(self.tell)
        with suppress(ConnectaryError):  # a damaged store is about to be replaced
            resolve_in_store(self.work, curated.hidden)
        earlier = self.work.store().manifest if self.work.store().exists else None
        with self._cache(recipe) as cache:
            detector = Detector(inventory, recipe.model or recipe.starter, cache, self.workers)
            corrections = CorrectedSentences({}, CuratedUses())
            if texts.corrections:
                sources = Sources(texts.roots, texts.options)
                corrections = read_corrections(
                    texts.corrections, texts.missing_rows, sources, detector, self.tell
                )
            mined = mining.mine(
                texts, detector, self.work, max_uses, self.progress, corrections.sentences
            )
            write_json(self.work.corrections_file, corrections.uses)
            if mined.store.manifest.private_documents and mined.store.manifest != earlier:
                self._withdraw_lexicon()
            if self.reference:
                self.reference.keep_in(self.work)
            name = texts.name if named_after_reading else recipe.name
            write_json(self.work.recipe_file, replace(recipe, name=name, credit=texts.hub.credit))
            self.tell(mined.summary())
            privacy.after_reading(mined.dropped, self.work)
            if unknown := resolve_in_store(self.work, curated.hidden):
                resolve_in_texts(self.work, unknown, texts)
            MinedFolder(self.work).measure(Judge(cache, self.workers, self.progress))

    def learn(self) -> Lexicon:
        """Learn the lexicon from what was mined."""
        refuse_if_marked_since(self.work.path)
        inventory, curated = read_curation(self.curated)
        for warning in curated.unread:
            self.tell(warning)
        mined = MinedFolder(self.work)
        if unmined := sorted(inventory.keys() - mined.store.manifest.inventory.keys()):
            self.tell(f'Not yet mined: {", ".join(unmined)}. Run "connectary build" to find them.')
        recipe = mined.recipe
        if mined.reference:
            for caveat in mined.reference.caveats(inventory, recipe.model):
                self.tell(caveat)
        unknown = resolve_in_store(self.work, curated.hidden)
        with self._cache(recipe) as cache:
            judge = Judge(cache, self.workers, self.progress)
            mined.measure(judge)
            lexicon = learning.learn(mined, inventory, curated, judge)
        unknown -= {trial.id for entry in lexicon.connectives for trial in entry.trials}
        if unknown:
            self.tell(f"Hidden, but the id of no use in this corpus: {', '.join(sorted(unknown))}.")
        for warning in unplaced(lexicon, curated):
            self.tell(warning)
        predicted = sum(not entry.no_prediction for entry in lexicon.connectives)
        self.tell(
            f"Learnt from {lexicon.corpus.name}: {len(lexicon.connectives)} entries, {predicted} "
            f"with predictions, and {len(lexicon.relations):,} relations."
        )
        if not recipe.starter:
            self.tell(_what_is_published(mined, lexicon))
        if predicted < len(lexicon.connectives) / 3 and not recipe.with_reference:
            self.tell(
                "Most connectives have too few uses here. --with-reference adds the numbers of "
                "the reference corpus to yours."
            )
        return lexicon

    @contextmanager
    def _cache(self, recipe: Recipe) -> Iterator[Cache]:
        with open_cache(self.work.cache) as cache:
            shipped = recipe.starter and not recipe.afresh
            yield with_starter_results(cache) if shipped else cache

    def _withdraw_lexicon(self) -> None:
        """What was learnt before may quote text that has since been marked as private."""
        if self.work.lexicon_file.is_file():
            self.work.lexicon_file.unlink()
            self.tell(
                "The earlier lexicon may quote what is now private, so it is withdrawn until the "
                "next is learnt. A site or an export made from it must be made again."
            )


def _what_is_published(mined: MinedFolder, lexicon: Lexicon) -> str:
    """For the summary: which of the sources' fields the site has, and which it lacks."""
    present = {name for source, _ in mined.store.public_sources() for name in source.fields}
    published = ", ".join(
        ["title, author, year, licence, address, genre", *lexicon.published_fields]
    )
    lines = [f"Published of each source, where it has them: {published}."]
    if withheld := sorted(present - set(lexicon.published_fields)):
        lines.append(f"Not published, unless --publish-field names it: {listed(withheld)}.")
    lines += [
        f'No public source has the field "{name}".{did_you_mean(name, present)}'
        for name in mined.recipe.published_fields
        if name not in {*present, *CREDITS}
    ]
    return "\n".join(lines)
