"""A file's bytes, decompressed as they are read and kept within limits of size and time."""

import bz2
import gzip
import io
import lzma
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path, PurePath
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from connectary.files.errors import Fault, damaged

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

T = TypeVar("T")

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
COMPRESSED_TAR = {".tgz": ".gz", ".tbz2": ".bz2", ".txz": ".xz"}


class Allowance:
    """A guard against zip bombs: the bytes that a file of `size` bytes may still unpack to."""

    def __init__(self, size: int = 0) -> None:
        self._limit = self._left = max(ANY_RATIO_UP_TO, LARGEST_RATIO * size)

    def spend(self, size: int) -> None:
        if size > self._left:
            raise Fault(
                "too large",
                f"it decompresses to over {self._limit // MB} MB, more than {LARGEST_RATIO} times "
                "its size, which is the limit. If it is really text, save it uncompressed.",
            )
        self._left -= size


class _Metered(io.RawIOBase):
    """A stream that charges all that is read from it to an allowance."""

    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._stream.tell()

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


def decompressed(stream: IO[bytes], name: PurePath, allowance: Allowance) -> IO[bytes]:
    """The content of a file whose name says that it is compressed. For any other, `stream`."""
    suffix = name.suffix.lower()
    decompress = COMPRESSIONS.get(COMPRESSED_TAR.get(suffix, suffix))
    return io.BufferedReader(_Metered(decompress(stream), allowance), MB) if decompress else stream


@contextmanager
def opened(path: Path, stream: IO[bytes] | None = None) -> Iterator[IO[bytes]]:
    """The content of a file, compressed or not. Whatever stops the reading becomes a `Fault`.

    `stream` has the file's bytes, if it is not on this machine.
    """
    with reporting_damage(f"a {path.suffix} file"), stream or path.open("rb") as file:
        if path.suffix.lower() not in COMPRESSIONS | COMPRESSED_TAR:
            yield file
            return
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        # If its start expands far more than prose does, check its whole size before using it.
        probe = decompressed(file, path, Allowance(size))
        if len(probe.read(2 * MB)) == 2 * MB and file.tell() < MB // 4:
            while probe.read(MB):
                pass
        file.seek(0)
        yield decompressed(file, path, Allowance(size))


@contextmanager
def copied(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """A temporary copy, which stays in memory if it is small."""
    with SpooledTemporaryFile(16 * MB) as copy:
        shutil.copyfileobj(stream, copy, MB)
        copy.seek(0)
        yield copy


def seekable(stream: IO[bytes]) -> AbstractContextManager[IO[bytes]]:
    """The same bytes, for a format that is read from its end or in no order."""
    return nullcontext(stream) if stream.seekable() else copied(stream)


@contextmanager
def reporting_damage(kind: str, *errors: type[Exception]) -> Iterator[None]:
    """Turn the errors of the system, of decompression and of a library into a `Fault`.

    `kind` is what the file should be, such as "a zip archive". `errors` are the library's.
    """
    errors += (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError)
    try:
        yield
    except errors as error:
        if isinstance(error, OSError) and error.strerror:
            raise Fault("unreadable file", f"it cannot be read: {error.strerror}.") from error
        raise damaged(kind, str(error) or "it ends too soon") from error


def within(seconds: float, request: Callable[[], T]) -> T:
    """The result of a request to a server, or a TimeoutError.

    A client's own timeout limits each read, so it cannot stop a server that sends a byte at a
    time. The request therefore runs in a thread, which is abandoned at the deadline.
    """
    from multiprocessing.pool import ThreadPool  # whose threads do not hold up the exit

    with ThreadPool(1) as pool:
        answer = pool.apply_async(request)
        answer.wait(seconds)
        if not answer.ready():
            raise TimeoutError(f"no answer in {seconds:g} seconds")
        return answer.get()


def whole(stream: IO[bytes], limit: int = LARGEST_PAGE, what: str = "a page") -> bytes:
    """All of a file that has to be parsed in one piece."""
    if len(data := stream.read(limit + 1)) > limit:
        raise over_limit(what, f"{limit // MB} MB")
    return data


def over_limit(what: str, limit: str) -> Fault:
    return Fault("too large", f"{what} is over the limit of {limit}. Split it, or save it as text.")


def too_long(line: int | None) -> Fault:
    advice = f"a record is over the limit of {LONGEST_RECORD // MB} MB. Split it."
    return Fault("too large", advice, line)
