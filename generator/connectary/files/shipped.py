"""Where `content/` and `site_templates/` are, in a checkout and in an installed copy alike."""

import csv
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(path: str) -> Path:
    """The file or folder that the repository has at `path`, such as "content/inventory.tsv"."""
    installed = _PACKAGE / "shipped"
    return (installed if installed.is_dir() else _PACKAGE.parents[1]) / path


def shipped_rows(name: str) -> list[dict[str, str]]:
    """The rows of the TSV file `content/<name>`, in which a quotation mark is only text."""
    with shipped(f"content/{name}").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def shipped_toml(name: str, kind: type[T]) -> T:
    """The TOML file `content/<name>`, checked against `kind`."""
    return msgspec.toml.decode(shipped(f"content/{name}").read_bytes(), type=kind)
