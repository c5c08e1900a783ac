"""Which files a corpus consists of."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from connectary.corpus.documents import Dropped
from connectary.corpus.formats import READERS, Reader
from connectary.corpus.formats.plain import read_plain
from connectary.corpus.streams import COMPRESSIONS
from connectary.files.errors import ConnectaryError, did_you_mean

MANIFEST = "connectary.manifest"  # it marks a folder of copies that `annotate` wrote
_SELECTED_FOLDERS = {"passages", "selected"}
_ABOUT = re.compile(r"(readme|licen[cs]e|copying|notice)([-_.](mit|apache|cc|en)\b.*)?")


class CorpusFile(Struct, frozen=True):
    path: Path
    name: str  # from the folder that the user named, so that it can be published
    stem: str
    reader: Reader
    named: bool  # by the user, not found in a folder
    selected: bool


def find_files(paths: Sequence[Path], dropped: Dropped) -> list[CorpusFile]:
    """Each file once: `paths` in the order given, and a folder's files by name."""
    for path in paths:
        if not path.exists():
            siblings = [p.name for p in path.parent.glob("*")]
            raise ConnectaryError(
                f"{path}: there is no such file or folder.{did_you_mean(path.name, siblings)}"
            )
    seen: set[Path] = set()
    files: list[CorpusFile] = []
    for path in paths:
        if path.is_dir():
            files += _walk(path, path, seen, dropped)
        elif _first_sight(path, seen):
            files.append(_named_file(path))
    return files


def is_plain_text(path: Path) -> bool:
    """Whether `path` is neither a folder nor named as a file of another format."""
    return not path.is_dir() and READERS.get(_split_name(path)[1], read_plain) is read_plain


def _named_file(path: Path) -> CorpusFile:
    stem, suffix = _split_name(path)
    reader = READERS.get(suffix or ".txt")
    if reader is None:
        raise ConnectaryError(
            f"{path}: {suffix} files cannot be read. Save it as text, or as one of "
            f"{', '.join(READERS)}, which may be compressed ({', '.join(COMPRESSIONS)})."
        )
    selected = path.absolute().parent.name.casefold() in _SELECTED_FOLDERS
    return CorpusFile(path, _printable(path.name), stem, reader, True, selected)


def _walk(folder: Path, root: Path, seen: set[Path], dropped: Dropped) -> Iterator[CorpusFile]:
    if not _first_sight(folder, seen):
        return
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    except OSError as error:
        raise ConnectaryError(f"{folder} cannot be read: {error.strerror}.") from error
    folders = (root.resolve().name, root.name, *folder.relative_to(root).parts)
    selected = any(name.casefold() in _SELECTED_FOLDERS for name in folders)
    for path in entries:
        if path.name == ".gitkeep":  # ours, from `connectary init`
            continue
        if reason := _passed_over(path):
            dropped.skip(reason, file=path)
        elif path.is_dir():
            yield from _walk(path, root, seen, dropped)
        elif _first_sight(path, seen):
            stem, suffix = _split_name(path)
            name = _printable(path.relative_to(root).as_posix())
            yield CorpusFile(path, name, stem, READERS[suffix], False, selected)


def _passed_over(path: Path) -> str | None:
    """Why something found in a folder is no part of the corpus."""
    if path.name.startswith((".", "~$")) or path.name == "__MACOSX":
        return "hidden file or folder"
    if path.name == MANIFEST or any(path.glob(MANIFEST)):
        return "written by annotate"
    if path.is_dir():
        made = ("data/lexicon.json", "lexicon.json", "pyvenv.cfg", "CACHEDIR.TAG")
        return "work folder or built site" if any(any(path.glob(mark)) for mark in made) else None
    stem, suffix = _split_name(path)
    if _ABOUT.fullmatch(stem.casefold()):
        return "README or licence"
    if suffix not in READERS or (path.exists() and not path.is_file()):
        return "file of an unknown type"
    return None


def _split_name(path: Path) -> tuple[str, str]:
    """("news", ".jsonl") for news.JSONL.gz."""
    plain = Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path
    return _printable(plain.stem), plain.suffix.lower()


def _printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _first_sight(path: Path, seen: set[Path]) -> bool:
    """False for a second way to the same file, such as a link that leads in a circle."""
    real = path.resolve() if path.exists() else path
    if real in seen:
        return False
    seen.add(real)
    return True
