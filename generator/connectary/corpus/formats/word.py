"""Word files: the visible text with every tracked change accepted, and then its notes.

The XML is read directly. python-docx, mammoth and docx2python each refuse some files that Word
opens, or read hidden text, or lose insertions, drop caps or embedded files.
"""

import email
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from lxml import etree

from connectary.corpus.archives import DEEPEST, is_old_office, office_file
from connectary.corpus.content import HIDDEN_LEFT_OUT, Content, Record, Records
from connectary.corpus.formats.xml_text import parse_xml
from connectary.corpus.prose import has_stop, is_prose
from connectary.corpus.streams import LONGEST_RECORD, whole
from connectary.files.errors import Fault

_UNREAD_PART = "A file that is embedded in the document could not be read, and was left out"
# Deleted and moved text, ruby glosses, the second copy of a text box, and formatting.
_SKIPPED = ("del", "moveFrom", "rt", "Fallback", "pPr", "rPr")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_MARKS = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}  # and their parts
# Word stores the names of its own styles in English, whatever language it shows them in.
_HEADING_STYLE = re.compile(
    r"(sub)?title|heading \d|toc (\d|heading)|index \d|caption|table of figures|.*bibliography"
)
_LONGEST_HEADING = 30  # words
_OFF = ("0", "false", "off")


def read_word(content: Content) -> Records:
    yield Record(_document_text(content, depth=0))


def _document_text(content: Content, depth: int) -> str:
    with office_file(content.stream, "a Word file", LONGEST_RECORD, content.allowance) as file:
        if is_old_office(file):
            raise Fault("damaged file", "it is in Word's old format. Save it again as .docx.")
        try:
            return _WordFile(zipfile.ZipFile(file), content, depth).text()
        except (KeyError, etree.LxmlError) as error:
            advice = "it is damaged, or is not a Word file. Open it in Word and save it again."
            raise Fault("damaged file", advice) from error


class _WordFile:
    """The parts of one .docx. `depth` counts the documents in which it is embedded."""

    def __init__(self, package: zipfile.ZipFile, content: Content, depth: int) -> None:
        self._package, self._content, self._depth = package, content, depth
        self._names = {name.lower(): name for name in package.namelist()}
        main = self._links("")["officeDocument"]
        self._body, self._parts = self._xml(main), self._links(main)
        if self._body.tag != "document":
            raise KeyError(main)
        self._styles = _Styles(self._xml(self._parts.get("styles")))
        self._unseen_notes: set[tuple[str, str]] = set()  # whose marks are deleted or hidden

    def text(self) -> str:
        paragraphs = list(self._paragraphs(self._body))
        for mark, part in _NOTE_MARKS.items():
            for note in self._xml(self._parts.get(part)):
                if (mark, _attribute(note, "id")) not in self._unseen_notes:
                    paragraphs += self._paragraphs(note)
        if not paragraphs and self._body.xpath("//drawing | //pict"):
            raise Fault("scanned file", "it holds pictures and no text. Have the text recognised.")
        return "\n\n".join(paragraphs)

    def _paragraphs(self, container: Any) -> Iterator[str]:
        text = ""
        for block in self._visible(container, ("p", "altChunk")):
            if block.tag == "altChunk":
                yield self._embedded(self._parts.get(_attribute(block, "id"), ""))
                continue
            boxes: list[str] = []
            for piece in self._visible(block, ("t", "txbxContent", *_CHARACTERS)):
                if piece.tag == "txbxContent":
                    boxes += self._paragraphs(piece)
                else:
                    text += _CHARACTERS.get(piece.tag, piece.text or "")
            if not self._styles.runs_into_next(block):
                if self._is_wanted(block, text := text.strip()):
                    yield text
                text = ""
            yield from boxes
        if text.strip():
            yield text.strip()

    def _visible(self, parent: Any, tags: tuple[str, ...]) -> Iterator[Any]:
        """The outermost elements with one of `tags`, but for those that are deleted or hidden."""
        for child in parent:
            hidden = self._styles.hides(child)
            if hidden and list(child.iter("t", *_NOTE_MARKS)):
                self._content.notes.add(HIDDEN_LEFT_OUT)
            if hidden or child.tag in _SKIPPED:
                marks = child.iter(*_NOTE_MARKS)
                self._unseen_notes |= {(mark.tag, _attribute(mark, "id")) for mark in marks}
            elif child.tag in tags:
                yield child
            else:
                yield from self._visible(child, tags)

    def _is_wanted(self, paragraph: Any, text: str) -> bool:
        if self._styles.is_heading(paragraph):
            # A long paragraph of sentences is body text that was left in a heading's style.
            return has_stop(text) and len(text.split()) > _LONGEST_HEADING
        return is_prose(text) if list(paragraph.iterancestors("tc")) else bool(text)

    def _embedded(self, part: str) -> str:
        """The text of a file that Word merges into the document on opening it (an altChunk)."""
        from striprtf.striprtf import rtf_to_text

        from connectary.corpus.formats.html import embedded_text

        data, content = self._read(part) if part else b"", self._content
        content.allowance.spend(len(data))
        suffix = posixpath.splitext(part)[1]
        if data.startswith(b"PK") and self._depth < DEEPEST:
            return _document_text(replace(content, stream=io.BytesIO(data)), self._depth + 1)
        if data.startswith(b"{\\rtf"):
            if not re.search(rb"\\v\b", data):  # hidden text, which the library would read
                return rtf_to_text(data.decode("latin-1"), errors="replace").replace("\n", "\n\n")
        elif suffix == ".txt":
            return content.text_of(data).replace("\n", "\n\n")
        elif suffix in (".mht", ".mhtml") or data.lstrip().upper().startswith(b"MIME-VERSION"):
            for page in email.message_from_bytes(data.lstrip()).walk():
                body = page.get_payload(decode=True)
                if page.get_content_type() == "text/html" and isinstance(body, bytes):
                    return embedded_text(body, page["Content-Type"], content)
        elif "htm" in suffix or re.search(rb"(?i)<(?:html|body|p)\b", data):
            return embedded_text(data, "text/html", content)
        content.notes.add(_UNREAD_PART)
        return ""

    def _links(self, part: str) -> dict[str, str]:
        """The parts that `part` links to, by the link's id and by its type, if they exist."""
        folder, name = posixpath.split(part)
        links = {}
        for link in self._xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            path = posixpath.join("/", folder, unquote(link.get("Target", "")).replace("\\", "/"))
            if (target := posixpath.normpath(path).lstrip("/").lower()) in self._names:
                links[link.get("Id")] = links[link.get("Type", "").rpartition("/")[2]] = target
        return links

    def _read(self, part: str) -> bytes:
        return whole(self._package.open(self._names[part]), LONGEST_RECORD, part)

    def _xml(self, part: str | None) -> Any:
        """A part without its namespaces, which differ in "Strict" files. A missing one is empty."""
        return parse_xml(self._read(part) if part and part in self._names else b"<none/>")


