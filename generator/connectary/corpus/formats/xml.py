"""XML: TEI by its own rules, and any other by the names and shape of its elements."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from html.entities import html5
from io import BytesIO
from typing import Any

from connectary.corpus.content import Content
from connectary.corpus.formats.tei import TEI_ROOTS, tei_texts
from connectary.corpus.formats.vertical import is_vertical, read_vertical
from connectary.corpus.formats.xml_text import BLOCKS, LINES, name_of, own_text, paragraphs
from connectary.corpus.records import Fault, NotProse, Record
from connectary.corpus.streams import LONGEST_RECORD, whole
from connectary.corpus.tokens import is_prose
from connectary.files.tables import column_name

_HOLDERS = ("text", "content", "body", "full_text", "fulltext", "transcript")
_RECORDS = ("doc", "document", "article", "essay", "post", "record", "entry")
_HEADERS = ("header", "head", "meta", "metadata", "teiheader")
_CREDITS = ("title", "author", "licence", "license", "source")
_DECLARATION = re.compile(r"""\s*<\?xml\s[^>]*?(?:encoding\s*=\s*["']([\w.:-]+)[^>]*)?\?>""")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")
_REFUSED = ("false", "no", "0")

_name = lru_cache(maxsize=1024)(column_name)


def read_xml(content: Content) -> Iterator[Record]:
    data = whole(content.stream, LONGEST_RECORD)
    declared = _DECLARATION.match(data[:200].decode("latin-1"))
    text = content.text_of(data, declared[1] if declared else None)
    if not text.strip():
        return
    if is_vertical(text[:20_000].split("\n")):
        yield from read_vertical(replace(content, stream=BytesIO(data)))
        return
    root = _parsed(text)
    is_tei = name_of(root) in TEI_ROOTS
    texts = list(tei_texts(root, content.notes) if is_tei else _texts(root, content))
    if not is_tei and not any(is_prose(part) for _, parts, _ in texts for part in parts):
        raise NotProse("XML with no prose", "no element of it holds a sentence.")
    for number, (element, parts, fields) in enumerate(texts, start=1):
        private = {"display": "false"} if _is_private(element) else {}
        yield Record("\n\n".join(parts), fields | private, number if texts[1:] else None)


def _parsed(text: str) -> Any:
    """No other file or address is ever opened, so HTML's entities stand in for those of a DTD."""
    from lxml import etree

    def known(entity: re.Match[str]) -> str:
        meaning = html5.get(entity[0][1:])
        return "".join(f"&#{ord(one)};" for one in meaning) if meaning else entity[0]

    if declaration := _DECLARATION.match(text):  # whose encoding no longer holds
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    parser = etree.XMLParser(
        resolve_entities="internal", remove_comments=True, remove_pis=True, collect_ids=False
    )
    try:
        return etree.fromstring(_ENTITY.sub(known, text).encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(
            r"(?:, (?:use|try|see) (?:XML_|xml).*)?, line \d+.*", "", error.msg, flags=re.S
        )
        advice = f"this is not well-formed XML ({cause.strip()})."
        raise Fault("broken XML", advice, error.lineno) from error


def _texts(root: Any, content: Content) -> Iterator[tuple[Any, list[str], dict[str, str]]]:
    """Each text, with the attributes and the short elements in it and around it as its fields."""
    chosen = _chosen(root, content.options.text_field)
    texts = set(chosen)
    around: dict[Any, dict[str, str]] = {}
    for element in chosen:
        fields: dict[str, str] = {}
        for outer in reversed(list(element.iterancestors())):
            if outer not in around:
                around[outer] = _fields(outer, _labels(outer, but=texts))
            fields |= around[outer]
        labels = _labels(element)
        yield element, paragraphs(element, content.notes, labels), fields | _fields(element, labels)


def _chosen(root: Any, wanted: str | None) -> list[Any]:
    """The elements that are texts: those that the user named, or that hold most of the prose."""
    if wanted and (found := _outermost(root, _name(wanted))):
        return found
    names = {_name(name_of(element)) for element in root.iter()}
    half = _prose_in([root]) / 2
    for name in filter(names.__contains__, (*_HOLDERS, *_RECORDS)):
        if _prose_in(found := _outermost(root, name)) > half:
            return found
    kinds = {name_of(child) for child in root}
    alike = len(root) > 1 and len(kinds) == 1 and kinds.isdisjoint(BLOCKS | LINES)
    return list(root) if alike and not _is_mixed(root) else [root]


def _outermost(element: Any, name: str) -> list[Any]:
    if _name(name_of(element)) == name:
        return [element]
    return [found for child in element for found in _outermost(child, name)]


def _prose_in(elements: Sequence[Any]) -> int:
    """Characters, without those of headers and of labels."""
    return sum(len(part) for one in elements for part in paragraphs(one, set()) if is_prose(part))


def _labels(element: Any, but: Collection[Any] = ()) -> list[Any]:
    """The children that say something of the text and are no part of it."""
    if _is_mixed(element):
        return [child for child in element if _name(name_of(child)) in _HEADERS]
    counts = Counter(map(name_of, element))
    return [
        child
        for child in element
        if (name := name_of(child)) not in BLOCKS | LINES and child not in but
        if _name(name) in (*_HEADERS, *_CREDITS)
        or (counts[name] == 1 and not len(child) and not is_prose(own_text(child)))
    ]


def _fields(element: Any, labels: Sequence[Any]) -> dict[str, str]:
    leaves = (leaf for label in labels for leaf in label.iter() if not len(leaf))
    named = {name_of(leaf): own_text(leaf) for leaf in leaves if name_of(leaf) != "head"}
    attributes = {key.rpartition("}")[2]: value for key, value in element.items()}
    return {_name(key): value for key, value in (named | attributes).items() if value}


def _is_mixed(element: Any) -> bool:
    return any((text or "").strip() for text in (element.text, *(one.tail for one in element)))


def _is_private(element: Any) -> bool:
    """Whether anything in a text or around it is marked as not for display."""
    for one in (*element.iterancestors(), *element.iter()):
        own = one.text if name_of(one).lower() == "display" else one.get("display")
        if (own or "").strip().lower() in _REFUSED:
            return True
    return False
