"""Lists the files of a corpus, and says why the others in its folders are passed over."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from msgspec import Struct

from connectary.corpus.archives import ARCHIVES, Member
from connectary.corpus.documents import Dropped, Located
from connectary.corpus.formats import READERS, USUAL, Reader, read_plain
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

_MADE = "work folder or built site"
_MARKS_OF_MADE = ("data/lexicon.json", "lexicon.json", "pyvenv.cfg", "CACHEDIR.TAG")
_UNKNOWN = "file of an unknown type"
_SELECTED_FOLDERS = {"passages", "selected"}
_ABOUT = re.compile(r"(readme|licen[cs]e|copying|notice)([-_.](mit|apache|cc|en)\b.*)?")


class CorpusFile(Struct, frozen=True):
    path: Path
    name: str  # from the folder that the user named, so that it can be published
    stem: str
    suffix: str  # of its format, whatever the compression
    named: bool  # by the user, not found in a folder
    selected: bool
    depth: int = 0  # how many archives it lies in

    @property
    def reader(self) -> Reader | None:
        """None for an archive."""
        return READERS.get(self.suffix)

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
    """Each file once: `paths` in the order given, and a folder's files by name."""
    for path in paths:
        if not path.exists():
            raise _missing(path)
    named = {path.resolve() for path in paths}
    seen: set[Path] = set()
    files: list[CorpusFile] = []
    for path in paths:
        if not path.is_dir():
            files += [_named_file(path)] if _first_sight(path, seen) else []
            continue
        asked = all_formats or (path / ALL_FORMATS).is_file()
        for file in _walk(path, path, seen, dropped):
            if asked or file.suffix in USUAL or file.path.resolve() in named:
                files += [file] if _first_sight(file.path, seen) else []
            else:
                dropped.skip(ON_REQUEST, file=file.path)
    return _only_texts(files, not_texts, dropped)


def _only_texts(
    files: list[CorpusFile], not_texts: Sequence[Path], dropped: Dropped
) -> list[CorpusFile]:
    """Drop Connectary's own outputs and this run's tables, even if a pattern such as * named them.

    Our outputs are read only if the user has named nothing else.
    """
    if all(file.named and is_own_output(file.path) for file in files):
        return files
    tables, texts = {path.resolve() for path in not_texts}, []
    for file in files:
        if tables and file.path.resolve() in tables:
            dropped.skip("metadata or corrections", file=file.path)
        elif is_own_output(file.path):
            dropped.skip(OWN_OUTPUT, file=file.path)
        else:
            texts.append(file)
    return texts


def find_members(
    archive: CorpusFile, members: Sequence[Member], dropped: Dropped
) -> list[tuple[CorpusFile, Member]]:
    """The files of an archive, as they would be found if it were a folder."""
    made = {
        member.path.parents[mark.count("/")]
        for member in members
        for mark in _MARKS_OF_MADE
        if f"/{member.path}".endswith(f"/{mark}")
    }
    if PurePosixPath() in made and not archive.named:
        dropped.skip(_MADE, file=archive.path)
        return []
    found, told = [], set()
    for member in sorted(members, key=lambda member: member.path.parts):
        if passed := _member_passed_over(member, made):
            if passed not in told:
                dropped.skip(passed[0], file=archive.path / passed[1])
                told.add(passed)
            continue
        folders = (archive.stem, *member.path.parent.parts)
        file = CorpusFile(
            archive.path / member.path,
            f"{archive.name}/{encodable(str(member.path))}",
            *split_name(Path(member.path)),
            named=False,
            selected=archive.selected or _any_selected(folders),
            depth=archive.depth + 1,
        )
        found.append((file, member))
    return found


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
    suffix = split_name(path)[1]
    plain = suffix not in ARCHIVES and READERS.get(suffix, read_plain) is read_plain
    return plain and not path.is_dir()