class _Styles:
    """Formatting, which is set on the text itself, by its style, or by that style's ancestors."""

    def __init__(self, root: Any) -> None:
        self._by_id = {_attribute(style, "styleId"): style for style in root.findall("style")}
        self._by_id.pop("", None)  # no text can name it
        self._default = ""  # the style of a paragraph that names none
        for name, style in self._by_id.items():
            is_default = _attribute(style, "default") not in ("", *_OFF)
            if is_default and _attribute(style, "type") == "paragraph":
                self._default = name
        self._any_hide = bool(root.xpath("//vanish"))

    def hides(self, element: Any) -> bool:
        """Whether `element` is a hidden run of text, a hidden row or a hidden drawing."""
        if element.tag == "tr":
            return _is_on(element.find("trPr/hidden"))
        if element.tag == "drawing":
            return bool(element.xpath("*/docPr[@hidden='1' or @hidden='true']"))
        if element.tag != "r":
            return False
        if (direct := element.find("rPr/vanish")) is not None or not self._any_hide:
            return _is_on(direct)
        paragraph, table = (next(element.iterancestors(tag), element) for tag in ("p", "tbl"))
        styles = _value(element, "rPr/rStyle"), _value(table, "tblPr/tblStyle"), self._of(paragraph)
        return any(_is_on(self._inherited(style, "rPr/vanish")) for style in styles)

    def is_heading(self, paragraph: Any) -> bool:
        style = self._by_id.get(self._of(paragraph))
        return style is not None and bool(_HEADING_STYLE.fullmatch(_value(style, "name").lower()))

    def runs_into_next(self, paragraph: Any) -> bool:
        """True of a drop cap, which is stored as a paragraph, and where the break was deleted."""
        if (frame := paragraph.find("pPr/framePr")) is None:
            frame = self._inherited(self._of(paragraph), "pPr/framePr")
        drop_cap = frame is not None and _attribute(frame, "dropCap") in ("drop", "margin")
        return drop_cap or paragraph.find("pPr/rPr/del") is not None

    def _of(self, paragraph: Any) -> str:
        return _value(paragraph, "pPr/pStyle") or self._default

    def _inherited(self, style: str, path: str) -> Any:
        """The setting at `path` in a style, or in the nearest style that it is based on."""
        seen = set()
        while style in self._by_id and style not in seen:
            seen.add(style)
            if (setting := self._by_id[style].find(path)) is not None:
                return setting
            style = _value(self._by_id[style], "basedOn")
        return None


def _is_on(setting: Any) -> bool:
    return setting is not None and _attribute(setting, "val") not in _OFF


def _value(element: Any, path: str) -> str:
    return next((_attribute(found, "val") for found in element.iterfind(path)), "")


def _attribute(element: Any, name: str) -> str:
    """An attribute in any namespace, or ""."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
