"""Markdown: its paragraphs without their markup, and the credit in its front matter."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import frontmatter
from markdown_it import MarkdownIt
from yaml import YAMLError

from connectary.corpus.content import Content, Record, Records
from connectary.corpus.formats.hidden import without_hidden_html
from connectary.corpus.prose import pieces
from connectary.corpus.repairs import repaired
from connectary.corpus.streams import whole
from connectary.files.errors import Fault

_KEPT = ("text", "text_special", "code_inline")
_BREAKS = ("softbreak", "hardbreak")
_LEFT_OUT = "Blocks of HTML, or indented blocks that look like code, were left out"
_SENTENCE_END = re.compile(r"\w[.!?…][\"'”’)*_]*(?!\S)")
_CODE = re.compile(r"[{}<>=$#|\\]|\w[(\[]|\w\.[a-z]{2}")


def read_markdown(content: Content) -> Records:
    text = content.text_of(whole(content.stream))
    try:
        fields, body = frontmatter.parse(text)
    except (YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        advice = f"the front matter is not valid: {getattr(error, 'problem', error)}."
        raise Fault("broken record", advice, mark.line + 1 if mark else 1) from error

    if content.options.repair:  # the first release read hidden text
        body = without_hidden_html(body, content.notes)
    blocks = MarkdownIt().enable("table").disable(["inline", "text_join"])
    inline = MarkdownIt().enable("strikethrough")
    links: dict[str, Any] = {}

    def plain(marked: str) -> str:
        # Inline markup takes more than linear time, so a huge paragraph goes piece by piece.
        tokens = (inline.parseInline(piece, links)[0].children or () for piece in pieces(marked))
        return " ".join(
            "".join(t.content if t.type in _KEPT else " " * (t.type in _BREAKS) for t in piece)
            for piece in tokens
        )

    tokens = blocks.parse(body, links)
    opened = [(token, tokens[i + 1]) for i, token in enumerate(tokens) if token.nesting == 1]
    title = next((plain(inner.content) for token, inner in opened if token.tag == "h1"), None)
    paragraphs = (
        plain(paragraph)
        for marked in _prose(tokens, content)
        for paragraph in "".join(repaired(marked, content.options, content.notes)).split("\n\n")
    )
    if not any(str(key).casefold() == "title" for key in fields):
        fields["title"] = title
    yield Record("\n\n".join(filter(str.strip, paragraphs)), fields)


def _prose(tokens: Sequence[Any], content: Content) -> Iterator[str]:
    """The paragraphs, including indented ones, which Markdown takes for code."""
    for at, token in enumerate(tokens):
        if token.type == "paragraph_open":
            yield tokens[at + 1].content
        elif token.type == "code_block" and content.options.repair:
            for block in re.split(r"\n\s*\n", token.content):
                if _SENTENCE_END.search(block) and len(_CODE.findall(block)) * 100 < len(block):
                    yield block
                else:
                    content.notes.add(_LEFT_OUT)
        elif token.type == "html_block" and not token.content.startswith("<!--"):
            content.notes.add(_LEFT_OUT)
