"""A file's bytes, decompressed as they are read and kept within limits."""

import bz2
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from connectary.corpus.records import Fault

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MB = 2**20
LONGEST_RECORD = 64 * MB
LARGEST_PAGE = 10 * MB  # of HTML or Markdown, which is parsed whole
LARGEST_RATIO = 100  # prose compresses about four times
ANY_RATIO_UP_TO = 100 * MB

COMPRESSIONS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": zstd.open,
}


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    """The content of a file, compressed or not. Whatever stops the reading becomes a `Fault`."""
    decompress = COMPRESSIONS.get(path.suffix.lower())
    try:
        with path.open("rb") as file:
            if decompress is None:
                yield file
                return
            limit = decompressed_limit(path.stat().st_size)
            # A file whose start swells far more than prose is measured before any of it is mined.
            with _Limited(decompress(file), limit) as probe:
                if len(probe.read(2 * MB)) == 2 * MB and file.tell() < MB // 4:
                    while probe.read(MB):
                        pass
            file.seek(0)
            with io.BufferedReader(_Limited(decompress(file), limit), MB) as stream:
                yield stream
    except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        if isinstance(error, OSError) and error.strerror:
            raise Fault("unreadable file", f"it cannot be read: {error.strerror}.") from error
        advice = f"it is damaged, or is not a {path.suffix} file ({error}). Copy it again."
        raise Fault("damaged file", advice) from error


class _Limited(io.RawIOBase):
    def __init__(self, stream: IO[bytes], limit: int) -> None:
        self._stream, self._limit, self._position = stream, limit, 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._position += len(data)
        if self._position > self._limit:
            raise over_ratio(self._limit)
        buffer[: len(data)] = data
        return len(data)


def decompressed_limit(size: int) -> int:
    return max(ANY_RATIO_UP_TO, LARGEST_RATIO * size)


def over_ratio(limit: int) -> Fault:
    return Fault(
        "too large",
        f"it decompresses to over {limit // MB} MB, more than {LARGEST_RATIO} times its size, "
        "which is the limit. If it is really text, save it uncompressed.",
    )


def whole_page(stream: IO[bytes]) -> bytes:
    """All of a file that has to be parsed in one piece."""
    data = stream.read(LARGEST_PAGE + 1)
    if len(data) > LARGEST_PAGE:
        raise Fault(
            "too large",
            f"a page is over the limit of {LARGEST_PAGE // MB} MB. Split it, or save it as text.",
        )
    return data


def too_long(line: int | None) -> Fault:
    advice = f"a record is over the limit of {LONGEST_RECORD // MB} MB. Split it."
    return Fault("too large", advice, line)
