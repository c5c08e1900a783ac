"""What may be shown on a public page."""

import re
import unicodedata
from functools import cache

from ahocorasick_rs import AhoCorasick

from connectary.english.data import word_list

_CONTACT = re.compile(
    r"""
    \w@\w | (?<!\w)@\w                                      # an email address or a handle
    | [\[(] \s? at \s? [\])] | \b dot \s (?:com|org|net|edu) \b
    | https?:// | \b www\.
    | \d (?: [\s().–-]{0,2} \d ){8}                         # a telephone or account number
    | \b \d{3} [.-] \d{4} \b
    | \b \d+ [A-Za-z]? ,? \s (?: [A-Z0-9][\w.]* \s ){1,3}
      (?: Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Blvd|Close|Court|Place|Terrace|Way ) \b
    | \b [A-Z]{1,2} \d [A-Z\d]? \s \d [A-Z]{2} \b           # a British postcode
    | \b P\.?\s?O\.? \s Box \b
    """,
    re.VERBOSE,
)
_MAY_HOLD_CONTACT = re.compile(r"[\d@(\[/]|www|dot ")  # spares most text the slow pattern
_LETTERS = re.compile(r"[^\W\d_]+")


def has_contact_details(text: str) -> bool:
    """True of "ring 020 7946 0018", false of "from 1914-1918"."""
    return bool(_MAY_HOLD_CONTACT.search(text) and _CONTACT.search(text))


def is_offensive(text: str) -> bool:
    """Whether a text holds a whole word or phrase of `content/words/offensive.txt`."""
    words = _LETTERS.findall(unicodedata.normalize("NFKC", text).replace("\xad", "").lower())
    return bool(_offensive().find_matches_as_indexes(f" {' '.join(words)} "))


@cache
def _offensive() -> AhoCorasick:
    patterns = []
    for line in word_list("offensive"):
        patterns += [f" {line[:-1]}"] if line.endswith("*") else [f" {line} ", f" {line}s "]
    return AhoCorasick(patterns)
