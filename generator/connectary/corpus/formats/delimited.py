"""CSV and TSV: one row, one source."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from connectary.corpus.columns import SAMPLE_ROWS, label_columns, text_column
from connectary.corpus.content import Content
from connectary.corpus.records import Fault, NoTextColumn, Record
from connectary.files.tables import Cells, overflow, split_rows


def read_delimited(content: Content) -> Iterator[Record | Fault]:
    text_field = content.options.text_field
    lines = content.lines()
    top = list(islice(lines, 5))
    rows = split_rows(chain(top, lines), partial(is_header, text_field), content.options.repair)
    header_line, header = next(rows, (0, []))
    if not header:
        tried = [(re.split(r"[\t,;|]", line.strip()), n) for n, line in enumerate(top, start=1)]
        if filled := [(cells, number) for cells, number in tried if any(cells)]:
            cells, line = next((row for row in filled if sum(map(bool, row[0])) > 1), filled[0])
            raise NoTextColumn((cell.strip('" ') for cell in cells), text_field, line)
        return
    yield from table_records(header_line, header, rows, content)


def is_header(text_field: str | None, cells: Sequence[str]) -> bool:
    # A row of prose may happen to hold the word "text" between two commas.
    named = text_column(tuple(cells), text_field) is not None
    return named and all(len(cell) < 200 for cell in cells)


def table_records(
    header_line: int, header: list[str], rows: Iterable[Cells], content: Content
) -> Iterator[Record | Fault]:
    text_field = content.options.text_field
    body = ((line, cells) for line, cells in rows if cells != header)
    sample = list(islice(body, SAMPLE_ROWS))
    named_cells = (dict(zip(header, cells, strict=False)) for _, cells in sample)
    labels = label_columns(named_cells, content.options)
    column = text_column(tuple(header), text_field, labels)
    if column is None:
        raise NoTextColumn(header, text_field, header_line, labels)
    at = header.index(column)
    for number, (line, cells) in enumerate(chain(sample, body), start=1):
        if problem := overflow(cells, header):
            yield Fault("broken record", problem, line)
            continue
        row = enumerate(zip(header, cells, strict=False))
        fields = {name: cell for i, (name, cell) in row if i != at}
        yield Record(cells[at] if at < len(cells) else "", fields, number)
