"""A passage with its connective taken out: what is left, and how its clauses were joined."""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from connectary.english.data import word_list
from connectary.english.swapping import words
from connectary.english.swapping.habits import HABITS
from connectary.english.swapping.inversion import spaced, split
from connectary.lexicon.vocabulary import Category

OPEN, CLOSE = "\ufdd0", "\ufdd1"
"""These stand around the substitute until its spans are taken. Unicode gives them to no text."""

_STOP = re.compile(r"""(?<!\b[A-Za-z])(?<!\b[DM][rs])(?<!\bMrs)(?<!\bSt)[.!?]+["'”’)\]]*\s+""")
_OPENS_SENTENCE = re.compile(r"""["'“‘(\[]*[^a-z\s,;]""")
_SUPPORT = "|".join(sorted(HABITS.supports))
_PLAIN = "|".join(sorted(word_list("plain_coordinators")))
_ENDS_IN_SUPPORT = re.compile(  # "so" and "yet" are none in "an hour or so" and "not yet"
    rf"(?<![\w/-])((?:and |(?<!\w ))(?:{_SUPPORT})|{_PLAIN}),? *$", re.IGNORECASE
)
_JOINT = re.compile(r"""(?:(?:[.!?…]+["'”’)\]]*|[,;:—–]|(?<= )-|--)?\s*["'“‘(\[]*)$""")
_CLAUSE_STARTS = [
    re.compile(r"[;:] "),
    re.compile(rf", (?:{_SUPPORT}) (?=(?:{'|'.join(words.PRONOUNS)})\b)", re.IGNORECASE),
]
_LIKELY_CLAUSE_STARTS = [re.compile(x) for x in (f", (?:{_SUPPORT}) ", " but ", " and ")]
_CLAUSE_END = re.compile(
    rf"""[;:)—]| [-–] |, (?:{_SUPPORT}|which|though|although)\b|[.!?]+["'”’]*(?:\s+[^a-z]|\s*$)"""
)


class Unwritable(Exception):
    """The swap cannot be set out as a sentence. The message tells a reader why."""


class Place(Enum):
    """Where the connective stood."""

    FRONTED = auto()  # "*Although* it rained, we left."
    BETWEEN = auto()  # "It rained, *but* we left."
    MEDIAL = auto()  # "It rained. We *still* left."
    FINAL = auto()  # "It rained. We left *anyway*."


@dataclass(frozen=True)
class Gap:
    """ "It rained", ", ", "and", "we left." are `first`, `joint`, `support` and `second`."""

    place: Place
    category: Category  # as the connective is used here
    left: str  # all that stood before it
    right: str
    first: str
    joint: str
    support: str
    second: str  # as it is written inside a sentence, to the passage's end

    @property
    def opens_sentence(self) -> bool:
        return not self.first or any(stop in self.joint for stop in ".!?…")

    @property
    def is_full(self) -> bool:
        """Whether the second clause could stand by itself."""
        if self.opens_sentence or (";" in self.joint and not self.support):
            return True
        word = words.first_word(self.second)
        if word in words.PRONOUNS or split(self.second):
            return True
        if self.lacks_subject or word.endswith("ing") or word in words.PREPOSITIONS - {"by", "in"}:
            return False
        if words.is_adverb(word) and not split(self.second.partition(" ")[2].lstrip(" ")):
            return False
        clause = self.second[: clause_end(self.second)]
        if word in HABITS.question_words.values() and "," not in clause:  # "like when she paid"
            return False
        linked = self.category is Category.SUBORDINATOR or "," in self.joint
        return linked and self.category is not Category.PREPOSITION and clause.count(" ") > 1

    @property
    def lacks_subject(self) -> bool:
        """True in "He signed and *thereby* gave up his claim"."""
        if self.opens_sentence or split(self.second):
            return False
        opening = words.WORD.findall(self.second[:40].lower())
        return words.is_verb(next((word for word in opening if not words.is_adverb(word)), ""))


def marked(form: str) -> str:
    return OPEN + HABITS.spellings.get(form, form) + CLOSE


def sentence_start(left: str) -> int:
    """Where the sentence begins that `left` breaks off in."""
    stops = [stop.end() for stop in _STOP.finditer(left)]
    return max(
        (at for at in stops if at == len(left) or _OPENS_SENTENCE.match(left, at)), default=0
    )


def clause_end(text: str) -> int:
    found = _CLAUSE_END.search(text)
    return found.start() if found else len(text.rstrip())


def gap_between(left: str, right: str, category: Category) -> Gap:
    """What lies around a connective of one part."""
    gap = Gap(Place.BETWEEN, category, left, right, *_parted(left), right.lstrip(" "))
    if category is Category.ADVERBIAL:
        return _around_adverbial(replace(gap, second=right.lstrip(",: ")))
    if category is Category.COORDINATOR:
        return replace(gap, second=right.lstrip(", ")) if gap.opens_sentence else gap
    has_comma = "," in _STOP.split(right, maxsplit=1)[0]
    if gap.opens_sentence:  # but not the afterthought "It looked easy. Except that it rained."
        fronted = has_comma or not gap.first or bool(gap.support)
    else:
        after_that = gap.first.endswith(" that") and not gap.joint.strip() and has_comma
        fronted = bool(gap.support) or after_that or gap.joint.strip() in (";", ":")
    return replace(gap, place=Place.FRONTED) if fronted else gap


def _around_adverbial(gap: Gap) -> Gap:
    """One that stood inside its clause leaves the gap at the clause's start."""
    if gap.support or not gap.first or gap.joint.strip() not in ("", ","):
        return gap
    final = not words.WORD.search(gap.right[: clause_end(gap.right)])
    start = _clause_start(gap.first)
    before, after = gap.first[start:], gap.right.lstrip(" ")
    if gap.joint.strip() and not final:
        spliced = split(before) and split(gap.second) and not gap.second.startswith("that ")
        if spliced or not after.startswith(","):
            return gap
        if words.first_word(before) not in words.PREPOSITIONS | words.EMBEDDING:
            after = gap.second  # the comma stays in "In the bedroom, again, it was dark"
    first, joint, support = _parted(gap.left[:start])
    gap = replace(gap, first=first, joint=joint, support=support)
    host = spaced(words.uncapitalised(before) if gap.opens_sentence else before, after)
    return replace(gap, place=Place.FINAL if final else Place.MEDIAL, second=host)


def _parted(left: str) -> tuple[str, str, str]:
    """The first clause, the punctuation after it, and any "and" or "but" after that."""
    support = _ENDS_IN_SUPPORT.search(left, max(len(left) - 12, 0))
    if support:
        left = left[: support.start()]
    joint = _JOINT.search(left, max(len(left.rstrip()) - 8, 0))
    first = left[: joint.start() if joint else None].rstrip()
    return first, left[len(first) :], support.group(1).lower() if support else ""


def _clause_start(left: str) -> int:
    """Where the clause begins that an adverbial stands in."""
    start = sentence_start(left)
    for pattern in _CLAUSE_STARTS + ([] if start else _LIKELY_CLAUSE_STARTS):
        if ends := [found.end() for found in pattern.finditer(left, start)]:
            return ends[-1]
    if not start:
        return 0
    support = re.compile(rf"""["'“‘(]*(?:(?:{_SUPPORT}),? )?""", re.IGNORECASE).match(left, start)
    return support.end() if support else start
