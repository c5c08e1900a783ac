"""Subordinate clauses that are coordinated: "because he was tired and because he was hungry".

The parser attaches the second of them to the first, to the main verb, or to a word inside the
first, so they are found from the words that link them.
"""

from functools import lru_cache
from typing import NamedTuple

from connectary.english.tokens import Token, Tokens

_LONGEST_SUBORDINATOR = 4  # words, as in "in the event that"
_OPENING_TAGS = ("IN", "WRB", "VBN", "VBG")  # if, when, provided that, assuming that


class Conjunct(NamedTuple):
    """One of the coordinated clauses, with its subordinator or preposition."""

    top: Token  # its highest token
    tokens: Tokens


def coordinated_with(start: Token) -> list[Conjunct]:
    """The conjuncts, in order, if the connective that begins at `start` opens one of them."""
    for series in _series(start.sentence[0]):
        for _, tokens in series:
            if start in tokens and start <= tokens[0].past_adverbs:
                return series
    return []


@lru_cache(maxsize=16)
def _series(opening: Token) -> list[list[Conjunct]]:
    """Every series of conjuncts in the sentence whose first token is `opening`."""
    found: list[list[Conjunct]] = []
    for link in opening.sentence:
        if link.tag not in ("CC", ",") or link.dep == "preconj" or not (start := link.next_word):
            continue
        if not (top := _subordinate_at(start)):
            continue
        later = Conjunct(top, start.until(top.subtree.after))
        earlier = _conjunct_before(link, later)
        if earlier and _are_alike(earlier, link, later):
            if found and found[-1][-1].top is earlier.top:
                found[-1][-1:] = earlier, later
            else:
                found.append([earlier, later])
    return found


def _subordinate_at(start: Token) -> Token | None:
    """The top of a subordinate clause or prepositional phrase that starts at this token."""
    first = start.past_adverbs
    if first.tag not in _OPENING_TAGS:
        return None
    for token in first.onward[:_LONGEST_SUBORDINATOR]:
        bare_that = token is first and token.word == "that"
        if (token.dep == "mark" or token.tag == "WRB") and not bare_that:
            top = token.head
            while start <= top.head < token and not top.is_root:
                top = top.head
            if (top > token and token is first) or (top < token and first in top.subtree):
                return top
    return first if first.tag == "IN" and first.dep != "mark" else None


def _conjunct_before(link: Token, later: Conjunct) -> Conjunct | None:
    """The subordinate clause that ends at `link`, if the parser has attached `later` near it."""
    head = later.top.head
    last = next((token for token in reversed(link.earlier) if not token.is_punctuation), link)
    for top in last.ascent():
        if top >= link:
            break
        subtree = top.subtree
        start = next((t for t in subtree if not t.is_punctuation and t.tag != "CC"), top)
        siblings = top.head is head and not top.is_root
        # Of two fronted clauses, the parser may take the first for the main clause.
        misread = top.is_root and head.head is top and head.dep == "conj"
        attached = siblings or misread or (head < link and head in subtree)
        if attached and _subordinate_at(start) is top:
            # The adverb of "partly because ... and partly because" may hang on the main verb.
            stray = start.prev.tag == "RB" and start.prev.word in ("not", later.tokens[0].word)
            return Conjunct(top, (start.prev if stray else start).until(link))
    return None


def _are_alike(one: Conjunct, link: Token, other: Conjunct) -> bool:
    """Whether two phrases are parallel enough to be coordinated.

    They are not in "because he was tired and *in a bad mood*" or "if it rains, *when we go*".
    """
    # A preposition holds a clause only if its object is one.
    holds_clause = [top.tag != "IN" or bool(top.child("pcomp")) for top in (one.top, other.top)]
    if one.tokens[0].past_adverbs.word == other.tokens[0].past_adverbs.word:
        return holds_clause[0] == holds_clause[1]  # not so in "as they came, *as* miners"
    attached = other.top.head is one.top and one.top.tag == "IN"
    return link.tag == "CC" and (all(holds_clause) or attached)
