"""Mines a corpus: scans it, counts the candidates, parses a sample, and stores the uses."""

import shutil
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, starmap, tee
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from xxhash import xxh3_64_hexdigest

from connectary.corpus.documents import Document
from connectary.detect.detector import Analysis, Detector, InContext
from connectary.detect.spacy_model import load_parser
from connectary.files.cache import Cache, open_cache
from connectary.files.errors import ConnectaryError
from connectary.files.versioned import write_json
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import id_of
from connectary.lexicon.vocabulary import slug
from connectary.mine.census import Census, Place, take_census
from connectary.mine.corrected import Corrected, corrected_analysis
from connectary.mine.sample import Sample, draw_samples, queue_length, read_rows
from connectary.mine.scan import scan
from connectary.mine.shortlist import SHORTLIST, VERSION, shortlist
from connectary.mine.store import (
    HITS,
    KNOWN,
    MANIFEST,
    SCHEMA,
    SOURCES,
    KnownSample,
    KnownSamples,
    Manifest,
    Store,
)
from connectary.progress import Progress, silent
from connectary.stats.frequency import Frequency
from connectary.workers import BATCH

_pack = msgspec.msgpack.encode
_context = msgspec.msgpack.Decoder(tuple[Analysis, Parse | None, str]).decode


@dataclass(frozen=True)
class Miner:
    """The settings for mining. The caller must keep other runs out of the folder."""

    detector: Detector
    max_uses: int
    progress: Progress = silent
    only: Collection[str] | None = None  # the forms to sample, where not all are wanted
    # Samples of this corpus that are known beforehand, by form. Only their examples are parsed.
    known: Mapping[str, KnownSample] = field(default_factory=dict)
    corrected: Corrected = field(default_factory=dict)

    def mine(self, documents: Iterable[Document], folder: Path) -> Store:
        """Mine the documents into `folder`. An earlier store stays usable until that is done."""
        shards = scan(documents, self.detector, folder / "shards", self.progress)
        recipe = [self.detector.fingerprint, self.max_uses, sorted(self.only or ())]
        recipe += [[shard.name for shard in shards], sorted(self.corrected.items())]
        if self.known:
            recipe += [VERSION, msgspec.json.encode(dict(self.known))]
        fingerprint = xxh3_64_hexdigest(repr(recipe).encode())
        if Store(folder).exists and Store(folder).manifest.fingerprint == fingerprint:
            return Store(folder)
        self.detector.workers.prepare(_load_parser)

        files, scratch = folder / fingerprint, folder / "scratch"
        for fresh in (files, scratch):
            shutil.rmtree(fresh, ignore_errors=True)
            fresh.mkdir(parents=True)
        longest = sys.maxsize if self.known else queue_length(self.max_uses)
        census = take_census(shards, longest, scratch) if shards else None
        if census is None or not len(census.sources):
            dropped = "; ".join(f"{n} {why}" for why, n in census.dropped.items()) if census else ""
            raise ConnectaryError(
                f"The corpus has no sentences{dropped and f' (left out: {dropped})'}. "
                "Connectary needs running English prose, with its punctuation."
            )
        with open_cache(scratch) as contexts:
            manifest = self._fill(files, census, shards, contexts)
        write_json(folder / MANIFEST, manifest)
        _remove_all_but(folder, {folder / MANIFEST, files, folder / "shards"})
        _remove_all_but(folder / "shards", set(shards))
        return Store(folder)

    def _fill(
        self, files: Path, census: Census, shards: Sequence[Path], contexts: Cache
    ) -> Manifest:
        """Sample each connective's uses, write them into `files`, and return the manifest."""
        forms = sorted(self.detector.inventory if self.only is None else self.only)
        known = {form: self.known[form] for form in forms if form in self.known}
        caps = {form: self._cap(form) for form in forms}
        queues = {
            form: census.queues[form].taking(slice(queue_length(caps[form])))
            for form in forms
            if form in census.queues
        }
        listed = shortlist(known, census.queues, shards, self.detector)
        drawn = [
            draw_samples(each, shards, self._analyse, caps, self.progress)
            for each in (queues | listed.own, listed.selected)
        ]
        self._gather_contexts([pair for one in drawn for pair in one.items()], shards, contexts)

        counted = census.sources.filter(pc.invert(census.sources["selected"]))
        words = pc.sum(counted["words"], min_count=0).as_py()
        _write(counted.select(["source", "words"]), files / SOURCES)
        if known:
            write_json(files / KNOWN, KnownSamples(1, known))
            (files / HITS).write_bytes(_pack(listed.located))
        uses, frequencies = {}, {}
        for form in self.progress(forms, "Storing uses", len(forms)):
            samples = [one[form] for one in drawn if form in one]
            uses[form], estimate, sources = self._store(form, samples, contexts, files)
            if words:
                frequencies[form] = Frequency.estimate(estimate, sources, words)
        return Manifest(
            format=1,
            fingerprint=files.name,
            inventory=dict(self.detector.inventory),
            uses=uses,
            frequencies=frequencies,
            documents=len(census.sources),
            words=words,
            selected_words=pc.sum(census.sources["words"]).as_py() - words,
            dropped_sentences=census.dropped,
            private_documents=census.sources["display"].to_pylist().count(False),
            shortlisted=tuple(known),
            located=tuple(listed.located),
        )

    def _cap(self, form: str) -> int:
        return min(SHORTLIST, self.max_uses) if form in self.known else self.max_uses

    def _store(
        self, form: str, samples: Sequence[Sample], contexts: Cache, files: Path
    ) -> tuple[int, float, list[str]]:
        """Write one connective's uses.

        Returns their number, the estimate of all the corpus's, and the source of each use in the
        random sample. A shortlisted use or a selected one is not in that, and has weight 0.
        """
        rows, counted = [], []
        for sample in samples:
            for hit, row in islice(self._rows(form, sample, contexts), self._cap(form)):
                rows.append(row)
                if form not in self.known and hit < sample.queue.counted:
                    counted.append(row)
        if known := self.known.get(form):
            estimate, sources = known.weight * len(known.sources), known.sources
        else:
            estimate = sum(sample.estimate for sample in samples)
            sources = [row["source"] for row in counted]
        for row in counted:
            row["weight"] = estimate / len(counted)
        if rows:
            _write(pa.Table.from_pylist(rows, SCHEMA), files / f"{slug(form)}.parquet")
        return len(rows), estimate, sources

    def _analyse(self, sentences: Iterable[InContext]) -> Iterator[Analysis]:
        for analysis in self.detector.analyse(sentences):
            yield corrected_analysis(analysis, self.corrected, self.detector.identifier)

    def _gather_contexts(
        self, samples: Iterable[tuple[str, Sample]], shards: Sequence[Path], contexts: Cache
    ) -> None:
        """Store each sampled sentence's analysis, previous sentence and source in `contexts`.

        The previous sentence is parsed only if a sampled use has its first clause there.
        """
        wanted: dict[Place, set[str]] = {}
        for form, sample in samples:
            for hit in sample.hits:
                wanted.setdefault(sample.queue[hit], set()).add(form)
        places = sorted(wanted)
        rows, texts = tee(read_rows(shards, places, ["text", "previous", "source"]))
        analyses = self._analyse((row["text"], row["previous"]) for row in texts)
        sampled, linking = tee(zip(places, rows, analyses, strict=True))

        def sentence_before(place: Place, row: dict, analysis: Analysis) -> str:
            back = any(one.first is None and one.form in wanted[place] for one in analysis.found)
            return row["previous"] or "" if back else ""

        parses = self.detector.parse(starmap(sentence_before, linking))
        both = zip(
            sampled, self.progress(parses, "Parsing the sentences before", len(places)), strict=True
        )
        while batch := list(islice(both, BATCH)):
            contexts.update(
                {
                    _pack(place): _pack((analysis, before if before.text else None, row["source"]))
                    for (place, row, analysis), before in batch
                }
            )

    def _rows(self, form: str, sample: Sample, contexts: Cache) -> Iterator[tuple[int, dict]]:
        """Each use's place in the sample's queue, and its row for the store."""
        for hit in dict.fromkeys(sample.hits):
            (parse, found), before, source = _context(contexts.get(_pack(sample.queue[hit])) or b"")
            for place, occurrence in enumerate(found):
                if occurrence.form == form:
                    yield (
                        hit,
                        {
                            "id": id_of(parse.text, occurrence.spans[0][0]),
                            "form": form,
                            "category": occurrence.category,
                            "clausal": occurrence.clausal,
                            "text": parse.text,
                            "source": source,
                            "weight": 0.0,
                            "place": place,
                            "occurrences": _pack(found),
                            "sentence": _pack(parse),
                            "previous": _pack(before) if before and not occurrence.first else None,
                        },
                    )


def _load_parser() -> None:
    load_parser()  # it stays in the worker


def _write(table: pa.Table, path: Path) -> None:
    with path.open("wb") as file:
        pq.write_table(table, file, compression="zstd")


def _remove_all_but(folder: Path, kept: set[Path]) -> None:
    for path in set(folder.iterdir()) - kept:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
