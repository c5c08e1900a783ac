"""Parquet, in which each row is one text."""

from collections.abc import Iterator
from typing import IO

from pyarrow import ArrowException
from pyarrow.parquet import ParquetFile

from connectary.corpus.columns import NoTextColumn, text_columns
from connectary.corpus.content import Content, Records
from connectary.corpus.formats.json_lines import records_of
from connectary.corpus.streams import (
    LONGEST_RECORD,
    Allowance,
    reporting_damage,
    seekable,
    too_long,
)

_BATCH = 64  # rows: few, since each may be a book


def read_parquet(content: Content) -> Records:
    damage = reporting_damage("a Parquet file", ArrowException, ValueError, OverflowError)
    with seekable(content.stream) as stream, damage:
        yield from records_of(enumerate(_rows(stream, content.options.text_field), 1), content)


def _rows(stream: IO[bytes], wanted: str | None) -> Iterator[object]:
    size = stream.seek(0, 2)
    table = ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
    if not (columns := text_columns(table.schema_arrow.names, wanted)):
        raise NoTextColumn(table.schema_arrow.names, wanted, None)
    groups = map(table.metadata.row_group, range(table.num_row_groups))
    Allowance(size).spend(sum(group.total_byte_size for group in groups))
    allowance, number = Allowance(size), 0
    for batch in table.iter_batches(_BATCH, use_threads=False):
        allowance.spend(batch.nbytes)  # repeated values are stored once, so the file understates it
        for row in batch.to_pylist():
            number, text = number + 1, row[columns[0]]
            yield too_long(number) if isinstance(text, str) and len(text) > LONGEST_RECORD else row
