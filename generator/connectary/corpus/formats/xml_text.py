"""The prose under an XML element, by the names that TEI and its kin give their parts."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from connectary.corpus.tokens import GLUE, has_stop, untokenised

BLOCKS = {
    *("p", "ab", "u", "sp", "lg", "item", "list", "cell", "div", "body", "front", "back", "text"),
    *("para", "paragraph", "passage", "utterance", "turn", "section", "sec", "chapter", "li"),
}
LINES = {"l", "s", "line", "sentence", "lb", "br", "cb", "pb", "pause", "gap"}
_TOKENS = {"w", "pc", "c", "tok", "token", "word"}
_INLINE = {"hi", "seg", "q", "said", "name", "persName", "placeName", "rs", "mw", "phr", "choice"}
_ASIDES = {"note", "footnote", "fn", "stage", "figure", "desc", "incident", "vocal", "kinesic"}
_NOT_PROSE = {"head", "h1", "h2", "h3", "speaker", "titlePage", "castList", "listBibl", "script"}
_NOT_SAID = {"fw", "del", "surplus", "formula", "rdg"}
_READINGS = ("corr", "reg", "expan", "lem")  # which are read in place of their siblings
NOTES_LEFT_OUT = "Notes and stage directions were left out"

_END = "\x01"  # of a paragraph: XML cannot hold this character
_JOINED = re.compile(rf"-?\s*{GLUE}\s*")


def name_of(element: Any) -> str:
    """Without its namespace. Nothing, for an entity or a comment."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def own_text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def paragraphs(element: Any, notes: set[str], apart: Collection[Any] = ()) -> list[str]:
    """The paragraphs under `element`, but for those of the elements that are set `apart`."""
    tokens = [one.text or "" for one in element.iter() if name_of(one) in _TOKENS]
    # The BNC keeps the spaces inside its tokens. Elsewhere, the space between them means nothing.
    tokenised = len(tokens) > 1 and not any(token.strip() and token[-1] == " " for token in tokens)
    parts = "".join(_Walk(notes, set(apart), tokenised).inside(element, False)).split(_END)
    if tokenised:
        return [text for part in parts if (text := untokenised(part.split()).strip())]
    return [text for part in parts if (text := " ".join(_JOINED.sub("", part).split()))]


class _Walk:
    def __init__(self, notes: set[str], apart: set[Any], tokenised: bool) -> None:
        self._notes, self._apart, self._tokenised = notes, apart, tokenised

    def inside(self, element: Any, in_sentence: bool) -> Iterator[str]:
        children = list(element)
        if name_of(element) in ("choice", "app"):
            best = [child for child in children if name_of(child) in _READINGS] or children
            for child in best[:1]:
                yield from self.inside(child, True)
            return
        loose = (element.text, *(child.tail for child in children))
        in_sentence = in_sentence or any(text and not text.isspace() for text in loose)
        in_sentence = in_sentence or name_of(element) in ("p", "u", "ab", *LINES)
        yield element.text or ""
        for child in children:
            yield from self._child(child, in_sentence)
            yield child.tail or ""

    def _child(self, element: Any, in_sentence: bool) -> Iterator[str]:
        name = name_of(element)
        if name in _ASIDES and own_text(element):
            self._notes.add(NOTES_LEFT_OUT)
        if name in _ASIDES or name in _NOT_PROSE or element in self._apart:
            yield "" if in_sentence else _END
        elif name in _NOT_SAID:
            return
        elif name in _TOKENS and self._tokenised:
            join = element.get("join", "")
            left, right = (GLUE * (join in (side, "both")) for side in ("left", "right"))
            yield f" {left} {own_text(element)} {right} "
        else:
            if name in LINES:
                edge = GLUE if element.get("break") == "no" else " "
            else:
                inline = in_sentence or name in _INLINE or name in _TOKENS
                edge = "" if inline and name not in BLOCKS else _END
            yield edge
            if len(element) or element.text:
                yield from self.inside(element, edge != _END)
                # A sentence with no stop, such as a caption, would otherwise run into the next.
                open_ended = name in ("s", "sentence") and not has_stop(own_text(element))
                yield _END if open_ended else edge
