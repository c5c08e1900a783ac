"""JSON and JSON Lines, in which each object is one text. Only --encoding overrules UTF-8."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

import msgspec

from connectary.corpus.columns import SAMPLE_ROWS, ColumnSample, NoTextColumn, text_columns
from connectary.corpus.content import Content, Record, Records
from connectary.corpus.streams import LONGEST_RECORD, MB, too_long
from connectary.files.errors import Fault

_TEXT_WITHIN = 1000  # records: a file with no text field in so many has none
_BROKEN = "broken JSON"
_NAN = re.compile(rb'(?<=[^\\]":) ?(?:NaN|-?Infinity)\b')


def read_json_lines(content: Content) -> Records:
    return records_of(_objects(_lines(content)), content)


def read_json(content: Content) -> Records:
    """A .json file is an array of records or a single one, or else JSON Lines by another name."""
    lines = _lines(content)
    head, size = [next(lines, b"")], 0
    if head[0].endswith(b"\n") and isinstance(_decoded(head[0]), dict):
        return records_of(_objects(chain(head, lines)), content)
    while (size := size + len(head[-1])) <= LONGEST_RECORD and (line := next(lines, None)):
        head.append(line)
    whole = _decoded(data := b"".join(head))
    if isinstance(whole, Fault):
        if re.match(rb"\s*\{.*\}[ \r]*\n", data):
            return records_of(_objects(chain(head, lines)), content)
        raise whole
    items = whole if isinstance(whole, list) else [whole]
    if not any(isinstance(item, dict) for item in items):
        raise NoTextColumn((), None, None)
    return records_of(((None, item) for item in items), content)


def records_of(objects: Iterable[tuple[int | None, object]], content: Content) -> Records:
    """The text and fields of each object, which comes with its line number if it has one.

    An object with no text field is a bad record if others have one. If none has, the file is a
    table of something else.
    """
    rest, options = iter(objects), content.options
    sample = list(islice(rest, SAMPLE_ROWS))
    rows = [dict(row) for _, row in sample if isinstance(row, dict)]
    labels = ColumnSample(rows).labels(options)

    @lru_cache
    def text_column(keys: tuple[str, ...]) -> str | None:
        named = text_columns(keys, options.text_field)
        return next((key for key in named if key not in labels), None)

    textless: list[Fault] = []
    columns: set[str] = set()  # those that have given text: records need not be alike
    for number, (line, fields) in enumerate(chain(sample, rest), start=1):
        if isinstance(fields, Fault):
            yield fields
        elif not isinstance(fields, dict):
            yield Fault("broken record", 'expected an object, such as {"text": "..."}.', line)
        elif (column := text_column(tuple(fields))) is None:
            textless.append(NoTextColumn(fields, options.text_field, line, *labels))
            if not columns and len(textless) == _TEXT_WITHIN:
                break
        else:
            if column not in columns:
                ColumnSample([row for row in rows if column in row]).confirm(column, content)
                columns.add(column)
            text = fields.pop(column)
            if isinstance(text, list) and all(isinstance(part, str) for part in text):
                text = "\n\n".join(text)
            if text is None or isinstance(text, str):
                yield Record(text or "", fields, number)
            else:
                yield Fault("broken record", f'"{column}" holds something other than text.', line)
        if columns and textless:
            yield from (Fault("no text field", fault.advice, fault.line) for fault in textless)
            textless.clear()
    if textless:
        raise textless[0]


def _lines(content: Content) -> Iterator[bytes]:
    """The lines in UTF-8. Of one that is over the limit, only enough to show that it is."""
    if content.options.encoding:
        yield from map(str.encode, content.lines())
        return
    while line := content.stream.readline(LONGEST_RECORD + 1):
        yield line if len(line) > LONGEST_RECORD else line.removeprefix(BOM_UTF8)
        while line and not line.endswith(b"\n"):
            line = content.stream.readline(MB)


def _objects(lines: Iterable[bytes]) -> Iterator[tuple[int, object]]:
    for number, line in enumerate(lines, start=1):
        if line and not line.isspace():
            yield number, _decoded(line, number)


def _decoded(data: bytes, line: int | None = None) -> object:
    """The value on one `line` of a file, or in all of it. If there is none, a `Fault`."""
    if len(data) > LONGEST_RECORD:
        return too_long(line)
    try:
        return msgspec.json.decode(data)
    except (ValueError, RecursionError) as error:
        # Python writes NaN and Infinity so, though JSON has no such words.
        if (mended := _NAN.sub(b"null", data)) != data:
            return _decoded(mended, line)
        if isinstance(error, UnicodeDecodeError) or b"\0" in data:
            advice = "Save it as UTF-8, or name its encoding with --encoding."
            return Fault("not text", f"this is not UTF-8 text. {advice}", line or 1)
        if line == 1 and data.startswith(b"["):
            return Fault(_BROKEN, "a JSON array starts here. Name such a file .json.", line)
        advice = " Each line must be one whole JSON object." if line else ""
        return Fault(_BROKEN, f"{error}.{advice}", line)
