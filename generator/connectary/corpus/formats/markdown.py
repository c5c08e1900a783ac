"""Markdown: its paragraphs without their markup, and the credit in its front matter."""

import re
from collections.abc import Iterator
from typing import IO, Any

from connectary.corpus.prose import pieces
from connectary.corpus.records import Fault, Record
from connectary.corpus.streams import whole_page
from connectary.lexicon.tables import NOT_TEXT, decode

_KEPT = ("text", "text_special", "code_inline")
_BREAKS = ("softbreak", "hardbreak")


def read_markdown(stream: IO[bytes], text_field: str | None) -> Iterator[Record]:
    import frontmatter
    from markdown_it import MarkdownIt
    from yaml import YAMLError

    text = decode(whole_page(stream))
    if text is None:
        raise Fault("not text", NOT_TEXT, 1)
    try:
        fields, body = frontmatter.parse(re.sub(r"\r\n?", "\n", text))
    except (YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        advice = f"the front matter is not valid: {getattr(error, 'problem', error)}."
        raise Fault("broken record", advice, mark.line + 1 if mark else 1) from error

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
    paragraphs = (plain(inner.content) for token, inner in opened if token.tag == "p")
    if not any(str(key).casefold() == "title" for key in fields):
        fields["title"] = title
    yield Record("\n\n".join(filter(str.strip, paragraphs)), fields)
