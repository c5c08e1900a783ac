"""Where `content/` and `site_templates/` are, in a checkout and in an installed copy alike."""

import csv
import gzip
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
from xxhash import xxh3_128

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(path: str) -> Path:
    """The file or folder that the repository has at `path`, such as "content/inventory.tsv"."""
    installed = _PACKAGE / "shipped"
    return (installed if installed.is_dir() else _PACKAGE.parents[1]) / path


@cache
def release_fingerprint() -> str:
    """Changes whenever the code, the content or a template does, even within one version."""
    digest = xxh3_128()
    data = (*shipped("content").rglob("*"), *shipped("site_templates").rglob("*"))
    for path in sorted({*_PACKAGE.rglob("*.py"), *data}):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def shipped_rows(name: str) -> list[dict[str, str]]:
    """The rows of the TSV file `content/<name>`, in which a quotation mark is only text."""
    opened = gzip.open if name.endswith(".gz") else open
    with opened(shipped(f"content/{name}"), "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def shipped_toml(name: str, kind: type[T]) -> T:
    """The TOML file `content/<name>`, checked against `kind`."""
    return msgspec.toml.decode(shipped(f"content/{name}").read_bytes(), type=kind)
