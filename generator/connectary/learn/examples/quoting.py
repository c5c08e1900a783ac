"""Each entry's examples and concordance lines, with what is known of their senses."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from sys import intern
from types import MappingProxyType
from typing import NamedTuple

from msgspec.structs import replace

from connectary.learn.examples.choice import (
    PER_SENSE,
    choose,
    concordance,
    example_of,
    is_exemplary,
    is_quotable,
    is_recent,
    leading,
    line_of,
)
from connectary.learn.examples.labels import NO_CONNECTIVE, ExampleLabel
from connectary.learn.judge import Judge, Verdict
from connectary.lexicon.entry_trials import JUDGED
from connectary.lexicon.sense_list import listed_kinds
from connectary.lexicon.usage import Example
from connectary.lexicon.uses import Hit, Use
from connectary.mine.store import Store, unpack
from connectary.progress import Progress, silent

POOL = 250  # uses to choose among
CANDIDATES = 20  # the best of them, for each sense that a form has, whose senses then decide
EXAMPLES = 10
LINES = 200  # of the concordance, for each sense
UNSORTED = 40  # lines without a sense that the judge reads, to give them one
_AT_ONCE = 2500  # parsed uses


@dataclass(frozen=True)
class Quotations:
    examples: dict[str, tuple[Example, ...]]
    concordance: dict[str, tuple[Example, ...]]
    # The sampled uses that count towards frequency, quoted or not: by form, source's id and sense.
    counts: dict[str, dict[tuple[str, str | None], int]]


class _Passages(NamedTuple):
    """One form's passages. The `candidates` and `others` are shown with clauses and substitutes."""

    form: str
    candidates: list[Use]  # for its examples, best first
    others: list[Use]
    lines: dict[str, Hit]  # of its concordance, by id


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
    stated, manifest = _StatedSenses(labels, curated), store.manifest
    quotations = Quotations({}, {}, {})

    def selected(form: str) -> _Passages:
        hits = stated.applied_to(form, store.hits(form))
        if form in manifest.located or form not in manifest.shortlisted:
            counted = ((intern(h.source.id), h.sense) for h in hits if not h.source.selected)
            quotations.counts[form] = Counter(counted)
        corrected = [h for h in hits if h.id in curated.get(form, ()) and is_quotable(h, hidden)]
        sampled = {hit.id: hit for hit in concordance(hits, lines, hidden) + corrected}

        # By id, since a text may say one sentence twice.
        stored = {use.id: use for use in unpack(store.rows(form).slice(0, POOL))}
        pool = [use for use in stored.values() if not stated.rejects(form, use.id)]
        wanted = CANDIDATES * max(len(listed_kinds(form)), 1)
        candidates = choose(pool, POOL if form in manifest.shortlisted else wanted, hidden)
        further = {*_judged(sampled.values()), *(hit.id for hit in corrected)}
        further -= {use.id for use in candidates}
        others = store.with_ids(form, further) if further and pool else []
        return _Passages(form, candidates, others, sampled)

    forms = sorted({*store.forms, *manifest.located})
    for batch in _batches(map(selected, progress(forms, "Choosing examples", len(forms)))):
        read = {use.id: use for one in batch for use in one.candidates + one.others}
        verdicts = judge.verdicts(list(read.values())) if judge and read else {}
        made = {id: stated.example(use, verdicts.get(id)) for id, use in read.items()}
        for form, candidates, _, sampled in batch:
            quotations.examples[form] = leading((made[use.id] for use in candidates), EXAMPLES)
            if own := tuple(made.get(id) or line_of(hit) for id, hit in sampled.items()):
                quotations.concordance[form] = own
    return quotations


def _batches(passages: Iterable[_Passages]) -> Iterator[list[_Passages]]:
    """Enough uses to keep the judge's workers busy, and few enough for their parses to fit."""
    batch: list[_Passages] = []
    for one_form in passages:
        batch.append(one_form)
        if sum(len(one.candidates) + len(one.others) for one in batch) >= _AT_ONCE:
            yield batch
            batch = []
    yield batch


def short_of_examples(store: Store, labels: Mapping[str, ExampleLabel]) -> list[str]:
    """The forms with a sense that has too few recent examples good enough to be shown first."""
    examples = quote(store, None, lines=0, labels=labels).examples

    def is_wanting(form: str) -> bool:
        found = Counter(it.sense for it in examples.get(form, ()) if it.exemplary and is_recent(it))
        return min((found[kind] for kind in listed_kinds(form)), default=found.total()) < PER_SENSE

    return list(filter(is_wanting, store.manifest.inventory))


class _StatedSenses:
    """Gives each use its sense: a curator's, or else its label's, or else the model's."""

    def __init__(
        self, labels: Mapping[str, ExampleLabel], curated: Mapping[str, Mapping[str, str | None]]
    ) -> None:
        self._curated, self._labels = curated, dict[str, dict[str, ExampleLabel]]()
        for id, label in labels.items():
            self._labels.setdefault(label.form, {})[id] = label

    def rejects(self, form: str, id: str) -> bool:
        """Whether a use is labelled as no connective."""
        label = self._labels.get(form, {}).get(id)
        return label is not None and label.sense == NO_CONNECTIVE

    def applied_to(self, form: str, hits: Iterable[Hit]) -> list[Hit]:
        """A form's concordance lines with their senses, and without the rejected ones."""
        kinds = listed_kinds(form)
        senses = {id: label.kind for id, label in self._labels.get(form, {}).items()}
        senses |= self._curated.get(form, {})
        return [
            replace(hit, sense=senses.get(hit.id, kinds[0] if len(kinds) == 1 else hit.sense))
            for hit in hits
            if not self.rejects(form, hit.id)
        ]

    def example(self, use: Use, verdict: Verdict | None) -> Example:
        found = replace(example_of(use), substitutes=verdict.substitutes if verdict else None)
        curated, labels = self._curated.get(use.form, {}), self._labels.get(use.form, {})
        if use.id in curated:
            exemplary = curated[use.id] in listed_kinds(use.form) and is_exemplary(use)
            return replace(found, sense=curated[use.id], exemplary=exemplary, curated=True)
        if label := labels.get(use.id):
            exemplary = label.good and label.kind is not None
            return replace(found, sense=label.kind, exemplary=exemplary, labelled=True)
        sense, probability = _predicted(use, verdict)
        eligible = use.source.selected or not labels
        return replace(found, sense=sense, exemplary=eligible and is_exemplary(use, probability))


def _judged(lines: Iterable[Hit]) -> Iterable[str]:
    """The ids of the first lines of each sense, in which substitutes are tried."""
    taken: Counter[str | None] = Counter()
    for hit in lines:
        taken[hit.sense] += 1
        if taken[hit.sense] <= (JUDGED if hit.sense else UNSORTED):
            yield hit.id


def _predicted(use: Use, verdict: Verdict | None) -> tuple[str | None, float | None]:
    """A use's sense, and its probability where there was a choice."""
    if len(kinds := listed_kinds(use.form)) == 1:
        return kinds[0], None
    choice = verdict.sense if verdict else use.occurrence.sense
    return (choice.kind, choice.probability) if choice else (None, None)
