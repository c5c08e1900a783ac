"""Comparing the parts of a mined corpus, or two corpora, for the terminal and for the site."""

from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from connectary.features.comparison import compare, compare_parts
from connectary.features.counting import count_markers
from connectary.features.parts import Part, default_fields, field_named, fields, whole
from connectary.features.profiles import Profiles
from connectary.features.representativeness import Representativeness, representativeness
from connectary.lexicon.comparison import Comparison
from connectary.lexicon.errors import ConnectaryError
from connectary.lexicon.files import read_json, write_json
from connectary.lexicon.progress import Progress, silent
from connectary.mining.store import Store
from connectary.pipeline.work import WorkFolder

CORPUS = "corpus"
_USES_FOR_MARKERS = 1000


class Report(Struct, frozen=True, kw_only=True):
    """What `connectary frequencies` finds."""

    format: int = 1
    comparisons: tuple[Comparison, ...]
    representativeness: Representativeness | None = None


class Rival(Struct, frozen=True):
    """Another corpus's counts, kept so that later builds do not need its work folder."""

    name: str
    inventory: list[str]
    counts: Part


class Kept(Struct, frozen=True):
    """The comparisons that the user wants on the site, beside the default ones."""

    format: int = 1
    fields: tuple[str, ...] = ()
    rival: Rival | None = None


def by_field(work: WorkFolder, field: str | None, with_private: bool = False) -> Report:
    """The corpus divided by one field, or by each that is worth comparing.

    A part is named by a field of its sources, so private ones count only when asked for.
    """
    store = _countable(work)
    sources = store.sources() if with_private else store.public_sources()
    chosen = default_fields(sources) if field is None else [field_named(field, sources)]
    if not chosen:
        known = fields(sources)
        choice = f"Name one with --by ({', '.join(known)}), or compare" if known else "Compare"
        raise ConnectaryError(
            "No field, such as genre or year, divides this corpus into a few sizeable parts. "
            f"{choice} it with another corpus: --against WORK_FOLDER."
        )
    weights = store.weights()
    return Report(comparisons=tuple(compare_parts(weights, sources, name) for name in chosen))


def against(work: WorkFolder, other: WorkFolder, progress: Progress = silent) -> Report:
    """Two corpora: their frequencies, and how alike their marker pairs are.

    Text that was selected by content has marker pairs but no frequencies.
    """
    if work.path.resolve() == other.path.resolve():
        raise ConnectaryError(
            f'--against names "{other.path}", the work folder itself. Mine the other corpus into '
            "a folder of its own: connectary mine OTHER_CORPUS --work OTHER_FOLDER"
        )
    stores = work.store(), other.store()
    countable = min(store.manifest.words for store in stores) > 0
    comparisons = (_with_rival(work, _rival(other)),) if countable else ()
    shared = sorted(set(stores[0].forms) & set(stores[1].forms))
    ours, theirs = (_marker_profiles(store, shared, progress) for store in stores)
    return Report(comparisons=comparisons, representativeness=representativeness(ours, theirs))


def keep_field(work: WorkFolder, field: str, wanted: bool) -> None:
    """Put a field's comparison on the site from the next build on, or take it off."""
    field = field_named(field, work.store().public_sources() if wanted else work.store().sources())
    with work.locked():
        kept = _kept(work)
        names = [name for name in kept.fields if name != field] + [field] * wanted
        write_json(_file(work), replace(kept, fields=tuple(names)))


def keep_rival(work: WorkFolder, other: WorkFolder | None) -> None:
    """Put the comparison with another corpus on the site, in place of any earlier one."""
    _countable(work)
    rival = other and _rival(other)
    with work.locked():
        write_json(_file(work), replace(_kept(work), rival=rival))


def site_comparisons(work: WorkFolder) -> tuple[Comparison, ...]:
    """The default comparisons, and those that the user has kept and the corpus still allows."""
    store, kept = work.store(), _kept(work)
    if not store.manifest.words:
        return ()
    sources, weights = store.public_sources(), store.weights()
    possible = fields(sources) if kept.fields else []
    chosen = dict.fromkeys([*default_fields(sources), *(f for f in kept.fields if f in possible)])
    comparisons = [compare_parts(weights, sources, field) for field in chosen]
    if kept.rival:
        comparisons.append(_with_rival(work, kept.rival))
    return tuple(comparisons)


def _countable(work: WorkFolder) -> Store:
    store = work.store()
    if not store.manifest.words:
        raise ConnectaryError(
            f'All the text in "{work.path}" was selected by content, so it gives no frequencies. '
            "Mine some whole documents too."
        )
    return store


def _rival(work: WorkFolder) -> Rival:
    store = _countable(work)
    name = work.recipe().name or work.path.resolve().name
    return Rival(name, sorted(store.manifest.inventory), whole(store.weights(), store.sources()))


def _with_rival(work: WorkFolder, theirs: Rival) -> Comparison:
    ours = _rival(work)
    # A form that only one inventory has was never looked for in the other corpus.
    sought = set(ours.inventory) & set(theirs.inventory)
    names = ours.name, theirs.name + " (the other)" * (theirs.name == ours.name)
    parts = {
        name: replace(part, tallies={f: t for f, t in part.tallies.items() if f in sought})
        for name, part in zip(names, (ours.counts, theirs.counts), strict=True)
    }
    return compare(CORPUS, parts)


def _marker_profiles(store: Store, forms: list[str], progress: Progress) -> Profiles:
    counts, counted = {}, {}
    for form in progress(forms, "Counting marker pairs", len(forms)):
        uses = store.uses(form, _USES_FOR_MARKERS)
        counts[form], counted[form] = count_markers(uses), len(uses)
    return Profiles.of(counts, counted)


def _file(work: WorkFolder) -> Path:
    return work.path / "comparisons.json"


def _kept(work: WorkFolder) -> Kept:
    return read_json(_file(work), Kept) if _file(work).is_file() else Kept()
