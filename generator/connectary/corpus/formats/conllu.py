"""CoNLL-U treebanks: the text alone, so that every corpus is parsed by the same parser."""

import re
from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any, NamedTuple

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_line

from connectary.corpus.content import Content, Record, Records
from connectary.corpus.prose import has_stop
from connectary.corpus.streams import LONGEST_RECORD, too_long
from connectary.files.errors import Fault

_FIELDS = {"sourceURL": "url", "dateCreated": "date"}  # as GUM names them, after "meta::"
_DOCUMENT_ID = re.compile(r"(?:new)?doc(?:ument)?[ _.-]?id", re.IGNORECASE)
_BOUNDARY = re.compile(r"(newdoc|newpar)(?:_id)?(?: .*)?")


class TreebankSentence(NamedTuple):
    document: int  # counted from 1
    comments: dict[str, str]
    space: str  # what goes between it and the sentence before
    text: str
    lines: list[str]


def read_conllu(content: Content) -> Records:
    faults: list[Fault] = []
    for number, document in groupby(treebank(content, faults), key=lambda one: one.document):
        first = next(document)
        fields = {
            _FIELDS.get(name := key.removeprefix("meta::"), name): value
            for key, value in first.comments.items()
            if key.startswith("meta::") and value
        }
        text = (one.space + one.text for one in chain([first], document))
        yield Record(text, fields | {"id": first.comments.get("newdoc id") or None}, number)
    yield from faults


def treebank(content: Content, faults: list[Fault]) -> Iterator[TreebankSentence]:
    """The sentences of a file. A broken one is added to `faults`."""
    document, document_id, closed = 0, None, False
    for line, lines in _blocks(content):
        # The library is not used here, as it drops a comment with no value, such as "# newpar".
        pairs = (row[1:].partition("=") for row in lines if row.startswith("#"))
        comments = {_key(key): value.strip() for key, _, value in pairs}
        # DISRPT and others may repeat a document's id on each of its sentences.
        new_id = comments.get("newdoc id", document_id)
        document += "newdoc" in comments or new_id != document_id or not document
        document_id = new_id
        try:
            text = comments.get("text") or _from_tokens([r for r in lines if r[0] != "#"])
        except ParseException as error:
            faults.append(Fault("broken record", f"this is not a CoNLL-U sentence: {error}", line))
            continue
        # A sentence with no stop, such as a heading, would otherwise run into the next.
        space = " " if closed and "newpar" not in comments else "\n\n"
        yield TreebankSentence(document, comments, space, text, lines)
        closed = has_stop(text)


def _key(written: str) -> str:
    """The name of a comment, with the many spellings of "newdoc id" and "newpar" made one."""
    key = written.strip()
    if _DOCUMENT_ID.fullmatch(key):
        return "newdoc id"
    return boundary[1] if (boundary := _BOUNDARY.fullmatch(key)) else key


def _blocks(content: Content) -> Iterator[tuple[int, list[str]]]:
    """The lines of each sentence, and the number of its first line."""
    block: list[str] = []
    size = 0
    for number, line in enumerate(chain(content.lines(), [""]), start=1):
        if line.strip():
            block.append(line.strip())
            size += len(line)
            if size > LONGEST_RECORD:
                raise too_long(number)
        elif block:
            yield number - len(block), block
            block, size = [], 0


def _from_tokens(rows: list[str]) -> str:
    """The sentence as it was written: "don't" once, not again as "do" and "n't"."""
    text, covered = [], 0
    for row in rows:
        token: Any = parse_line(row, DEFAULT_FIELDS)
        if len(token) < len(DEFAULT_FIELDS) or token["id"] is None:
            raise ParseException(f"a word needs a number and {len(DEFAULT_FIELDS)} columns.")
        first, mark, last = token["id"] if isinstance(token["id"], tuple) else (token["id"], "", 0)
        if mark != "." and first > covered:
            joined = (token["misc"] or {}).get("SpaceAfter") == "No"
            text.append(token["form"] + ("" if joined else " "))
            covered = last
    return "".join(text).strip()
