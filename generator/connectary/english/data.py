"""The word lists and tables in `content/`."""

import re
from functools import cache
from pathlib import Path

from connectary.files.shipped import shipped

WORDS = shipped("content/words")
TABLES = shipped("content/identification")


@cache
def word_list(name: str) -> frozenset[str]:
    """The lines of `content/words/<name>.txt`."""
    return frozenset(line.strip() for line in _lines(WORDS / f"{name}.txt"))


def table(name: str) -> list[list[str]]:
    """The rows of `content/identification/<name>.tsv`, without the header."""
    return [line.split("\t") for line in _lines(TABLES / f"{name}.tsv")[1:]]


def rule_files() -> list[Path]:
    """The code, tables and word lists that detection depends on, for the cache's key."""
    here = Path(__file__).parent
    code = [here / f"{n}.py" for n in ("context_features", "coordination", "extents", "tokens")]
    code += sorted(here.glob("rules/*.py"))
    quoted = re.findall(r'"(\w+)"', "".join(file.read_text("utf-8") for file in code))
    named = {*quoted, "abbreviations", "sentence_openers"}  # these two decide where sentences end
    lists = [path for path in WORDS.glob("*.txt") if path.stem in named]
    return code + sorted([*TABLES.glob("*.tsv"), *lists])


def _lines(path: Path) -> list[str]:
    return [x for x in path.read_text("utf-8").split("\n") if x.strip() and not x.startswith("#")]
