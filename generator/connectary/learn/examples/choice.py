"""Ranks and samples one connective's uses: a few good examples, and a concordance."""

import heapq
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from itertools import islice

import xxhash

from connectary.chosen_language import LANGUAGE
from connectary.lexicon.subentries import SURE_SENSE
from connectary.lexicon.usage import RECENT, Example
from connectary.lexicon.uses import Hit, Use
from connectary.lexicon.vocabulary import Span

PER_SENSE = 3  # exemplary passages
_SHORTLIST = 70  # candidates read closely, beyond the number wanted
_REPEATS = {"source": 2.5, "author": 0.7, "genre": 0.4, "opening": 1.0}
_NEAR_COPY = 0.6  # the share of their words that two sentences have in common
_LONGEST_LINE = 1000  # characters
_is_offensive_title = lru_cache(4096)(LANGUAGE.is_offensive)  # it is printed beside the passage


def choose(uses: Iterable[Use], n: int, hidden: Container[str] = ()) -> list[Use]:
    """Up to `n` uses that may be quoted, best first, varied in source and wording.

    `hidden` holds the sentences that a curator has hidden.
    """
    ranked = sorted(uses, key=lambda use: (LANGUAGE.rough_faults(use), use.id))
    queue = [
        (LANGUAGE.faults(use), use.id, 0, use)
        for use in islice(_showable(ranked, hidden), n + _SHORTLIST)
    ]
    own_faults = {use.id: cost for cost, _, _, use in queue}
    words = {use.id: set(use.sentence.words) for *_, use in queue}
    heapq.heapify(queue)
    chosen: list[Use] = []
    repeats: Counter[tuple[str, str]] = Counter()
    # A cost only rises as examples are chosen, so only the head of the queue needs costing again.
    while queue and len(chosen) < n:
        _, _, costed_at, use = heapq.heappop(queue)
        kinds = _kinds(use)
        if costed_at < len(chosen):
            cost = own_faults[use.id] + sum(_REPEATS[kind[0]] * repeats[kind] for kind in kinds)
            cost += 10 * any(_nearly_copies(words[use.id], words[other.id]) for other in chosen)
            heapq.heappush(queue, (cost, use.id, len(chosen), use))
        else:
            chosen.append(use)
            repeats.update(kinds)
    return chosen


def is_exemplary(use: Use, probability: float | None = None) -> bool:
    """Whether a use is a clear example: by the rules, and by its sense's `probability`, if any."""
    sure = probability is None or probability >= SURE_SENSE
    return sure and LANGUAGE.is_short(use) and LANGUAGE.is_plain_use(use)


def is_recent(example: Example) -> bool:
    """Whether a source counts as recent. Undated text does."""
    return example.source.year is None or example.source.year >= RECENT


def leading(examples: Iterable[Example], n: int) -> tuple[Example, ...]:
    """Up to three exemplary passages for each sense, and then the best others, to make `n`.

    Recent ones come first, then those that were labelled, and otherwise the order stays.
    """
    heads, others = [], []
    taken: Counter[str | None] = Counter()
    for one in sorted(
        examples, key=lambda it: (not it.exemplary, not is_recent(it), not it.labelled)
    ):
        taken[one.sense] += one.exemplary
        if one.exemplary and taken[one.sense] <= PER_SENSE:
            heads.append(one)
        else:
            others.append(one)
    return (*heads, *others[: max(n - len(heads), 0)])


def concordance(hits: Iterable[Hit], n: int, hidden: Container[str] = ()) -> list[Hit]:
    """An even sample of up to `n` uses of each sense that may be quoted, good and bad alike."""
    distinct = {hit.id: hit for hit in hits}  # a text may say one sentence twice
    taken: Counter[str | None] = Counter()
    lines = []
    for id in sorted(distinct, key=lambda id: xxhash.xxh64_intdigest(id.encode(), seed=1)):
        if taken[(hit := distinct[id]).sense] < n and is_quotable(hit, hidden):
            taken[hit.sense] += 1
            lines.append(hit)
    return lines


def line_of(hit: Hit) -> Example:
    """A use as a concordance shows it, with no clauses marked."""
    text = " ".join(hit.sentences)
    spans = _shifted(hit.spans, len(text) - len(hit.sentence))
    return Example(hit.id, text, spans, hit.source, sense=hit.sense, event_noun=hit.event_noun)


def example_of(use: Use) -> Example:
    """A use as a page shows it, with the previous sentence if the first clause is in that."""
    first, second = LANGUAGE.arguments(use)
    elsewhere = first is not None and use.occurrence.first is None
    before = first.parse.text + " " if first and elsewhere else ""
    return Example(
        id=use.id,
        text=before + use.sentence.text,
        spans=_shifted(use.occurrence.spans, len(before)),
        source=use.source,
        first_clause=LANGUAGE.clause_spans(first) if first else (),
        second_clause=_shifted(LANGUAGE.clause_spans(second), len(before)),
        event_noun=use.occurrence.event_noun,
    )


def is_quotable(hit: Hit, hidden: Container[str]) -> bool:
    """Whether a use may be shown: its source and the curator allow it, and its text is harmless."""
    sentences = hit.sentences
    if not hit.source.display or _is_offensive_title(hit.source.title):
        return False
    if sum(map(len, sentences)) > _LONGEST_LINE or any(one in hidden for one in sentences):
        return False
    return _is_harmless(" ".join(sentences))


def _showable(uses: Iterable[Use], hidden: Container[str]) -> Iterator[Use]:
    """The uses that may be quoted, one for each sentence."""
    seen = set()
    for use in uses:
        if use.sentence.text not in seen and is_quotable(use.hit, hidden):
            seen.add(use.sentence.text)
            yield use


@lru_cache(2**15)
def _is_harmless(text: str) -> bool:
    return not (LANGUAGE.has_contact_details(text) or LANGUAGE.is_offensive(text))


def _kinds(use: Use) -> list[tuple[str, str]]:
    """The properties in which an entry's examples should vary: source, author, genre, opening."""
    kinds = {
        "source": use.source.title,
        "author": use.source.author,
        "genre": use.source.genre,
        "opening": " ".join(use.sentence.words[:2]),
    }
    return [(kind, value) for kind, value in kinds.items() if value]


def _nearly_copies(words: set[str], others: set[str]) -> bool:
    return len(words & others) > _NEAR_COPY * len(words | others)


def _shifted(spans: tuple[Span, ...], offset: int) -> tuple[Span, ...]:
    return tuple((start + offset, end + offset) for start, end in spans)
