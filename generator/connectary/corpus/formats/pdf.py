"""PDF: gets the visible lines of each page, with their positions, from PDFium."""

import ctypes
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from math import hypot

from pypdfium2 import PdfDocument, PdfiumError, PdfObject, PdfPage, PdfTextPage, raw

from connectary.corpus.content import HIDDEN_LEFT_OUT, Content, Record, Records
from connectary.corpus.formats.pdf_layout import DROP_CAP, PrintedLine, prose_of
from connectary.corpus.streams import MB, over_limit, seekable
from connectary.files.errors import Fault, damaged, locked

MOST_PAGES = 5_000
MOST_CHARACTERS = 20 * MB

_SOME_SCANNED = "Pages that are scans, with no text in them, were left out"
_RECOGNISE = "Have its text recognised first, for example with OCRmyPDF."
_STAMP = 60  # characters. A scanned page may have so many, printed over it by the scanner
_UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f]")  # glyph numbers, where letters should be
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,5})\s+(?P<rest>\S.*)")
_NUMBER_LAST = re.compile(r"(?P<rest>.*\S)\s+(?P<number>\d{1,5})\s*")
_NUMBER_GAP = 0.8  # of the size of the type: wider than any space between words
_BROKEN = "\x02"  # PDFium's mark for a hyphen that ends a line


def read_pdf(content: Content) -> Records:
    try:
        with seekable(content.stream) as stream, closing(PdfDocument(stream)) as document:
            pages = list(_pages(document, content.notes))
    except PdfiumError as error:
        needs_password = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise locked() if needs_password else damaged("a PDF", "its structure is broken") from error
    if not any(pages):
        raise Fault("scanned file", f"it has no text, so it may be a scan. {_RECOGNISE}")
    text = prose_of(pages, content.notes)
    if len(_UNMAPPED.findall(text)) * 50 > len(text):
        raise Fault("not text", f"its fonts do not say which letters they draw. {_RECOGNISE}")
    yield Record([text])  # as a block, so that it gets the repairs of plain text


def _pages(document: PdfDocument, notes: set[str]) -> Iterator[list[PrintedLine]]:
    if len(document) > MOST_PAGES:
        raise over_limit("it", f"{MOST_PAGES:,} pages")
    characters = 0
    for page in document:
        for hidden in _hidden_text(page):
            raw.FPDFPageObj_SetIsActive(hidden.raw, False)
            notes.add(HIDDEN_LEFT_OUT)
        with closing(page), closing(page.get_textpage()) as text:
            characters += text.count_chars()
            if characters > MOST_CHARACTERS:
                raise over_limit("its text", f"{MOST_CHARACTERS // MB} MB")
            if text.count_chars() < _STAMP and _is_picture(page):
                notes.add(_SOME_SCANNED)
            else:
                yield [_numbered_line(glyphs) for glyphs in _lines(text)]


def _hidden_text(page: PdfPage) -> Iterator[PdfObject]:
    """The text that is off the page, or is invisible or white on bare paper.

    Invisible text over a picture is the result of OCR, and is read.
    """
    objects, paper = list(page.get_objects(max_depth=1)), page.get_bbox()
    drawings = [one.get_bounds() for one in objects if one.type != raw.FPDF_PAGEOBJ_TEXT]
    for text in (one for one in objects if one.type == raw.FPDF_PAGEOBJ_TEXT):
        box = text.get_bounds()
        unseen = _leaves_no_ink(text) and not any(_overlap(box, other) for other in drawings)
        if box[0] < box[2] and (unseen or not _overlap(box, paper)):
            yield text


def _overlap(a: Sequence[float], b: Sequence[float]) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _leaves_no_ink(text: PdfObject) -> bool:
    *colour, opacity = channels = [ctypes.c_uint(1) for _ in "RGBA"]
    raw.FPDFPageObj_GetFillColor(text.raw, *channels)
    blank = not opacity.value or all(channel.value == 255 for channel in colour)
    mode = raw.FPDFTextObj_GetTextRenderMode(text.raw)
    filled = mode == raw.FPDF_TEXTRENDERMODE_FILL
    return bool(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (filled and blank))


