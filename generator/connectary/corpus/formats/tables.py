"""CSV, TSV and workbooks, in which each row is one text. What a workbook hides is not read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, combinations, count, islice
from typing import NamedTuple

from connectary.corpus.archives import office_file
from connectary.corpus.columns import (
    SAMPLE_ROWS,
    ColumnSample,
    NoTextColumn,
    find_text_column,
    text_columns,
)
from connectary.corpus.content import Content, NotProse, Record, Records
from connectary.corpus.streams import MB
from connectary.files.errors import AmbiguousInput, Fault
from connectary.files.tables import column_name, from_header, overflow, split_rows
from connectary.files.workbooks import Cells, HiddenCells, Sheet, hidden_cells, read_sheets

LARGEST_WORKBOOK = 256 * MB

_MARKS = ("display", "selected")  # obeyed even if hidden, or a private row would be published
_NO_COINCIDENCE = 8  # words: two sheets share a text so long only if it was copied


def read_delimited(content: Content) -> Records:
    wanted, lines = content.options.text_field, content.lines()
    top = list(islice(lines, 5))
    rows = split_rows(chain(top, lines), partial(_is_header, wanted), content.options.repair)
    if header := next(rows, None):
        body = (row for row in rows if row[1] != header[1])
        opening = list(islice(body, SAMPLE_ROWS))
        column = find_text_column(header, opening, content)
        yield from _records(header[1], column, chain(opening, body), count(1))
    elif likeliest := next(split_rows(top, any), None):
        raise NoTextColumn(likeliest[1], wanted, likeliest[0])


def _is_header(wanted: str | None, cells: Sequence[str]) -> bool:
    # A row of prose may happen to hold the word "text" between two commas.
    return all(len(cell) < 200 for cell in cells) and bool(text_columns(cells, wanted))


def _records(
    header: list[str], column: str, rows: Iterable[Cells], numbers: Iterator[int]
) -> Records:
    """A record for each row: its text is in `column`, and its other cells are its fields."""
    at = header.index(column)
    names = header[:at] + header[at + 1 :]
    for (line, cells), number in zip(rows, numbers, strict=False):
        if problem := overflow(cells, header):
            yield Fault("broken record", problem, line)
        else:
            fields = dict(zip(names, cells[:at] + cells[at + 1 :], strict=False))
            yield Record(cells[at] if at < len(cells) else "", fields, number)


class _VisibleSheet(NamedTuple):
    name: str
    header: Cells
    rows: list[Cells]  # with the hidden ones, so that hiding a row renumbers no text
    shown: list[Cells]

    def cells(self, column: str) -> list[str]:
        at = self.header[1].index(column)
        return [cells[at] for _, cells in self.shown if cells[at]]


def workbook_data(content: Content) -> bytes:
    with office_file(content.stream, "a workbook", LARGEST_WORKBOOK, content.allowance) as file:
        return file.read()


def read_workbook(content: Content) -> Records:
    data = workbook_data(content)
    sheets, hidden = read_sheets(data), hidden_cells(data)
    visible = [_without_hidden(one, hidden[one.name], content) for one in _asked(sheets, content)]
    columns = _text_columns(visible, content)
    if not content.options.sheets and content.options.repair:
        _refuse_doubtful(visible, columns)
    numbers = count(1)
    for sheet in (sheet for sheet in visible if sheet.name in columns):
        named = {"sheet": sheet.name} if len(sheets) > 1 else {}
        if named:
            content.notes.add(f'The sheet "{sheet.name}" was read')
        shown = {line for line, _ in sheet.shown}
        records = _records(sheet.header[1], columns[sheet.name], sheet.rows, numbers)
        for (line, _), record in zip(sheet.rows, records, strict=True):
            if line not in shown:
                yield NotProse("hidden row", "its rows are hidden, by hand or by a filter.")
            elif isinstance(record, Record):
                yield Record(record.text, {**named, **record.fields}, record.number)


def _asked(sheets: Sequence[Sheet], content: Content) -> list[Sheet]:
    """The visible sheets that are not empty, or those of them that --sheet names."""
    visible = [sheet for sheet in sheets if sheet.visible and sheet.rows]
    if any(sheet.rows and not sheet.visible for sheet in sheets):
        content.notes.add("Hidden sheets were not read")
    wanted = {name.casefold() for name in content.options.sheets}
    if missing := wanted - {sheet.name.casefold() for sheet in visible}:
        found = ", ".join(sheet.name for sheet in visible)
        advice = f'no visible sheet with rows is called "{min(missing)}" (found: {found}).'
        raise Fault("no such sheet", advice)
    return [sheet for sheet in visible if not wanted or sheet.name.casefold() in wanted]


def _without_hidden(sheet: Sheet, hidden: HiddenCells, content: Content) -> _VisibleSheet:
    under_header = from_header(sheet.rows, partial(_is_header, content.options.text_field))
    rows = under_header or from_header(sheet.rows, any)
    names, end = rows[0][1], rows[-1][0] + 1
    unseen = {at for at in range(len(names)) if any(at in run for run in hidden.columns)}
    unseen -= {at for at in unseen if column_name(names[at]) in _MARKS}
    if any(cells[at] for _, cells in rows for at in unseen):
        content.notes.add("Hidden columns were not read")
    header, *body = (
        (line, [cell for at, cell in enumerate(cells) if at not in unseen])
        for line, cells in (rows[0], *(row for row in rows if row[1] != names))
    )
    lines = {line for run in hidden.rows for line in range(run.start, min(run.stop, end))}
    return _VisibleSheet(sheet.name, header, body, [row for row in body if row[0] not in lines])


def _text_columns(sheets: Sequence[_VisibleSheet], content: Content) -> dict[str, str]:
    """The text column of each sheet that has one. It is a fault if none has."""
    columns, faults = {}, []
    for sheet in sheets:
        try:
            columns[sheet.name] = find_text_column(sheet.header, sheet.shown, content)
        except NoTextColumn as fault:
            content.notes.add(f'The sheet "{sheet.name}" has no text column, and was not read')
            faults.append(fault.within(f"sheet {sheet.name}"))
    if faults and not columns:
        faults[0].advice += " Hidden columns are not read."
        raise faults[0]
    return columns


def _refuse_doubtful(sheets: Sequence[_VisibleSheet], columns: dict[str, str]) -> None:
    """Ask which sheet to read, unless the sheets are plainly parts of one table."""
    texts = {one.name: one.cells(columns[one.name]) for one in sheets if one.name in columns}
    choices = [("--sheet", name) for name in texts]
    for a, b in combinations(filter(texts.get, texts), 2):
        shared = set(texts[a]) & set(texts[b])
        copied = any(len(text.split()) >= _NO_COINCIDENCE for text in shared)
        if copied or len(shared) * 2 >= min(len(set(texts[a])), len(set(texts[b]))):
            why = "share texts, so one may be a copy"
        elif column_name(columns[a]) != column_name(columns[b]):
            why = f'have different text columns, "{columns[a]}" and "{columns[b]}"'
        else:
            continue
        every = tuple(word for choice in choices for word in choice)
        raise AmbiguousInput(f'the sheets "{a}" and "{b}" {why}.', [*choices, every])
    size = sum(len(text) for its in texts.values() for text in its)
    for sheet in (one for one in sheets if one.name not in columns and len(one.header[1]) > 1):
        for column in ColumnSample.of(sheet.header[1], sheet.shown).prose():
            if sum(map(len, sheet.cells(column))) > size:
                raise AmbiguousInput(
                    f'the sheet "{sheet.name}" has more prose, in "{column}", than the sheets '
                    "with a text column.",
                    [("--sheet", sheet.name, "--text-field", column), *choices],
                )
