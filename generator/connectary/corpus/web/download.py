"""One HTTP request, within limits of size and time, and only to an address that may be fetched."""

import socket
import time
import zlib
from contextlib import ExitStack, closing
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpx
from msgspec import Struct

from connectary.corpus.streams import MB, reporting_damage, within
from connectary.files.errors import ConnectaryError, Fault

TOO_SLOW = "too slow"

_HEADERS = ("content-type", "location", "retry-after")
# IPv6 addresses that stand for the IPv4 address in their last four bytes.
_WRAPPERS = tuple(map(ip_network, ("::ffff:0:0/96", "64:ff9b::/96", "::/96")))


class Reply(Struct, frozen=True):
    url: str
    status: int
    headers: dict[str, str]
    body: bytes


def parse_address(text: str, base: httpx.URL | None = None) -> httpx.URL:
    """`text` as an http or https address, with no fragment. A link is relative to its `base`."""
    try:
        url = base.join(text.strip()) if base else httpx.URL(text.strip())
        url.raw_host.decode("ascii").encode("idna")
        if url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16:
            return url.copy_with(fragment=None, raw_path=url.raw_path)
    except (httpx.InvalidURL, ValueError):
        pass
    raise Fault("not a web address", f'"{text[:200]}" is not an http:// or https:// address.')


def typed_address(text: str) -> httpx.URL:
    """As `parse_address`, for an address on the command line, where a bad one stops the run."""
    try:
        return parse_address(text)
    except Fault as fault:
        raise ConnectaryError(fault.advice) from fault


def is_public(address: str) -> bool:
    """False for an IP address on this machine, on a private network or in a reserved range."""
    ip = ip_address(address.partition("%")[0])
    if isinstance(ip, IPv6Address):
        if any(ip in wrapper for wrapper in _WRAPPERS):
            ip = IPv4Address(ip.packed[-4:])
        elif ip.is_site_local:
            return False
        else:
            ip = ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def require_public(host: str) -> None:
    """Refuses a name or IP address unless all that it resolves to is public."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError as error:
        raise Fault("unreachable", f"{host} cannot be found: {error.strerror}.") from error
    if not all(is_public(str(address[0])) for *_, address in found):
        raise Fault(
            "private address",
            f"it leads to {host}, a private address that you did not name, so it was not followed.",
        )


def download(
    client: httpx.Client, url: httpx.URL, *, size: int, seconds: float, public_only: bool
) -> Reply:
    """Make one request, without following redirects. The client must not reuse connections."""
    stack, direct, deadline = ExitStack(), False, time.monotonic() + seconds

    def check_peer(event: str, info: dict[str, Any]) -> None:
        """Check the address again once connected, in case of DNS rebinding."""
        nonlocal direct
        if event.endswith("connect_tcp.started"):
            direct = info["host"] == url.raw_host.decode()  # and not through the user's proxy
        elif event.endswith("connect_tcp.complete") and public_only and direct:
            connection = stack.enter_context(closing(info["return_value"]))
            require_public(connection.get_extra_info("server_addr")[0])

    def request() -> Reply:
        stream = client.stream("GET", url, timeout=seconds, extensions={"trace": check_peer})
        with stack, stream as response:
            headers = {key: response.headers[key] for key in _HEADERS if key in response.headers}
            body = _body(response, size, deadline) if response.is_success else b""
            return Reply(str(url), response.status_code, headers, body)

    try:
        return within(seconds, request)
    except (TimeoutError, httpx.TimeoutException) as error:
        raise Fault(TOO_SLOW, f"it did not arrive within {seconds:g} seconds.") from error
    except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError) as error:
        raise Fault("unreachable", f"it cannot be fetched: {error}.") from error


def _body(response: httpx.Response, size: int, deadline: float) -> bytes:
    data = bytearray()
    for chunk in response.iter_raw():
        data += chunk
        if time.monotonic() > deadline:  # nobody is waiting for the rest
            raise TimeoutError
        if len(data) > size:
            break
    body = bytes(data)
    for _ in ("the transfer", "a file such as sitemap.xml.gz"):
        if len(body) <= size and body.startswith(b"\x1f\x8b"):
            with reporting_damage("a gzip file"):
                body = zlib.decompressobj(wbits=31).decompress(body, size + 1)
    if len(body) > size:
        raise Fault("too large", f"it is over the limit of {size / MB:g} MB.")
    return body
