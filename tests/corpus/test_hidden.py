"""Text that a file hides from its readers is not read, and the summary says so."""

import pytest
from tests.corpus.packing import column, docx, line, paragraph, pdf, run
from tests.corpus.samples import PAGE, html, read, texts, warc, write

from connectary.corpus.content import HIDDEN_LEFT_OUT
from connectary.corpus.options import ReadingOptions

SHOWN, SECRET = "We left because it rained.", "Fail her if she is late again."
VANISH = "<w:rPr><w:vanish/></w:rPr>"
STYLES = (
    f'<w:style w:styleId="Hint">{VANISH}</w:style>'
    '<w:style w:styleId="Heir"><w:basedOn w:val="Hint"/></w:style>'
    '<w:style w:styleId="Seen"><w:basedOn w:val="Hint"/>'
    '<w:rPr><w:vanish w:val="0"/></w:rPr></w:style>'
    '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
)
BOX = f"<w:txbxContent>{paragraph(SECRET)}</w:txbxContent>"
NOTE = f'<w:footnote w:id="2">{paragraph(SECRET)}</w:footnote>'


def style(name):
    return f'<w:pPr><w:pStyle w:val="{name}"/></w:pPr>'


def word(more, **parts):
    return "a.docx", docx(paragraph(SHOWN) + more, styles=STYLES, **parts)


def page(more, sheet=""):
    return "a.html", html(SHOWN).replace("</article>", f"{more}</article><style>{sheet}</style>")


HIDING = {
    "Word run": word(paragraph(run(SECRET, "<w:vanish/>"))),
    "Word character style": word(paragraph(run(SECRET, '<w:rStyle w:val="Hint"/>'))),
    "Word inherited style": word(paragraph(run(SECRET, '<w:rStyle w:val="Heir"/>'))),
    "Word paragraph style": word(paragraph(style("Heir"), SECRET)),
    "Word table style": word(
        f'<w:tbl><w:tblPr><w:tblStyle w:val="Hint"/></w:tblPr>{paragraph(SECRET)}</w:tbl>'
    ),
    "Word row": word(f"<w:tr><w:trPr><w:hidden/></w:trPr><w:tc>{paragraph(SECRET)}</w:tc></w:tr>"),
    "Word text box": word(paragraph(f"<w:r>{VANISH}{BOX}</w:r>")),
    "Word footnote": word(
        paragraph(f'<w:r>{VANISH}<w:footnoteReference w:id="2"/></w:r>'), footnotes=NOTE
    ),
    "Word embedded page": word(
        '<w:altChunk r:id="aFChunk"/>', chunk=("a.htm", f"<p hidden>{SECRET}</p>")
    ),
    "attribute": page(f"<p hidden>{SECRET}</p>"),
    "display": page(f'<div style="color:red; DISPLAY : None"><p>{SECRET}</p></div>'),
    "visibility": page(f'<p style="visibility:hidden">{SECRET}</p>'),
    "saved by Word": page(f"<p><span style='mso-hide:all'>{SECRET}</span></p>"),
    "template": page(f"<template><p>{SECRET}</p></template>"),
    "class": page(f'<p class="a key">{SECRET}</p>', "p:odd(){display:none} .key{display:none}"),
    "screen": page(f'<p id="k">{SECRET}</p>', "@media screen { #k { display: none } }"),
    "important": page(
        f'<p id="k" style="display:block">{SECRET}</p>', "#k{display:none!important}"
    ),
    "crawl": ("a.warc", warc((*PAGE[:3], page(f"<p hidden>{SECRET}</p>")[1]))),
    "Markdown span": ("a.md", f"We left <span hidden><span>so</span> </span>{SHOWN[8:]}"),
    "Markdown block": ("a.md", f'<div style="display:none">\n\n{SECRET}\n\n</div>\n\n{SHOWN}'),
    "XML": ("a.xml", f'<doc><p>{SHOWN}</p><p hidden="true">{SECRET}</p></doc>'),
    "TEI": ("a.xml", f'<TEI><text><p>{SHOWN}<hi rend="hidden">{SECRET}</hi></p></text></TEI>'),
    "PDF invisible": ("a.pdf", pdf(column(SHOWN) + b"3 Tr " + line(SECRET, 72, 600))),
    "PDF white": ("a.pdf", pdf(column(SHOWN) + b"1 g " + line(SECRET, 72, 600))),
    "PDF off the page": ("a.pdf", pdf(column(SHOWN) + line(SECRET, 72, 900))),
}
SHOWING = {
    "Word run": word(paragraph(style("Hint"), run(SECRET, '<w:vanish w:val="false"/>'))),
    "Word style": word(paragraph(style("Seen"), SECRET)),
    "Word style based on itself": word(paragraph(style("Loop"), SECRET)),
    "stronger rule": page(f'<p class="a b">{SECRET}</p>', ".a.b{display:block} .a{display:none}"),
    "print": page(f'<p class="a">{SECRET}</p>', "@media print { .a { display: none } }"),
    "pseudo-element": page(f"<p>{SECRET}</p>", "p::before { display: none }"),
    "whole body": page(f"<p>{SECRET}</p>", "body { display: none }"),
    "Markdown": ("a.md", f'{SHOWN}\n\n<b title="hidden">{SECRET}</b>'),
    "XML": ("a.xml", f'<doc><p>{SHOWN}</p><p hidden="false">{SECRET}</p></doc>'),
    "PDF white on black": (
        "a.pdf",
        pdf(column(SHOWN) + b"60 590 300 30 re f 1 g " + line(SECRET, 72, 600)),
    ),
}


@pytest.mark.parametrize("kind", HIDING)
def test_hidden_text_is_left_out_and_the_summary_says_so(tmp_path, kind):
    name, content = HIDING[kind]
    [document], dropped = read(write(tmp_path / name, content))
    assert document.text == SHOWN
    assert dropped.report() == [f"{HIDDEN_LEFT_OUT}: {tmp_path / name}"]


@pytest.mark.parametrize("kind", SHOWING)
def test_text_that_is_shown_after_all_is_read(tmp_path, kind):
    name, content = SHOWING[kind]
    [document], dropped = read(write(tmp_path / name, content))
    assert document.text.split() == f"{SHOWN} {SECRET}".split()
    assert not dropped.report()


def test_stored_ids_are_resolved_in_the_text_as_the_first_release_read_it(tmp_path):
    name, content = HIDING["Markdown span"]
    unrepaired = texts(write(tmp_path / name, content), options=ReadingOptions(repair=False))
    assert unrepaired == ["We left so because it rained."]
