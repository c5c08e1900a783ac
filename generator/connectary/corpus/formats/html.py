"""Web pages: the main text, without menus, headings, tables of data, code or comments."""

import warnings
from collections.abc import Iterator
from email.message import Message
from typing import Any

from connectary.corpus.content import Content
from connectary.corpus.formats.layout_tables import unwrap_layout
from connectary.corpus.records import NotProse, Record
from connectary.corpus.streams import whole_page

_NOT_PROSE = ("head", "table", "graphic")
_BLOCKS = ("body", "div", "p", "quote", "list", "item")
_INLINE = ("code", "kbd", "samp", "tt", "q")  # trafilatura would take them out of their sentences
_PRUNED = ["//pre", "//sup[contains(@class, 'reference') or contains(@class, 'noprint')]"]


def read_html(content: Content) -> Iterator[Record]:
    yield page_record(whole_page(content.stream), "text/html", None, content)


def page_kind(content_type: str) -> str:
    """The media type in a Content-Type header, if it is one that holds prose."""
    kind = content_type.partition(";")[0].strip().lower() or "text/html"
    if kind not in ("text/html", "application/xhtml+xml", "text/plain"):
        raise NotProse("not a page of text", f"it is {kind}, not HTML or plain text.")
    return kind


def page_record(body: bytes, content_type: str, url: str | None, file: Content) -> Record:
    """The prose and credit of a page, whether it was saved, archived or just fetched."""
    kind = page_kind(content_type)
    text = file.text_of(body, _declared(body, content_type))
    if kind == "text/plain":
        return Record(text, {"id": url, "url": url, "title": url})
    return _main_text(text, url)


def _declared(body: bytes, content_type: str) -> str | None:
    """The charset in the header or, failing that, in the page."""
    from charset_normalizer.utils import any_specified_encoding

    header = Message()
    header["Content-Type"] = content_type
    return header.get_content_charset() or any_specified_encoding(body)


def _main_text(html: str, url: str | None) -> Record:
    with warnings.catch_warnings(action="ignore"):  # of SOCKS proxies, which we never ask it to use
        import trafilatura
    from lxml.etree import strip_tags
    from trafilatura.settings import Document, use_config

    tree = trafilatura.load_html(html if "<html" in html[:2000].lower() else f"<html>{html}</html>")
    if tree is None:
        return Record("")
    strip_tags(tree, *_INLINE)
    unwrap_layout(tree)
    config = use_config()
    # Below this size trafilatura would take the whole page instead, menus and all.
    config["DEFAULT"]["MIN_EXTRACTED_SIZE"] = "1"
    page = trafilatura.bare_extraction(
        tree,
        url=url,
        fast=True,
        include_comments=False,
        with_metadata=True,
        date_extraction_params={"extensive_search": False, "original_date": True},
        prune_xpath=_PRUNED,
        config=config,
    )
    if not isinstance(page, Document):
        return Record("")
    fields = {
        "id": url,
        "url": url or page.url,
        "title": page.title or url,
        "author": page.author,
        "year": page.date,
        "licence": page.license,
    }
    paragraphs = map(str.split, "".join(_prose(page.body)).split("\0"))
    return Record("\n\n".join(" ".join(words) for words in paragraphs if words), fields)


def _prose(element: Any) -> Iterator[str]:
    """The text under an element of trafilatura's tree, with a NUL wherever a paragraph ends."""
    edge = "\0" if element.tag in _BLOCKS + _NOT_PROSE else " " if element.tag == "lb" else ""
    yield edge
    if element.tag not in _NOT_PROSE:
        yield element.text or ""
        for child in element:
            yield from _prose(child)
            yield child.tail or ""
    yield edge
