"""Opens zip and tar archives, and the zip files that Word and Excel save, within limits.

No member is ever written to disk under its own name.
"""

import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from stat import S_ISLNK
from typing import IO, Any, NamedTuple

from connectary.corpus.streams import (
    MB,
    Allowance,
    copied,
    decompressed,
    over_limit,
    reporting_damage,
    seekable,
    whole,
)
from connectary.files.errors import Fault, locked

ARCHIVES = (".zip", ".tar")
MOST_MEMBERS = 200_000
DEEPEST = 3  # archives, one inside another
UNPACK = "Unpack the archive first."

# A wrong byte in a zip's index reads as a bad name or offset, or as a feature that Python lacks.
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, ValueError, RuntimeError, OverflowError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # flags of a zip's member
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .doc and .xls, and any newer file that has a password


class Member(NamedTuple):
    """One file in an archive."""

    path: PurePosixPath  # always relative
    size: int
    is_file: bool
    locked: bool
    open: Callable[[], Any]

    @contextmanager
    def opened(self, allowance: Allowance) -> Iterator[IO[bytes]]:
        """Its content, copied out first so that any damage is found before its text is used."""
        if self.locked:
            raise locked(UNPACK)
        with ExitStack() as stack:
            with reporting_damage("what its name says", *_DAMAGE):
                try:
                    packed = stack.enter_context(self.open())
                except NotImplementedError as error:
                    advice = f"it is packed in a way that cannot be read. {UNPACK}"
                    raise Fault("unreadable file", advice) from error
                copy = stack.enter_context(copied(decompressed(packed, self.path, allowance)))
            yield copy


@contextmanager
def members_of(stream: IO[bytes], suffix: str, depth: int) -> Iterator[list[Member]]:
    """The files in an archive. `depth` is the number of archives that it is nested in."""
    if depth >= DEEPEST:
        advice = f"it lies inside {DEEPEST} archives, which is over the limit. Unpack them."
        raise Fault("too large", advice)
    with seekable(stream) as file:
        with reporting_damage(f"a {suffix[1:]} archive", *_DAMAGE):
            listing = _zip_members(file) if suffix == ".zip" else _tar_members(file)
            members = list(islice(listing, MOST_MEMBERS + 1))
        if len(members) > MOST_MEMBERS:
            raise Fault("too large", f"it has over {MOST_MEMBERS:,} files, the limit. Unpack it.")
        yield [member for member in members if member.path.name]


def _zip_members(file: IO[bytes]) -> Iterator[Member]:
    archive = zipfile.ZipFile(file)
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        if not info.flag_bits & _UTF8_NAME:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
                name = name.encode("cp437").decode()
        if not name.endswith("/"):
            is_file, opener = not S_ISLNK(info.external_attr >> 16), partial(archive.open, info)
            encrypted = bool(info.flag_bits & _ENCRYPTED)
            yield Member(_inner(name), info.file_size, is_file, encrypted, opener)


def _tar_members(file: IO[bytes]) -> Iterator[Member]:
    archive = tarfile.TarFile(fileobj=file, encoding="utf-8", errors="replace")
    for info in archive:
        if not info.isdir():
            opener = partial(archive.extractfile, info)
            yield Member(_inner(info.name), info.size, info.isfile(), False, opener)
    # The library takes a broken or missing header for the end of the archive.
    file.seek(archive.offset)
    if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
        raise tarfile.ReadError("its list of files breaks off")


def _inner(name: str) -> PurePosixPath:
    """A member's path without "..", a root or a drive, so that it stays inside the archive."""
    parts = (part for part in name.split("/") if part != ".." and not part.endswith(":"))
    return PurePosixPath(*parts)


@contextmanager
def office_file(
    stream: IO[bytes], kind: str, limit: int, allowance: Allowance
) -> Iterator[IO[bytes]]:
    """A Word file or workbook, unless it is damaged, locked, or over `limit` bytes of XML."""
    with seekable(stream) as file:
        if is_old_office(file):
            if "EncryptedPackage".encode("utf-16-le") in whole(file, limit, "it"):
                raise locked()
        else:
            with reporting_damage(kind, *_DAMAGE), zipfile.ZipFile(file) as package:
                parts = package.infolist()
                if sum(one.file_size for one in parts if one.filename.endswith(".xml")) > limit:
                    raise over_limit("the XML in it", f"{limit // MB} MB")
                allowance.spend(sum(one.file_size for one in parts))
                if broken := package.testzip():  # which also holds each part to its stated size
                    raise zipfile.BadZipFile(f"{broken} fails its checksum")
        file.seek(0)
        yield file


def is_old_office(file: IO[bytes]) -> bool:
    start = file.read(len(_OLD_OFFICE))
    file.seek(0)
    return start == _OLD_OFFICE
