"""Web archives, and the WET files of text that Common Crawl makes from them."""

import io
from typing import IO, Any, cast

from urllib3 import HTTPResponse
from urllib3.exceptions import DecodeError
from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed

from connectary.corpus.content import Content, NotProse, Record, Records
from connectary.corpus.formats.html import page_kind, page_record
from connectary.corpus.streams import whole
from connectary.files.errors import Fault


def read_warc(content: Content) -> Records:
    number = 0
    try:
        for number, archived in enumerate(ArchiveIterator(content.stream), start=1):
            if archived.rec_type in ("response", "resource", "conversion"):
                try:
                    yield _page(archived, number, content)
                except Fault as fault:
                    yield fault.within(f"record {number}")
    except (ArchiveLoadFailed, AttributeError) as error:  # the second where a header is cut short
        advice = f"record {number + 1} is not WARC. The file is damaged, or of another format."
        raise Fault("damaged file", advice) from error


def _page(archived: Any, number: int, content: Content) -> Record:
    url = archived.rec_headers.get_header("WARC-Target-URI")
    headers = archived.http_headers or archived.rec_headers
    if archived.http_headers and headers.get_statuscode() != "200":
        raise NotProse("not a page of text", f"its status is {headers.get_statuscode()}.")
    content_type = headers.get_header("Content-Type") or ""
    page_kind(content_type)  # before an image or a film is read
    body = _payload(archived)
    if archived.rec_type == "conversion":
        body = body.replace(b"\n", b"\n\n")  # each line was a block of the page
    page = page_record(body, content_type, url, content)
    if archived.raw_stream.read(1) == b"" and getattr(archived.raw_stream, "limit", 0) > 0:
        raise Fault("damaged file", "the file ends in the middle of it. Copy the file again.")
    return Record(page.text, page.fields, number)


def _payload(archived: Any) -> bytes:
    """The page as it was before the server compressed it. warcio itself knows gzip and deflate."""
    headers = archived.http_headers
    coding = (headers.get_header("Content-Encoding", "") if headers else "").strip().lower()
    if coding not in ("br", "zstd"):
        return whole(archived.content_stream())
    headers.remove_header("Content-Encoding")
    sent = whole(archived.content_stream())
    response = HTTPResponse(io.BytesIO(sent), {"Content-Encoding": coding}, preload_content=False)
    try:
        return whole(cast(IO[bytes], response))
    except DecodeError:  # browsers' recorders store the page decompressed, and keep the header
        return sent
