"""The comparisons on a site: the default ones, and those added by `frequencies --publish`."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from connectary.files.errors import ConnectaryError
from connectary.files.versioned import read_or_default, write_json
from connectary.lexicon.allow_list import AllowList
from connectary.lexicon.comparison import Comparison, CorpusCounts
from connectary.lexicon.entries import Entry, Lexicon
from connectary.lexicon.sources import Source
from connectary.lexicon.usage import SenseTallies
from connectary.mine.store import Store
from connectary.stats.designs import DEFAULT, StudyDesign
from connectary.stats.keyness import compare, compare_parts
from connectary.stats.parts import MOST_DEFAULT_PARTS, default_fields, divide, field_named, fields
from connectary.workflow.work import WorkFolder


class UserComparisons(Struct, frozen=True):
    """The comparisons that the user wants on the site, beside the default ones."""

    format: int = 1
    fields: tuple[str, ...] = ()
    rival: CorpusCounts | None = None


def keep_field(work: WorkFolder, field: str, wanted: bool) -> None:
    """Put a field's comparison on the site from the next build on, or take it off."""
    field = field_named(field, work.store().public_sources() if wanted else work.store().sources())
    with work.locked():
        kept = kept_comparisons(work)
        names = [name for name in kept.fields if name != field] + [field] * wanted
        write_json(work.comparisons_file, replace(kept, fields=tuple(names)))


def keep_corpus(work: WorkFolder, other: WorkFolder | CorpusCounts | None) -> None:
    """Put the comparison with another corpus on the site, in place of any earlier one."""
    countable_store(work)
    rival = counts_of(other) if isinstance(other, WorkFolder) else other
    with work.locked():
        write_json(work.comparisons_file, replace(kept_comparisons(work), rival=rival))


def site_comparisons(work: WorkFolder, published: Collection[str] = ()) -> tuple[Comparison, ...]:
    """The default comparisons, and those that the user has kept and the corpus still allows.

    The default ones are each `published` field that has a few values, however small its groups,
    and those of the credit and the genre that divide most of the text.
    """
    store, kept = work.store(), kept_comparisons(work)
    if not store.manifest.words:
        return ()
    public = _public(work, published)
    sources = list(public.values())
    weights = [(form, public[s.id][0], n) for form, s, n in store.weights() if s.id in public]
    named = (name for name in published if len(divide(sources, name)) <= MOST_DEFAULT_PARTS)
    chosen, possible = [*default_fields(sources), *named, *kept.fields], fields(sources)
    chosen = [field for field in dict.fromkeys(chosen) if field in possible]
    comparisons = [compare_parts(weights, sources, field) for field in chosen]
    if kept.rival:
        comparisons.append(compared_with(work, kept.rival))
    return tuple(comparisons)


def with_sense_uses(
    lexicon: Lexicon,
    work: WorkFolder,
    published: Collection[str],
    counts: Mapping[str, Mapping[tuple[str, str | None], int]],
) -> Lexicon:
    """Add each entry's uses by sense, in the corpus and in the parts of its comparisons.

    `counts` are by form, and then by the source's id and the sense.
    """
    public = _public(work, published)
    sources, part_of = list(public.values()), {}
    possible = fields(sources)
    compared = (one.field for one in lexicon.comparisons if not one.corpus)  # not the reference's
    for field in filter(possible.__contains__, compared):
        parts = {id: part for part, ids in divide(sources, field).items() for id in ids}
        part_of[field] = {id: parts.get(source.id) for id, (source, _) in public.items()}

    def counted(entry: Entry) -> Entry:
        corpus = Counter[str]()
        parts: dict[str, dict[str, dict[str, int]]] = {}
        for (id, kind), n in counts.get(entry.form, {}).items():
            corpus[kind or ""] += n
            for field, of_source in part_of.items():
                if part := of_source.get(id):
                    own = parts.setdefault(field, {}).setdefault(part, {})
                    own[kind or ""] = own.get(kind or "", 0) + n
        return replace(entry, sense_uses=SenseTallies(dict(corpus.most_common()), parts))

    return replace(lexicon, connectives=tuple(map(counted, lexicon.connectives)))


def _public(work: WorkFolder, published: Iterable[str]) -> dict[str, tuple[Source, int]]:
    """Each public source by its own id, with only the fields that may be compared."""
    allowed = AllowList({*published, *kept_comparisons(work).fields})
    return {source.id: (allowed.source(source), n) for source, n in work.store().public_sources()}


def countable_store(work: WorkFolder) -> Store:
    store = work.store()
    if not store.manifest.words:
        raise ConnectaryError(
            f'All the text in "{work.path}" was selected by content, so it gives no frequencies. '
            "Mine some whole documents too."
        )
    return store


def counts_of(work: WorkFolder) -> CorpusCounts:
    return countable_store(work).counts(work.recipe().name or work.path.resolve().name)


def compared_with(
    work: WorkFolder, theirs: CorpusCounts, design: StudyDesign = DEFAULT
) -> Comparison:
    ours = counts_of(work)
    # A form that only one inventory has was never looked for in the other corpus.
    sought = set(ours.inventory) & set(theirs.inventory)
    names = ours.name, theirs.name + " (the other)" * (theirs.name == ours.name)
    parts = {
        name: replace(part, tallies={f: t for f, t in part.tallies.items() if f in sought})
        for name, part in zip(names, (ours.counts, theirs.counts), strict=True)
    }
    return compare("corpus", parts, design)


def kept_comparisons(work: WorkFolder) -> UserComparisons:
    return read_or_default(work.comparisons_file, UserComparisons)
