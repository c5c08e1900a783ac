"""A polite fetcher: it obeys robots.txt, pauses between requests and caches every page."""

import logging
import re
import string
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from math import inf
from pathlib import Path
from urllib.parse import quote

import httpx
import msgspec
from msgspec import Struct, structs
from protego import Protego

from connectary.corpus.streams import LARGEST_PAGE
from connectary.corpus.web.download import TOO_SLOW, Reply, download, parse_address, require_public
from connectary.files.cache import Cache, open_cache
from connectary.files.errors import Fault

AGENT = "Connectary"

_GROUP = re.compile(r"^\s*user[- ]?agent[\s:]+(?P<name>[^\s#:].*)", re.IGNORECASE)
_OURS = re.compile(rf"{AGENT}(?![a-z_-])", re.IGNORECASE)
_REDIRECTS = (301, 302, 303, 307, 308)
_MOST_REDIRECTS = 10
_TRIES = 4
_MOST_TIMEOUTS = 5  # in a row, after which a host is given up
_NOTABLE_WAIT = 10  # seconds
_CACHE_FORMAT = "1"
_DAY = 24 * 60 * 60
_CONTACT_REFUSED = "It does not admit this program, or does not accept what --contact says."
_GIVE_CONTACT = (
    "Some sites, Wikimedia's among them, admit a program only if it says how to reach its user. "
    "Give your e-mail or web address with --contact."
)

_log = logging.getLogger(__name__)


class Limits(Struct, frozen=True):
    pause: float = 1.0  # seconds between two requests to one host
    seconds: float = 30.0  # for one whole response
    longest_wait: float = 120.0  # a host that asks for a longer one is left alone
    size: int = LARGEST_PAGE


class Forbidden(Fault):
    """The server answered 403: it refuses this program, whether or not the page exists."""


class CachedReply(Struct, frozen=True):
    reply: Reply
    named: bool  # the user named the host, so the reply may be from a private address
    fetched: float = 0  # seconds since 1970


@dataclass(frozen=True)
class PageCache:
    folder: Path

    def get(self, url: str) -> CachedReply | None:
        with self._open() as cache:
            stored = cache.get(url.encode())
        return msgspec.msgpack.decode(stored, type=CachedReply) if stored else None

    def keep(self, cached: CachedReply) -> None:
        with self._open() as cache:
            cache.update({cached.reply.url.encode(): msgspec.msgpack.encode(cached)})

    def forget(self, url: str) -> None:
        """Drops a reply that turned out to be an error."""
        with self._open() as cache:
            cache.update({url.encode(): b""})

    def take_over(self, old: Path) -> None:
        """Move in the pages that an earlier release kept in the folder `old`, one to a file."""
        for file in old.glob("*.msgpack"):
            with suppress(msgspec.DecodeError):  # a damaged page is fetched again
                cached = msgspec.msgpack.decode(file.read_bytes(), type=CachedReply)
                self.keep(structs.replace(cached, fetched=file.stat().st_mtime))
            file.unlink()
        with suppress(OSError):  # there is none, or it holds something else too
            old.rmdir()

    @contextmanager
    def _open(self) -> Iterator[Cache]:
        # Opened for each use: the corpus is a generator, which any thread may advance.
        with open_cache(self.folder) as cache:
            yield cache.of("pages", _CACHE_FORMAT)


@dataclass
class _Host:
    """What a host has asked of us, and how it has answered. Times are those of `monotonic`."""

    delay: float = 0  # between requests, as its robots.txt asks
    answered: float = -inf
    busy_until: float = -inf  # as its Retry-After asks
    timeouts: int = 0  # in a row


