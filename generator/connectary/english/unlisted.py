"""Forms that are not in the inventory: their category, and whether they act as connectives.

A user may add any form, and `discover` tries any string, so these tests must work without a rule
written for the form.
"""

import re
from collections.abc import Callable, Sequence

from connectary.english.rules.adverbials import adverbial
from connectary.english.rules.prepositions import gerundive
from connectary.english.rules.subordinators import finite, subordinate
from connectary.english.tokens import TENSED, Token, Tokens, sentence_of, tokens_at
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category

_ADJUNCTS = ("advcl", "prep", "advmod", "npadvmod")
_PAUSE = re.compile(r"[,.;!?]|$")


def guess_category(places: Sequence[tuple[Parse, int]]) -> Category:
    """A form's likeliest category, from sentences in which one token stands in for the form.

    It is taken for a subordinator unless enough of the sentences show otherwise.
    """
    tokens = [sentence_of(parse)[i] for parse, i in places]
    paused = [_PAUSE.match(parse.text, parse.ends[i]) for parse, i in places]

    def share(test: Callable[[Token], object]) -> float:
        return sum(bool(test(token)) for token in tokens) / max(1, len(tokens))

    before_pause = {token for token, pause in zip(tokens, paused, strict=True) if pause}
    if share(lambda token: token in before_pause or _precedes_verb(token)) > 0.35:
        return Category.ADVERBIAL
    if share(lambda token: any(t.word.endswith("ing") for t in token.onward[1:3])) > 0.6:
        return Category.PREPOSITION
    if share(_only_coordinators_do) > share(_only_subordinators_do):
        return Category.COORDINATOR
    return Category.SUBORDINATOR


def _precedes_verb(token: Token) -> bool:
    """True in "We *X* left" and "They have *X* left"."""
    return token.prev.tag in ("PRP", *TENSED) and token.next.tag.startswith("VB")


def _only_subordinators_do(token: Token) -> bool:
    """True in "and *X* it rained" and "*X* it rained, we left"."""
    if token.prev.tag == "CC" or token.prev.word in ("that", "so"):
        return True
    link = subordinate(Tokens([token])) if token.opens_sentence else None
    return bool(link and link.first and link.first.is_finite() and link.second.is_finite())


def _only_coordinators_do(token: Token) -> bool:
    """True in "She tried *X* failed", "It rained; *X* we left" and "*X* we left"."""
    following = token.next_word
    if (following and following.tag in ("VB", *TENSED)) or token.prev.word == ";":
        return True
    return token.opens_sentence and not _only_subordinators_do(token)


def behaves_as(category: Category, parse: Parse, places: range) -> bool:
    """Whether some tokens act as a connective of this category: stricter than the rules are."""
    words = tokens_at(parse, places)
    rule = {Category.ADVERBIAL: adverbial, Category.PREPOSITION: gerundive}.get(category, finite)
    link = rule(words)
    if not link or link.objection or any(tag in (*TENSED, "NNP", "CD") for tag in words.tags):
        return False
    if (
        category is Category.ADVERBIAL
    ):  # "*Even so*, we left", but not "We did not get *even so* far"
        adjunct = all(word.head in words or word.dep in _ADJUNCTS for word in words)
        comma = parse.text.startswith(",", parse.ends[places[-1]])
        return adjunct and comma and words[0].opens_sentence and link.second.is_finite()
    # The parser takes "as well as" and "instead of" for coordinators.
    coordinates = category is Category.PREPOSITION and words[-1].dep == "cc"
    return bool(link.first) and (coordinates or _opens_adjunct(words, link.second))


def _opens_adjunct(words: Tokens, clause: Token) -> bool:
    """True in "Go *on condition that* you pay", false in "I resent *the claim that* you pay"."""
    top, last = words.top_with(clause), words[-1]
    phrase = [token for token in top.subtree if not token.is_punctuation]
    question = last.tag == "WRB" and clause.dep == "pcomp"  # "about how"
    opens = top.dep in _ADJUNCTS and phrase[: len(words)] == words
    return opens and not (question or last.tag in ("WDT", "WP") or last.dep == "neg")
