"""Lists of pages to fetch: a user's file of addresses, and a site's sitemap or feed."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

from lxml import etree

from connectary.files.decoding import read_text
from connectary.files.errors import Fault
from connectary.files.tables import WORKBOOKS, column_name, read_table, split_rows

_COLUMN = dict.fromkeys(("urls", "link", "links", "address"), "url")


def listed_addresses(path: Path) -> list[tuple[str, dict[str, str]]]:
    """Each address's place in the file, and its row. A file has one a line, or a `url` column."""

    def is_header(cells: Sequence[str]) -> bool:
        return any(column_name(cell) in ("url", *_COLUMN) for cell in cells)

    text = "" if path.suffix.lower() in WORKBOOKS else read_text(path)
    lines = io.StringIO(text, newline=None).readlines()
    above = next((i for i, line in enumerate(lines) if "://" in line), len(lines))
    if path.suffix.lower() in WORKBOOKS or any(split_rows(lines[:above], is_header)):
        return [(row.place, row.cells) for row in read_table(path, ["url"], _COLUMN) if row["url"]]
    return [
        (f"{path.name}, line {number}", {"url": re.split(r"\t|\s#", line)[0].strip('"<>,; ')})
        for number, line in enumerate(map(str.strip, lines), start=1)
        if line.strip('",;') and not line.startswith("#")
    ]


def sitemap_addresses(body: bytes) -> tuple[list[str], list[str]]:
    """The pages in a sitemap or a feed, and the further sitemaps in an index."""
    body = body.removeprefix(b"\xef\xbb\xbf").strip()
    if body.startswith((b"http://", b"https://")):
        return body.decode(errors="replace").split(), []
    try:
        root = etree.fromstring(body, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise Fault("not a sitemap", f"it is not a sitemap: {error.msg}.") from error
    kind = root.tag.rpartition("}")[2]
    if kind in ("urlset", "sitemapindex"):  # an image's own <loc> lies a level deeper
        links = [entry.findtext("{*}loc", "") for entry in root.iterchildren("{*}*")]
    elif kind in ("rss", "RDF", "feed"):
        import feedparser

        links = [entry.get("link", "") for entry in feedparser.parse(io.BytesIO(body)).entries]
    else:
        raise Fault("not a sitemap", "it is not a sitemap or a feed. Try the site's /sitemap.xml.")
    links = list(filter(None, map(str.strip, links)))
    return ([], links) if kind == "sitemapindex" else (links, [])
