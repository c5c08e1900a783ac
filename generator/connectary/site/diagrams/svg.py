"""A drawing as SVG: a whole file, or the elements that a page's template puts in its own <svg>."""

from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from itertools import chain

from markupsafe import Markup

from connectary.files.colours import INK
from connectary.site.diagrams.drawing import FONT_SIZE, Drawing, Shape, Style, TextLabel, layers

# Where Times is missing, a wider font is shrunk to its width, so that words stay in their boxes.
_FONT = "font-family:Times New Roman,serif;font-size-adjust:ch-width .5"


def svg_file(drawing: Drawing, root: str = "", slugs: Mapping[str, str] | None = None) -> bytes:
    """Given `root`, the site's address, each connective in `slugs` links to its entry."""
    title, size = escape(drawing.title), frame(0, 0, drawing.width, drawing.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="group" aria-label="{title}"'
        f' style="{_FONT}">\n<title>{title}</title>\n'
        f"{paths(drawing.shapes)}\n{texts(drawing.labels, root, slugs)}\n</svg>\n"
    ).encode()


def frame(left: float, top: float, width: float, height: float) -> Markup:
    """The attributes of an <svg> that shows this part of a drawing."""
    size = f'width="{width:.0f}" height="{height:.0f}"'
    return Markup(f'{size} viewBox="{left} {top} {width:.0f} {height:.0f}"')


def paths(shapes: Iterable[Shape]) -> Markup:
    """One <path> for each style."""
    by_style = layers(shapes).items()
    return Markup(
        "\n".join(f'<path {paint(style)} d="{_outline(own)}"/>' for style, own in by_style)
    )


def _outline(shapes: Iterable[Shape]) -> str:
    """The shapes in SVG's path notation, to a tenth of a point."""
    parts = (
        _notation(len(points), curved, closed) % tuple(chain(*points))
        for _, points, curved, closed in shapes
    )
    return "".join(parts).replace(".0", "")


@cache
def _notation(points: int, curved: bool, closed: bool) -> str:
    """A format string for one shape. Filling it at once is much quicker than point by point."""
    rest = " ".join(["%.1f %.1f"] * (points - 1))
    command = "" if not rest else "C" if curved else "L"
    return f"M%.1f %.1f{command}{rest}{'Z' * closed}"


@cache
def paint(style: Style) -> Markup:
    """The attributes of a <path> in this style."""
    attributes = f'class="{style.name}" fill="{style.fill or "none"}"'
    if style.stroke:
        attributes += f' stroke="{style.stroke}" stroke-width="{style.width}"'
    if style.dashes:
        attributes += f' stroke-dasharray="{" ".join(map(str, style.dashes))}"'
    return Markup(attributes)


def texts(
    labels: Iterable[TextLabel], root: str = "", slugs: Mapping[str, str] | None = None
) -> Markup:
    """Given `root`, the way to the site's top, each connective in `slugs` links to its entry."""
    lines = [f'<g font-size="{FONT_SIZE}" fill="{INK}" font-style="italic">']
    for label in labels:
        place = f'x="{label.x:.1f}" y="{label.baseline:.1f}"'
        if label.turned:
            place += f' transform="rotate(-90 {label.x:.1f} {label.y:.1f})"'
        looks, words = _looks(label.role, label.anchor), escape(label.printed, quote=False)
        text = f"<text {looks} {place.replace('.0', '')}>{words}</text>"
        if root and slugs and label.is_form:
            text = f'<a href="{escape(root)}connectives/{slugs[label.text]}/index.html">{text}</a>'
        lines.append(text)
    return Markup("\n".join([*lines, "</g>"]))


@cache
def _looks(role: str, anchor: str) -> str:
    """The attributes in which such a label differs from a plain connective."""
    label, attributes = TextLabel(0, 0, "", role), f'class="{role}"'
    if label.size != FONT_SIZE:
        attributes += f' font-size="{label.size}"'
    if label.colour != INK:
        attributes += f' fill="{label.colour}"'
    if anchor != "start":
        attributes += f' text-anchor="{anchor}"'
    if not label.is_form:
        attributes += ' font-style="normal"'
    return attributes
