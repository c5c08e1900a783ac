"""Reads the paths that a user names as whole texts, each with a unique name and a group."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, groupby, pairwise
from pathlib import Path

from connectary.annotation.groups import Grouping
from connectary.annotation.metadata import LocatedText, absolute
from connectary.corpus.content import Content
from connectary.corpus.credits import field_values
from connectary.corpus.documents import Document, Dropped, Located
from connectary.corpus.folders import CorpusFile, find_files, named_folders, with_folder
from connectary.corpus.formats import read_plain
from connectary.corpus.formats.conllu import read_conllu, treebank
from connectary.corpus.options import ReadingOptions
from connectary.corpus.private import PrivateMarks
from connectary.corpus.reading import forewarn, read_located
from connectary.corpus.streams import opened
from connectary.detect.texts import Text, Tree
from connectary.files.characters import encodable
from connectary.files.tables import column_name
from connectary.lexicon.sources import Source

_CREDITS = ("genre", "year", "author", "title", "licence")


@dataclass(frozen=True)
class Sources:
    """Where the texts are, and how to read and group them."""

    paths: Sequence[Path]
    options: ReadingOptions
    by: str | None = None
    metadata: Path | None = None
    metadata_key: str | None = None
    for_fields: bool = False  # the metadata is wanted for its fields, so it need give no groups

    @cached_property
    def files(self) -> list[CorpusFile]:
        return find_files(self.paths, Dropped(), self.options.all_formats, self._options.not_texts)

    def texts(self, tell: Callable[[str], None]) -> Iterator[Text]:
        """Every text in order, even an empty file. At the end, `tell` gets what was left out.

        A wrong path, an ambiguous table or a wrong --by raises an error before the first text.
        """
        forewarn(self.paths, self._options, tell)
        return self._grouping.grouped(self._read(tell), tell)

    @cached_property
    def _options(self) -> ReadingOptions:
        tables = (*self.options.not_texts, *filter(None, [self.metadata]))
        return replace(self.options, not_texts=tables)

    @cached_property
    def _grouping(self) -> Grouping:
        texts = self._read(lambda message: None)
        return Grouping(texts, self.by, self.metadata, self.metadata_key, self.for_fields)

    def _read(self, tell: Callable[[str], None]) -> Iterator[LocatedText]:
        """The texts, grouped by their folders."""
        dropped, taken, layout = Dropped(), set[str](), _InputLayout(self.paths, self.files)
        located = read_located(self.paths, dropped, options=self._options)
        readers = {file.path: file.reader for file in self.files if file.path.is_file()}
        folders = named_folders(self.paths)
        for path, pieces in groupby(self._with_empty(located, dropped), lambda one: one.path):
            if readers.get(path) is read_plain:
                whole = self._as_typed(next(pieces))
            elif readers.get(path) is read_conllu:
                whole = self._with_trees(path, pieces)
            else:
                whole = _joined(pieces)
            for first, text, record in _with_record_names(whole):
                # An id may come twice, as in a test before and after: "a.csv#ann", "a.csv#ann@2".
                while (document := _shown(path) + record) in taken:
                    record += f"@{first.number or 2}"
                taken.add(document)
                fields = fields_of(first.fields, first.document.source)
                yield replace(
                    text,
                    document=document,
                    name=_shown(absolute(path).relative_to(layout.common)) + record,
                    group=encodable(layout.group(first)) or None,
                    display=first.document.source.display,
                    share=layout.share(path, len(text.text)),
                    fields=with_folder(fields, first, folders),
                    own_fields=fields,
                    path=path,
                    record=record,
                    number=first.number,
                )
        for line in dropped.report():
            tell(line)

    def _with_empty(self, located: Iterable[Located], dropped: Dropped) -> Iterator[Located]:
        """Put back the empty text files that reading skips, since `count` gives each a row."""
        order = {file.path: place for place, file in enumerate(self.files)}
        done = 0
        for one in chain(located, [None]):
            place = order.get(one.path, done) if one else len(self.files)
            for file in self.files[done:place]:
                if file.reader is read_plain and str(file.path) in dropped.files.get("empty", ()):
                    dropped.files["empty"].remove(str(file.path))
                    dropped.documents -= Counter(empty=1)
                    private = PrivateMarks([file.path]).covers(file.path)
                    source = Source(id=file.name, title=file.stem, display=not private)
                    yield Located(Document("", source), file.path, file.name, None)
            done = max(done, place)
            if one:
                yield one

    def _as_typed(self, first: Located) -> Iterator[tuple[Located, LocatedText]]:
        """A plain text file without repairs, so that offsets count in the user's own file."""
        with opened(first.path) as stream:
            text = "".join(Content(stream, self.options).blocks(newline=False))
        same = first.path.read_bytes() == text.encode(errors="replace")
        yield first, LocatedText(text, file=first.path if same else None, unrepaired=self.options)

    def _with_trees(
        self, path: Path, pieces: Iterator[Located]
    ) -> Iterator[tuple[Located, LocatedText]]:
        """A CoNLL-U file's texts, with its own sentence boundaries and lines for writing back."""
        with opened(path) as stream:
            sentences = treebank(Content(stream, self.options), [])
            documents = groupby(sentences, lambda one: one.document)
            for first, _ in _joined(pieces):
                parts, trees, end = [], list[Tree](), 0
                for one in next(its for number, its in documents if number == first.number):
                    parts.append(one.space + one.text if end and one.text else one.text)
                    end += len(parts[-1])
                    trees.append(Tree((end - len(one.text), end), one.lines))
                yield first, LocatedText("".join(parts), trees=trees)


