"""Stored marks that keep a text private in later runs.

A mark identifies a text in three ways, so that no single change loses it. Its path survives
editing, its file's checksum survives moving and copying, and a sample of its sentences survives
both. A marks file holds only hashes of these, so it can be committed beside a public corpus.
"""

import hashlib
import heapq
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path

from msgspec import Struct

from connectary.files.errors import ConnectaryError, listed
from connectary.files.versioned import read_json, read_or_default, write_json

MARKS_FILE = ".connectary-private.json"
QUOTABLE_FILE = "quotable.json"  # in a work folder
# The summary's notes on the files that hold private text.
PRIVATE = "Private, so never quoted"
RECOGNISED = "Private, since it has the sentences of a text that was marked"

_SAMPLED_SENTENCES = 16  # of each text
_FEWEST_WORDS = 4  # shorter sentences, like "Thank you.", occur in any text
_SENTENCE_END = re.compile(r"[.!?]\W*\s|\n\s*\n")
_WORD = re.compile(r"\w+")


class PrivateMark(Struct, frozen=True, omit_defaults=True):
    """One private folder, or one version of a private file."""

    place: str | None = None
    checksum: str | None = None
    texts: tuple[tuple[str, ...], ...] = ()  # a sample of the sentences of each text in the file
    # Migrated from an older work folder, which stored neither paths nor checksums. It has the
    # file's name in the corpus, and only sentences that no public text had, so one match is enough.
    inherited: bool = False


class MarksFile(Struct, frozen=True, dict=True):
    format: int = 1
    marks: tuple[PrivateMark, ...] = ()
    inherited_from: tuple[str, ...] = ()  # the fingerprints of older work folders' stores

    @cached_property
    def by_digest(self) -> dict[str, list[PrivateMark]]:
        """The marks that have each place or checksum."""
        index: dict[str, list[PrivateMark]] = {}
        for mark in self.marks:
            for key in filter(None, (mark.place, mark.checksum)):
                index.setdefault(key, []).append(mark)
        return index

    def recognising(self, sentences: Collection[str]) -> Iterator[PrivateMark]:
        """The marks that match a text with these sentence digests, even an edited copy.

        A single shared sentence may be a prompt or a formula, so it matches only if both have no
        other.
        """
        hits = Counter(text for one in sentences for text in self._texts_with.get(one, ()))
        for (number, size, _), shared in hits.items():
            mark, same = self.marks[number], shared == size == len(sentences)
            if mark.inherited or same or (shared > 1 and 2 * shared > min(size, len(sentences))):
                yield mark

    @cached_property
    def _texts_with(self) -> dict[str, list[tuple[int, int, int]]]:
        """An index from each sentence digest to (mark number, sample size, text number)."""
        index: dict[str, list[tuple[int, int, int]]] = {}
        for number, mark in enumerate(self.marks):
            for place, sample in enumerate(mark.texts):
                for sentence in sample:
                    index.setdefault(sentence, []).append((number, len(sample), place))
        return index


class QuotableFiles(Struct, frozen=True):
    """The files of a corpus that were not private when it was mined, and so may be quoted."""

    format: int = 1
    paths: tuple[str, ...] = ()
    datasets: tuple[str, ...] = ()  # on the Hugging Face Hub


class PrivateMarks:
    """The marks that apply to some files: all stored above them or above the current folder."""

    def __init__(self, paths: Collection[Path]) -> None:
        folders = {path if path.is_dir() else path.parent for path in paths}
        folders |= {path.resolve().parent for path in paths if path.is_symlink() and path.exists()}
        starts = {Path.cwd(), *(way for folder in folders for way in _ways_to(folder))}
        above = {folder for start in starts for folder in (start, *start.parents)}
        self.files = {f: read_marks(f) for f in sorted(above) if (f / MARKS_FILE).is_file()}

    def covers(self, path: Path, name: str = "") -> bool:
        """Whether a file is marked, lies in a marked folder, or is a copy of a marked file.

        `name` is its path from the folder that the user named.
        """
        if not self.files or not path.exists():
            return False
        places = {place for way in _ways_to(path) for place in (way, *way.parents)}
        return any(
            digest(name) in stored.by_digest
            or any(place_digest(place, folder) in stored.by_digest for place in places)
            or (bool(stored.marks) and checksum(path) in stored.by_digest)
            for folder, stored in self.files.items()
        )

    def covers_dataset(self, dataset: str) -> bool:
        """Whether a data set on the Hugging Face Hub is marked, given as "OWNER/NAME"."""
        return any(dataset_digest(dataset) in stored.by_digest for stored in self.files.values())

    def recognises(self, text: str) -> bool:
        """Whether a text has most of the sampled sentences of a private one."""
        if not any(stored.marks for stored in self.files.values()):
            return False
        sentences = sentence_digests(text)
        return any(any(stored.recognising(sentences)) for stored in self.files.values())


