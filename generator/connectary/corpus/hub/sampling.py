"""Takes a budget of words from one data set, spread over its files."""

import dataclasses
from collections import Counter, deque
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, closing
from fnmatch import fnmatchcase
from itertools import groupby
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from connectary.corpus.content import NotProse, Record, Records
from connectary.corpus.credits import field_name, field_values, year_in
from connectary.corpus.documents import Document, Dropped
from connectary.corpus.folders import CorpusFile, passed_over_by_name, split_name
from connectary.corpus.formats import USUAL
from connectary.corpus.hub.client import HubClient
from connectary.corpus.hub.recipes import HubAddress, HubSource
from connectary.corpus.options import ReadingOptions
from connectary.corpus.private import PrivateMarks
from connectary.corpus.reading import CorpusReader
from connectary.corpus.streams import MB
from connectary.files.errors import ConnectaryError, Fault, listed

FILES_AT_ONCE = 16
LARGEST_WITHOUT_BUDGET = 1000 * MB
# Without these two, a data set with nothing that is wanted would be fetched to its end.
LONGEST_GAP = 20_000_000  # characters of a file between two texts that are kept
MOST_FRUITLESS_FILES = 2 * FILES_AT_ONCE  # in a row
_LEAST_RECORD = 100  # characters that even an empty or broken record adds to a gap

_ABOUT_THE_DATASET = {"dataset_infos.json", "dataset_info.json", "dataset_dict.json", "state.json"}
_UNWANTED = 'not what the recipe\'s "where" or "since" asks for'


