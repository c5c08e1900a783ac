"""XML: finds the texts in a file, and their fields.

TEI and TalkBank follow their schemas. In other XML, the texts are found by the names of the
elements and by where the prose is.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from html.entities import html5
from io import BytesIO
from typing import Any

from lxml.etree import XMLSyntaxError

from connectary.corpus.content import HIDDEN_LEFT_OUT, Content, NotProse, Record, Records
from connectary.corpus.formats.chat import talkbank_record
from connectary.corpus.formats.hidden import is_marked_hidden
from connectary.corpus.formats.vertical import is_vertical, read_vertical
from connectary.corpus.formats.xml_text import (
    BLOCKS,
    LINES,
    has_loose_text,
    own_text,
    paragraphs,
    parse_xml,
)
from connectary.corpus.prose import is_prose
from connectary.corpus.streams import LONGEST_RECORD, whole
from connectary.files.errors import Fault
from connectary.files.tables import column_name

_TEI_ROOTS = ("TEI", "TEI.2", "tei", "teiCorpus", "teiCorpus.2", "bncDoc")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# The date of the file's own publication says nothing of the age of its language.
_TEI_CREDITS = {
    "title": ("titleStmt/title",),
    "author": ("titleStmt/author", "sourceDesc//author"),
    "date": ("creation/date", "creation", "sourceDesc//date", "settingDesc//date"),
    "licence": ("availability/licence",),
    "genre": ("textClass//term", "textClass/classCode"),
}

# In other XML: elements that hold a text, that are a record, and that describe one.
_HOLDERS = ("text", "content", "body", "full_text", "fulltext", "transcript")
_RECORDS = ("doc", "document", "article", "essay", "post", "record", "entry")
_HEADERS = ("header", "head", "meta", "metadata", "teiheader")
_CREDITS = ("title", "author", "licence", "license", "source", "candidate")  # a CLC learner
_DECLARATION = re.compile(r"""\s*<\?xml\s[^>]*?(?:encoding\s*=\s*["']([\w.:-]+)[^>]*)?\?>""")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")
_FOR_PROGRAMMERS = re.compile(r"(?:, (?:use|try|see) (?:XML_|xml).*)?, line \d+.*", re.DOTALL)
_REFUSED = ("false", "no", "0")


def read_xml(content: Content) -> Records:
    data = whole(content.stream, LONGEST_RECORD, "it")
    declared = _DECLARATION.match(data[:200].decode("latin-1"))
    text = content.text_of(data, declared[1] if declared else None)
    if not text.strip():
        return
    if is_vertical(text[:20_000].split("\n")):
        yield from read_vertical(replace(content, stream=BytesIO(data)))
        return
    root = _parsed(text)
    if root.tag == "CHAT":
        record = talkbank_record(root, content.options.text_field)
        yield Record(record.text, {**record.fields, **_privacy(root)})
        return
    for element in root.xpath("*//*[@hidden or @style or @rend] | *[@hidden or @style or @rend]"):
        if is_marked_hidden(element.attrib) and own_text(element):
            content.notes.add(HIDDEN_LEFT_OUT)
            element.clear(keep_tail=True)
    is_tei = root.tag in _TEI_ROOTS
    texts = list(_tei_texts(root, content.notes) if is_tei else _texts(root, content))
    if not is_tei and not any(is_prose(part) for _, parts, _ in texts for part in parts):
        raise NotProse("XML with no prose", "no element of it holds a sentence.")
    for number, (element, parts, fields) in enumerate(texts, start=1):
        yield Record("\n\n".join(parts), fields | _privacy(element), number if texts[1:] else None)


def _parsed(text: str) -> Any:
    """The root element. An external DTD is never opened, so HTML's entities stand in for it."""

    def known(entity: re.Match[str]) -> str:
        meaning = html5.get(entity[0][1:])
        return "".join(f"&#{ord(one)};" for one in meaning) if meaning else entity[0]

    if declaration := _DECLARATION.match(text):  # the encoding that it names no longer holds
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    try:
        return parse_xml(_ENTITY.sub(known, text).encode())
    except XMLSyntaxError as error:
        cause = _FOR_PROGRAMMERS.sub("", error.msg)
        advice = f"this is not well-formed XML ({cause.strip()})."
        raise Fault("broken XML", advice, error.lineno) from error


def _tei_texts(root: Any, notes: set[str]) -> Iterator[tuple[Any, list[str], dict[str, str]]]:
    """The element, paragraphs and fields of each text. A corpus's licence covers its texts."""
    licence = _tei_credit(root).get("licence", "")
    for document in root.iter(*_TEI_ROOTS):
        if texts := list(document.iterchildren("text", "wtext", "stext")):
            fields = {"licence": licence, "id": document.get(_XML_ID, "")} | _tei_credit(document)
            yield document, [part for text in texts for part in paragraphs(text, notes)], fields


def _tei_credit(document: Any) -> dict[str, str]:
    fields = {}
    for name, paths in _TEI_CREDITS.items():
        found = (one for path in paths for one in document.iterfind(f"teiHeader//{path}"))
        if value := next(filter(None, map(_tei_value, found)), None):
            fields[name] = value
    return fields


def _tei_value(element: Any) -> str:
    if len(element) and not (element.text or "").strip():  # <forename/><surname/>
        return " ".join(filter(None, map(_tei_value, element)))
    return element.get("when") or own_text(element) or element.get("target", "")


def _texts(root: Any, content: Content) -> Iterator[tuple[Any, list[str], dict[str, str]]]:
    """Each text, with the attributes and the short elements in it and around it as its fields."""
    chosen = _chosen(root, content.options.text_field)
    holders = {outer for element in chosen for outer in (element, *element.iterancestors())}
    around: dict[Any, dict[str, str]] = {}
    for element in chosen:
        fields: dict[str, str] = {}
        for outer in reversed(list(element.iterancestors())):
            if outer not in around:
                around[outer] = _fields(outer, _labels(outer, but=holders))
            fields |= around[outer]
        labels = _labels(element)
        yield element, paragraphs(element, content.notes, labels), fields | _fields(element, labels)


def _chosen(root: Any, wanted: str | None) -> list[Any]:
    """The elements that are texts: those that the user named, or that hold most of the prose."""
    if wanted and (found := _outermost(root, column_name(wanted))):
        return found
    names = {column_name(element.tag) for element in root.iter()}
    half = _prose_in([root]) / 2
    for name in filter(names.__contains__, (*_HOLDERS, *_RECORDS)):
        if _prose_in(found := _outermost(root, name)) > half:
            return found
    kinds = {child.tag for child in root}
    alike = len(root) > 1 and len(kinds) == 1 and kinds.isdisjoint(BLOCKS | LINES)
    return list(root) if alike and not has_loose_text(root) else [root]


def _outermost(element: Any, name: str) -> list[Any]:
    if column_name(element.tag) == name:
        return [element]
    return [found for child in element for found in _outermost(child, name)]


def _prose_in(elements: Sequence[Any]) -> int:
    """How many characters of prose the elements hold."""
    return sum(len(part) for one in elements for part in paragraphs(one, set()) if is_prose(part))


def _labels(element: Any, but: Collection[Any] = ()) -> list[Any]:
    """The children that are metadata: headers, credits and short elements that occur once."""
    if has_loose_text(element):
        return [one for one in element if column_name(one.tag) in _HEADERS and one not in but]
    counts = Counter(child.tag for child in element)
    return [
        child
        for child in element
        if child.tag not in BLOCKS and child.tag not in LINES and child not in but
        if column_name(child.tag) in (*_HEADERS, *_CREDITS)
        or (counts[child.tag] == 1 and not len(child) and not is_prose(own_text(child)))
    ]


def _fields(element: Any, labels: Sequence[Any]) -> dict[str, str]:
    leaves = (leaf for label in labels for leaf in label.iter() if not len(leaf))
    named = {leaf.tag: own_text(leaf) for leaf in leaves if leaf.tag != "head"}
    attributes = {key.rpartition("}")[2]: value for key, value in element.items()}
    return {column_name(key): value for key, value in (named | attributes).items() if value}


def _privacy(element: Any) -> dict[str, str]:
    """The field that makes a text private, if anything in it or around it is marked so."""
    for one in (*element.iterancestors(), *element.iter()):
        own = one.text if one.tag.lower() == "display" else one.get("display")
        if (own or "").strip().lower() in _REFUSED:
            return {"display": "false"}
    return {}
