"""Word files: the text as it stands with every change accepted, and then its notes."""

import re
from collections.abc import Iterator
from typing import Any

from connectary.corpus.content import Content
from connectary.corpus.formats.office import is_old_office, office_file
from connectary.corpus.records import Fault, Record
from connectary.corpus.streams import LONGEST_RECORD
from connectary.corpus.tokens import has_stop, is_prose

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_UNSEEN = (f"{_W}del", f"{_W}moveFrom", f"{_W}rt", _FALLBACK)  # the last repeats a text box
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Word stores the names of its own styles in English, whatever language it shows them in.
_NOT_PROSE = re.compile(
    r"(sub)?title|heading \d|toc (\d|heading)|index \d|caption|table of figures|.*bibliography"
)
_SENTENCES_IN_HEADING = 30  # words
_KIND = "a Word file"


def read_word(content: Content) -> Iterator[Record]:
    from docx.opc.constants import RELATIONSHIP_TYPE
    from docx.oxml import parse_xml
    from docx.package import Package
    from lxml.etree import LxmlError

    with office_file(content, _KIND, LONGEST_RECORD) as stream:
        if is_old_office(stream):
            raise Fault("damaged file", "it is in Word's old format. Save it again as .docx.")
        try:
            main = Package.open(stream).main_document_part
            related = {rel.reltype: rel for rel in main.rels.values() if not rel.is_external}
            kinds = (
                RELATIONSHIP_TYPE.STYLES,
                RELATIONSHIP_TYPE.FOOTNOTES,
                RELATIONSHIP_TYPE.ENDNOTES,
            )
            parts = [main, *(related[kind].target_part for kind in kinds if kind in related)]
            trees = [
                part.element if hasattr(part, "element") else parse_xml(part.blob) for part in parts
            ]
        except (KeyError, ValueError, AttributeError, LxmlError) as error:
            raise _not_word() from error
    if trees[0].tag != f"{_W}document":
        raise _not_word()
    headings = {id for tree in trees[1:] for id in _heading_styles(tree)}
    paragraphs = [text for tree in trees for text in _paragraphs(tree, headings)]
    if not paragraphs and next(trees[0].iter(f"{_W}drawing", f"{_W}pict"), None) is not None:
        raise Fault("scanned file", "it holds pictures and no text. Have the text recognised.")
    yield Record("\n\n".join(paragraphs))


def _not_word() -> Fault:
    advice = f'it is damaged, or is not {_KIND}. Save it again as a "Word Document", not "Strict".'
    return Fault("damaged file", advice)


def _heading_styles(tree: Any) -> Iterator[str]:
    for style in tree.iterfind(f"{_W}style"):
        if _NOT_PROSE.fullmatch((_value(style, "name") or "").lower()):
            yield style.get(f"{_W}styleId")


def _paragraphs(tree: Any, headings: set[str]) -> Iterator[str]:
    held = ""
    for paragraph in tree.iter(f"{_W}p"):
        if next(paragraph.iterancestors(*_UNSEEN), None) is not None:
            continue
        held += "".join(_text(paragraph))
        if paragraph.find(f"{_W}pPr/{_W}rPr/{_W}del") is not None:
            continue  # its end was deleted, so it runs into the next
        text, held = held.strip(), ""
        if _value(paragraph, f"pPr/{_W}pStyle") in headings:
            # Some writers forget to leave the style of their heading.
            wanted = has_stop(text) and len(text.split()) > _SENTENCES_IN_HEADING
        else:
            wanted = next(paragraph.iterancestors(f"{_W}tc"), None) is None or is_prose(text)
        if text and wanted:
            yield text
    if held.strip():
        yield held.strip()


def _text(element: Any) -> Iterator[str]:
    """The library's own `text` would lose insertions, citations and content controls."""
    for child in element:
        if child.tag == f"{_W}t":
            yield child.text or ""
        elif child.tag in _CHARACTERS:
            yield _CHARACTERS[child.tag]
        elif child.tag not in (*_UNSEEN, f"{_W}p", f"{_W}pPr") and not _is_hidden(child):
            yield from _text(child)


def _is_hidden(run: Any) -> bool:
    mark = run.find(f"{_W}rPr/{_W}vanish") if run.tag == f"{_W}r" else None
    return mark is not None and mark.get(f"{_W}val") not in ("0", "false", "off")


def _value(element: Any, path: str) -> str | None:
    found = element.find(_W + path)
    return None if found is None else found.get(f"{_W}val")
