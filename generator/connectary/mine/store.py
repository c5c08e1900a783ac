"""The store of uses: one Parquet file a connective, and a manifest that names them."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from connectary.files.errors import ConnectaryError
from connectary.files.versioned import read_json
from connectary.lexicon.comparison import CorpusCounts
from connectary.lexicon.parse import Parse
from connectary.lexicon.sources import Source
from connectary.lexicon.uses import Hit, Occurrence, Use
from connectary.lexicon.vocabulary import MIN_USES, Connective, Span, slug
from connectary.stats.frequency import Frequency
from connectary.stats.keyness import corpus_sums

MANIFEST = "manifest.json"
SOURCES = "_sources.parquet"  # no slug has an underscore
KNOWN = "_tallies.json"  # the `KnownSamples` that the store was mined with, if any
HITS = "_hits.msgpack"  # the uses that those point to, with their text

SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("form", pa.string()),
        ("category", pa.string()),
        ("clausal", pa.bool_()),
        ("text", pa.string()),
        ("source", pa.string()),  # JSON
        ("weight", pa.float64()),
        ("place", pa.int32()),  # which of the sentence's occurrences this one is
        ("occurrences", pa.binary()),  # this and the two parses are MessagePack
        ("sentence", pa.binary()),
        ("previous", pa.binary()),
    ]
)

_source = msgspec.json.Decoder(Source).decode
_parse = msgspec.msgpack.Decoder(Parse).decode
_occurrences = msgspec.msgpack.Decoder(list[Occurrence]).decode


class _ParsedText(msgspec.Struct, array_like=True):
    """The first field of a stored `Parse`."""

    text: str


_text = msgspec.msgpack.Decoder(_ParsedText).decode


class Offsets(msgspec.Struct, frozen=True, array_like=True):
    """One use, as a pointer into the corpus."""

    key: int  # its sentence's hash, from `scan.key_of`
    spans: tuple[Span, ...]
    sense: str | None
    event_noun: bool
    looks_back: bool  # its first clause is in the sentence before


class KnownSample(msgspec.Struct, frozen=True):
    """One connective's random sample, stored without its text. See `mine/shortlist.py`."""

    weight: float = 0.0  # how many of the corpus's uses each stands for
    sampled: dict[str, int] = {}  # how many uses each source has, by the source's id
    uses: list[Offsets] = []

    @property
    def sources(self) -> list[str]:
        """The source of each use."""
        return [source for source, uses in self.sampled.items() for _ in range(uses)]


class KnownSamples(msgspec.Struct, frozen=True):
    """The file of a corpus's samples, for every connective that was looked for, found or not."""

    format: int
    forms: dict[str, KnownSample]


class Manifest(msgspec.Struct, frozen=True):
    """What a store holds. It is written last, so a store that has one is complete."""

    format: int
    # A hash of corpus, inventory, rules, parser and cap, which names the subfolder.
    fingerprint: str
    inventory: dict[str, Connective]
    uses: dict[str, int]
    frequencies: dict[str, Frequency]  # empty where every source was selected by content
    documents: int
    words: int
    selected_words: int
    dropped_sentences: dict[str, int]
    private_documents: int = 0  # those that may not be quoted
    # Forms whose uses were picked as examples, and so have weight 0.
    shortlisted: tuple[str, ...] = ()
    located: tuple[str, ...] = ()  # those of them whose even sample is stored too, unparsed


