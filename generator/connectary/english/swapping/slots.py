"""The slot that a connective leaves when it is taken out: the two clauses, and what joins them."""

import re
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from connectary.english.data import word_list
from connectary.english.swapping import words
from connectary.english.swapping.forms import FORMS
from connectary.english.swapping.inversion import spaced, split
from connectary.lexicon.vocabulary import Category

OPEN, CLOSE = "\ufdd0", "\ufdd1"
"""Unicode noncharacters that bracket the substitute while a passage is rewritten."""

_STOP = re.compile(r"""(?<!\b[A-Za-z])(?<!\b[DM][rs])(?<!\bMrs)(?<!\bSt)[.!?]+["'”’)\]]*\s+""")
_OPENS_SENTENCE = re.compile(r"""["'“‘(\[]*[^a-z\s,;]""")
_SUPPORT = "|".join(sorted(FORMS.supports))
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
_LONGEST_LONE_CLAUSE = 6  # in spaces. A longer "when ..." probably includes a main clause


class Position(Enum):
    """Where the connective stood."""

    FRONTED = auto()  # "*Although* it rained, we left."
    BETWEEN = auto()  # "It rained, *but* we left."
    MEDIAL = auto()  # "It rained. We *still* left."
    FINAL = auto()  # "It rained. We left *anyway*."


class Slot(Struct, frozen=True, dict=True):
    """A passage divided around its connective.

    In "It rained, and *therefore* we left.", `first` is "It rained", `joint` is the comma and its
    space, `support` is the coordinator "and", and `second` is "we left."
    """

    position: Position
    category: Category  # as the connective is used here
    left: str  # the text before the connective, unchanged
    right: str  # and the text after it
    first: str
    joint: str
    support: str
    second: str  # up to the end of the passage, and without a sentence's capital

    @property
    def opens_sentence(self) -> bool:
        return not self.first or any(stop in self.joint for stop in ".!?…")

    @property
    def is_fronted(self) -> bool:
        return self.position is Position.FRONTED

    @cached_property
    def is_full(self) -> bool:
        """Whether the second clause could stand by itself."""
        coordinated = bool(self.support) or self.category is Category.COORDINATOR
        if self.opens_sentence or (";" in self.joint and not coordinated):
            return True
        word = words.first_word(self.second)
        if word in words.PRONOUNS or split(self.second):
            return True
        if self.lacks_subject or word.endswith("ing") or word in words.PREPOSITIONS - {"by", "in"}:
            return False
        if words.is_adverb(word) and not split(self.second.partition(" ")[2].lstrip(" ")):
            return False
        clause = self.second[: clause_end(self.second)]
        if coordinated and word == "because" and "," not in clause:  # a second reason
            return False
        if word in FORMS.question_words.values() and "," not in clause:
            # "but who pays?" and "so that when it rains we stay in", but not "like when she paid"
            asks = self.second[len(clause) :].startswith("?")
            return asks or clause.count(" ") > _LONGEST_LONE_CLAUSE
        linked = self.category is Category.SUBORDINATOR or self.joint.strip() in (",", ";")
        return linked and self.category is not Category.PREPOSITION and clause.count(" ") > 1

    @cached_property
    def lacks_subject(self) -> bool:
        """True in "He signed and *thereby* gave up his claim"."""
        if self.opens_sentence or split(self.second):
            return False
        opening = words.WORD.findall(self.second[:40].lower())
        verb, following, *_ = *dropwhile(words.is_adverb, opening), "", ""
        # A verb that is in no list shows by its ending and its object: "and confers a benefit".
        unlisted = verb.endswith("s") and verb not in words.FUNCTION_WORDS
        negated = words.is_negated(verb)
        return words.is_verb(verb) or negated or (unlisted and following in ("a", "an", "the"))


def marked(form: str) -> str:
    """A form as it is spelt in a sentence, between `OPEN` and `CLOSE`."""
    return OPEN + FORMS.spellings.get(form, form) + CLOSE


def sentence_start(left: str) -> int:
    """Where the last, unfinished sentence of `left` begins."""
    stops = [stop.end() for stop in _STOP.finditer(left)]
    return max(
        (at for at in stops if at == len(left) or _OPENS_SENTENCE.match(left, at)), default=0
    )


def clause_end(text: str) -> int:
    """Where the clause that opens the text ends, judging by punctuation."""
    found = _CLAUSE_END.search(text)
    return found.start() if found else len(text.rstrip())


@lru_cache(maxsize=256)  # a passage is written out with many substitutes in turn
def slot_between(left: str, right: str, category: Category) -> Slot:
    """The slot of a one-part connective, from the text on its left and on its right."""
    slot = Slot(Position.BETWEEN, category, left, right, *_divided(left), right.lstrip(" "))
    if category is Category.ADVERBIAL:
        return _around_adverbial(replace(slot, second=right.lstrip(",: ")))
    if category is Category.COORDINATOR:
        return replace(slot, second=right.lstrip(", ")) if slot.opens_sentence else slot
    has_comma = "," in _STOP.split(right, maxsplit=1)[0]
    if slot.opens_sentence:  # but not the afterthought "It looked easy. Except that it rained."
        fronted = has_comma or not slot.first or bool(slot.support)
    else:
        after_that = slot.first.endswith(" that") and not slot.joint.strip() and has_comma
        fronted = bool(slot.support) or after_that or slot.joint.strip() in (";", ":")
    return replace(slot, position=Position.FRONTED) if fronted else slot


def _around_adverbial(slot: Slot) -> Slot:
    """Where an adverbial stood inside or after its clause, divide at the start of that clause."""
    if slot.support or not slot.first or slot.joint.strip() not in ("", ","):
        return slot
    final = not words.WORD.search(slot.right[: clause_end(slot.right)])
    start = _clause_start(slot.first)
    before, after = slot.first[start:], slot.right.lstrip(" ")
    if slot.joint.strip() and not final:
        spliced = split(before) and split(slot.second) and not slot.second.startswith("that ")
        if spliced or not after.startswith(","):
            return slot
        if words.first_word(before) not in words.PREPOSITIONS | words.EMBEDDING:
            after = slot.second  # the comma stays in "In the bedroom, again, it was dark"
    first, joint, support = _divided(slot.left[:start])
    slot = replace(slot, first=first, joint=joint, support=support)
    host = spaced(words.uncapitalised(before) if slot.opens_sentence else before, after)
    return replace(slot, position=Position.FINAL if final else Position.MEDIAL, second=host)


def _divided(left: str) -> tuple[str, str, str]:
    """The first clause, the punctuation after it, and any "and" or "but" after that."""
    support = _ENDS_IN_SUPPORT.search(left, max(len(left) - 12, 0))
    if support:
        left = left[: support.start()]
    joint = _JOINT.search(left, max(len(left.rstrip()) - 8, 0))
    first = left[: joint.start() if joint else None].rstrip()
    return first, left[len(first) :], support.group(1).lower() if support else ""


def _clause_start(left: str) -> int:
    """Where an adverbial's clause begins in the text on its left."""
    start = sentence_start(left)
    for pattern in _CLAUSE_STARTS + ([] if start else _LIKELY_CLAUSE_STARTS):
        if ends := [found.end() for found in pattern.finditer(left, start)]:
            return ends[-1]
    if not start:
        return 0
    support = re.compile(rf"""["'“‘(]*(?:(?:{_SUPPORT}),? )?""", re.IGNORECASE).match(left, start)
    return support.end() if support else start
