"""Each entry's examples and concordance lines, with what is known of their senses."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from msgspec.structs import replace

from connectary.learn.examples.choice import (
    choose,
    concordance,
    example_of,
    is_exemplary,
    is_quotable,
    leading,
    line_of,
)
from connectary.learn.examples.labels import NO_CONNECTIVE, UNLISTED, ExampleLabel
from connectary.learn.judge import Judge, Verdict
from connectary.lexicon.entry_trials import JUDGED
from connectary.lexicon.sense_list import listed_senses
from connectary.lexicon.usage import Example
from connectary.lexicon.uses import Hit, Use
from connectary.mine.store import Store, unpack
from connectary.progress import Progress, silent

POOL = 250  # uses to choose among
CANDIDATES = 20  # the best of them, for each sense that a form has, whose senses then decide
EXAMPLES = 10
LINES = 200  # of the concordance, for each sense
UNSORTED = 40  # lines without a sense that the judge reads, to give them one


@dataclass(frozen=True)
class Quotations:
    examples: dict[str, tuple[Example, ...]]
    concordance: dict[str, tuple[Example, ...]]
    # The sampled uses that count towards frequency, quoted or not: by form, source's id and sense.
    counts: dict[str, dict[tuple[str, str | None], int]]


def quote(
    store: Store,
    judge: Judge | None,
    hidden: Container[str] = (),
    progress: Progress = silent,
    lines: int = LINES,
    labels: Mapping[str, ExampleLabel] = MappingProxyType({}),
    curated: Mapping[str, Mapping[str, str | None]] = MappingProxyType({}),
) -> Quotations:
    """The passages that the site shows of each connective.

    Where a form has `labels`, they alone say which of the corpus's own passages are exemplary.
    `curated` has the senses of corrected uses, by form and id. The concordance has them all.
    """
    rejected = {(id, label.form) for id, label in labels.items() if label.sense == NO_CONNECTIVE}

    def with_sense(hit: Hit, form: str) -> Hit:
        if hit.id in curated.get(form, ()):
            return replace(hit, sense=curated[form][hit.id])
        if (label := labels.get(hit.id)) and label.form == form:
            return replace(hit, sense=label.sense if label.sense in _kinds(form) else None)
        return replace(hit, sense=_kinds(form)[0]) if len(_kinds(form)) == 1 else hit

    candidates, sampled = {}, {}
    counts: dict[str, dict[tuple[str, str | None], int]] = {}
    read: dict[str, Use] = {}  # the uses that are shown with their clauses and substitutes
    forms = sorted({*store.forms, *store.manifest.located})
    for form in progress(forms, "Choosing examples", len(forms)):
        hits = [with_sense(h, form) for h in store.hits(form) if (h.id, form) not in rejected]
        if form in store.manifest.located or form not in store.manifest.shortlisted:
            counts[form] = Counter((h.source.id, h.sense) for h in hits if not h.source.selected)
        corrected = [h for h in hits if h.id in curated.get(form, ()) and is_quotable(h, hidden)]
        sampled[form] = {hit.id: hit for hit in concordance(hits, lines, hidden) + corrected}

        stored = unpack(store.rows(form).slice(0, POOL))  # a text may say one sentence twice
        pool = [*{use.id: use for use in stored if (use.id, form) not in rejected}.values()]
        wanted = CANDIDATES * max(len(_kinds(form)), 1)
        candidates[form] = choose(
            pool, POOL if form in store.manifest.shortlisted else wanted, hidden
        )
        read |= {use.id: use for use in candidates[form]}
        further = {*_judged(sampled[form].values()), *(hit.id for hit in corrected)} - read.keys()
        if further and pool:
            read |= {use.id: use for use in store.with_ids(form, further)}
    verdicts = judge.verdicts(list(read.values())) if judge and read else {}
    labelled_forms = {label.form for label in labels.values()}

    def example(use: Use) -> Example:
        label, verdict = labels.get(use.id), verdicts.get(use.id)
        found = replace(example_of(use), substitutes=verdict.substitutes if verdict else None)
        if use.id in curated.get(use.form, ()):
            sense = curated[use.form][use.id]
            exemplary = sense in _kinds(use.form) and is_exemplary(use)
            return replace(found, sense=sense, exemplary=exemplary, curated=True)
        if label and label.form == use.form:
            listed = label.sense != UNLISTED
            sense = label.sense if listed else None
            return replace(found, sense=sense, exemplary=listed and label.good, labelled=True)
        sense, probability = _predicted(use, verdict)
        passed_over = use.form in labelled_forms and not use.source.selected
        return replace(
            found, sense=sense, exemplary=not passed_over and is_exemplary(use, probability)
        )

    made = {id: example(use) for id, use in read.items()}
    return Quotations(
        {form: leading((made[u.id] for u in uses), EXAMPLES) for form, uses in candidates.items()},
        {
            form: tuple(made.get(id) or line_of(hit) for id, hit in own.items())
            for form, own in sampled.items()
            if own
        },
        counts,
    )


def _judged(lines: Iterable[Hit]) -> Iterable[str]:
    """The ids of the first lines of each sense, in which substitutes are tried."""
    taken: Counter[str | None] = Counter()
    for hit in lines:
        taken[hit.sense] += 1
        if taken[hit.sense] <= (JUDGED if hit.sense else UNSORTED):
            yield hit.id


def _kinds(form: str) -> list[str]:
    return [one.kind for one in listed_senses().get(form, ())]


def _predicted(use: Use, verdict: Verdict | None) -> tuple[str | None, float | None]:
    """A use's sense, and its probability where there was a choice."""
    if len(kinds := _kinds(use.form)) == 1:
        return kinds[0], None
    choice = verdict.sense if verdict else use.occurrence.sense
    return (choice.kind, choice.probability) if choice else (None, None)
