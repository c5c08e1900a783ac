"""What print leaves in a text: ligatures, broken words, italics, a publisher's notice."""

import re
import unicodedata
from functools import cache

from connectary.chosen_language import LANGUAGE
from connectary.corpus.repairs.edits import Repair
from connectary.lexicon.inventory import load_inventory

LIGATURES = Repair(
    "", re.compile("[\ufb00-\ufb06]"), lambda match: unicodedata.normalize("NFKC", match[0])
)
# "_because_" and "_even so_," but not "file_name", "__init__" or a blank to fill in.
ITALICS = Repair(
    "Underscores for italics were left out",
    re.compile(r"_(?<!\w_)(?![\s_])((?:(?!\n\s*\n)[^_]){1,1000})(?<!\s)_(?!\w)"),
    lambda match: match[1],
)

_MARK = r"\*\*\* ?{} OF (?:THE|THIS) PROJECT GUTENBERG[^*]{{0,300}}\*\*\*"
_START, _END = _MARK.format("START"), _MARK.format("END")
_GUTENBERG = "Project Gutenberg's header and licence were left out"
GUTENBERG = (
    Repair(
        _GUTENBERG,
        re.compile(
            rf"(?:^End of (?:the )?Project Gutenberg[^*]{{0,300}})?{_END}"
            rf".{{0,30000}}?(?:hear\s+about\s+new\s+eBooks\.|{_START}|\Z)",
            re.DOTALL | re.IGNORECASE | re.MULTILINE,
        ),
    ),
    Repair(
        _GUTENBERG,
        re.compile(
            rf"(?:^\ufeff?(?:The )?Project Gutenberg.{{0,5000}}?)?{_START}",
            re.DOTALL | re.IGNORECASE | re.MULTILINE,
        ),
    ),
)

_BREAK = re.compile(r"[-\u2010](?<=[^\W\d_].)[ \t]*(?:\r\n?|\n)[ \t]*(?=([a-z]+))")
_LAST_WORD = re.compile(r"[^\W\d_]*$")
_LONGEST_ENDING = 3  # letters: "-s", "-ed", "-ing"


def broken_words(text: str) -> Repair:
    """Joins "be-/cause", but not "well-/known", nor a word that `text` elsewhere hyphenates."""

    @cache
    def hyphenated() -> set[str]:
        return set(re.findall(r"\b\w+-\w+", text.lower()))

    def join(match: re.Match[str]) -> str:
        last = _LAST_WORD.search(match.string, max(0, match.start() - 40), match.start())
        head, tail = last[0].lower() if last else "", match[1]
        word = head + tail
        shortest = max(len(head) + 1, len(word) - _LONGEST_ENDING)
        known = any(word[:end] in _words() for end in range(shortest, len(word) + 1))
        return "" if known and f"{head}-{tail}" not in hyphenated() else match[0]

    return Repair("Words broken at the end of a line were joined", _BREAK, join)


@cache
def _words() -> frozenset[str]:
    spellings = (form for one in load_inventory().values() for form in (one.form, *one.variants))
    return LANGUAGE.word_list("familiar") | {word for form in spellings for word in form.split()}
