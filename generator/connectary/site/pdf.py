"""A drawing as a PDF, with its fonts embedded as publishers ask, or as a PNG made from that."""

import io
from functools import cache
from itertools import chain

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from connectary.files.shipped import shipped
from connectary.site.diagrams.drawing import Drawing, Shape, TextLabel, layers

# The last font is for letters that the others lack.
_UPRIGHT, _ITALIC, _FALLBACK = "STIXGeneral", "STIXGeneralItalic", "DejaVuSans"
_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}  # as a share of a label's width
_DOTS_PER_POINT = 300 / 72
# The header's comment tells our plots from documents, where both lie in a folder of texts.
# The two are equally long, because a PDF finds its parts by their offsets.
_GENERATOR, _OURS = b"ReportLab Generated", b"Connectary drew the"

rl_config.useA85 = False  # encoding the streams as ASCII is slow, and makes them larger


def pdf(drawing: Drawing) -> bytes:
    """The drawing as a PDF, whose bytes are the same in every run."""
    size = drawing.width, drawing.height
    canvas = Canvas(io.BytesIO(), size, invariant=True, initialFontName=_font(_UPRIGHT).fontName)
    canvas.setTitle(drawing.title)
    canvas.transform(1, 0, 0, -1, 0, drawing.height)  # a drawing is measured from its top
    for style, shapes in layers(drawing.shapes).items():
        canvas.setFillColor(style.fill or "black")
        canvas.setStrokeColor(style.stroke or "black")
        canvas.setLineWidth(style.width)
        canvas.setDash([length * style.width for length in style.dashes])
        paint = "B" if style.fill and style.stroke else "f" if style.fill else "S"
        canvas.addLiteral("\n".join([*map(_path, shapes), paint]))
    _write(canvas, drawing)
    return bytes(canvas.getpdfdata()).replace(_GENERATOR, _OURS, 1)


def png(drawing: Drawing) -> bytes:
    """At 300 dots an inch."""
    from pypdfium2 import PdfDocument  # a site has no PNG, and so need not wait for this import

    file = io.BytesIO()
    page = PdfDocument(pdf(drawing))[0]
    page.render(scale=_DOTS_PER_POINT).to_pil().save(file, "png", dpi=(300, 300))
    return file.getvalue()


def _path(shape: Shape) -> str:
    """In PDF's operators. ReportLab's path objects take many times as long over the matrix."""
    return _notation(len(shape.points), shape.curved, shape.closed) % tuple(chain(*shape.points))


@cache
def _notation(points: int, curved: bool, closed: bool) -> str:
    size, operator = (3, "c") if curved else (1, "l")
    step = " %.1f %.1f" * size + f" {operator}"
    return "%.1f %.1f m" + step * ((points - 1) // size) + " h" * closed


def _write(canvas: Canvas, drawing: Drawing) -> None:
    text, last = canvas.beginText(), None
    for label in drawing.labels:
        font = _font_for(label)
        if (font, label.role) != last:
            text.setFont(font.fontName, label.size)
            text.setFillColor(label.colour)
            last = font, label.role
        before = _BEFORE_ANCHOR[label.anchor] * font.stringWidth(label.printed, label.size)
        if label.turned:
            text.setTextTransform(
                0, -1, -1, 0, label.x + label.baseline - label.y, label.y + before
            )
        else:
            text.setTextTransform(1, 0, 0, -1, label.x - before, label.baseline)
        text.textLine(label.printed)
    canvas.drawText(text)


def _font_for(label: TextLabel) -> TTFont:
    font = _font(_ITALIC if label.is_form else _UPRIGHT)
    has_letters = all(ord(letter) in font.face.charToGlyph for letter in label.printed)
    return font if has_letters else _font(_FALLBACK)


@cache
def _font(name: str) -> TTFont:
    font = TTFont(name, str(shipped(f"site_templates/fonts/{name}.ttf")))
    registerFont(font)
    return font
