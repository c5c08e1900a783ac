"""The cheap first pass: splits the corpus into sentences, and finds candidate strings in each."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from xxhash import xxh3_64_intdigest, xxh3_128_hexdigest

from connectary.corpus.documents import Document
from connectary.detect.detector import Detector
from connectary.detect.prefilter import Prefilter
from connectary.detect.sentences import count_words, sentences_of
from connectary.files.atomic import write_atomically
from connectary.lexicon.vocabulary import Connective
from connectary.progress import Progress

SHARD_CHARACTERS = 1_000_000  # on average, and at most four times this

SCHEMA = pa.schema(
    [
        ("key", pa.int64()),
        ("words", pa.int32()),
        ("selected", pa.bool_()),
        ("display", pa.bool_()),
        ("context", pa.int64()),  # a hash of source and previous sentence, which orders copies
        ("forms", pa.list_(pa.string())),
        ("text", pa.string()),  # this and the next only where there are forms
        ("previous", pa.string()),
        ("source", pa.string()),
    ]
)


def key_of(text: str) -> int:
    """A sentence's hash, which identifies its copies and sets its place in the sampling order."""
    return xxh3_64_intdigest(text.encode()) >> 1


def scan(
    documents: Iterable[Document],
    detector: Detector,
    folder: Path,
    progress: Progress,
) -> list[Path]:
    """Write a shard for each batch of documents that has none, and list the corpus's shards.

    A shard is named after what went into it, so a change to a file or to the inventory is noticed.
    """
    shards: dict[Path, None] = {}

    def unscanned() -> Iterator[tuple[str, bytes]]:
        for batch in _batches(progress(documents, "Reading documents")):
            packed = msgspec.msgpack.encode(batch)
            name = xxh3_128_hexdigest(detector.candidates_fingerprint.encode() + packed)
            shard = folder / f"{name}.parquet"
            shards[shard] = None
            if not _is_whole(shard):
                yield shard.name, packed

    step = partial(_scan_batch, dict(detector.inventory))
    for name, table in detector.workers.map(step, unscanned()):
        write_atomically(folder / name, table)
    return sorted(shards)


def _is_whole(shard: Path) -> bool:
    """False for a shard that is missing, or that a full disk or a bad copy has cut short."""
    try:
        with shard.open("rb") as file:
            pq.read_metadata(file)
    except (OSError, pa.ArrowInvalid):
        return False
    return True


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Group the documents into shards by content-defined chunking.

    A shard ends where a document's hash says so. Adding a file thus changes only the shards near
    it, and the others need not be scanned again.
    """
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if key_of(document.text) % SHARD_CHARACTERS < len(document.text) or (
            size > 4 * SHARD_CHARACTERS
        ):
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _scan_batch(inventory: dict[str, Connective], task: tuple[str, bytes]) -> tuple[str, bytes]:
    name, packed = task
    prefilter, rows = Prefilter(inventory), []
    for document in msgspec.msgpack.decode(packed, type=list[Document]):
        source = document.source
        credit = msgspec.json.encode(source).decode()
        origin = key_of(credit)
        previous, previous_key = None, 0
        for text in sentences_of(document.text):
            key, forms = key_of(text), sorted(prefilter.forms(text))
            about = (key, count_words(text), source.selected, source.display)
            texts = (text, previous) if forms else (None, None)
            rows.append((*about, origin ^ previous_key, forms, *texts, credit))
            previous, previous_key = text, key
    columns = list(zip(*rows, strict=True)) or [()] * len(SCHEMA)
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(columns, schema=SCHEMA), sink, compression="zstd")
    return name, sink.getvalue().to_pybytes()
