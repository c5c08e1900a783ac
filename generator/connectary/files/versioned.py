"""Reads and writes stored JSON, and refuses a format that is newer than this release."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from connectary.files.atomic import write_atomically
from connectary.files.errors import ConnectaryError

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    format: int


def write_json(path: Path, value: object) -> None:
    """Store a value that has a `format`, compressed if the name ends in .gz."""
    data = msgspec.json.encode(value)
    write_atomically(path, gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


def read_json(path: Path, kind: type[T], newest_format: int = 1) -> T:
    """Read what `write_json` stored."""
    with reading_stored(path):
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        check_format(path, msgspec.json.decode(data, type=_Versioned).format, newest_format)
        return msgspec.json.decode(data, type=kind)


def read_or_default(path: Path, kind: type[T]) -> T:
    """As `read_json`, for a file that need not exist. Without it, `kind()` is returned."""
    return read_json(path, kind) if path.is_file() else kind()


def check_format(path: Path, found: int, newest: int) -> None:
    if found > newest:
        raise ConnectaryError(
            f"{path} has format {found}, and this Connectary reads up to format {newest}. "
            "Upgrade Connectary."
        )


@contextmanager
def reading_stored(path: Path) -> Iterator[None]:
    """Turn whatever a missing or damaged stored file raises into one message."""
    try:
        yield
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise ConnectaryError(
            f"{path} is not a file that Connectary wrote, or is damaged: {error}. "
            "Remove it and build again."
        ) from error