@dataclass(frozen=True)
class Store:
    """The uses that the last finished run mined into `folder`."""

    folder: Path

    @property
    def exists(self) -> bool:
        return (self.folder / MANIFEST).is_file()

    @cached_property
    def manifest(self) -> Manifest:
        if not self.exists:
            raise ConnectaryError(
                f'Nothing has been mined into "{self.folder.parent}". Run "connectary mine" or '
                '"connectary build" first, or name another work folder with --work.'
            )
        return read_json(self.folder / MANIFEST, Manifest)

    @property
    def forms(self) -> list[str]:
        """The connectives with at least one use."""
        return [form for form, uses in self.manifest.uses.items() if uses]

    def uses(self, form: str, limit: int | None = None) -> list[Use]:
        """The first `limit` typical uses: a random sample, unless the form is shortlisted."""
        return unpack(self.typical(form).slice(0, limit))

    def with_ids(self, form: str, ids: Container[str]) -> list[Use]:
        """Those of a connective's uses that have one of these ids."""
        rows = self.rows(form)
        wanted = pa.array([id in ids for id in rows["id"].to_pylist()], pa.bool_())
        return unpack(rows.filter(wanted))

    def rows(self, form: str) -> pa.Table:
        """All of a connective's uses, for `unpack`."""
        found = self.manifest.uses.get(form)
        return self._read(f"{slug(form)}.parquet") if found else SCHEMA.empty_table()

    def typical(self, form: str) -> pa.Table:
        """The uses in the entry's own category, or all its uses if those are too few.

        The preposition in "for being late" counts towards the frequency of *for*, but says nothing
        of the conjunction in "for it was late".
        """
        table = self.rows(form)
        if len(table) < MIN_USES:
            return table
        own = table.filter(pc.field("category") == self.manifest.inventory[form].category)
        return own if len(own) >= MIN_USES else table

    def hits(self, form: str) -> list[Hit]:
        """All of a connective's sampled uses, without their parses."""
        columns = ["id", "text", "source", "place", "occurrences", "previous"]
        parsed, source = [], cache(_source)
        for row in self.rows(form).select(columns).to_pylist():
            one = _occurrences(row["occurrences"])[row["place"]]
            before = _text(row["previous"]).text if row["previous"] else None
            about = one.spans, one.sense.kind if one.sense else None, one.event_noun
            parsed.append(Hit(row["id"], row["text"], before, *about, source(row["source"])))
        if form not in self.manifest.located:
            return parsed
        return self._located[form] + [hit for hit in parsed if hit.source.selected]

    @cached_property
    def _located(self) -> dict[str, list[Hit]]:
        path = self._path(HITS)
        try:
            return msgspec.msgpack.decode(path.read_bytes(), type=dict[str, list[Hit]])
        except (OSError, msgspec.DecodeError) as error:
            raise self._damaged(path) from error

    def passages(self, ids: Container[str]) -> dict[str, list[str]]:
        """The sentences of these uses, by id. The previous one comes first if it holds a clause."""
        parsed = (use.hit for form in self.forms for use in self.with_ids(form, ids))
        located = (hit for form in self.manifest.located for hit in self._located[form])
        return {hit.id: hit.sentences for hit in (*located, *parsed) if hit.id in ids}

    def weights(self) -> list[tuple[str, Source, float]]:
        """Each use's form and source, and how many of the corpus's uses it stands for."""
        decoded, weights = cache(_source), []
        if self.manifest.shortlisted:
            named = {source.id: source for source, _ in self.sources()}
            for form, known in read_json(self._path(KNOWN), KnownSamples).forms.items():
                weights += [(form, named[source], known.weight) for source in known.sources]
        for form in sorted(set(self.forms).difference(self.manifest.shortlisted)):
            rows = self._read(f"{slug(form)}.parquet", ["source", "weight"]).to_pylist()
            weights += [(form, decoded(row["source"]), row["weight"]) for row in rows]
        return weights

    def sources(self) -> list[tuple[Source, int]]:
        """Each source that counts towards frequency, with its words."""
        return [(_source(row["source"]), row["words"]) for row in self._read(SOURCES).to_pylist()]

    def public_sources(self) -> list[tuple[Source, int]]:
        """The sources that are not private, whose genres, years and fields may be published."""
        return [(source, words) for source, words in self.sources() if source.display]

    def counts(self, name: str) -> CorpusCounts:
        """The whole corpus as sums, under a name, for comparing it with another."""
        sums = corpus_sums(self.weights(), self.sources())
        return CorpusCounts(name, sorted(self.manifest.inventory), sums)

    def _path(self, name: str) -> Path:
        return self.folder / self.manifest.fingerprint / name

    def _read(self, name: str, columns: list[str] | None = None) -> pa.Table:
        path = self._path(name)
        try:
            return read_columns(path, columns)
        except (OSError, pa.ArrowInvalid) as error:
            raise self._damaged(path) from error

    def _damaged(self, path: Path) -> ConnectaryError:
        return ConnectaryError(
            f'{path} is missing or damaged. Remove "{self.folder}" and mine again.'
        )


def unpack(rows: pa.Table) -> list[Use]:
    """The uses that some rows of the store hold."""
    return list(map(_use, rows.to_pylist()))


def _use(row: dict) -> Use:
    others = _occurrences(row["occurrences"])
    occurrence = others.pop(row["place"])
    previous = _parse(row["previous"]) if row["previous"] else None
    sentence, source = _parse(row["sentence"]), _source(row["source"])
    return Use(row["id"], occurrence, sentence, previous, tuple(others), source, row["weight"])


def read_columns(path: Path, columns: list[str] | None = None) -> pa.Table:
    """Some columns of a Parquet file, or all of them."""
    with path.open("rb") as file:
        return pq.ParquetFile(file).read(columns, use_threads=False)