class Fetcher:
    """Fetches one address at a time, and raises a `Fault` for one that it cannot or may not."""

    def __init__(self, cache: PageCache, limits: Limits, contact: str = "") -> None:
        self.cache, self._limits, self._contact = cache, limits, contact.strip()
        self._named: set[tuple[str, int | None]] = set()
        self._robots: dict[httpx.URL, Protego | Fault] = {}
        self._hosts: dict[str, _Host] = defaultdict(_Host)
        self.client = httpx.Client(
            headers={"User-Agent": user_agent(contact), "Accept-Encoding": "gzip"},
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def allow(self, url: httpx.URL) -> httpx.URL:
        """Allow a host and port that the user named, even if its address is private."""
        self._named.add((url.host, url.port))
        return url

    def get(
        self, url: httpx.URL, *, size: int | None = None, listing: bool = False, api: bool = False
    ) -> Reply:
        """The page at the end of any redirects. It is cached for good, or for a day if a `listing`.

        Wikis close their `api` to crawlers in robots.txt, yet offer it to programs that a person
        runs. So an `api` address is refused only if robots.txt closes the whole site.
        """

        def fetch(url: httpx.URL) -> Reply:
            cached = self.cache.get(str(url))
            if cached and not (listing and time.time() - cached.fetched > _DAY):
                if cached.named:
                    self._guard(url)
                return cached.reply
            self._obey_robots(url.copy_with(raw_path=b"/") if api else url)
            reply = self._request(url, size)
            if reply.status in (httpx.codes.OK, *_REDIRECTS):
                self.cache.keep(CachedReply(reply, self._is_named(url), time.time()))
            return reply

        reply = _follow(url, fetch)
        if _is_redirect(reply):
            raise Fault("too many redirects", f"it redirects more than {_MOST_REDIRECTS} times.")
        if reply.status == httpx.codes.FORBIDDEN:
            advice = _CONTACT_REFUSED if self._contact else _GIVE_CONTACT
            raise Forbidden("HTTP error", f"the server answered 403 Forbidden. {advice}")
        if reply.status != httpx.codes.OK:
            raise _refused(reply)
        return reply

    def _is_named(self, url: httpx.URL) -> bool:
        return (url.host, url.port) in self._named

    def _guard(self, url: httpx.URL) -> None:
        if not self._is_named(url):
            require_public(url.raw_host.decode())

    def _obey_robots(self, url: httpx.URL) -> None:
        """As RFC 9309 has it, no file allows everything and a failing server allows nothing."""
        self._guard(url)
        if (robots := url.copy_with(raw_path=b"/robots.txt")) not in self._robots:
            try:
                reply = _follow(robots, self._request)
                if reply.status >= httpx.codes.INTERNAL_SERVER_ERROR:
                    raise _refused(reply)
                self._robots[robots] = robots_rules(reply.body.decode("utf-8-sig", "replace"))
            except Fault as fault:
                self._robots[robots] = fault.within("its robots.txt")
        if isinstance(rules := self._robots[robots], Fault):
            raise Fault(rules.reason, rules.advice)
        self._hosts[url.host].delay = rules.crawl_delay(AGENT) or 0
        if not rules.can_fetch(str(url), AGENT):
            raise Fault("forbidden by robots.txt", "the site's robots.txt forbids fetching it.")

    def _request(self, url: httpx.URL, size: int | None = None) -> Reply:
        """One reply, after the pause that the host is due. A busy host is asked again."""
        self._guard(url)
        host, seconds, public = self._hosts[url.host], self._limits.seconds, not self._is_named(url)
        if host.timeouts >= _MOST_TIMEOUTS:
            raise Fault(TOO_SLOW, f"{url.host} was given up after {_MOST_TIMEOUTS} timeouts.")
        size = size or self._limits.size
        for attempt in range(_TRIES):
            self._wait_for(url.host)
            try:
                reply = download(self.client, url, size=size, seconds=seconds, public_only=public)
            except Fault as fault:
                if fault.reason == TOO_SLOW:
                    host.timeouts += 1
                    _log.warning("%s did not answer within %g seconds.", url.host, seconds)
                raise
            finally:
                host.answered = time.monotonic()
            host.timeouts = 0
            if not _is_busy(reply):
                return reply
            asked = seconds_until(reply.headers.get("retry-after", ""), time.time())
            wait = self._limits.pause * 2 ** (attempt + 1) if asked is None else asked
            host.busy_until = host.answered + wait
        raise Fault("server busy", f"the server was still busy after {_TRIES} tries.")

    def _wait_for(self, name: str) -> None:
        host = self._hosts[name]
        ready = max(host.answered + max(self._limits.pause, host.delay), host.busy_until)
        if (wait := ready - time.monotonic()) > self._limits.longest_wait:
            raise Fault("server busy", f"the server asks for a wait of {wait:,.0f} s. Try later.")
        if wait > _NOTABLE_WAIT:
            _log.warning("Waiting %.0f seconds, as %s asks.", wait, name)
        time.sleep(max(wait, 0))


def _follow(url: httpx.URL, fetch: Callable[[httpx.URL], Reply]) -> Reply:
    """The reply at the end of any redirects, or the last redirect if there are too many."""
    for _ in range(_MOST_REDIRECTS):
        if not _is_redirect(reply := fetch(url)):
            break
        url = parse_address(reply.headers["location"], url)
    return reply


def _is_redirect(reply: Reply) -> bool:
    return reply.status in _REDIRECTS and "location" in reply.headers


def seconds_until(retry_after: str, now: float) -> float | None:
    """The wait that a Retry-After header asks for, in seconds or as a date."""
    try:
        if retry_after.strip().replace(".", "", 1).isdigit():
            return float(retry_after)
        return max(parsedate_to_datetime(retry_after).timestamp() - now, 0)
    except (ValueError, OverflowError):
        return None


def _is_busy(reply: Reply) -> bool:
    # MediaWiki says that its database lags with status 200.
    lagging = "retry-after" in reply.headers and b'"maxlag"' in reply.body[:200]
    return lagging or reply.status in (429, 503)


def _refused(reply: Reply) -> Fault:
    phrase = httpx.codes.get_reason_phrase(reply.status)
    return Fault("HTTP error", f"the server answered {reply.status} {phrase}.")


def user_agent(contact: str) -> str:
    """In the form that Wikimedia asks for: "Connectary/0.1.0 (ann@example.org; ... bot)"."""
    plain = quote(" ".join(contact.split()), safe=f" {string.punctuation}", errors="replace")
    about = "; ".join(filter(None, (plain, "a linguistic research bot")))
    return f"{AGENT}/{version('connectary')} ({about})"


def robots_rules(text: str) -> Protego:
    """Parse a robots.txt.

    Agents' names are normalised first: RFC 9309 matches a whole name, but Protego would apply the
    rules for "Connect" to us.
    """
    return Protego.parse("\n".join(_GROUP.sub(_plainly_named, line) for line in text.splitlines()))


def _plainly_named(line: re.Match[str]) -> str:
    if re.match(r"\*(?![^\s#])", line["name"]):
        return "User-agent: *"
    return f"User-agent: {AGENT}" if _OURS.match(line["name"]) else "User-agent: another"
