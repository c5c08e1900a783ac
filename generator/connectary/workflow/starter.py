"""What ships of the starter corpus, so that the default build need only parse its examples."""

import gzip
from dataclasses import replace

import msgspec

from connectary.corpus.starter import read_starter
from connectary.files.cache import Cache
from connectary.files.shipped import shipped
from connectary.files.versioned import read_json
from connectary.mine.miner import Miner
from connectary.mine.store import KnownSample, KnownSamples, Store
from connectary.workflow.work import WorkFolder

STARTER_SAMPLES = "content/reference/starter.json.gz"
STARTER_RESULTS = "content/reference/starter-results.msgpack.gz"


def starter_samples() -> dict[str, KnownSample]:
    return read_json(shipped(STARTER_SAMPLES), KnownSamples).forms


def sample_starter(work: WorkFolder, miner: Miner) -> Store:
    """An even sample, beside the work folder's own store. The caller holds the folder's lock."""
    return miner.mine(read_starter(), work.path / "starter-sample")


def with_starter_results(cache: Cache) -> Cache:
    """The cache, with what the model found in the starter corpus's passages. That holds no text.

    Another inventory or model has other keys, so then the passages are simply read again.
    """
    packed = gzip.decompress(shipped(STARTER_RESULTS).read_bytes())
    return replace(cache, precomputed=msgspec.msgpack.decode(packed, type=dict[bytes, bytes]))
