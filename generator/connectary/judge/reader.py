"""Uses in, gap vectors out, with a cache that survives an interruption."""

from collections.abc import Callable, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from connectary.files.atomic import atomically
from connectary.files.errors import ConnectaryError
from connectary.judge.gaps import Gap, gap_of
from connectary.lexicon.uses import Use
from connectary.lexicon.vocabulary import slug
from connectary.progress import Progress, silent

if TYPE_CHECKING:
    from connectary.encoder.model import Encoder

ENCODER = "FacebookAI/roberta-base"
FORMAT = 1  # of the cache
SHARD = 1024  # gaps read between two saves
HOW_TO_INSTALL = 'run pip install ".[model]" in your copy of Connectary'


def available() -> bool:
    """Whether the optional language model is installed."""
    return all(find_spec(library) for library in ("torch", "transformers"))


class Reader:
    """Reads the gaps that uses leave. The encoder is loaded only when the cache lacks one.

    The cache is keyed by the encoder and the words that it reads, and knows nothing of a hidden
    connective, the store or the corpus. With no `cache` folder, nothing is kept.
    """

    def __init__(self, cache: Path | None = None, encoder: str = ENCODER) -> None:
        self.encoder = encoder
        name = f"{slug(Path(encoder).name)}-{xxh3_64_hexdigest(encoder.encode())[:8]}-v{FORMAT}"
        self._folder = cache and cache / name

    def read(
        self,
        uses: Sequence[Use],
        progress: Progress = silent,
        set_out: Callable[[Use], Gap] = gap_of,
    ) -> NDArray[np.float16]:
        """One row for each use. Pass many uses at once: the cache is scanned on every call."""
        gaps = [set_out(use) for use in uses]
        keys = [
            xxh3_64_intdigest("\n".join(gap if gap.filling else gap[:2]).encode()) for gap in gaps
        ]
        vectors = self._cached(keys)
        missing = list({k: g for k, g in zip(keys, gaps, strict=True) if k not in vectors}.items())
        starts = range(0, len(missing), SHARD)
        for start in progress(starts, "Reading gaps", len(starts)) if missing else ():
            vectors |= self._encode(dict(missing[start : start + SHARD]))
        return np.stack([vectors[key] for key in keys]) if keys else np.empty((0, 0), np.float16)

    @cached_property
    def _encoder(self) -> "Encoder":
        if not available():
            raise ConnectaryError(f"This needs the language model: {HOW_TO_INSTALL}.")
        from connectary.encoder.model import Encoder

        return Encoder(self.encoder)

    def _cached(self, keys: list[int]) -> dict[int, NDArray[np.float16]]:
        wanted = np.array(keys, np.uint64)
        found: dict[int, NDArray[np.float16]] = {}
        for path in sorted(self._folder.glob("*.npy")) if self._folder else ():
            try:
                shard = np.load(path, mmap_mode="r")
            except (ValueError, EOFError):
                continue  # cut short by a full disk or a crash: its gaps are read again
            rows = shard[np.isin(shard["key"], wanted)]
            found.update(zip(rows["key"].tolist(), rows["vector"], strict=True))
        return found

    def _encode(self, gaps: dict[int, Gap]) -> dict[int, NDArray[np.float16]]:
        vectors = self._encoder.encode(list(gaps.values())).astype(np.float16)
        if self._folder:
            shard = np.empty(len(gaps), [("key", "<u8"), ("vector", "<f2", vectors.shape[1:])])
            shard["key"], shard["vector"] = list(gaps), vectors
            path = self._folder / f"{xxh3_64_hexdigest(shard['key'].tobytes())}.npy"
            with atomically(path) as scratch, scratch.open("wb") as file:
                np.save(file, shard)
        return dict(zip(gaps, vectors, strict=True))
