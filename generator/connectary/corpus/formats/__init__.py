"""One reader for each format. A reader, with its libraries, is imported when it is first needed."""

from collections.abc import Callable
from functools import cache
from pkgutil import resolve_name

from connectary.corpus.content import Content, Record, Records

Reader = Callable[[Content], Records]

# Each reader's module and function, by file ending. The usual formats are those that are read in a
# folder by default, so adding to them would publish files unasked.
USUAL = {
    **dict.fromkeys([".txt", ".text"], ":read_plain"),
    **dict.fromkeys([".md", ".markdown"], ".markdown:read_markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], ".html:read_html"),
    **dict.fromkeys([".jsonl", ".ndjson"], ".json_lines:read_json_lines"),
    ".json": ".json_lines:read_json",
    **dict.fromkeys([".csv", ".tsv"], ".tables:read_delimited"),
    ".conllu": ".conllu:read_conllu",
    ".parquet": ".parquet:read_parquet",
    **dict.fromkeys([".warc", ".wet"], ".warc:read_warc"),
}
READERS = USUAL | {
    ".docx": ".word:read_word",
    ".pdf": ".pdf:read_pdf",
    **dict.fromkeys([".xml", ".tei"], ".xml:read_xml"),
    **dict.fromkeys([".vrt", ".vert"], ".vertical:read_vertical"),
    ".cha": ".chat:read_chat",
    **dict.fromkeys([".srt", ".vtt"], ".subtitles:read_subtitles"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], ".tables:read_workbook"),
}


@cache
def reader_for(suffix: str) -> Reader:
    return resolve_name(__name__ + READERS[suffix])


def read_plain(content: Content) -> Records:
    yield Record(content.blocks())
