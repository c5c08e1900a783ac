"""Comparing the parts of a mined corpus, or two corpora."""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import Struct

from connectary.detect.detector import Detector
from connectary.files.cache import open_cache
from connectary.files.errors import ConnectaryError
from connectary.lexicon.comparison import Comparison, CorpusCounts
from connectary.mine.features.counting import count_markers
from connectary.mine.features.profiles import Profiles
from connectary.mine.features.representativeness import Representativeness, representativeness
from connectary.mine.miner import Miner
from connectary.mine.store import Store
from connectary.progress import Progress
from connectary.stats.designs import Observation, StudyDesign
from connectary.stats.keyness import compare_parts
from connectary.stats.parts import default_fields, divide, field_named, fields, fields_of, table_of
from connectary.stats.study import Study, run_study
from connectary.stats.table import CountedItem, items_named
from connectary.workers import start_workers
from connectary.workflow.reference import Reference
from connectary.workflow.site_comparisons import compared_with, countable_store, counts_of
from connectary.workflow.starter import sample_starter
from connectary.workflow.work import WorkFolder

_USES_FOR_MARKERS = 1000


class FrequencyReport(Struct, frozen=True, kw_only=True):
    """What `connectary frequencies` finds."""

    format: int = 1
    comparisons: tuple[Comparison, ...]
    representativeness: Representativeness | None = None


def by_field(
    work: WorkFolder, field: str | None, design: StudyDesign, with_private: bool
) -> FrequencyReport:
    """Compare the parts of the corpus by one field, or by each field that divides it well.

    The values of the field label the parts, so private sources are left out unless `with_private`.
    """
    store = countable_store(work)
    sources = store.sources() if with_private else store.public_sources()
    chosen = default_fields(sources) if field is None else [field_named(field, sources)]
    if not chosen:
        known = fields(sources)
        choice = f"Name one with --by ({', '.join(known)}), or compare" if known else "Compare"
        raise ConnectaryError(
            "No field, such as genre or year, divides this corpus into a few sizeable parts. "
            f"{choice} it with another corpus: --against WORK_FOLDER."
        )
    weights, design = store.weights(), _with_forms(design, work)
    found = tuple(compare_parts(weights, sources, name, design) for name in chosen)
    return FrequencyReport(comparisons=found)


def by_design(
    work: WorkFolder, field: str | None, design: StudyDesign, with_private: bool
) -> Study:
    """Run a paired, trend or slope test over the corpus's documents, as `count` does over texts."""
    store, design = countable_store(work), _with_forms(design, work)
    sources = store.sources() if with_private else store.public_sources()
    if field is None and len(design.ordered) != 1:
        raise ConnectaryError("Name the field that holds the groups, with --by.")
    parts = divide(sources, field and field_named(field, sources))
    named = {source.id: source for source, _ in sources}
    texts = [
        Observation(document, label or None, fields_of(named[document]), words)
        for label, part in parts.items()
        for document, words in part.items()
    ]
    table, _ = table_of(store.weights(), parts, design.items)
    return run_study(table, design.lay_out(texts), design)


def _with_forms(design: StudyDesign, work: WorkFolder) -> StudyDesign:
    """The design with its planned items as forms, since a mined corpus has no other counts."""
    forms = [CountedItem("form", form) for form in work.store().manifest.inventory]
    return replace(design, items=tuple(item.name for item in items_named(design.items, forms)))


def against(
    work: WorkFolder, other: WorkFolder | Reference, design: StudyDesign, progress: Progress
) -> FrequencyReport:
    """Compare two corpora: their frequencies, and how often connectives occur with other markers.

    Frequencies are left out if either corpus holds only text that was selected by content.
    """
    if isinstance(other, WorkFolder) and work.path.resolve() == other.path.resolve():
        raise ConnectaryError(
            f'--against names "{other.path}", the work folder itself. Mine the other corpus into '
            "a folder of its own: connectary mine OTHER_CORPUS --work OTHER_FOLDER"
        )
    if isinstance(other, Reference):
        counts: CorpusCounts | None = other.manifest.corpus
    else:
        counts = counts_of(other) if other.store().manifest.words else None
    design, counted = _with_forms(design, work), work.store().manifest.words
    comparisons = (compared_with(work, counts, design),) if counts and counted else ()
    store = _evenly_sampled(work, progress)
    if isinstance(other, Reference):
        theirs = other.measurements.profiles
    else:
        theirs = _marker_profiles(_evenly_sampled(other, progress), store.forms, progress)
    found = representativeness(_marker_profiles(store, theirs.forms, progress), theirs)
    return FrequencyReport(comparisons=comparisons, representativeness=found)


def _evenly_sampled(work: WorkFolder, progress: Progress) -> Store:
    """A store that holds a random sample of the corpus's uses.

    The default build keeps only short, clear uses, which have fewer markers than most. So a
    separate sample is mined for it.
    """
    found = work.store().manifest
    if not found.shortlisted:
        return work.store()
    with work.locked(), open_cache(work.cache) as cache, start_workers(None) as workers:
        detector = Detector(found.inventory, work.recipe().model, cache, workers)
        miner = Miner(detector, _USES_FOR_MARKERS, progress)
        return sample_starter(work, miner)


def _marker_profiles(store: Store, wanted: Iterable[str], progress: Progress) -> Profiles:
    forms, counts, counted = sorted(set(store.forms).intersection(wanted)), {}, {}
    for form in progress(forms, "Counting marker pairs", len(forms)):
        uses = store.uses(form, _USES_FOR_MARKERS)
        counts[form], counted[form] = count_markers(uses), len(uses)
    return Profiles.of(counts, counted)
