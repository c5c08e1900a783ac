"""One constructed text, and ways to put it on disk and read it back."""

import csv
import io
import json
from pathlib import Path

import pyarrow
import pyarrow.parquet
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from connectary.corpus.documents import Dropped
from connectary.corpus.reading import read_corpus

CASES = Path(__file__).with_name("cases")  # constructed files, as people really save them
PARAGRAPHS = [
    "The ferry stayed in port because the wind had risen. Nobody minded, although it was late.",
    "“We’ll wait,” said Zoë, “unless the café closes.” It stayed open until the storm had passed.",
]
TEXT = "\n\n".join(PARAGRAPHS)


def html(*paragraphs, title="The ferry"):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs or PARAGRAPHS)
    return (
        f"<!doctype html><html><head><title>{title}</title><script>var because;</script></head>"
        '<body><nav><a href="/">Home</a> <a href="/more">More and more</a></nav>'
        f"<article><h1>{title}</h1>{body}</article><footer>Terms and rules</footer></body></html>"
    )


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def read(*paths, **options):
    """The documents, and what was dropped."""
    dropped = Dropped()
    return list(read_corpus(paths, dropped, **options)), dropped


def texts(*paths, **options):
    return [document.text for document in read(*paths, **options)[0]]


def sources(*paths, **options):
    return [document.source for document in read(*paths, **options)[0]]


def delimited(*rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def parquet(**columns):
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), out)
    return out.getvalue()


def warc(*responses, compressed=False, more=()):
    out = io.BytesIO()
    writer = WARCWriter(out, gzip=compressed)
    for url, status, kind, body in responses:
        headers = StatusAndHeaders(status, [("Content-Type", kind), *more], protocol="HTTP/1.1")
        payload = io.BytesIO(body if isinstance(body, bytes) else body.encode())
        writer.write_record(
            writer.create_warc_record(
                url, "response", payload, len(payload.getvalue()), http_headers=headers
            )
        )
    return out.getvalue()


def word(number, form, misc="_"):
    return f"{number}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}\n"


PAGE = ("https://example.org/ferry", "200 OK", "text/html; charset=utf-8", html())
FILES = {
    "txt": TEXT,
    "md": f"# The ferry\n\n{TEXT}\n",
    "html": html(),
    "jsonl": json_lines({"text": TEXT}),
    "json": json.dumps([{"text": TEXT}], indent=1),
    "csv": delimited(["title", "text"], ["The ferry", TEXT]),
    "tsv": delimited(["title", "text"], ["The ferry", TEXT], separator="\t"),
    "conllu": "".join(f"# newpar\n# text = {p}\n{word(1, 'The')}\n" for p in PARAGRAPHS),
    "parquet": parquet(text=[TEXT]),
    "warc": warc(PAGE),
}
