"""Where results go: whole or not at all, and never over a file that someone may have corrected."""

import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from connectary.annotation.formats.brat import read_manifest
from connectary.corpus.folders import MANIFEST
from connectary.files.atomic import atomically
from connectary.files.errors import ConnectaryError


@contextmanager
def output_file(path: Path | None, force: bool) -> Iterator[IO[bytes]]:
    """With no path, standard output."""
    if path is None:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.is_dir():
        raise ConnectaryError(f'"{path}" is a folder. Name a file.')
    elif path.exists() and not path.is_file():  # a pipe or a device is not replaced
        with path.open("wb") as file:
            yield file
    elif path.exists() and path.stat().st_size and not force:
        raise _taken(path)
    else:
        with atomically(path.resolve()) as scratch, scratch.open("wb") as file:
            yield file


@contextmanager
def output_folder(path: Path, force: bool) -> Iterator[Path]:
    """Even by force, only a folder that was written here before is written over."""
    if path.is_file():
        raise ConnectaryError(f'"{path}" is a file. Name a folder.')
    if any(path.glob("[!.]*")):
        if not (path / MANIFEST).is_file():
            raise ConnectaryError(f'"{path}" holds other files. Name a new or empty folder.')
        if not force:
            raise _taken(path)
    path.mkdir(parents=True, exist_ok=True)
    for abandoned in path.glob(f".{'[0-9a-f]' * 32}.partial"):
        shutil.rmtree(abandoned, ignore_errors=True)
    scratch = path / f".{uuid.uuid4().hex}.partial"
    scratch.mkdir()
    try:
        yield scratch
        _move_in(scratch, path)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _move_in(scratch: Path, folder: Path) -> None:
    """The pairs of files that an earlier run wrote go, and whatever else lies there stays."""
    earlier = read_manifest(folder) if (folder / MANIFEST).is_file() else {}
    for path in (folder / f"{name}{ending}" for name in earlier for ending in (".txt", ".ann")):
        if path.resolve().is_relative_to(folder.resolve()):
            path.unlink(missing_ok=True)
    (scratch / MANIFEST).replace(folder / MANIFEST)
    for path in [path for path in scratch.rglob("*") if path.is_file()]:
        target = folder / path.relative_to(scratch)
        target.parent.mkdir(parents=True, exist_ok=True)
        path.replace(target)


def _taken(path: Path) -> ConnectaryError:
    return ConnectaryError(
        f'This would replace "{path}", and any corrections in it. Choose another --output, or '
        "pass --force."
    )
