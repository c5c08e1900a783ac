"""Vertical files, as in Sketch Engine, CWB and TreeTagger: one token a line, between tags.

They are not XML, since tags may overlap and a token may be "<".
"""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice

from connectary.corpus.content import Content, Record, Records
from connectary.corpus.prose import has_stop
from connectary.corpus.repairs.markup import GLUE, untokenised
from connectary.files.errors import Fault

_TAG = re.compile(r"<(?P<end>/?)(?P<name>[A-Za-z_][\w:.-]*)(?P<rest>(?:\s[^\t]*|/)?)>|<[!?].*>")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'/]+))""")
_ENTITY = re.compile(r"&#?\w+;")
_TEXTS = ("doc", "text", "document")
_PARAGRAPHS = ("p", "paragraph", "u", "div", "item", "head")
_SENTENCES = ("s", "sentence")
_OPENING = 200  # lines
_LONGEST_RUN = 2_000  # tokens, where a file marks no sentences

Fields = dict[str, str]


def read_vertical(content: Content) -> Records:
    lines = (line.strip() for line in content.lines())
    top = list(islice(lines, _OPENING))
    runs = _sentences(chain(top, lines), _word_column(top))
    for number, (_, text) in enumerate(groupby(runs, key=lambda run: run[0]), start=1):
        _, fields, first = next(text)
        yield Record(chain([first], (run[2] for run in text)), fields, number)


def is_vertical(lines: Sequence[str]) -> bool:
    """Whether a file that is named as XML has a token and its tags on most lines."""
    tokens = _token_lines(lines[:_OPENING])
    return sum(bool(re.match(r"[^\s<]+\t+\S", line)) for line in tokens) * 2 > len(tokens)


def _token_lines(lines: Sequence[str]) -> list[str]:
    return [line for line in map(str.strip, lines) if line and not _TAG.fullmatch(line)]


def _word_column(top: Sequence[str]) -> int:
    """The column of the words: the first, or the second if the tokens are numbered."""
    rows = [line.split("\t") for line in _token_lines(top)]
    if sum(" " in row[0].strip() for row in rows) * 2 > len(rows):
        advice = "a vertical file has one token a line, with a tab before its tag or lemma."
        raise Fault("damaged file", advice, top.index("\t".join(rows[0])) + 1)
    return int(bool(rows) and all(len(row) > 1 and row[0].isdigit() for row in rows))


def _sentences(lines: Iterator[str], column: int) -> Iterator[tuple[int, Fields, str]]:
    """Each sentence with the space that goes before it, and the number and fields of its text."""
    opened: dict[str, Fields] = {}
    tokens: list[str] = []
    text, space, in_heading = 0, "", False
    for line in chain(lines, [""]):
        tag = _TAG.fullmatch(line)
        name = (tag["name"] or "").lower() if tag else ""
        if line and not tag:
            cells = line.split("\t", column + 1)
            word = cells[min(column, len(cells) - 1)].strip()
            if not in_heading:
                tokens.append(_unescaped(word))
            if len(tokens) < _LONGEST_RUN or not (has_stop(word) or len(tokens) > 5 * _LONGEST_RUN):
                continue
        elif name == "g" and tokens:
            tokens.append(GLUE)
        if tag and name not in (*_TEXTS, *_PARAGRAPHS, *_SENTENCES):
            continue
        if tokens:
            sentence = untokenised(tokens)
            yield text, _merged(opened), space + sentence
            # A sentence with no stop would otherwise run into the next.
            tokens, space = [], " " if has_stop(sentence) else "\n\n"
        if tag and name not in _SENTENCES:
            space, in_heading = "\n\n", name == "head" and not tag["end"]
        if tag and name in _TEXTS:
            opened.pop(name, None)
            if not tag["end"]:
                found = _ATTRIBUTE.findall(tag["rest"])
                opened[name] = {key: _unescaped("".join(value)) for key, *value in found}
            text += 1


def _merged(opened: dict[str, Fields]) -> Fields:
    """The attributes of the open <doc> and <text>. The outer wins, so "display" covers both."""
    return {key: value for fields in reversed(opened.values()) for key, value in fields.items()}


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
