"""Extracts the paragraphs under an XML element, by the element names that corpora commonly use."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from lxml import etree

from connectary.corpus.prose import has_stop
from connectary.corpus.repairs.markup import GLUE, untokenised

BLOCKS = {
    *("p", "ab", "u", "sp", "lg", "item", "list", "cell", "div", "body", "front", "back", "text"),
    *("para", "paragraph", "passage", "utterance", "turn", "section", "sec", "chapter", "li"),
}
LINES = {"l", "s", "line", "sentence", "lb", "br", "cb", "pb", "pause", "gap"}
_TOKENS = {"w", "pc", "c", "tok", "token", "word"}
_INLINE = {
    *("hi", "seg", "q", "said", "name", "persName", "placeName", "rs", "mw", "phr", "choice"),
    *("unclear", "foreign", "change", "selection", "NS", "ns"),
}
_EVENTS = {"incident", "vocal", "kinesic"}  # in speech, where they stand between words
_ASIDES = {"note", "footnote", "fn", "stage", "figure", "desc", *_EVENTS}
_NOT_PROSE = {"head", "h1", "h2", "h3", "speaker", "titlePage", "castList", "listBibl", "script"}
# Running heads, deletions, words broken off, variant readings, and linguistic annotation.
_NOT_SAID = {
    *("fw", "del", "surplus", "formula", "trunc", "rdg"),
    *("mor", "gra", "pos", "POS", "lemma", "morph", "fs", "interp", "parse", "dependencies"),
}
_WORD_FORMS = ("word", "orth", "form", "t", "text")  # inside a token, beside its annotation
_EDITED = ("corr", "reg", "expan", "lem")  # the side of a <choice> or <app> that is read
# In error annotation, the element for what the learner wrote, and those for what a teacher added.
_WRITTEN = {"i", "selection", "sic", "orig", "original", "incorrect", "wrong", "err", "error"}
_CORRECTIONS = {"c", "tag", "corr", "correct", "corrected", "correction", "reg", "target"}
_ERRORS = {"NS", "ns", "e", "change", "err", "error"}
_INSIDE_WORD = re.compile(r"no|shy|hyphen.*|in-?word|worddiv", re.IGNORECASE)  # of a line break
NOTES_LEFT_OUT = "Notes and stage directions were left out"

# Markers, in characters that XML cannot hold.
_END = "\x01"  # the end of a paragraph
_BREAK = "\x02"  # a line break inside a word
_HYPHENS = "-\u2010\u00ad¬⸗"
_BROKEN = re.compile(rf"(?: *[{_HYPHENS}])?\s*(?:{_BREAK}\s*)+")
# Runs of white space, but for a line break after a hyphen, which the repair of broken words needs.
_SPACE = re.compile(rf"(?<=\w[{_HYPHENS}])( ?\n)\s*|\s+")


def parse_xml(data: bytes) -> Any:
    """The root of a tree whose elements have no namespaces. No other file is ever opened."""
    parser = etree.XMLParser(
        resolve_entities="internal", remove_comments=True, remove_pis=True, collect_ids=False
    )
    root = etree.fromstring(data, parser)
    for element in root.iter("*"):
        element.tag = element.tag.rpartition("}")[2]
    return root


def own_text(element: Any) -> str:
    return " ".join("".join(element.itertext()).split())


def has_loose_text(element: Any) -> bool:
    """Whether text stands directly in `element`, and not only in its children."""
    return any((text or "").strip() for text in (element.text, *(one.tail for one in element)))


def paragraphs(element: Any, notes: set[str], skipped: Collection[Any] = ()) -> list[str]:
    """The paragraphs under `element`, without those of the `skipped` elements."""
    tokens = ["".join(one.itertext()) for one in element.iter(*_TOKENS) if not _is_correction(one)]
    # The BNC keeps the spaces inside its tokens. Elsewhere, the space between them means nothing.
    has_spaces = any(token.endswith(" ") and "\n" not in token and token != " " for token in tokens)
    tokenised = sum(any(map(str.isalnum, token)) for token in tokens) > 1 and not has_spaces
    text = "".join(_TextWalker(notes, set(skipped), tokenised).inside(element, False))
    text = _BROKEN.sub("", _SPACE.sub(lambda space: "\n" if space[1] else " ", text))
    parts = filter(None, map(str.strip, text.split(_END)))
    return [untokenised([part]) if tokenised else part for part in parts]


def _is_correction(element: Any) -> bool:
    """True of the <c> in <NS><i>miss</i><c>missed</c></NS>. Elsewhere <c> is punctuation."""
    parent = element.getparent()
    if element.tag not in _CORRECTIONS or parent is None or parent.tag == "choice":
        return False
    before = element.getprevious()
    paired = before is not None and before.tag in _WRITTEN and not (before.tail or "").strip()
    return paired or parent.tag in _ERRORS


class _TextWalker:
    """Yields the text under an element in pieces, with _END wherever a paragraph ends."""

    def __init__(self, notes: set[str], skipped: set[Any], tokenised: bool) -> None:
        self._notes, self._skipped, self._tokenised = notes, skipped, tokenised

    def inside(self, element: Any, in_sentence: bool) -> Iterator[str]:
        name = element.tag
        if name in ("choice", "app"):
            readings = [child for child in element if child.tag in _EDITED] or list(element)
            for child in readings[:1]:
                yield from self.inside(child, True)
            return
        in_sentence = in_sentence or name in LINES or name in ("p", "u", "ab")
        in_sentence = in_sentence or has_loose_text(element)
        yield element.text or ""
        for child in element:
            yield from self._element(child, in_sentence)
            yield child.tail or ""

    def _element(self, element: Any, in_sentence: bool) -> Iterator[str]:
        name = element.tag
        if name in _ASIDES and own_text(element):
            self._notes.add(NOTES_LEFT_OUT)
        if name in _ASIDES or name in _NOT_PROSE or element in self._skipped:
            yield " " * (name in _EVENTS) if in_sentence else _END
        elif name in _NOT_SAID or _is_correction(element):
            return
        elif name == "pc" and element.get("force") == "weak" and own_text(element) in _HYPHENS:
            yield _BREAK
        elif name in _TOKENS and self._tokenised:
            yield from self._token(element)
        else:
            edge = self._edge(element, in_sentence)
            yield edge
            # A number that is a block by itself, such as a mark, is data about the text.
            is_number = not len(element) and not re.search(r"[^\W\d]", element.text or "")
            if (len(element) or element.text) and not (is_number and edge == _END):
                yield from self.inside(element, edge != _END)
                # A sentence with no stop, such as a caption, would otherwise run into the next.
                open_ended = name in ("s", "sentence") and not self._has_stop(element)
                yield _END if open_ended else edge

    def _token(self, element: Any) -> Iterator[str]:
        forms = [child for child in element if child.tag in _WORD_FORMS]
        word = "".join(self.inside(forms[0] if forms else element, True)).strip()
        word = re.sub(rf"[{_HYPHENS}]? *\n\s*", "", word)
        join, part = element.get("join", ""), element.get("part", "")
        left = join in ("left", "both") or part in ("M", "F")
        right = join in ("right", "both") or part in ("I", "M")
        yield f" {GLUE * left} {word} {GLUE * right} "

    def _has_stop(self, sentence: Any) -> bool:
        return has_stop("".join(self.inside(sentence, True)).strip(f" \n{GLUE}"))

    def _edge(self, element: Any, in_sentence: bool) -> str:
        """What separates an element from the text around it."""
        name = element.tag
        if name in LINES:
            marks = (element.get(attribute, "") for attribute in ("break", "type", "rend"))
            return _BREAK if any(map(_INSIDE_WORD.fullmatch, marks)) else "\n"
        inline = in_sentence or name in _INLINE or name in _TOKENS
        underline = name == "u" and not element.attrib and has_loose_text(element.getparent())
        return "" if inline and (name not in BLOCKS or underline) else _END
