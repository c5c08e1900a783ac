"""Words and stops that a corpus keeps apart, written as running text again."""

import re
from collections.abc import Iterable

from connectary.corpus.repairs.edits import apply
from connectary.corpus.repairs.markup import UNTOKENISE

GLUE = "\0"  # a token that joins its neighbours

_STOP = re.compile(r"[.!?…][\"'”’)\]]*\s*$")
_FEWEST_WORDS = 4
_GLUED = re.compile(rf" ?{GLUE} ?")
_QUOTED = re.compile(r'(?<!\S)" ([^"]+) "(?!\w)')


def untokenised(tokens: Iterable[str]) -> str:
    """The tokens She, did, n't, go and a stop give "She didn't go."."""
    text = _GLUED.sub("", " ".join(tokens))
    return apply(UNTOKENISE, _QUOTED.sub(r'"\1"', text), set())


def has_stop(text: str) -> bool:
    return _STOP.search(text[-20:]) is not None


def is_prose(text: str) -> bool:
    """False for what fills a form or a table of data: "Ann Li", "3.5", "Year 2"."""
    words = sum(any(map(str.isalpha, word)) for word in text.split(maxsplit=20))
    return words >= _FEWEST_WORDS or (words > 0 and has_stop(text))
