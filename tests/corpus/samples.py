"""One constructed text, and ways to put it on disk and read it back."""

import json

from connectary.corpus.documents import Dropped
from connectary.corpus.reading import read_corpus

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
