"""CoNLL-U treebanks: the text alone, so that every corpus is parsed by the same parser."""

from collections.abc import Iterator
from itertools import chain, groupby
from typing import Any, NamedTuple

from connectary.corpus.content import Content
from connectary.corpus.records import Fault, Record
from connectary.corpus.streams import LONGEST_RECORD, too_long

_COLUMNS = 10
_FIELDS = {"sourceURL": "url", "dateCreated": "date"}  # as GUM names them, after "meta::"
_STOPS = (".", "!", "?", "…")


class TreebankSentence(NamedTuple):
    document: int  # counted from 1
    comments: dict[str, str]
    space: str  # what goes between it and the sentence before
    text: str
    lines: list[str]


def read_conllu(content: Content) -> Iterator[Record | Fault]:
    faults: list[Fault] = []
    for number, document in groupby(treebank(content, faults), key=lambda one: one.document):
        first = next(document)
        comments = first.comments
        fields = {
            _FIELDS.get(name := key.removeprefix("meta::"), name): value
            for key, value in comments.items()
            if key.startswith("meta::")
        }
        text = (one.space + one.text for one in chain([first], document))
        yield Record(text, fields | {"id": comments.get("newdoc id")}, number)
    yield from faults


def treebank(content: Content, faults: list[Fault]) -> Iterator[TreebankSentence]:
    """The sentences of a file. A broken one is added to `faults`."""
    from conllu.exceptions import ParseException
    from conllu.parser import parse_comment_line

    document, closed = 0, False
    for line, lines in _blocks(content):
        # The library drops a comment without a value, and "# newpar" has none.
        marks = {row[1:].strip().split(" ")[0] for row in lines if row.startswith("#")}
        comments = {
            key: value
            for row in lines
            if row.startswith("#")
            for key, value in parse_comment_line(row)
            if value
        }
        document += "newdoc" in marks or not document
        try:
            text = comments.get("text") or _from_tokens([r for r in lines if r[0] != "#"])
        except ParseException as error:
            faults.append(Fault("broken record", f"this is not a CoNLL-U sentence: {error}", line))
            continue
        # A sentence with no stop, such as a heading, would otherwise run into the next.
        space = " " if closed and "newpar" not in marks else "\n\n"
        yield TreebankSentence(document, comments, space, text, lines)
        closed = text.rstrip("\"'”’)]").endswith(_STOPS)


def _blocks(content: Content) -> Iterator[tuple[int, list[str]]]:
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
    from conllu.exceptions import ParseException
    from conllu.parser import DEFAULT_FIELDS, parse_line

    text, covered = [], 0
    for row in rows:
        token: Any = parse_line(row, DEFAULT_FIELDS)
        if len(token) < _COLUMNS or token["id"] is None:
            raise ParseException(f"a word needs a number and {_COLUMNS} columns.")
        first, mark, last = token["id"] if isinstance(token["id"], tuple) else (token["id"], "", 0)
        if mark != "." and first > covered:
            joined = (token["misc"] or {}).get("SpaceAfter") == "No"
            text.append(token["form"] + ("" if joined else " "))
            covered = last
    return "".join(text).strip()
