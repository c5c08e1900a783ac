"""Web pages: the main text, without menus, headings, tables of data, code or comments."""

import re
import warnings
from collections.abc import Collection, Iterator
from email.message import Message
from typing import Any

from charset_normalizer.utils import any_specified_encoding
from lxml.etree import strip_tags

from connectary.corpus.content import Content, NotProse, Record, Records
from connectary.corpus.formats.hidden import remove_hidden
from connectary.corpus.streams import whole

_INLINE = ("code", "kbd", "samp", "tt", "q")  # trafilatura would take them out of their sentences
_PRUNED = ["//pre", "//sup[contains(@class, 'reference') or contains(@class, 'noprint')]"]

_PARAGRAPH_END = "\u2029"
_HEADINGS = tuple(f"h{level}" for level in "123456")
_HTML_BLOCKS = ("p", "div", "table", "blockquote", "pre", "ul", "ol", "dl", *_HEADINGS)
# trafilatura's trees have names of their own: <head> is a heading, and <lb> a line break.
_BLOCKS = {*_HTML_BLOCKS, "li", "td", "head", "graphic", "quote", "list", "item"}
_EDGES = dict.fromkeys(_BLOCKS, _PARAGRAPH_END) | {"br": " ", "lb": " "}
_SENTENCE = re.compile(r"(?: \S{1,40}){4}[.!?…]")  # of five words or more
_RUNNING_TEXT = ".//text()[not(ancestor::a or ancestor::script or ancestor::style)]"


def read_html(content: Content) -> Records:
    yield page_record(whole(content.stream), "text/html", None, content)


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
    return _main_text(text, url, file)


def embedded_text(body: bytes, content_type: str, file: Content) -> str:
    """All the paragraphs of HTML that is part of another document, and so has no menus."""
    tree = _parsed(file.text_of(body, _declared(body, content_type)), file)
    return "" if tree is None else _paragraphs(tree, ("head", "script", "style", *_HEADINGS))


def _declared(body: bytes, content_type: str) -> str | None:
    """The charset in the header or, failing that, in the page."""
    header = Message()
    header["Content-Type"] = content_type
    return header.get_content_charset() or any_specified_encoding(body)


def _parsed(html: str, file: Content) -> Any:
    """The tree of a page without its hidden elements, or None if the page is empty."""
    with warnings.catch_warnings(action="ignore"):  # of SOCKS proxies, which we never ask it to use
        from trafilatura import load_html

    tree = load_html(html if "<html" in html[:2000].lower() else f"<html>{html}</html>")
    if tree is not None and file.options.repair:  # the first release read hidden text
        remove_hidden(tree, file.notes)
    return tree


def _main_text(html: str, url: str | None, file: Content) -> Record:
    tree = _parsed(html, file)
    if tree is None:
        return Record("")
    import trafilatura
    from trafilatura.settings import Document, use_config

    strip_tags(tree, *_INLINE)
    _unwrap_layout_tables(tree)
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
    return Record(_paragraphs(page.body, ("head", "table", "graphic")), fields)


def _paragraphs(tree: Any, left_out: Collection[str]) -> str:
    """The text of a tree, without that of the `left_out` elements."""

    def under(element: Any) -> Iterator[str]:
        yield (edge := _EDGES.get(element.tag, ""))
        if element.tag not in left_out:
            yield element.text or ""
            for child in element:
                yield from (*under(child), child.tail or "")
        yield edge

    parts = map(str.split, "".join(under(tree)).split(_PARAGRAPH_END))
    return "\n\n".join(" ".join(words) for words in parts if words)


def _unwrap_layout_tables(page: Any) -> None:
    """Turns cells into ordinary blocks, where a page is laid out as a table of prose.

    The other cells, which hold menus and banners, are emptied.
    """
    cells = [cell for cell in page.iter("td") if _holds_prose(cell)]
    prose = set(cells)
    outermost = (cell for cell in cells if prose.isdisjoint(cell.iterancestors("td")))
    if 2 * sum(len(_running_text(cell)) for cell in outermost) <= len(_running_text(page)):
        return
    around = {outer for cell in cells for outer in (cell, *cell.iterancestors())}
    for table in [table for table in page.iter("table") if table in around]:
        for part in table.xpath(". | * | */tr | tr/* | */tr/*"):
            if part in around:
                if part.tag == "td":
                    _make_paragraphs(part)
                part.tag = "div"
            elif part.tag in ("tr", "td", "th"):
                part.clear(keep_tail=True)
                part.tag = "div"


def _make_paragraphs(element: Any) -> None:
    """Put the loose text between blocks into paragraphs, without which trafilatura loses it."""
    paragraph = element.makeelement("p")
    paragraph.text, element.text = element.text, None
    parts = [paragraph]
    for child in list(element):
        if next(child.iter(*_HTML_BLOCKS), None) is None:
            parts[-1].append(child)
            continue
        paragraph = element.makeelement("p")
        paragraph.text, child.tail = child.tail, None
        parts += [child, paragraph]
        if child.tag not in _HTML_BLOCKS:  # a <font> or <center> around paragraphs
            _make_paragraphs(child)
            child.tag = "div"
    element[:] = parts


def _holds_prose(cell: Any) -> bool:
    """Whether a cell has a sentence. Under headings, which suggest data, it needs paragraphs."""
    headed = cell.xpath("ancestor::table[1][caption or tr/th or */tr/th]")
    has_sentence = bool(_SENTENCE.search(_running_text(cell)))
    return has_sentence and (not headed or len(cell.findall(".//p")) > 1)


def _running_text(element: Any) -> str:
    return " ".join(" ".join(element.xpath(_RUNNING_TEXT)).split())
