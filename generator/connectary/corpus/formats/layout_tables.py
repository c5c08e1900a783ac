"""Tables that lay a page out, as against those that hold data."""

import re
from typing import Any

_SENTENCE = re.compile(r"(?: \S{1,40}){4}[.!?…]")  # of five words or more
_BLOCKS = ("p", "div", "table", "blockquote", "pre", "ul", "ol", "dl", *(f"h{n}" for n in "123456"))
_RUNNING_TEXT = ".//text()[not(ancestor::a or ancestor::script or ancestor::style)]"


def unwrap_layout(page: Any) -> None:
    """Where most of a page's text is sentences in cells, make ordinary blocks of those cells.

    Their neighbours, which hold menus and banners, are emptied.
    """
    cells = [cell for cell in page.iter("td") if _holds_prose(cell)]
    prose = set(cells)
    outermost = (cell for cell in cells if prose.isdisjoint(cell.iterancestors("td")))
    if 2 * sum(len(_text(cell)) for cell in outermost) <= len(_text(page)):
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
        if next(child.iter(*_BLOCKS), None) is None:
            parts[-1].append(child)
            continue
        paragraph = element.makeelement("p")
        paragraph.text, child.tail = child.tail, None
        parts += [child, paragraph]
        if child.tag not in _BLOCKS:  # a <font> or <center> around paragraphs
            _make_paragraphs(child)
            child.tag = "div"
    element[:] = parts


def _holds_prose(cell: Any) -> bool:
    """A sentence, or several paragraphs where the table has headings, as one of data does."""
    headed = cell.xpath("ancestor::table[1][caption or tr/th or */tr/th]")
    return bool(_SENTENCE.search(_text(cell))) and (not headed or len(cell.findall(".//p")) > 1)


def _text(element: Any) -> str:
    return " ".join(" ".join(element.xpath(_RUNNING_TEXT)).split())