def _is_picture(page: PdfPage) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(2 * area > page.get_width() * page.get_height())


@dataclass(slots=True)
class _Glyph:
    """One character of a page. Its place and size are slow to get, and most are never needed."""

    page: PdfTextPage
    index: int
    letter: str

    def origin(self) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self.page.raw, self.index, x, y)
        return x.value, y.value

    def size(self) -> float:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self.page.raw, self.index, matrix)
        return raw.FPDFText_GetFontSize(self.page.raw, self.index) * hypot(matrix.c, matrix.d)

    def is_raised_after(self, last: "_Glyph") -> bool:
        size, rise = last.size(), self.origin()[1] - last.origin()[1]
        return 0.2 * size < rise < size and self.size() < 0.9 * size

    def is_beside(self, last: "_Glyph") -> bool:
        (x, y), (last_x, last_y), size = self.origin(), last.origin(), last.size()
        return abs(y - last_y) < size / 2 and 0 < x - last_x < 3 * size

    def makes_drop_cap_with(self, last: "_Glyph") -> bool:
        smaller, larger = sorted((last.size(), self.size()))
        return larger > DROP_CAP * smaller and (last.letter.isupper() or self.letter.isupper())


def _lines(page: PdfTextPage) -> Iterator[list[_Glyph]]:
    """The lines in reading order. A drop cap is made a line of its own.

    The raised marks of footnotes are left out, since they would hide the end of a sentence. PDFium
    ends a line at any raised letter, so its line breaks are checked against the positions.
    """
    line: list[_Glyph] = []
    last, ended = None, False  # the last glyph that is not a space, and whether a break followed
    for index in range(page.count_chars()):
        code = raw.FPDFText_GetUnicode(page.raw, index)
        letter = chr(code) if code < 0x110000 else " "
        glyph = _Glyph(page, index, letter)
        if letter in "\r\n":
            ended = True
        elif letter.isspace():
            line += [glyph] if line else []
        elif not (last and letter in "0123456789*†" and glyph.is_raised_after(last)):
            cap = last and (len(line) < 4 or letter.isupper()) and glyph.makes_drop_cap_with(last)
            if cap or (last and ended and not glyph.is_beside(last)):
                yield line
                line = []
            line.append(glyph)
            last, ended = glyph, letter == _BROKEN
    if line:
        yield line


def _numbered_line(glyphs: Sequence[_Glyph]) -> PrintedLine:
    """The line, and also the line without what may be its number in the margin."""
    line, spelt = _line(glyphs), "".join([glyph.letter for glyph in glyphs])
    if re.fullmatch(r"\d{1,5}", line.text):
        return line._replace(number=int(line.text))
    for parts in filter(None, (_NUMBER_FIRST.fullmatch(spelt), _NUMBER_LAST.fullmatch(spelt))):
        number, rest = (_line(glyphs[slice(*parts.span(name))]) for name in ("number", "rest"))
        if max(rest.left - number.right, number.left - rest.right) > _NUMBER_GAP * rest.size:
            return line._replace(number=int(number.text), unnumbered=rest)
    return line


def _line(glyphs: Sequence[_Glyph]) -> PrintedLine:
    inked = [glyph for glyph in glyphs if not glyph.letter.isspace()]
    first, middle, last = inked[0], inked[len(inked) // 2], inked[-1]
    text = "".join([glyph.letter for glyph in glyphs]).replace(_BROKEN, "-")
    # Some PDFs give a rare letter as two halves, which must not be left alone.
    text = " ".join(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").split())
    right = last.page.get_charbox(last.index)[2]
    return PrintedLine(text, first.origin()[0], right, middle.origin()[1], middle.size())
