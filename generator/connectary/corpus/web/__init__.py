"""The web as a corpus (thesis 3.1.4): listed pages, a sitemap, or a wiki's search results."""

import io
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self

import httpx

from connectary.corpus.content import Content
from connectary.corpus.credits import Credits
from connectary.corpus.documents import Document, Dropped
from connectary.corpus.doubts import FOREIGN, FileOpening, is_foreign
from connectary.corpus.formats.html import page_record
from connectary.corpus.options import DEFAULT_OPTIONS, ReadingOptions
from connectary.corpus.prose import pieces
from connectary.corpus.repairs import repaired
from connectary.corpus.streams import MB
from connectary.corpus.web.download import parse_address, typed_address
from connectary.corpus.web.fetching import Fetcher, Limits, PageCache
from connectary.corpus.web.listings import listed_addresses, sitemap_addresses
from connectary.corpus.web.wiki import Wiki
from connectary.files.errors import ConnectaryError, Fault, reported_as
from connectary.lexicon.sources import Source

_LARGEST_SITEMAP = 50 * MB  # as the protocol allows
_MOST_SITEMAPS = 1000

_PageToFetch = tuple[httpx.URL, Mapping[str, str]]
"""A page to fetch, with the fields that its list or wiki gives it."""


class Web:
    """Fetches pages and yields them as documents, each page once. Use it in a `with` block.

    Links rot, so any number of pages may fail: each is counted in `dropped` and skipped. It is an
    error if a list or a sitemap gives no text at all, or if a wiki cannot be searched. `contact`
    tells each site how to reach the user.
    """

    def __init__(
        self,
        cache: PageCache,
        dropped: Dropped,
        limits: Limits | None = None,
        contact: str = "",
        options: ReadingOptions = DEFAULT_OPTIONS,
    ) -> None:
        self._fetcher = Fetcher(cache, limits or Limits(), contact)
        self._dropped, self._options = dropped, options
        self._credits = Credits()
        self._read: set[str] = set()
        self._last_fault = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._fetcher.client.close()

    def url_list(self, path: Path) -> Iterator[Document]:
        """The pages that a file lists. A table's other columns add to their credit."""
        links = []
        for place, row in listed_addresses(path):
            try:
                url = self._fetcher.allow(parse_address(row["url"]))
                links.append((url, {key: cell for key, cell in row.items() if key != "url"}))
            except Fault as fault:
                self._skip(fault, place)
        return self._pages(links, str(path))

    def sitemap(self, url: str) -> Iterator[Document]:
        """The pages in a sitemap or a feed, or in all the sitemaps of an index."""
        return self._pages(self._mapped(self._fetcher.allow(typed_address(url))), url)

    def search(
        self, wiki: str, forms: Iterable[str], pages_per_form: int = 50
    ) -> Iterator[Document]:
        """The articles that a wiki finds for each form. They are `selected`."""
        url, forms, failed = self._fetcher.allow(typed_address(wiki)), list(forms), 0
        with reported_as(_without_login(url)):
            site = Wiki(self._fetcher, url)
        for form in forms:
            try:
                for title, page in site.search(form, pages_per_form):
                    credit = site.credit | {"title": title, "selected": "true"}
                    yield from self._page(page, credit) or ()
            except Fault as fault:
                failed += 1
                self._skip(fault, f'{_without_login(url)}, searching for "{form}"')
        if forms and failed == len(forms):
            raise ConnectaryError(self._last_fault)

    def _mapped(self, first: httpx.URL) -> Iterator[_PageToFetch]:
        """The pages of a sitemap, and of the sitemaps that it lists."""
        waiting, met = deque([first]), {first}
        while waiting:
            url = waiting.popleft()
            try:
                reply = self._fetcher.get(url, size=_LARGEST_SITEMAP, listing=True)
                pages, sitemaps = sitemap_addresses(reply.body)
            except Fault as fault:
                self._fetcher.cache.forget(str(url))
                self._skip(fault, _without_login(url))
                continue
            for sitemap in self._resolved(sitemaps, httpx.URL(reply.url)):
                if len(met) >= _MOST_SITEMAPS:
                    self._dropped.skip(f"beyond the first {_MOST_SITEMAPS:,} sitemaps")
                elif sitemap not in met:
                    met.add(sitemap)
                    waiting.append(sitemap)
            yield from ((page, {}) for page in self._resolved(pages, httpx.URL(reply.url)))

    def _resolved(self, links: Iterable[str], base: httpx.URL) -> Iterator[httpx.URL]:
        for link in links:
            try:
                yield parse_address(link, base)
            except Fault as fault:
                self._skip(fault, _without_login(base))

    def _pages(self, links: Iterable[_PageToFetch], name: str) -> Iterator[Document]:
        """The documents of these pages. It is an error if none of them has any text."""
        any_text = False
        for url, credit in links:
            if (documents := self._page(url, credit)) is not None:
                any_text = True
                yield from documents
        if not any_text:
            message = f"No text could be fetched from {name}. {self._last_fault}"
            raise ConnectaryError(message.strip())

    def _page(self, url: httpx.URL, credit: Mapping[str, str]) -> list[Document] | None:
        """A page's documents: an empty list if it was read before, and None if it has no text."""
        try:
            reply = self._fetcher.get(url)
            address = _without_login(httpx.URL(reply.url))
            if address in self._read:
                self._dropped.skip("page already read")
                return []
            page, sample = Content(io.BytesIO(), self._options), FileOpening()
            record = page_record(reply.body, reply.headers.get("content-type", ""), address, page)
            texts = list(pieces(sample.watch(repaired(record.text, self._options, page.notes))))
            if not texts:
                raise Fault("empty", "it has no running text.")
            if self._options.leaves_out_foreign and is_foreign(texts[0]):
                raise Fault(FOREIGN, "it is not in English.")
        except Fault as fault:
            self._skip(fault, _without_login(url))
            return None
        self._read.add(address)
        self._dropped.note(page.notes | sample.doubts(), address)
        fields = {**record.fields, **{key: value for key, value in credit.items() if value}}
        source = self._credits.source(fields, Source(address, address), None)
        return [Document(text, source) for text in texts]

    def _skip(self, fault: Fault, place: object) -> None:
        self._last_fault = fault.message(place)
        self._dropped.skip(fault.reason, self._last_fault)


def _without_login(url: httpx.URL) -> str:
    """An address without the name and password that it may hold, since it will be published."""
    return str(url.copy_with(userinfo=b""))
