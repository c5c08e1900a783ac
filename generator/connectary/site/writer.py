"""Writes the site's files other than its pages, in other processes while MkDocs renders those."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, Future
from pathlib import Path

import msgspec

from connectary.lexicon.entries import Lexicon
from connectary.site.edition import Edition

Asset = tuple[str, bytes]  # a file's path in the site, and its content
Maker = Callable[[Edition], Iterable[Asset]]
Sizes = dict[str, int | None]  # in bytes by path, or None for a table that has only its header


class SiteWriter:
    """The files of one build. Without an `executor`, each is made as soon as it is asked for."""

    def __init__(self, site: Path, executor: Executor | None) -> None:
        self.paths: list[str] = []  # of all that `write` was given
        self._site, self._executor = site, executor
        self._sizes: Sizes = {}
        self._running: list[Future[Sizes]] = []

    def write(self, assets: Iterable[Asset]) -> None:
        self.paths += _save(self._site, assets)

    def make(self, edition: Edition, *makers: Maker) -> None:
        """Start each maker. In another process, its edition has only the lexicon."""
        if self._executor:
            packed = msgspec.msgpack.encode(edition.lexicon)  # pickling would take seconds
            self._running += [self._executor.submit(_make, self._site, m, packed) for m in makers]
        else:
            for maker in makers:
                self._sizes |= _save(self._site, maker(edition))

    def finished(self) -> Sizes:
        """Wait for the makers, and give the sizes of their files."""
        while self._running:
            self._sizes |= self._running.pop().result()
        return self._sizes


def _make(site: Path, maker: Maker, lexicon: bytes) -> Sizes:
    return _save(site, maker(Edition(msgspec.msgpack.decode(lexicon, type=Lexicon), title="")))


def _save(site: Path, assets: Iterable[Asset]) -> Sizes:
    sizes: Sizes = {}
    for path, content in assets:
        (site / path).parent.mkdir(parents=True, exist_ok=True)
        (site / path).write_bytes(content)
        no_rows = path.endswith(".csv") and content.find(b"\n") == len(content) - 1
        sizes[path] = None if no_rows else len(content)
    return sizes