class _InputLayout:
    """Where each file lies among the paths that the user named."""

    def __init__(self, paths: Sequence[Path], files: Sequence[CorpusFile]) -> None:
        self._roots = list(dict.fromkeys(paths))
        folders = {root if root.is_dir() else root.parent for root in paths}
        self._namesakes = Counter(absolute(folder).name for folder in folders)
        self.common = os.path.commonpath(list(map(absolute, folders)) or [Path()])
        sizes = [file.path.stat().st_size if file.path.is_file() else 0 for file in files]
        stretches = pairwise([0, *accumulate(sizes)])
        self._stretches = {file.path: at for file, at in zip(files, stretches, strict=True)}
        self._total, self._done = sum(sizes) + 1, 0

    def group(self, text: Located) -> str:
        """The default group: a subfolder of the only path, or else the folder or table named."""
        root = next(root for root in self._roots if text.path.is_relative_to(root))
        inside = text.path.relative_to(root).parts
        if len(self._roots) == 1 and len(inside) > 1:
            return inside[0]
        if not root.is_dir() and (inside or text.number is not None):  # a file of several texts
            return root.name.partition(".")[0]
        folder = root if root.is_dir() else root.parent
        name = absolute(folder).name
        return name if self._namesakes[name] == 1 else folder.as_posix()

    def share(self, path: Path, characters: int) -> tuple[float, float]:
        """For the progress bar: roughly how much is read before the next text, and with it."""
        holder = next(filter(self._stretches.__contains__, (path, *path.parents)))
        start, end = self._stretches[holder]
        start = max(start, self._done)
        self._done = min(start + characters, end)
        return start / self._total, self._done / self._total


def fields_of(own: Mapping[str, object], source: Source) -> dict[str, str]:
    """A text's own fields, the blank ones included, with its year and the rest of its credit."""
    blank = {column_name(name): "" for name, value in own.items() if value in ("", None)}
    credit = {name: str(value) for name in _CREDITS if (value := getattr(source, name))}
    return {name: "" for name in blank if name} | field_values(own) | credit


def _joined(pieces: Iterator[Located]) -> Iterator[tuple[Located, LocatedText]]:
    """Join the pieces of each long text again. The first piece comes with it, for its fields."""
    for _, its in groupby(pieces, lambda one: one.document.source.id):
        parts = list(its)
        yield parts[0], LocatedText("\n\n".join(part.document.text for part in parts))


def _with_record_names(
    texts: Iterator[tuple[Located, LocatedText]],
) -> Iterator[tuple[Located, LocatedText, str]]:
    """Add the suffix that names a record of one file: "#ann", "#12", or "" for its only text."""
    for place, (current, following) in enumerate(pairwise(chain(texts, [None]))):
        assert current
        first, text = current
        own = first.document.source.id.removeprefix(f"{first.name}#")
        if first.number is None:
            yield first, text, ""
        elif re.fullmatch(rf"{first.number}(~\d+)?", own):  # it has no id but its number
            yield first, text, f"#{first.number}" if place or following else ""
        else:
            yield first, text, f"#{own}"


def _shown(path: Path) -> str:
    """A path for tables: forward slashes, and no # in front, which would start a comment."""
    name = encodable(path.as_posix())
    return f"./{name}" if name.startswith("#") else name