def refuse_if_marked_since(work: Path) -> None:
    """Stop before anything is published from a work folder that quotes what is now private."""
    quotable = read_or_default(work / QUOTABLE_FILE, QuotableFiles)
    paths = [Path(path) for path in quotable.paths]
    marks = PrivateMarks(paths)
    if marked := [*filter(marks.covers, paths), *filter(marks.covers_dataset, quotable.datasets)]:
        raise ConnectaryError(
            f'"{work}" was mined before this was marked as private, and may quote it: '
            f'{listed([str(path) for path in marked])}. Run "connectary build" with it again.'
        )


def read_marks(folder: Path) -> MarksFile:
    path = folder / MARKS_FILE
    return _read(path, _version(path)) if path.is_file() else MarksFile()


def write_marks(folder: Path, marks: MarksFile) -> None:
    if marks != read_marks(folder):
        write_json(folder / MARKS_FILE, marks)


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def place_digest(path: Path, folder: Path) -> str:
    """The hash of a resolved path.

    A path inside `folder` is hashed relative to it, so that the mark also works in a clone.
    """
    inside = path.is_relative_to(folder)
    return digest(f"./{path.relative_to(folder).as_posix()}" if inside else path.as_posix())


def dataset_digest(dataset: str) -> str:
    """The hash of a data set's name on the Hub, whatever its revision or letter case."""
    return digest(f"hf://datasets/{dataset.casefold()}")


def checksum(path: Path) -> str | None:
    """A hash of a file's bytes. None for a folder, a pipe or an empty file."""
    has_content = path.is_file() and path.stat().st_size
    return _checksum(path.absolute(), _version(path)) if has_content else None


def sentence_digests(text: str) -> set[str]:
    """A hash of each sentence's words, ignoring case and punctuation so as to match any format."""
    sentences = (_WORD.findall(sentence) for sentence in _SENTENCE_END.split(text.casefold()))
    return {digest(" ".join(words)) for words in sentences if len(words) >= _FEWEST_WORDS}


def sample_of(sentences: Iterable[str]) -> tuple[str, ...]:
    """A MinHash sample: the lowest digests, which are spread over the whole text."""
    return tuple(heapq.nsmallest(_SAMPLED_SENTENCES, sentences))


def lies_under(path: Path, roots: Collection[Path]) -> bool:
    """Whether `path` is in one of `roots`, or is a link that lies in one or leads into one."""
    if not roots or not path.exists():
        return False
    return any(way.is_relative_to(root.resolve()) for root in roots for way in _ways_to(path))


def _ways_to(path: Path) -> set[Path]:
    """The resolved locations of a path and of each folder that it names.

    So a link that lies in a marked folder counts as marked, wherever it leads.
    """
    parents = [way for way in path.parents if ".." not in path.parts[len(way.parts) :]]
    return {way.resolve() for way in (path, *parents) if way.exists()}


def _version(path: Path) -> tuple[int, ...]:
    """A cache key that changes whenever the file does."""
    found = path.stat()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


@lru_cache(maxsize=100_000)
def _checksum(path: Path, version: tuple[int, ...]) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError:  # reading the corpus will report it
        return None


@lru_cache(maxsize=8)
def _read(path: Path, version: tuple[int, ...]) -> MarksFile:
    try:
        return read_json(path, MarksFile)
    except ConnectaryError as error:
        if error.__cause__ is None:  # a later release's format
            raise
        raise ConnectaryError(
            f"{path} says which texts are private, and is damaged: {error.__cause__}. Restore it "
            "from git or a backup. If you remove it, mark every private text again with "
            "--no-display."
        ) from error
