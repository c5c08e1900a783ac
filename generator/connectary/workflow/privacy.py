"""Marking texts as private, and lifting the marks.

`corpus.private` has the stored form of the marks, which every reading of a corpus obeys.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse, groupby
from pathlib import Path

import msgspec
from msgspec.structs import replace

from connectary.corpus.documents import Dropped
from connectary.corpus.folders import CorpusFile, find_files
from connectary.corpus.hub.recipes import on_disk, places_in
from connectary.corpus.options import ReadingOptions
from connectary.corpus.private import (
    MARKS_FILE,
    PRIVATE,
    QUOTABLE_FILE,
    RECOGNISED,
    PrivateMark,
    PrivateMarks,
    QuotableFiles,
    checksum,
    dataset_digest,
    digest,
    place_digest,
    read_marks,
    sample_of,
    sentence_digests,
    write_marks,
)
from connectary.corpus.reading import read_located
from connectary.files.errors import ConnectaryError, listed
from connectary.files.versioned import write_json
from connectary.lexicon.sources import Source
from connectary.workflow.repository import keep_out_of_git, project_of, stop_ignoring
from connectary.workflow.work import WorkFolder


@dataclass(frozen=True)
class Privacy:
    """Keeps the private marks up to date, before a corpus is read and after."""

    corpus: Sequence[Path]
    options: ReadingOptions
    tell: Callable[[str], None]
    allowed_in_git: bool = False
    datasets: Sequence[str] = ()  # those of the corpus that are on the Hugging Face Hub

    def before_reading(self, to_mark: Sequence[Path], to_lift: Sequence[Path]) -> None:
        """Store --no-display and --allow-display at once, so that they outlast a failed run."""
        files = self._files()
        both = [path for path in to_lift if path.resolve() in map(Path.resolve, to_mark)]
        if both:
            raise ConnectaryError(f'"{both[0]}" has both --no-display and --allow-display.')
        self._mark_datasets(to_mark, to_lift)
        to_mark, to_lift = on_disk(to_mark), on_disk(to_lift)
        for path in to_lift:
            self._lift(path)
        stored = [path for path in to_mark if path.is_file() or path.is_dir()]  # and not a pipe
        for path in stored:
            self._mark(path)
        if stored:
            self.tell(
                f"Marked as private in {_home() / MARKS_FILE}, until --allow-display lifts it: "
                + listed([str(path) for path in stored])
            )
        # A marked file that was moved or edited is recorded afresh, ready for its next change.
        marks = PrivateMarks([file.path for file in files])
        covered = [file.path for file in files if marks.covers(file.path, file.name)]
        self._record(covered, marks.files)
        self._keep_out_of_git([*stored, *covered])

    def after_reading(self, dropped: Dropped, work: WorkFolder) -> None:
        """Mark the files that reading recognised as copies of private text, and list the others."""
        recognised = _holders(dropped.notes.get(RECOGNISED, ()))
        self._record([p for p in recognised if len(_sentences_in(p, self.options)) == 1], [_home()])
        files = self._files()
        marks = PrivateMarks([file.path for file in files])
        unmarked = (file.path for file in files if not marks.covers(file.path))
        paths = tuple(os.fsencode(path.absolute()).decode(errors="replace") for path in unmarked)
        datasets = tuple(filterfalse(marks.covers_dataset, self.datasets))
        write_json(work.path / QUOTABLE_FILE, QuotableFiles(paths=paths, datasets=datasets))
        self._keep_out_of_git([*recognised, *_holders(dropped.notes.get(PRIVATE, ()))])

    def _files(self) -> list[CorpusFile]:
        return find_files(self.corpus, Dropped(), self.options.all_formats)

    def _mark(self, path: Path) -> None:
        """Mark a path in the current project, and also beside the path if it lies elsewhere."""
        real, home = path.resolve(), _home()
        beside = real if real.is_dir() else real.parent
        own = project_of(beside) or (home if real.is_relative_to(home) else beside)
        folders = [folder for folder in {home, own} if os.access(folder, os.W_OK)] or [home]
        for folder in folders if path.is_dir() else ():
            _add(folder, [PrivateMark(place_digest(real, folder))])
        self._record([file.path for file in find_files([path], Dropped())], folders)

    def _mark_datasets(self, to_mark: Sequence[Path], to_lift: Sequence[Path]) -> None:
        """A data set on the Hub is marked or lifted as a whole, with all its revisions."""
        for place in places_in(to_lift):
            if place.files:
                raise ConnectaryError(
                    f"{place}: a mark covers all of a data set. To lift it, give --allow-display "
                    f"hf://datasets/{place.dataset}."
                )
            for folder, stored in PrivateMarks([]).files.items():
                kept = (one for one in stored.marks if one.place != dataset_digest(place.dataset))
                write_marks(folder, replace(stored, marks=tuple(kept)))
            self.tell(f'"{place.dataset}" is no longer marked.')
        for place in places_in(to_mark):
            _add(_home(), [PrivateMark(dataset_digest(place.dataset))])
            self.tell(f"Marked as private, until --allow-display lifts it: all of {place.dataset}")

    def _record(self, paths: Sequence[Path], folders: Iterable[Path]) -> None:
        """Add each file's current path and content to the marks files in `folders`."""
        for folder in folders:
            known, marks = read_marks(folder).by_digest, []
            for path in filter(Path.is_file, paths):
                place, content = place_digest(path.resolve(), folder), checksum(path)
                if content not in known:
                    texts = tuple(map(sample_of, filter(None, _sentences_in(path, self.options))))
                    marks.append(PrivateMark(place, content, texts))
                elif all(mark.place != place for mark in known[content]):
                    marks.append(PrivateMark(place, content))
            if os.access(folder, os.W_OK) or folder == _home():
                _add(folder, marks)

    def _lift(self, path: Path) -> None:
        """Remove every mark that matches the files at `path`, by path, checksum or sentences."""
        files = find_files([path], Dropped())
        real = path.resolve()
        places = {real, *(inner.resolve() for inner in real.rglob("*"))}
        marks = PrivateMarks([path, *(file.path for file in files)])
        for folder, stored in marks.files.items():
            for above in real.parents:
                if place_digest(above, folder) in stored.by_digest:
                    raise ConnectaryError(
                        f'"{path}" lies in "{above}", all of which is marked as private. Move it '
                        "out and then lift its mark, or lift the folder's."
                    )
        names = {file.path.resolve(): file.name for file in self._files()}
        texts = [text for file in files for text in _sentences_in(file.path, self.options)]
        keys = {checksum(place) for place in places} - {None}
        keys |= {digest(names[place]) for place in places if place in names}
        any_lifted = False
        for folder, stored in marks.files.items():
            own = keys | {place_digest(place, folder) for place in places}
            lifted = {mark for mark in stored.marks if {mark.place, mark.checksum} & own}
            lifted.update(mark for text in texts for mark in stored.recognising(text))
            kept = tuple(mark for mark in stored.marks if mark not in lifted)
            write_marks(folder, replace(stored, marks=kept))
            any_lifted = any_lifted or bool(lifted)
        for place in places:
            stop_ignoring(place)
        self.tell(f'"{path}" ' + ("is no longer marked." if any_lifted else "had no mark to lift."))

    def _keep_out_of_git(self, paths: Sequence[Path]) -> None:
        if not self.allowed_in_git:
            keep_out_of_git(paths, self.tell)


