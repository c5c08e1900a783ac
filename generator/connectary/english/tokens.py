"""A parse as linked tokens, with the questions that English grammar asks of a token.

Rules, features and swapping are all written in these terms: `verb.subject()`, `verb.is_finite()`,
`word.opens_clause`. Tags are the Penn Treebank's, and dependency labels are those of spaCy's
English models.
"""

import sys
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, repeat
from operator import attrgetter

from connectary.english.data import word_list
from connectary.lexicon.parse import Parse

# Dependency labels
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
AUXILIARIES = ("aux", "auxpass")
OBJECTS = ("dobj", "ccomp", "xcomp", "attr", "acomp", "oprd")
_LOOSELY_JOINED = ("ccomp", "advcl", "parataxis", "dep", "conj")
_EMBEDDED = frozenset(
    {"advcl", "ccomp", "xcomp", "acl", "relcl", "csubj", "csubjpass", "parataxis", "pcomp", "conj"}
)

# Tags
TENSED = frozenset({"VBD", "VBZ", "VBP", "MD"})
VERBS = TENSED | {"VB", "VBG", "VBN"}
PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "_SP"})
_BEFORE_OPENING = PUNCTUATION | {"CC", "UH", "LS"}

# Punctuation marks that can stand between two main clauses
BREAKS = frozenset({";", ":", "—", "--", "–", "...", "…"})

PLACE = attrgetter("i")  # as a key, it sorts tokens faster than comparing them does


class Tokens(list["Token"]):
    """Some tokens of one sentence, left to right."""

    __slots__ = ()

    @property
    def words(self) -> list[str]:
        return [token.word for token in self]

    @property
    def tags(self) -> list[str]:
        return [token.tag for token in self]

    @property
    def before(self) -> "Token":
        return self[0].prev

    @property
    def after(self) -> "Token":
        return self[-1].next

    def top_with(self, clause: "Token") -> "Token":
        """The highest token of a connective (these tokens) and its clause, taken together."""
        while clause.head in self and not clause.is_root:
            clause = clause.head
        return clause


