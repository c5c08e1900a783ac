"""Finding pages that hold a form, through MediaWiki's Action API."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

import httpx
import msgspec
from msgspec import Struct, field

from connectary.corpus.web.download import parse_address
from connectary.corpus.web.fetching import Fetcher, Forbidden
from connectary.files.errors import Fault
from connectary.lexicon.vocabulary import GAP

_MOST_PER_REPLY = 500
_MOST_REPLIES = 100  # for one form, should a wiki never stop saying that there is more


class _SearchResult(Struct):
    title: str


class _Query(Struct):
    search: list[_SearchResult] = []
    general: dict[str, Any] = {}
    rightsinfo: dict[str, Any] = {}


class _WikiReply(Struct):
    query: _Query | None = None
    error: dict[str, Any] | None = None
    more: dict[str, str | int] = field(default_factory=dict, name="continue")


class Wiki:
    """A wiki, named by the address of its api.php or of any of its pages."""

    def __init__(self, fetcher: Fetcher, url: httpx.URL) -> None:
        self._fetcher = fetcher
        faults = []
        for self._api in _endpoints(url):
            try:
                site, _ = self._ask({"meta": "siteinfo", "siprop": "general|rightsinfo"})
                break
            except Fault as fault:
                faults.append(fault)
        else:
            if isinstance(faults[0], Forbidden):
                raise faults[0]
            raise faults[0].within("no MediaWiki API answers; try the address of its api.php")
        self._article = str(site.general.get("articlepath", "index.php?title=$1"))
        self.credit = {
            "author": f"{site.general.get('sitename', url.host)} contributors",
            "licence": str(site.rightsinfo.get("text") or ""),
        }

    def search(self, form: str, most: int) -> Iterator[tuple[str, httpx.URL]]:
        """The title and address of up to `most` articles that hold `form`."""
        asked: dict[str, str | int] = {
            "list": "search",
            "srsearch": search_phrase(form),
            "srwhat": "text",  # some wikis search titles unless told
            "srnamespace": 0,
            "srlimit": min(most, _MOST_PER_REPLY),
            "srprop": "",
        }
        more: dict[str, str | int] = {}
        for _ in range(_MOST_REPLIES):
            found, following = self._ask(asked | more)
            for hit in found.search[:most]:
                name = quote(hit.title.replace(" ", "_"), safe="/:(),")
                yield hit.title, parse_address(self._article.replace("$1", name), self._api)
            most -= len(found.search)
            if most <= 0 or following in ({}, more):
                return
            more = following

    def _ask(self, question: dict[str, str | int]) -> tuple[_Query, dict[str, str | int]]:
        """The answer, and what to add to the question for its next part."""
        url = self._api.copy_with(
            params={**question, "action": "query", "format": "json", "maxlag": 5}
        )
        reply = self._fetcher.get(url, listing=True, api=True)
        try:
            answer = msgspec.json.decode(reply.body, type=_WikiReply)
        except ValueError:
            answer = _WikiReply()
        if answer.query is None:
            self._fetcher.cache.forget(reply.url)
            said = answer.error and (answer.error.get("info") or answer.error.get("code"))
            advice = f"the wiki says: {said}" if said else "the reply is not JSON."
            raise Fault("wiki error", advice)
        return answer.query, answer.more


def search_phrase(form: str) -> str:
    """Each part of a form as an exact phrase, with nothing that the search would take as syntax."""
    parts = (" ".join(re.findall(r"\w+(?:['’-]\w+)*", part)) for part in form.split(GAP))
    return " ".join(f'"{part}"' for part in parts)


def _endpoints(url: httpx.URL) -> list[httpx.URL]:
    if url.path.endswith("/api.php"):
        return [url]
    folder = re.split(r"/wiki/|/index\.php", url.path)[0].rstrip("/")
    paths = (f"{folder}/w/api.php", f"{folder}/api.php", "/w/api.php", "/api.php")
    return [url.copy_with(path=path) for path in dict.fromkeys(paths)]