def inherit_marks(work: WorkFolder) -> None:
    """Migrate a work folder from before marks were stored, by marking its private sentences."""
    if (work.path / QUOTABLE_FILE).is_file() or not (work.path / "uses").is_dir():
        return
    store, home = work.store(), _home()
    try:
        if not store.manifest.private_documents:
            return
    except ConnectaryError:  # nothing was mined, or the store is damaged and will be replaced
        return
    if store.manifest.fingerprint in read_marks(home).inherited_from:
        return
    private: dict[tuple[str, str], set[str]] = {}
    public: set[str] = set()
    for source, sentence in _scanned(store.folder / "shards"):
        found = public if source.display else private.setdefault((source.id, source.title), set())
        found |= sentence_digests(sentence)
    marks = []
    for (name, title), own in sorted(private.items()):
        # Only a whole file is marked by its name, since a row's number may change.
        is_file = Path(name).stem == title and "#" not in name
        place = digest(name) if is_file else None
        marks.append(PrivateMark(place, texts=(sample_of(own - public),), inherited=True))
    _add(home, marks)
    stored = read_marks(home)
    inherited = (*stored.inherited_from, store.manifest.fingerprint)
    write_marks(home, replace(stored, inherited_from=inherited))


def _scanned(shards: Path) -> Iterator[tuple[Source, str]]:
    """The sentences that a store could quote: those with a candidate, and the one before each."""
    from connectary.mine.store import read_columns

    decoded = lru_cache(maxsize=1)(msgspec.json.Decoder(Source).decode)
    for shard in shards.glob("*.parquet"):
        for row in read_columns(shard, ["source", "text", "previous"]).to_pylist():
            for sentence in (row["text"], row["previous"]):
                yield decoded(row["source"]), sentence or ""


def _add(folder: Path, marks: Iterable[PrivateMark]) -> None:
    stored = read_marks(folder)
    write_marks(folder, replace(stored, marks=tuple(dict.fromkeys([*stored.marks, *marks]))))


def _sentences_in(path: Path, options: ReadingOptions) -> list[set[str]]:
    """The sentence digests of each text in a file.

    Of a long text only the first piece is taken, since that is what the reader checks.
    """
    texts = []
    with suppress(ConnectaryError):  # the full reading will report it
        documents = (one.document for one in read_located([path], Dropped(), options=options))
        for _, pieces in groupby(documents, lambda document: document.source.id):
            texts.append(sentence_digests(next(pieces).text))
    return texts


def _holders(names: Iterable[str]) -> list[Path]:
    """The files on disk for these names. For a member of an archive, that is the archive."""
    ways = (way for path in map(Path, names) for way in (path, *path.parents))
    return list(dict.fromkeys(filter(Path.is_file, ways)))


def _home() -> Path:
    """The folder for new marks: the root of the current project, or else the current folder."""
    return project_of(Path.cwd()) or Path.cwd()
