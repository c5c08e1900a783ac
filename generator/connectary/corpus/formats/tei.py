"""TEI, and the British National Corpus's form of it: each text with the credit in its header."""

from collections.abc import Iterator
from typing import Any

from connectary.corpus.formats.xml_text import name_of, own_text, paragraphs

TEI_ROOTS = ("TEI", "TEI.2", "tei", "teiCorpus", "teiCorpus.2", "bncDoc")

_TEXTS = ("text", "wtext", "stext")
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
# The date of the file's own publication says nothing of the age of its language.
_CREDITS = {
    "title": ("titleStmt/title",),
    "author": ("titleStmt/author", "sourceDesc//author"),
    "date": ("creation/date", "creation", "sourceDesc//date", "settingDesc//date"),
    "licence": ("availability/licence",),
    "genre": ("textClass//term", "textClass/classCode"),
}


def tei_texts(root: Any, notes: set[str]) -> Iterator[tuple[Any, list[str], dict[str, str]]]:
    """The element, paragraphs and fields of each text. A corpus's licence covers its texts."""
    licence = _credit(root).get("licence")
    for document in (one for one in root.iter() if name_of(one) in TEI_ROOTS):
        if texts := [child for child in document if name_of(child) in _TEXTS]:
            fields = {"licence": licence or "", "id": document.get(_XML_ID, "")} | _credit(document)
            yield document, [part for text in texts for part in paragraphs(text, notes)], fields


def _credit(document: Any) -> dict[str, str]:
    fields = {}
    for name, paths in _CREDITS.items():
        steps = ("/".join(step and f"{{*}}{step}" for step in path.split("/")) for path in paths)
        found = (one for path in steps for one in document.iterfind(f"{{*}}teiHeader//{path}"))
        if value := next(filter(None, map(_value, found)), None):
            fields[name] = value
    return fields


def _value(element: Any) -> str:
    if len(element) and not (element.text or "").strip():  # <forename/><surname/>
        return " ".join(filter(None, map(_value, element)))
    return element.get("when") or own_text(element) or element.get("target", "")
