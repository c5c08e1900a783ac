"""The category of a form that is in no inventory, from the company that it keeps."""

import re
from collections.abc import Callable, Sequence

from connectary.english.clauses import PUNCTUATION, TENSED, is_finite, opens_sentence
from connectary.english.rules.subordinators import subordinate
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category


def guess_category(places: Sequence[tuple[Parse, int]]) -> Category:
    """A subordinator, where nothing in these sentences says otherwise."""

    def share(test: Callable[[Parse, int], bool]) -> float:
        return sum(test(*place) for place in places) / max(1, len(places))

    if share(_stands_apart) > 0.35:
        return Category.ADVERBIAL
    if share(_takes_gerund) > 0.6:
        return Category.PREPOSITION
    if share(_only_coordinators_do) > share(_only_subordinators_do):
        return Category.COORDINATOR
    return Category.SUBORDINATOR


def _stands_apart(parse: Parse, token: int) -> bool:
    """True in "*X*, we left" and "We *X* left"."""
    if re.match(r"[,.;!?]|$", parse.text[parse.ends[token] :]):
        return True
    before = parse.tags[token - 1] if token else ""
    return before in ("PRP", "MD", *TENSED) and parse.tags[token + 1].startswith("VB")


def _takes_gerund(parse: Parse, token: int) -> bool:
    return any(word.endswith("ing") for word in parse.words[token + 1 : token + 3])


def _only_subordinators_do(parse: Parse, token: int) -> bool:
    """True in "and *X* it rained" and "*X* it rained, we left"."""
    if token and (parse.tags[token - 1] == "CC" or parse.words[token - 1] in ("that", "so")):
        return True
    reading = subordinate(parse, range(token, token + 1))
    if not opens_sentence(parse, token) or reading is None or reading.first is None:
        return False
    return is_finite(parse, reading.second) and is_finite(parse, reading.first)


def _only_coordinators_do(parse: Parse, token: int) -> bool:
    """True in "She tried *X* failed", "It rained; *X* we left" and "*X* we left"."""
    following = next((tag for tag in parse.tags[token + 1 :] if tag not in PUNCTUATION), "")
    if following in TENSED or following == "VB" or (token and parse.words[token - 1] == ";"):
        return True
    return opens_sentence(parse, token) and not _only_subordinators_do(parse, token)
