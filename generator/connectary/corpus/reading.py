"""Reads the documents in files and folders, and records everything that was left out."""

import re
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field
from itertools import accumulate, chain
from pathlib import Path
from typing import IO, Any

from msgspec.structs import replace

from connectary.corpus.archives import UNPACK, members_of
from connectary.corpus.columns import NoTextColumn
from connectary.corpus.content import Content, NotProse, Record, Records
from connectary.corpus.credits import Credits, field_values, lacks_year
from connectary.corpus.documents import Document, Dropped, Located
from connectary.corpus.doubts import DOUBTS, FOREIGN, NOT_ENGLISH, SAMPLE, FileOpening, is_foreign
from connectary.corpus.folders import ON_REQUEST, OWN_OUTPUT, CorpusFile, find_files, find_members
from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.corpus.own_output import holds_own_output
from connectary.corpus.private import PRIVATE, RECOGNISED, PrivateMarks, lies_under
from connectary.corpus.prose import pieces
from connectary.corpus.repairs import repaired
from connectary.corpus.streams import Allowance, opened
from connectary.files.errors import AmbiguousInput, ConnectaryError, Fault, listed, locked
from connectary.lexicon.sources import Source

_ONE_BAD_IN = 20
_FILES_TRIED = 40
_ONE_TEXT = (".txt", ".text", ".md", ".html", ".docx", ".pdf", ".cha", ".srt", ".vtt")
_ABOUT_TEXTS = "table about the other files (--text-field reads it)"
_NO_YEAR = "Some dates give no year, which needs four digits"


def read_corpus(paths: Iterable[Path], dropped: Dropped, **how: Any) -> Iterator[Document]:
    """The documents that `read_located` finds, given the same arguments."""
    return (located.document for located in read_located(paths, dropped, **how))


def read_located(
    paths: Iterable[Path],
    dropped: Dropped,
    *,
    options: ReadingOptions = DEFAULT_OPTIONS,
    selected_paths: Sequence[Path] = (),
    no_display_paths: Sequence[Path] = (),
) -> Iterator[Located]:
    """The documents in `paths`, always in the same order. A missing path is refused at once.

    The pieces of a long text come one after another, and have the same source.

    A bad record or file is counted in `dropped` and skipped. It is an error if there is no text at
    all, if more than one record in twenty is bad, or if a file that is named in `paths` gives only
    faults. A file that `may_fail` causes neither of the last two.

    `selected_paths` and `no_display_paths` are read too, and all under them is marked as selected
    or private. The private marks that earlier runs stored also apply.
    """
    roots = [Path(path) for path in (*paths, *selected_paths, *no_display_paths)]
    files = find_files(roots, dropped, options.all_formats, options.not_texts)

    def documents() -> Iterator[Located]:
        marks = PrivateMarks([file.path for file in files])
        text_files = {file.path.name for file in files if file.suffix in _ONE_TEXT}
        reader = CorpusReader(dropped, options, marks, text_files)
        for file in files:
            private = lies_under(file.path, no_display_paths) or marks.covers(file.path, file.name)
            selected = file.selected or lies_under(file.path, selected_paths)
            yield from reader.read(replace(file, display=not private, selected=selected))
        reader.finish(roots)

    return documents()


