"""Mines a corpus whose random sample is known beforehand, as the starter corpus's is.

The sample ships as offsets, so its sentences are looked up and not parsed. Only the examples need a
parse. Candidates for those are ranked by their wording alone, so the order is the same on every
machine.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from connectary.chosen_language import LANGUAGE
from connectary.detect.detector import Detector
from connectary.lexicon.language import UnparsedUse
from connectary.lexicon.sources import Source
from connectary.lexicon.uses import Hit, id_of
from connectary.mine.census import Queue
from connectary.mine.scan import key_of
from connectary.mine.store import KnownSample, Offsets, Store, read_columns

VERSION = 2  # raise it when candidates are ranked differently, so that they are ranked again
SHORTLIST = 20  # uses of a connective
TRIED = 120  # the most candidates that are parsed to find them
_READ = 300  # the most candidates whose wording is scored, after a first cut by length and age


class Shortlists(NamedTuple):
    """What is known or worth parsing of each form that has a known sample."""

    located: dict[str, list[Hit]]  # the sample's uses, with their text
    own: dict[str, Queue]  # the likeliest good examples among the corpus's own candidates
    # Those in selected text are kept apart, so that they displace none of the corpus's own.
    selected: dict[str, Queue]


class _Scanned(NamedTuple):
    key: int
    text: str
    previous: str | None
    words: int
    source: Source


def known_samples(store: Store) -> dict[str, KnownSample]:
    """A store's whole sample without its text, for every form of the inventory."""

    def offsets(hit: Hit) -> Offsets:
        about = hit.spans, hit.sense, hit.event_noun
        return Offsets(key_of(hit.sentence), *about, looks_back=bool(hit.previous))

    weights, sampled = {}, {form: Counter[str]() for form in store.manifest.inventory}
    for form, source, weight in store.weights():
        if weight:
            weights[form] = weight
            sampled[form][source.id] += 1
    return {
        form: KnownSample(
            weights.get(form, 0.0),
            dict(sorted(sources.items())),
            [offsets(hit) for hit in store.hits(form) if not hit.source.selected],
        )
        for form, sources in sampled.items()
    }


def shortlist(
    known: Mapping[str, KnownSample],
    queues: Mapping[str, Queue],
    shards: Sequence[Path],
    detector: Detector,
) -> Shortlists:
    """Find each known sample's sentences in its form's queue, and rank the queue's candidates."""
    found, ranker = Shortlists({}, {}, {}), _Ranker(detector)
    scanned = list(map(_read_shard, shards)) if known else []
    for form in filter(queues.__contains__, known):
        sample, queue = known[form], queues[form]
        rows = [scanned[shard][row] for shard, row in queue.places.tolist()]
        own, selected = rows[: queue.counted], rows[queue.counted :]
        if sample.uses:
            found.located[form] = _located(sample, own)
        # Where the sample has every use of its form, no other candidate is worth trying.
        complete = sample.weight * len(sample.sources) == len(sample.uses)
        keys = {one.key for one in sample.uses} if complete else None
        found.own[form] = queue.taking(ranker.best(form, own, keys))
        if selected:
            best = ranker.best(form, selected)
            found.selected[form] = queue.taking([queue.counted + place for place in best])
    return found


def _read_shard(shard: Path) -> list[_Scanned]:
    names = list(_Scanned._fields)
    table = read_columns(shard, names)
    *columns, credits = (table[name].to_pylist() for name in names)
    source = cache(msgspec.json.Decoder(Source).decode)
    return list(map(_Scanned, *columns, map(source, credits)))


def _located(sample: KnownSample, rows: Sequence[_Scanned]) -> list[Hit]:
    """The uses that a sample points to. One whose sentence is not in the corpus is left out."""
    by_key, hits = {row.key: row for row in rows}, []
    for one in sample.uses:
        if row := by_key.get(one.key):
            id, before = id_of(row.text, one.spans[0][0]), row.previous if one.looks_back else None
            hits.append(Hit(id, row.text, before, one.spans, one.sense, one.event_noun, row.source))
    return hits


class _Ranker:
    """Scores candidates by their wording. It remembers sentences, since forms share most."""

    def __init__(self, detector: Detector) -> None:
        self._inventory = detector.inventory
        self._candidates = cache(detector.identifier.prefilter.candidates)
        self._is_offensive = cache(LANGUAGE.is_offensive)
        self._rough_faults = cache(LANGUAGE.length_and_age_faults)

    def best(self, form: str, rows: Sequence[_Scanned], keys: set[int] | None = None) -> list[int]:
        """The places in `rows` of the likeliest good examples, best first, among any `keys`."""
        rough = [self._rough_faults(row.words, row.source.year) for row in rows]
        category, faults = self._inventory[form].category, {}
        for place in sorted(range(len(rows)), key=rough.__getitem__)[:_READ]:
            key, text, previous, _, source = rows[place]
            if (keys is None or key in keys) and source.display and not self._is_offensive(text):
                spans = (found.spans for found in self._candidates(text) if found.form == form)
                uses = (UnparsedUse(text, previous, one, category, source.year) for one in spans)
                faults[place] = min(map(LANGUAGE.unparsed_faults, uses))
        return sorted(faults, key=faults.__getitem__)[:TRIED]
