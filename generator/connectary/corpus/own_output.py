"""Recognises the files that Connectary writes, so that they are never read back as texts.

A file is known by its content, since it may have any name, may be from an earlier release, and may
have been edited and saved again in a spreadsheet.
"""

import io
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO

import msgspec

from connectary.corpus.content import Content
from connectary.corpus.formats.tables import workbook_data
from connectary.corpus.streams import MB, opened
from connectary.files.errors import Fault
from connectary.files.tables import HEADER_WITHIN, column_name, from_header, split_rows
from connectary.files.workbooks import WORKBOOKS, read_sheets

# A table is ours if it has all the columns of one of these lines.
_TABLES = (
    {"document", "keyword", "sense"},  # annotate, and so every table of corrections
    {"document", "words", "connectives"},  # count
    {"document", "words", "level", "item"},  # count --long
    {"level", "item", "log_ratio"},  # count --compare
    {"what", "measure", "value", "n"},  # agree
    {"document", "keyword", "a", "b"},  # agree --differences
    {"line", "form", "spans", "category"},  # identify --json
    {"passage", "substitute", "keeps_meaning"},  # substitute --csv
    {"passage", "connectives", "language_model"},  # substitute --json
    {"a", "relation", "b"},  # review, and relations in every format
    {"connective", "curator"},  # curated tables
    {"form", "format", "version", "corpus"},  # CSV exports and the site's downloads
    {"form", "entry_id"},  # CLDF
)
_OPENINGS = re.compile(
    rb"""<!doctype\ html>[^\0]{,400}<meta\ name="generator"\ content="Connectary  # a page
    | <\?xml[^>]*>\s*(<dimlex>\s*<\?connectary|<graphml\ )  # XML exports
    | \{"format":\d+,"(version|comparisons|pairs)"  # JSON exports and reports
    | \(+[^\s:]+[^:\n]{,40}:\d\.\d{6},  # the Newick export
    | \#\ newdoc\ id\ =.*\n\#\ newpar\n\#\ sent_id\ =\ 1-1\n.*\n1\t.*\t_\tConn=  # CoNLL-U
    | Text\ +Group\ +Words\ +Uses\   # what count prints
    | %PDF-1\.4\n%\xac\xdc\ \xab\xba  # a plot that an earlier release drew with matplotlib
    | %PDF-1\.\d\n%.{4}\ Connectary  # a plot or a diagram
    """,
    re.VERBOSE,
)
_TREEBANK_LABEL = b"Conn=B-conn|ConnBasis="  # DISRPT's own files have only the first half
_PLAIN_HEADER = re.compile(rb"\w+(,\w+){3}")
_HEADER_START = 4000  # characters: the telling columns come first, and thousands may follow


def is_own_output(path: Path) -> bool:
    """Whether Connectary wrote a file, or the shell is sending this run's output to it."""
    if not path.is_file():  # a pipe can be read only once
        return False
    status = path.stat()
    for stream in 1, 2:
        with suppress(OSError):
            if os.path.samestat(status, os.fstat(stream)):
                return True
    return _is_own_file(path.absolute(), status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=4096)  # a run lists its files several times, and a workbook is slow to open
def _is_own_file(path: Path, modified: int, size: int) -> bool:
    with suppress(Fault), opened(path) as stream:  # reading the file reports what is wrong with it
        return holds_own_output(stream, path)
    return False


def holds_own_output(stream: IO[bytes], name: Path) -> bool:
    """Whether Connectary wrote the content of a file called `name`."""
    suffixes = {suffix.lower() for suffix in name.suffixes[-2:]}
    with suppress(Fault, ValueError, RecursionError):
        if suffixes.intersection(WORKBOOKS):
            sheets = read_sheets(workbook_data(Content(stream)))
            return any(from_header(sheet.rows, _is_own_header) for sheet in sheets)
        head = stream.read(MB)
        if _OPENINGS.match(head) or _TREEBANK_LABEL in head:
            return True
        if head.startswith(b"{"):
            return _is_own_header(msgspec.json.decode(head.partition(b"\n")[0]))
        if suffixes & {".csv", ".tsv"} or _PLAIN_HEADER.match(head):
            whole = head[: head.rfind(b"\n") + 1] if len(head) == MB else head
            lines = islice(Content(io.BytesIO(whole)).lines(), HEADER_WITHIN)
            return any(split_rows((line[:_HEADER_START] for line in lines), _is_own_header))
    return False


def _is_own_header(cells: Iterable[str]) -> bool:
    columns = set(map(column_name, cells))
    return any(telling <= columns for telling in _TABLES)
