"""Files and folders in, documents out, and an account of all that was left out."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from connectary.corpus.credits import Credits
from connectary.corpus.documents import Document, Dropped
from connectary.corpus.files import CorpusFile, find_files
from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.corpus.prose import pieces
from connectary.corpus.records import Fault, NoTextColumn, NotProse
from connectary.corpus.streams import opened
from connectary.lexicon.errors import ConnectaryError
from connectary.lexicon.sources import Source

_ONE_BAD_IN = 20


def read_corpus(
    paths: Iterable[Path],
    dropped: Dropped,
    *,
    options: ReadingOptions = DEFAULT_OPTIONS,
    selected: bool = False,
    display: bool = True,
    selected_paths: Sequence[Path] = (),
    no_display_paths: Sequence[Path] = (),
) -> Iterator[Document]:
    """The documents in `paths`, always in the same order. A missing path is refused at once.

    A bad record or file is counted in `dropped` and skipped. It is an error if the bad ones come
    to more than one in twenty, if a file in `paths` gives nothing but faults, or if there is no
    text at all. `selected_paths` and `no_display_paths` are read too, once, and mark all that
    lies under them.
    """
    roots = [Path(path) for path in (*paths, *selected_paths, *no_display_paths)]
    files = find_files(roots, dropped)

    def documents() -> Iterator[Document]:
        reading = _Reading(dropped, options.text_field)
        for file in files:
            credit = Source(
                id=file.name,
                title=file.stem,
                display=display and not _lies_under(file.path, no_display_paths),
                selected=selected or file.selected or _lies_under(file.path, selected_paths),
            )
            yield from reading.read(file, credit)
        reading.finish(roots)

    return documents()


class _Reading:
    """One pass over a corpus, which keeps count of the good and the bad."""

    def __init__(self, dropped: Dropped, text_field: str | None) -> None:
        self._dropped, self._text_field = dropped, text_field
        self._credits = Credits()
        self._good = self._bad = 0
        self._first_fault = self._first_passed = ""

    def read(self, file: CorpusFile, credit: Source) -> Iterator[Document]:
        good, first_fault = self._good, ""
        for item in self._items(file, credit):
            if isinstance(item, Document):
                yield item
                continue
            message = item.message(file.path)
            first_fault = first_fault or message
            if isinstance(item, NotProse):
                # A crawl holds images by the thousand, which would crowd out the other messages.
                table = isinstance(item, NoTextColumn)
                self._dropped.skip(item.reason, message if table else None)
                self._first_passed = self._first_passed or message
            else:
                self._dropped.skip(item.reason, message)
                self._bad += 1
                self._first_fault = self._first_fault or message
        if file.named and first_fault and self._good == good:
            raise ConnectaryError(first_fault)

    def _items(self, file: CorpusFile, credit: Source) -> Iterator[Document | Fault]:
        try:
            with opened(file.path) as stream:
                for record in file.reader(stream, self._text_field):
                    if isinstance(record, Fault):
                        yield record
                        continue
                    source = None
                    for text in pieces(record.text):
                        if source is None:
                            source = self._credits.source(record.fields, credit, record.number)
                            self._good += 1
                        yield Document(text, source)
                    if source is None:
                        self._dropped.skip("empty")
        except Fault as fault:
            yield fault

    def finish(self, roots: Sequence[Path]) -> None:
        total = self._good + self._bad
        if self._bad * _ONE_BAD_IN > total:
            raise ConnectaryError(
                f"{self._first_fault} ({self._bad:,} of {total:,} documents cannot be read; "
                f"up to one in {_ONE_BAD_IN} would be skipped.)"
            )
        if not self._good:
            advice = self._first_passed or (
                "Give files of text, Markdown, HTML, JSON Lines, CSV, TSV, CoNLL-U, Parquet or "
                "WARC, or folders that hold them."
            )
            names = ", ".join(map(str, roots))
            raise ConnectaryError(f"The corpus is empty: no text was found in {names}. {advice}")


def _lies_under(path: Path, roots: Sequence[Path]) -> bool:
    """Whether `path` is in one of `roots`, or is a link that lies in one or leads into one."""
    if not roots or not path.exists():
        return False
    ways = [
        way.resolve() for way in (path, *path.parents) if ".." not in path.parts[len(way.parts) :]
    ]
    return any(way.is_relative_to(root.resolve()) for root in roots for way in ways)