def _missing(path: Path) -> ConnectaryError:
    for holder in path.parents:
        if holder.is_file() and split_name(holder)[1] in ARCHIVES:
            return ConnectaryError(
                f"{path}: a part of an archive cannot be named. Name all of {holder}, or unpack it."
            )
    if path.parts[0] == "hf:" or path.parts[0].startswith("recipe:"):
        return ConnectaryError(ONLY_FOR_MINING)
    siblings = [p.name for p in path.parent.glob("*")]
    return ConnectaryError(
        f"{path}: there is no such file or folder.{did_you_mean(path.name, siblings)}"
    )


def _named_file(path: Path) -> CorpusFile:
    stem, suffix = split_name(path)
    if suffix and suffix not in READERS and suffix not in ARCHIVES:
        raise ConnectaryError(
            f"{path}: {suffix} files cannot be read. Save it as text, or as one of "
            f"{', '.join([*READERS, *ARCHIVES])}, which may be compressed "
            f"({', '.join(COMPRESSIONS)})."
        )
    selected = _any_selected([path.absolute().parent.name])
    return CorpusFile(path, encodable(path.name), stem, suffix or ".txt", True, selected)


def _walk(folder: Path, root: Path, seen: set[Path], dropped: Dropped) -> Iterator[CorpusFile]:
    if not _first_sight(folder, seen):
        return
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    except OSError as error:
        raise ConnectaryError(f"{folder} cannot be read: {error.strerror}.") from error
    selected = _any_selected([root.resolve().name, root.name, *folder.relative_to(root).parts])
    for path in entries:
        if path.name in (".gitkeep", ".gitignore", ALL_FORMATS, MARKS_FILE):  # ours
            continue
        if reason := _passed_over(path):
            dropped.skip(reason, file=path)
        elif path.is_dir():
            yield from _walk(path, root, seen, dropped)
        else:
            name = encodable(path.relative_to(root).as_posix())
            yield CorpusFile(path, name, *split_name(path), False, selected)


def _passed_over(path: Path) -> str | None:
    """Why something found in a folder is no part of the corpus."""
    if path.name == MANIFEST or any(path.glob(MANIFEST)):
        return OWN_OUTPUT
    if path.is_dir():
        if any(path.glob("connectary-reference.json")):
            return "reference"
        made = any(any(path.glob(mark)) for mark in _MARKS_OF_MADE)
        return _hidden(path.name) or (_MADE if made else None)
    return passed_over_by_name(path.name) or (
        _UNKNOWN if path.exists() and not path.is_file() else None
    )


def _member_passed_over(
    member: Member, made: set[PurePosixPath]
) -> tuple[str, PurePosixPath] | None:
    """Why a member of an archive is no part of the corpus, and the folder or file to name."""
    for folder in reversed(member.path.parents[:-1]):
        if reason := _hidden(folder.name) or (_MADE if folder in made else None):
            return reason, folder
    reason = passed_over_by_name(member.path.name) or (
        None if member.is_file else "link in an archive"
    )
    return (reason, member.path) if reason else None


def _hidden(name: str) -> str | None:
    return "hidden file or folder" if name.startswith((".", "~$")) or name == "__MACOSX" else None


def passed_over_by_name(name: str) -> str | None:
    """Why a file with this name is skipped in a folder, or None if it is read."""
    stem, suffix = split_name(Path(name))
    about = "README or licence" if _ABOUT.fullmatch(stem.casefold()) else None
    return _hidden(name) or about or (None if suffix in READERS or suffix in ARCHIVES else _UNKNOWN)


def _any_selected(folders: Sequence[str]) -> bool:
    return any(name.casefold() in _SELECTED_FOLDERS for name in folders)


def split_name(path: Path) -> tuple[str, str]:
    """("news", ".jsonl") for news.JSONL.gz."""
    plain = Path(path.stem) if path.suffix.lower() in COMPRESSIONS else path
    suffix = plain.suffix.lower()
    return encodable(plain.stem), ".tar" if suffix in COMPRESSED_TAR else suffix


def _first_sight(path: Path, seen: set[Path]) -> bool:
    """Record a path as seen. False if it was seen before, as through a symbolic link."""
    real = path.resolve() if path.exists() else path
    if real in seen:
        return False
    seen.add(real)
    return True
