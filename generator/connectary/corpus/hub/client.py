"""Lists and reads a data set's files through the Hub's own client, `huggingface_hub`.

A file is fetched in blocks, as far as it is read, and each block goes into the cache. A commit's
files never change, so a later run, or one after a lost connection, fetches only what is missing.
"""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

import msgspec
from msgspec import Struct

from connectary.corpus.hub.recipes import HubAddress
from connectary.corpus.streams import MB, within
from connectary.files.cache import open_cache
from connectary.files.errors import ConnectaryError
from connectary.files.versioned import read_or_default, write_json

T = TypeVar("T")

BLOCK = MB
SILENCE = 30  # seconds without a byte, after which a request has failed
RETRIES = 3  # of a block, after waits of 1, 2 and 4 seconds or as the Hub asks
DEADLINE = 360  # seconds for a request and its retries. The Hub's rate limits last five minutes

_FORMAT = "1"
_COMMIT = re.compile(r"[0-9a-f]{40}")
_LOG_IN = 'log in with "hf auth login" or put a token in the variable HF_TOKEN'


class Snapshot(Struct, frozen=True):
    """A data set at one commit."""

    dataset: str
    commit: str
    sizes: dict[str, int]  # of each file, in bytes
    licence: str | None  # as its card gives it


class Pins(Struct, frozen=True):
    """The commit that each branch or tag had when a work folder first read it."""

    format: int = 1
    commits: dict[str, str] = {}  # by "OWNER/NAME@REVISION"


@dataclass(frozen=True)
class HubClient:
    cache: Path  # the cache's folder
    pins: Path  # the file of `Pins`

    def snapshot(self, address: HubAddress) -> Snapshot:
        """The data set at the commit that the address names, or that it was first found at."""
        pins = read_or_default(self.pins, Pins).commits
        named = f"{address.dataset}@{address.revision}"
        revision = pins.get(named, address.revision)
        if not _COMMIT.fullmatch(revision):
            revision = _ask(address.dataset, lambda: _listing(address.dataset, revision)).commit
            write_json(self.pins, Pins(commits=pins | {named: revision}))

        def listing() -> bytes:
            return msgspec.json.encode(_listing(address.dataset, revision))

        return msgspec.json.decode(self._cached(address.dataset, revision, listing), type=Snapshot)

    def open(self, snapshot: Snapshot, name: str) -> IO[bytes]:
        """One of its files, which can be read and sought in like a file on disk."""
        from fsspec.spec import AbstractBufferedFile

        def block(start: int) -> bytes:
            key = f"{snapshot.commit}/{name} {start}+{BLOCK}"
            return self._cached(snapshot.dataset, key, lambda: _block(snapshot, name, start))

        class RemoteFile(AbstractBufferedFile):
            def _fetch_range(self, start: int, end: int) -> bytes:
                return block(start) if start < self.size else b""

        caching = {"cache_type": "blockcache", "cache_options": {"maxblocks": 2}}
        size = snapshot.sizes[name]
        return io.BufferedReader(RemoteFile(None, name, block_size=BLOCK, size=size, **caching))

    def _cached(self, dataset: str, key: str, request: Callable[[], bytes]) -> bytes:
        # Opened for each use: the corpus is a generator, which any thread may advance.
        with open_cache(self.cache) as whole:
            cache, full_key = whole.of("hub", _FORMAT), f"{dataset}@{key}".encode()
            if (content := cache.get(full_key)) is None:
                content = _ask(dataset, request)
                cache.update({full_key: content})
        return content


def _listing(dataset: str, revision: str) -> Snapshot:
    from huggingface_hub import HfApi

    info = HfApi().dataset_info(dataset, revision=revision, files_metadata=True, timeout=SILENCE)
    sizes = {file.rfilename: file.size for file in info.siblings or () if file.size}
    licence = info.card_data and info.card_data.license
    named = ", ".join(licence) if isinstance(licence, list) else licence
    return Snapshot(dataset, info.sha or revision, sizes, named or None)


def _block(snapshot: Snapshot, name: str, start: int) -> bytes:
    from huggingface_hub import hf_hub_url
    from huggingface_hub.utils import build_hf_headers, hf_raise_for_status, http_backoff

    end = min(start + BLOCK, snapshot.sizes[name])
    url = hf_hub_url(snapshot.dataset, name, repo_type="dataset", revision=snapshot.commit)
    wanted = {"Range": f"bytes={start}-{end - 1}", "Accept-Encoding": "identity"}
    headers = build_hf_headers(library_name="connectary") | wanted
    response = http_backoff("GET", url, headers=headers, timeout=SILENCE, max_retries=RETRIES)
    hf_raise_for_status(response)
    if len(response.content) != end - start:
        raise ValueError(f"it did not send the part of {name} that was asked for")
    return response.content


def _ask(dataset: str, request: Callable[[], T]) -> T:
    """The request's result, or a message for whatever went wrong."""
    try:
        return within(DEADLINE, request)
    except Exception as error:
        raise ConnectaryError(f"{HubAddress(dataset)}: {_explained(error)}") from error


def _explained(error: BaseException) -> str:
    from huggingface_hub import errors

    match error:
        case errors.GatedRepoError():
            return f"this data set is gated. Accept its terms on its page, and {_LOG_IN}."
        case errors.RepositoryNotFoundError():
            return f"the Hub has no such data set. Check its name. If it is private, {_LOG_IN}."
        case errors.RevisionNotFoundError():
            return "it has no such revision. Check what follows the @ in its address."
        case errors.HfHubHTTPError() if error.response.status_code in (401, 403):
            said = error.server_message or error.response.reason_phrase
            return f"the Hub refuses access ({said}). If you may read it, {_LOG_IN}."
        case errors.HfHubHTTPError():
            cause = f"it answered {error.response.status_code} {error.response.reason_phrase}"
        case _:
            cause = str(error).rstrip(".") or type(error).__name__
    return (
        f"the Hub cannot be read now ({cause}). What was fetched is kept: run the same command "
        "again, and it goes on from there."
    )
