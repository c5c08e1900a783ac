"""Lists the files of a corpus, and says why the others in its folders are passed over."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from os.path import realpath
from pathlib import Path, PurePath

from msgspec import Struct

from connectary.corpus.archives import ARCHIVES, Member
from connectary.corpus.documents import Dropped, Located
from connectary.corpus.formats import READERS, USUAL, Reader, reader_for
from connectary.corpus.own_output import is_own_output
from connectary.corpus.private import MARKS_FILE
from connectary.corpus.streams import COMPRESSED_TAR, COMPRESSIONS
from connectary.files.characters import encodable
from connectary.files.errors import ConnectaryError, did_you_mean

MANIFEST = "connectary.manifest"  # it marks a folder of copies that `annotate` wrote
ALL_FORMATS = ".all-formats"  # a folder with this file in it is read as with --all-formats
FOLDER = "folder"  # the field that says where a text lies
OWN_OUTPUT = "written by Connectary"
ON_REQUEST = "read in a folder only with --all-formats"
ONLY_FOR_MINING = "Only build, mine and reference read data sets on the Hugging Face Hub."

_KNOWN = (*READERS, *ARCHIVES)
_UNKNOWN = "file of an unknown type"
_MADE = ("data/lexicon.json", "lexicon.json", "pyvenv.cfg", "CACHEDIR.TAG")
# A folder that holds one of these files is passed over, for this reason.
_NO_CORPUS = {MANIFEST: OWN_OUTPUT, "connectary-reference.json": "reference"}
_NO_CORPUS |= dict.fromkeys(_MADE, "work folder or built site")
_ABOUT = re.compile(r"(readme|licen[cs]e|copying|notice)([-_.](mit|apache|cc|en)\b.*)?")


class CorpusFile(Struct, frozen=True):
    path: Path
    name: str  # from the folder that the user named, so that it can be published
    selected: bool
    display: bool = True
    named: bool = False  # by the user, not found in a folder
    depth: int = 0  # how many archives it lies in

    @property
    def stem(self) -> str:
        return split_name(self.path.name)[0]

    @property
    def suffix(self) -> str:
        """The ending of its format, whatever the compression."""
        return split_name(self.path.name)[1] or ".txt"

    @property
    def reader(self) -> Reader | None:
        """None for an archive."""
        return None if self.suffix in ARCHIVES else reader_for(self.suffix)

    @property
    def may_fail(self) -> bool:
        """Whether it is merely skipped if unreadable, as scans and locked files often are."""
        return self.suffix not in USUAL or self.depth > 0


def find_files(
    paths: Sequence[Path],
    dropped: Dropped,
    all_formats: bool = True,
    not_texts: Sequence[Path] = (),
) -> list[CorpusFile]:
    """Each file once: `paths` in the order given, and a folder's files by name.

    The tables in `not_texts` and Connectary's own outputs are left out, even if a pattern such as *
    named them. Our outputs are read only if the user has named nothing else.
    """
    if missing := [path for path in paths if not path.exists()]:
        raise _missing(missing[0])
    named, visited = set(map(realpath, paths)), set[str]()
    files: dict[str, CorpusFile] = {}
    for path in paths:
        asked = all_formats or (path / ALL_FORMATS).is_file()
        for file in _walk(path, path, visited, dropped) if path.is_dir() else [_named_file(path)]:
            if (real := realpath(file.path)) in named or asked or file.suffix in USUAL:
                files.setdefault(real, file)
            else:
                dropped.skip(ON_REQUEST, file=file.path)
    if all(file.named and is_own_output(file.path) for file in files.values()):
        return list(files.values())
    tables, texts = set(map(realpath, not_texts)), []
    for real, file in files.items():
        if real in tables or is_own_output(file.path):
            reason = "metadata or corrections" if real in tables else OWN_OUTPUT
            dropped.skip(reason, file=file.path)
        else:
            texts.append(file)
    return texts


def find_members(
    archive: CorpusFile, members: Sequence[Member], dropped: Dropped
) -> Iterator[tuple[CorpusFile, Member]]:
    """The files of an archive, as they would be found if it were a folder."""
    paths, told = {member.path for member in members}, set()

    @cache
    def why_not(folder: PurePath) -> str | None:
        # An archive that the user named is read whatever it holds, as a named folder is.
        judged = folder.name or not archive.named
        return _folder_passed_over(folder, paths.__contains__) if judged else None

    for member in sorted(members, key=lambda member: member.path.parts):
        path = member.path
        passed = next(filter(why_not, reversed(path.parents)), path)
        reason = passed_over_by_name(path.name) if passed is path else why_not(passed)
        if not reason and member.is_file:
            name, depth = f"{archive.name}/{encodable(str(path))}", archive.depth + 1
            selected = archive.selected or _any_selected([archive.stem, *path.parts[:-1]])
            file = CorpusFile(archive.path / path, name, selected, archive.display, depth=depth)
            yield file, member
        elif passed not in told:
            dropped.skip(reason or "link in an archive", file=archive.path / passed)
            told.add(passed)


def _walk(folder: Path, root: Path, visited: set[str], dropped: Dropped) -> Iterator[CorpusFile]:
    if realpath(folder) in visited:  # as through a symbolic link
        return
    visited.add(realpath(folder))
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    except OSError as error:
        raise ConnectaryError(f"{folder} cannot be read: {error.strerror}.") from error
    selected = _any_selected([root.resolve().name, root.name, *folder.relative_to(root).parts])
    for path in entries:
        if path.name in (".gitkeep", ".gitignore", ALL_FORMATS, MARKS_FILE):  # ours
            continue
        if reason := _folder_passed_over(path) if path.is_dir() else passed_over_by_name(path.name):
            dropped.skip(reason, file=path)
        elif path.is_dir():
            yield from _walk(path, root, visited, dropped)
        elif path.exists() and not path.is_file():  # a pipe or a device
            dropped.skip(_UNKNOWN, file=path)
        else:
            yield CorpusFile(path, encodable(path.relative_to(root).as_posix()), selected)


def _named_file(path: Path) -> CorpusFile:
    selected = _any_selected([path.absolute().parent.name])
    file = CorpusFile(path, encodable(path.name), selected, named=True)
    if file.suffix not in _KNOWN:
        raise ConnectaryError(
            f"{path}: {file.suffix} files cannot be read. Save it as text, or as one of "
            f"{', '.join(_KNOWN)}, which may be compressed ({', '.join(COMPRESSIONS)})."
        )
    return file


def _missing(path: Path) -> ConnectaryError:
    for holder in path.parents:
        if holder.is_file() and split_name(holder.name)[1] in ARCHIVES:
            return ConnectaryError(
                f"{path}: a part of an archive cannot be named. Name all of {holder}, or unpack it."
            )
    if path.parts[0] == "hf:" or path.parts[0].startswith("recipe:"):
        return ConnectaryError(ONLY_FOR_MINING)
    hint = did_you_mean(path.name, [sibling.name for sibling in path.parent.glob("*")])
    return ConnectaryError(f"{path}: there is no such file or folder.{hint}")


def _folder_passed_over(
    folder: PurePath, exists: Callable[[PurePath], bool] = os.path.exists
) -> str | None:
    """Why a folder, on disk or in an archive, is no part of the corpus."""
    reasons = (reason for name, reason in _NO_CORPUS.items() if exists(folder / name))
    return _hidden(folder.name) or next(reasons, None)


def passed_over_by_name(name: str) -> str | None:
    """Why a file with this name is skipped in a folder, or None if it is read."""
    stem, suffix = split_name(name)
    if _ABOUT.fullmatch(stem.casefold()):
        return "README or licence"
    unknown = OWN_OUTPUT if name == MANIFEST else _UNKNOWN
    return _hidden(name) or (None if suffix in _KNOWN else unknown)


def _hidden(name: str) -> str | None:
    return "hidden file or folder" if name.startswith((".", "~$")) or name == "__MACOSX" else None


def _any_selected(folders: Iterable[str]) -> bool:
    return any(name.casefold() in ("passages", "selected") for name in folders)


def named_folders(paths: Sequence[Path]) -> dict[Path, str]:
    """The name of each path, if the user gave several folders and nothing else."""
    names = {path: encodable(path.resolve().name) for path in paths}
    return names if len(set(names.values())) > 1 and all(map(Path.is_dir, paths)) else {}


def with_folder(fields: dict[str, str], found: Located, named: dict[Path, str]) -> dict[str, str]:
    """Add the field `folder`, which every command takes from here.

    It is the one of `named_folders` that holds the text, or else the first below the corpus's.
    """
    if named:
        holders = (name for folder, name in named.items() if found.path.is_relative_to(folder))
        return fields | {FOLDER: next(holders, "")}
    return {FOLDER: found.name.partition("/")[0]} | fields if "/" in found.name else fields


def is_plain_text(path: Path) -> bool:
    """Whether `path` is neither a folder nor named as a file of another format."""
    suffix = split_name(path.name)[1]
    return (suffix in (".txt", ".text") or suffix not in _KNOWN) and not path.is_dir()


@lru_cache(maxsize=100_000)
def split_name(name: str) -> tuple[str, str]:
    """("news", ".jsonl") for news.JSONL.gz."""
    path = PurePath(name)
    plain = PurePath(path.stem) if path.suffix.lower() in COMPRESSIONS else path
    suffix = plain.suffix.lower()
    return encodable(plain.stem), ".tar" if suffix in COMPRESSED_TAR else suffix
