"""Where `content/` and `site_templates/` are, in a checkout and in an installed copy alike."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def shipped(path: str) -> Path:
    """The file or folder that the repository has at `path`, such as "content/inventory.tsv"."""
    installed = _PACKAGE / "shipped"
    return (installed if installed.is_dir() else _PACKAGE.parents[1]) / path


@cache
def word_list(name: str) -> frozenset[str]:
    """The lines of `content/words/<name>.txt`, less blank lines and # comments."""
    lines = shipped(f"content/words/{name}.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(line.strip() for line in lines if line.strip() and not line.startswith("#"))
