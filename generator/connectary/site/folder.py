"""The site's folder: replaced whole or not at all, and never if it holds anything else."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from msgspec import Struct
from xxhash import xxh3_128, xxh3_128_digest, xxh64_hexdigest

from connectary.files.errors import ConnectaryError
from connectary.files.versioned import read_json, write_json

MANIFEST = ".connectary-site.json"
_LEFT_BY_FILE_BROWSERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


class SiteManifest(Struct, frozen=True):
    """The files that a build wrote, and so the only ones that a later build may remove."""

    format: int
    files: list[str]
    seal: str = ""  # the hashes of their inputs and of those files, which tell an unchanged site


def write_manifest(site: Path) -> None:
    """Record a fresh site's files. MkDocs leaves hidden ones in place, so those are not ours."""
    written = [name for name in _files_in(site) if not name.startswith(".")]
    write_json(site / MANIFEST, SiteManifest(1, written))


def seal(site: Path, recipe: str) -> None:
    """Record the hash of a finished site's inputs (`recipe`), so that a later build can skip it."""
    files = read_json(site / MANIFEST, SiteManifest).files
    write_json(site / MANIFEST, SiteManifest(1, files, _seal_of(site, recipe)))


def is_sealed(site: Path, recipe: str) -> bool:
    """Whether the site was made from `recipe`, and no file of it has changed since."""
    stored = read_json(site / MANIFEST, SiteManifest).seal if (site / MANIFEST).is_file() else ""
    return stored.startswith(recipe) and stored == _seal_of(site, recipe)


def _seal_of(site: Path, recipe: str) -> str:
    digest = xxh3_128()
    for name in _files_in(site):
        if name != MANIFEST:
            digest.update(name.encode() + xxh3_128_digest((site / name).read_bytes()))
    return f"{recipe} {digest.hexdigest()}"


def check_site_folder(site: Path) -> None:
    """Refuse a place for the site unless it is new, empty, or holds only an earlier site."""
    advice = "Name a new or empty folder with --site."
    if not site.exists():
        return
    if not site.is_dir():
        raise ConnectaryError(f'"{site}" is a file, so the site cannot go there. {advice}')
    if site.resolve() == Path.cwd().resolve():
        raise ConnectaryError(f"The site cannot replace the current folder. {advice}")
    if not _can_be_replaced(site.resolve()):
        raise ConnectaryError(
            f'"{site}" is a mount point, or it or the folder around it may not be written, so a '
            f'new site cannot take its place. Name a folder inside it: --site "{site / "site"}"'
        )
    manifest = site / MANIFEST
    ours = {MANIFEST, *read_json(manifest, SiteManifest).files} if manifest.is_file() else set()
    for name in _files_in(site):
        if name not in ours and Path(name).name not in _LEFT_BY_FILE_BROWSERS:
            raise ConnectaryError(
                f'"{site}" holds "{name}", which is no part of an earlier site, and a build '
                f"replaces the whole folder. Nothing was changed. Move that file. Or: {advice}"
            )


@contextmanager
def replacing(site: Path) -> Iterator[Path]:
    """A scratch folder to build in, which takes the place of `site` if the block finishes."""
    target = site.resolve()
    scratch = target.with_name(f".{target.name}.partial")
    fresh, earlier = scratch / "fresh", scratch / "earlier"
    lock = Path(tempfile.gettempdir()) / f"connectary-{xxh64_hexdigest(bytes(target))}.lock"

    def tidy() -> None:
        if earlier.exists() and not target.exists():  # stopped between the two renames
            earlier.rename(target)
        shutil.rmtree(scratch, ignore_errors=True)

    with FileLock(lock):
        tidy()
        check_site_folder(site)
        try:
            fresh.mkdir(parents=True)
            yield fresh
            check_site_folder(site)
            if target.exists():
                target.rename(earlier)
            fresh.rename(target)
        finally:
            tidy()


def _can_be_replaced(folder: Path) -> bool:
    """Whether the folder can be renamed. Only trying it tells a bind mount from a folder."""
    try:
        with tempfile.TemporaryDirectory(prefix=".", dir=folder.parent) as beside:
            Path(beside).rename(folder / Path(beside).name).rmdir()
    except OSError:
        return False
    return True


def _files_in(folder: Path) -> list[str]:
    """Including links to folders. `Path.rglob` takes several times as long."""
    found: list[str] = []
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                found += (f"{entry.name}/{name}" for name in _files_in(folder / entry.name))
            else:
                found.append(entry.name)
    return sorted(found)
