"""Parsing and identifying sentences, each only once.

The parses outlive any change of corpus, inventory or rules, because they are most of the cost.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec

from connectary.files.errors import ConnectaryError
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Occurrence
from connectary.mining.finder import Finder
from connectary.mining.scan import key_of
from connectary.mining.spacy_model import parser_name
from connectary.mining.workers import Workers

FORMAT = 1
BATCH = 256  # sentences: under a second's work, which is the most that a killed worker loses

_parse = msgspec.msgpack.Decoder(Parse).decode
_occurrences = msgspec.msgpack.Decoder(list[Occurrence]).decode


@dataclass
class Analyses:
    """Each sentence's parse, and the connectives that the current rules find in it."""

    db: sqlite3.Connection
    finder: Finder
    workers: Workers
    parsed: int = 0  # by this run

    def analyse(self, texts: Iterable[str]) -> Iterator[str]:
        """Work out whatever is not yet known of these sentences, yielding each once it is."""
        for batch, results in self.workers.map(_analyse, self._tasks(iter(texts))):
            with self.db:  # one transaction, so a batch is stored whole or not at all
                self.db.executemany(
                    "INSERT OR REPLACE INTO analyses VALUES (?, ?, ?, ?)",
                    [
                        (self._key(text), self.finder.fingerprint, found, parse)
                        for text, found, parse in results
                    ],
                )
            yield from batch

    def packed(self, text: str) -> tuple[bytes, bytes]:
        """An analysed sentence's occurrences and its parse, as they are stored."""
        query = "SELECT found, parse FROM analyses WHERE key = ?"
        found, parse = self.db.execute(query, (self._key(text),)).fetchone()
        return found, parse

    def occurrences(self, text: str) -> list[Occurrence]:
        return _occurrences(self.packed(text)[0])

    def _key(self, text: str) -> int:
        return key_of(self.finder.parse_key(text))

    def _tasks(self, texts: Iterator[str]) -> Iterator["_Task"]:
        # Batches are cut before the known sentences are taken out, so that a resumed run gives the
        # parser the very batches, and so the very rounding, of an unbroken one.
        query = "SELECT rules, parse FROM analyses WHERE key = ?"
        while batch := list(islice(texts, BATCH)):
            stored = {text: self.db.execute(query, (self._key(text),)).fetchone() for text in batch}
            unparsed = [text for text, row in stored.items() if row is None]
            stale = [row[1] for row in stored.values() if row and row[0] != self.finder.fingerprint]
            self.parsed += len(unparsed)
            yield self.finder, batch, unparsed, stale


_Task = tuple[Finder, list[str], list[str], list[bytes]]


def _analyse(task: _Task) -> tuple[Sequence[str], list[tuple[str, bytes, bytes]]]:
    finder, batch, unparsed, stale = task
    parses = (finder.parse(unparsed) if unparsed else []) + [_parse(packed) for packed in stale]
    pack = msgspec.msgpack.encode
    return batch, [(parse.text, pack(finder.identify(parse)), pack(parse)) for parse in parses]


@contextmanager
def open_analyses(folder: Path, finder: Finder, workers: Workers) -> Iterator[Analyses]:
    """The analyses kept in `folder` for the parser that is installed now."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{parser_name()}-format-{FORMAT}.sqlite"
    try:
        with closing(sqlite3.connect(path)) as db:
            db.executescript(
                """PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
                CREATE TABLE IF NOT EXISTS analyses
                (key INTEGER PRIMARY KEY, rules TEXT, found BLOB, parse BLOB)"""
            )
            yield Analyses(db, finder, workers)
    except sqlite3.DatabaseError as error:
        raise ConnectaryError(
            f"Cannot use the cache of parses, {path}: {error}. "
            "Free some disk space, or remove that file to parse afresh."
        ) from error