def forewarn(paths: Iterable[Path], options: ReadingOptions, tell: Callable[[str], None]) -> None:
    """Before any work is done, warn of problems in the openings of an even sample of the files."""
    dropped = Dropped()
    found = find_files(list(paths), dropped, options.all_formats, options.not_texts)
    files = [file for file in found if file.path.is_file()]  # a pipe can be read only once
    reader = CorpusReader(dropped, options)
    for file in files[:: len(files) // _FILES_TRIED + 1]:
        # A named file's faults would stop the run, and they are left for the full reading.
        with closing(reader.read(replace(file, named=False))) as documents:
            for size in accumulate(len(one.document.text) for one in documents):
                if size > SAMPLE:
                    break
    for doubt in filter(dropped.notes.get, DOUBTS):
        tell(f"{doubt}: {listed(dropped.notes[doubt])}")


@dataclass
class CorpusReader:
    """One pass over a corpus. It counts the records that can and cannot be read."""

    dropped: Dropped
    options: ReadingOptions
    marks: PrivateMarks | None = None
    text_files: Collection[str] = ()  # the names of the files that are one text each
    choose: Callable[[Records], Records] = iter  # filters each file's records
    kept: int = 0  # texts, so far
    _bad: int = 0
    _foreign: int = 0
    _first_fault: str = ""  # the message for the first bad record
    _first_failed: str = ""  # for the first fault in a file that may fail
    _first_passed: str = ""  # for the first input that is sound, but no English prose
    _credits: Credits = field(default_factory=Credits)

    def read(self, file: CorpusFile, stream: IO[bytes] | None = None) -> Generator[Located]:
        """The documents in a file. `stream` has its bytes, if it is not on this machine."""
        size = file.path.stat().st_size if file.path.is_file() else 0
        return self._read(file, opened(file.path, stream), Allowance(size))

    def _read(
        self, file: CorpusFile, opening: AbstractContextManager[IO[bytes]], allowance: Allowance
    ) -> Generator[Located]:
        kept, foreign, first_fault = self.kept, self._foreign, ""
        notes, sample = set[str](), FileOpening()
        try:
            with opening as stream:
                if not (reader := file.reader):
                    yield from self._members(file, stream, allowance)
                    return
                if file.depth:  # `find_files` has checked the files that are not in an archive
                    if holds_own_output(stream, file.path):
                        raise NotProse(OWN_OUTPUT, "Connectary wrote it.")
                    stream.seek(0)
                record = None
                for record in self.choose(reader(Content(stream, self.options, notes, allowance))):
                    if isinstance(record, Fault):
                        self._count(record, file)
                        first_fault = first_fault or record.message(file.path)
                    else:
                        yield from self._documents(file, record, notes, sample)
                if record is None:
                    self.dropped.skip("empty", file=file.path)
        except Fault as fault:
            self._count(fault, file)
            first_fault = first_fault or fault.message(file.path)
        except AmbiguousInput as doubt:
            raise (doubt.about(file.path) if file.reader else doubt) from None
        finally:
            if self.kept > kept:
                settled = {NOT_ENGLISH} if self._foreign > foreign else set()
                self.dropped.note(notes | (sample.doubts() - settled), file.path)
        if file.named and not file.may_fail and first_fault and self.kept == kept:
            raise ConnectaryError(first_fault)

    def _members(
        self, archive: CorpusFile, stream: IO[bytes], allowance: Allowance
    ) -> Iterator[Located]:
        """The documents in an archive. One that is locked or too large is refused as a whole."""
        with members_of(stream, archive.suffix, archive.depth) as members:
            if not members:
                self.dropped.skip("empty", file=archive.path)
            found = list(find_members(archive, members, self.dropped))
            if found and all(member.locked for _, member in found):
                raise locked(UNPACK)
            allowance.spend(sum(member.size for _, member in found))
            for file, member in found:
                yield from self._read(file, member.opened(allowance), allowance)

    def _documents(
        self, file: CorpusFile, record: Record, notes: set[str], sample: FileOpening
    ) -> Iterator[Located]:
        """The pieces of one record's text. The first decides whether it is private or foreign."""
        if not file.named and record.number == 1 and self._names_a_text(record):
            raise NotProse(_ABOUT_TEXTS, "its rows name other files, so it is metadata.")
        texts = pieces(sample.watch(repaired(record.text, self.options, notes)))
        if (first := next(texts, None)) is None:
            self.dropped.skip("empty", file=file.path)
            return
        credit = Source(file.name, file.stem, display=file.display, selected=file.selected)
        source = self._credits.source(record.fields, credit, record.number)
        if not source.display:
            notes.add(PRIVATE)
        elif self.marks and self.marks.recognises(first):
            source = replace(source, display=False)
            notes.add(RECOGNISED)
        if self.options.leaves_out_foreign and is_foreign(first):
            self._leave_out_foreign(file, record)
            return
        self.kept += 1
        if lacks_year(record.fields, source):
            notes.add(_NO_YEAR)
        for text in chain([first], texts):
            document = Document(text, source)
            yield Located(document, file.path, file.name, record.number, record.fields)

    def _names_a_text(self, record: Record) -> bool:
        """Whether a row names a file of the corpus, as those of a table of metadata do."""
        cells = (cell for cell in (record.text, *record.fields.values()) if isinstance(cell, str))
        names = (re.split(r"[/\\]", cell[-300:])[-1] for cell in cells if "://" not in cell)
        return not self.options.text_field and any(name in self.text_files for name in names)

    def _leave_out_foreign(self, file: CorpusFile, record: Record) -> None:
        own = field_values(record.fields).get("id", record.number)
        name = f"{file.path}#{own}" if record.number else file.path
        self.dropped.skip(FOREIGN, file=name)
        self._foreign += 1
        message = f"{name} is not in English. To read it all the same, give --any-language."
        self._first_passed = self._first_passed or message

    def _count(self, fault: Fault, file: CorpusFile) -> None:
        message = fault.message(file.path)
        # A crawl holds images by the thousand, which would crowd out the other messages.
        quiet = isinstance(fault, NotProse) and not isinstance(fault, NoTextColumn)
        self.dropped.skip(fault.reason, None if quiet else message, file.path)
        if isinstance(fault, NotProse):
            self._first_passed = self._first_passed or message
        elif file.may_fail:
            self._first_failed = self._first_failed or message
        else:
            self._bad += 1
            self._first_fault = self._first_fault or message

    def finish(self, roots: Sequence[object]) -> None:
        """Raise an error if too many records were bad, or if there was no text at all."""
        total = self.kept + self._bad
        if self._bad * _ONE_BAD_IN > total:
            raise ConnectaryError(
                f"{self._first_fault} ({self._bad:,} of {total:,} documents cannot be read; "
                f"up to one in {_ONE_BAD_IN} would be skipped.)"
            )
        if not self.kept:
            names, why = ", ".join(map(str, roots)), self._why_empty()
            raise ConnectaryError(f"The corpus is empty: no text was found in {names}. {why}")

    def _why_empty(self) -> str:
        if unasked := self.dropped.files.get(ON_REQUEST):
            return f"{self._first_failed} To read {listed(unasked)}, give --all-formats.".lstrip()
        if self._first_failed:
            return "\n".join(self.dropped.messages)
        if ours := self.dropped.files.get(OWN_OUTPUT):
            return f"Connectary wrote {listed(ours)}. To read such a file as text, name it alone."
        return self._first_passed or (
            "Give files of text, Markdown, HTML, Word, PDF, XML, JSON Lines, CSV, Excel, CoNLL-U "
            "or another format in the manual, or folders or archives that hold them."
        )
