"""Writes the site's files other than its pages. Another process may make the largest."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from pathlib import Path

import msgspec

from connectary.site.edition import Edition

Asset = tuple[str, bytes]  # a file's path in the site, and its content
Maker = Callable[[Edition], Iterable[Asset]]
Sizes = dict[str, int | None]  # in bytes by path, or None for a table that has only its header


class SiteWriter:
    """The files of one build. Without an `executor`, each is made as soon as it is asked for."""

    def __init__(self, site: Path, executor: Executor | None) -> None:
        self.paths: list[str] = []  # of all that `write` was given
        self._site, self._executor = site, executor
        self._made: Future[Sizes] = Future()

    def write(self, assets: Iterable[Asset]) -> None:
        self.paths += _save(self._site, assets)

    def start(self, edition: Edition, maker: Maker) -> None:
        """Start on the maker's files, in another process if there is an executor."""
        if self._executor:
            packed = msgspec.msgpack.encode(edition)  # pickling would take seconds
            self._made = self._executor.submit(_make, self._site, maker, packed)
        else:
            self._made.set_result(_save(self._site, maker(edition)))

    def finished(self) -> Sizes:
        """Wait for the maker, and give the sizes of its files."""
        return self._made.result()


def _make(site: Path, maker: Maker, packed: bytes) -> Sizes:
    return _save(site, maker(msgspec.msgpack.decode(packed, type=Edition)))


def _save(site: Path, assets: Iterable[Asset]) -> Sizes:
    sizes: Sizes = {}
    for path, content in assets:
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_bytes(content)
        no_rows = path.endswith(".csv") and content.find(b"\n") == len(content) - 1
        sizes[path] = None if no_rows else len(content)
    return sizes