class SourceSample:
    """The texts of one source. They are read, repaired and marked as those of any corpus are."""

    def __init__(
        self,
        source: HubSource,
        client: HubClient,
        dropped: Dropped,
        options: ReadingOptions,
        marks: PrivateMarks,
    ) -> None:
        self.source, self.snapshot = source, client.snapshot(source.place)
        self._client, self._dropped, self._unwanted = client, dropped, 0
        self._pinned = replace(source.place, revision=self.snapshot.commit)
        self._names = data_files(self._pinned, self.snapshot.sizes)
        size = sum(self.snapshot.sizes[name] for name in self._names)
        if not source.words and size > LARGEST_WITHOUT_BUDGET:
            raise ConnectaryError(
                f"{source.place} holds {size / MB:,.0f} MB. Say how much of it to read, as with "
                "--words 5000000."
            )
        options = dataclasses.replace(options, text_field=source.text_field or options.text_field)
        self._reader = CorpusReader(dropped, options, marks, choose=self._sampled)
        self.quotable = False  # whether any text that it has given is not private

    @property
    def credit(self) -> str:
        address = f"{self.snapshot.dataset} on the Hugging Face Hub, commit {self.snapshot.commit}"
        licence = self.source.licence or self.snapshot.licence
        return "; ".join(filter(None, (self.source.credit, address, licence)))

    def documents(self) -> Iterator[Document]:
        """The documents, until the budget is reached. A larger budget gives a superset."""
        words, budget = 0, self.source.words
        with closing(self._in_turn()) as documents:
            for document in documents:
                self.quotable |= document.source.display
                yield document
                words += len(document.text.split())
                if budget and words >= budget:
                    break
        if self._unwanted and not self._reader.kept:
            raise ConnectaryError(f"{self._pinned}: all that was read of it is {_UNWANTED}.")
        self._reader.finish([self._pinned])
        short = f", short of its budget of {budget:,}" if budget and words < budget else ""
        self._dropped.note(["Read from the Hub"], f"{self._pinned} ({words:,} words{short})")

    def _in_turn(self) -> Generator[Document]:
        """One text from each of several files in turn, since a data set is often sorted."""
        waiting, fruitless = deque(spread(self._names, FILES_AT_ONCE)), 0
        begun: deque[Iterator[tuple[str, Iterator[Document]]]] = deque()
        with ExitStack() as stack:
            while True:
                fresh = waiting and len(begun) < FILES_AT_ONCE and fruitless < MOST_FRUITLESS_FILES
                if fresh:
                    file = stack.enter_context(closing(self._read(waiting.popleft())))
                    begun.appendleft(groupby(file, lambda document: document.source.id))
                if not begun:
                    return
                texts = begun.popleft()
                _, pieces = next(texts, ("", None))
                if fresh:
                    fruitless = 0 if pieces else fruitless + 1
                if pieces:
                    yield from pieces
                    begun.append(texts)

    def _read(self, name: str) -> Generator[Document]:
        path = Path(self.snapshot.dataset, name)
        file = CorpusFile(path, path.as_posix(), self.source.selected, self.source.display)
        with closing(self._reader.read(file, self._client.open(self.snapshot, name))) as found:
            yield from (located.document for located in found)

    def _sampled(self, records: Records) -> Records:
        """The records that the recipe wants, with the fields that it gives them."""
        gap, kept = 0, self._reader.kept
        for record in records:
            if isinstance(record, Fault):
                yield record
                gap += _LEAST_RECORD
            elif ((record.number or 1) - 1) % self.source.one_in == 0:
                if self._wants(fields := self._fields(record)):
                    yield replace(record, fields=fields)
                else:
                    self._unwanted += 1
                    self._dropped.skip(_UNWANTED)
                gap += _LEAST_RECORD + (len(record.text) if isinstance(record.text, str) else 0)
            if self._reader.kept > kept:
                gap, kept = 0, self._reader.kept
            if gap > LONGEST_GAP:
                yield NotProse("rest of a file with little to keep", "it has no text to keep.")
                return

    def _fields(self, record: Record) -> dict[str, str]:
        """A record's fields. Its own licence and URL override the source's, but not its genre."""
        own, source, dataset = field_values(record.fields), self.source, self.snapshot.dataset
        defaults = {
            "title": source.credit or dataset,
            "url": f"https://huggingface.co/datasets/{dataset}",
            "licence": source.licence or self.snapshot.licence,
            "created_at": own.get("created"),  # the date's name in the Dolma format
        }
        settled = {"genre": source.genre, "id": own.get("id") and f"{dataset}/{own['id']}"}
        layers = defaults, own, settled
        return {name: value for layer in layers for name, value in layer.items() if value}

    def _wants(self, fields: Mapping[str, str]) -> bool:
        if self.source.since and (year_in(fields) or 0) < self.source.since:
            return False
        return all(
            fields.get(field_name(name), "").casefold() == str(value).casefold()
            for name, value in self.source.where.items()
        )


def data_files(address: HubAddress, sizes: Mapping[str, int]) -> list[str]:
    """The files that an address names, in the one format that has the most bytes among them.

    Files in another format are usually the same texts again, or say something about them.
    """
    patterns = (address.files, f"{address.files}/*") if address.files else ("*",)
    named = [name for name in sorted(sizes) if any(fnmatchcase(name, one) for one in patterns)]
    formats = {
        name: suffix
        for name in named
        if (suffix := split_name(name)[1]) in USUAL and not _is_documentation(name)
    }
    if not formats:
        raise ConnectaryError(
            f"{address} has no file that can be read from the Hub ({', '.join(USUAL)}, compressed "
            f"or not). It has: {listed(named or sorted(sizes)) or 'nothing'}."
        )
    totals: Counter[str] = Counter()
    for name, suffix in formats.items():
        totals[suffix] += sizes[name]
    [(commonest, _)] = totals.most_common(1)
    return [name for name, suffix in formats.items() if suffix == commonest]


def _is_documentation(name: str) -> bool:
    base = PurePosixPath(name).name
    return name.startswith(".") or base in _ABOUT_THE_DATASET or bool(passed_over_by_name(base))


def spread(names: list[str], first: int) -> list[str]:
    """All the names, beginning with `first` of them that are evenly spaced."""
    spaced = (names[step * len(names) // first] for step in range(first))
    return list(dict.fromkeys([*spaced, *names]))