class Token:
    """A word or a punctuation mark. Tokens compare by their place in the sentence.

    A root is its own head. `prev` and `next` never fail: beyond the sentence's ends lie `START`
    and `END`, which pass for full stops.
    """

    __slots__ = ("children", "dep", "head", "i", "lemma", "next", "prev", "sentence", "tag", "word")

    def __init__(self, sentence: Tokens, i: int, word: str, lemma: str, tag: str, dep: str) -> None:
        self.sentence, self.i = sentence, i
        self.word, self.lemma, self.tag, self.dep = word, lemma, tag, dep
        self.head = self.prev = self.next = self
        self.children = Tokens()

    def __lt__(self, other: "Token") -> bool:
        return self.i < other.i

    def __le__(self, other: "Token") -> bool:
        return self.i <= other.i

    # The word itself

    def is_in(self, *lists: str) -> bool:
        """Whether its lemma is in one of these lists of `content/words/`."""
        return any(self.lemma in word_list(name) for name in lists)

    @property
    def is_word(self) -> bool:
        return self.dep != "punct" and self.tag[:1].isalpha()

    @property
    def is_punctuation(self) -> bool:
        return self.tag in PUNCTUATION

    @property
    def is_verb(self) -> bool:
        """A verb, or a word with a subject, which is a verb that the tagger missed."""
        if self.tag in VERBS:
            return self.dep not in ("amod", "compound", "prep")
        return self.has_subject()

    @property
    def is_degree_word(self) -> bool:
        """True of the "so" in "so many" and "so far"."""
        return self.head is self.next and self.next.tag[:2] in ("JJ", "RB")

    # Its neighbours

    @property
    def earlier(self) -> Tokens:
        return Tokens(self.sentence[: self.i])

    @property
    def onward(self) -> Tokens:
        """This token and the rest of the sentence."""
        return self.until(END)

    def until(self, stop: "Token") -> Tokens:
        """This token and those after it, up to but not including `stop`."""
        return Tokens(self.sentence[self.i : stop.i])

    @property
    def next_word(self) -> "Token | None":
        """The first token after this one that is not punctuation."""
        token = self.next
        while token.tag in PUNCTUATION and token is not END:
            token = token.next
        return None if token is END else token

    @property
    def prev_past_comma(self) -> "Token":
        return self.prev.prev if self.prev.lemma == "," else self.prev

    @property
    def past_adverbs(self) -> "Token":
        """This token, or the first after it that is no adverb: "because" of "not only because"."""
        token = self
        while token.tag == "RB" and token.next is not END:
            token = token.next
        return token

    @property
    def opens_sentence(self) -> bool:
        """True where only punctuation and the likes of "And" or "Well" come before."""
        token = self.prev
        while token.tag in _BEFORE_OPENING and token is not START:
            token = token.prev
        return token is START

    @property
    def follows_pause(self) -> bool:
        return self.prev.tag in PUNCTUATION

    @property
    def opens_clause(self) -> bool:
        """Whether it follows punctuation, a coordinator or a subordinator."""
        return self.follows_pause or self.prev.tag in ("CC", "UH") or self.prev.dep == "mark"

    # Its dependents. With `after`, only those to the right of that token count.

    def child(self, *labels: str, after: "Token | None" = None) -> "Token | None":
        """The first dependent that has one of the labels."""
        for child in self.children:
            if child.dep in labels and (not after or child.i > after.i):
                return child
        return None

    def subject(self, after: "Token | None" = None) -> "Token | None":
        return self.child(*SUBJECTS, after=after)

    @property
    def auxiliaries(self) -> list["Token"]:
        return [child for child in self.children if child.dep in AUXILIARIES]

    @property
    def first_verb(self) -> "Token":
        """A verb's first auxiliary, or else the verb itself: "has" for "left" in "has left"."""
        return self.child(*AUXILIARIES) or self

    @property
    def subtree(self) -> Tokens:
        """This token and everything beneath it."""
        found = [self]
        for member in found:
            found += member.children
        return Tokens(sorted(found, key=PLACE))

    def has_subject(self, after: "Token | None" = None) -> bool:
        """True of "came" in "She came", and in "The rains came" misparsed as a compound."""
        noun = self.prev
        misparsed = noun.dep == "compound" and noun.head is self and self.tag in TENSED
        return (misparsed and noun > (after or START)) or bool(self.subject(after))

    def is_finite(self, after: "Token | None" = None) -> bool:
        """True of "she has left" and "lest he fall", false of "her leaving" and "has left"."""
        verb = self.first_verb
        nonfinite = ("VBG", "JJ", "IN", "RB") if verb is self else ("TO", "VBG")
        return verb.tag not in nonfinite and self.has_subject(after)

    @property
    def is_marked(self) -> bool:
        """True of a clause that has a subordinator or a "when" of its own."""
        return any(child.dep == "mark" or child.tag == "WRB" for child in self.children)

    # Its heads

    @property
    def is_root(self) -> bool:
        return self.head is self

    @property
    def heads_clause(self) -> bool:
        """Whether it heads a clause beneath another: "left" in "I know she left"."""
        return self.tag in VERBS and self.dep in _EMBEDDED

    @property
    def lexical_verb(self) -> "Token":
        """The verb that an auxiliary belongs to. Any other token is its own."""
        return self.head if self.dep in AUXILIARIES else self

    @property
    def governing_verb(self) -> "Token":
        """The nearest verb at or above this token, or else the root."""
        token = self
        while not token.is_root and (token.dep in AUXILIARIES or not token.is_verb):
            token = token.head
        return token

    @property
    def whole_predicate(self) -> "Token":
        """The first verb of a chain of verbs: "had", given "ask", in "I had to ask"."""
        chained = self.dep == "xcomp" and self.head < self
        return self.head.governing_verb.whole_predicate if chained else self

    def ascent(self, after: "Token | None" = None) -> list["Token"]:
        """The path from this token up through its heads, while they are to the right of `after`."""
        path, floor = [self], (after or START).i
        while (head := path[-1].head) is not path[-1] and head.i > floor:
            path.append(head)
        return path

    @property
    def path_ahead(self) -> list["Token"]:
        """The next word and its ascent, which ends at the head of the phrase after this token."""
        following = self.next_word
        return following.ascent(self) if following else []

    # The clauses next to the one that it heads

    def clause_before(self, start: "Token") -> "Token | None":
        """The clause, ending before `start`, that a coordinator or adverbial links this one to."""
        if self.head < start and not self.is_root:
            return self.head.governing_verb
        # The parser often hangs the earlier of two loosely joined clauses under the later one.
        for child in reversed(self.children):
            if child < start and child.dep in _LOOSELY_JOINED and child.is_verb:
                subordinate = not child.is_finite() or child.is_marked
                if child.dep != "advcl" or not subordinate:
                    return child
        if not self.is_root:
            return self.head.clause_before(start)
        earlier = reversed(min(start, self).earlier)
        return next((token for token in earlier if token.is_root and token.is_verb), None)

    def clause_after(self) -> "Token | None":
        """The main clause that follows this fronted one, where the parser has not joined them."""
        for verb in self.next.onward:
            if (subject := verb.subject(self)) and verb.is_finite() and not verb.is_marked:
                start = subject.subtree[0]
                if verb.dep == "ROOT" or (start.prev.tag == "," and start.tag[0] != "W"):
                    return verb
        return None


START = Token(Tokens(), -1, "", ".", ".", "")
END = Token(Tokens(), sys.maxsize, "", ".", ".", "")


@lru_cache(maxsize=256)  # not kept for longer, since their cycles burden the garbage collector
def sentence_of(parse: Parse) -> Tokens:
    """A parse's tokens, linked to their heads, their dependents and their neighbours."""
    sentence = Tokens()
    columns = count(), parse.words, parse.lemmas, parse.tags, parse.deps
    sentence += map(Token, repeat(sentence), *columns)
    neighbours = [START, *sentence], [*sentence[1:], END]
    for token, head, before, after in zip(sentence, parse.heads, *neighbours, strict=False):
        token.prev, token.next = before, after
        if head != token.i:
            token.head = sentence[head]
            token.head.children.append(token)
    return sentence


def tokens_at(parse: Parse, places: Iterable[int]) -> Tokens:
    return Tokens(map(sentence_of(parse).__getitem__, places))
