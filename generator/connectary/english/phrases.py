"""Whether any string at all behaves like a connective: stricter than the rules for known forms."""

from connectary.english.clauses import PUNCTUATION, TENSED, is_finite, opens_sentence, top_of
from connectary.english.rules.adjuncts import adverbial, gerundive
from connectary.english.rules.subordinators import finite
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category

ADJUNCTS = frozenset({"advcl", "prep", "advmod", "npadvmod"})


def behaves_as(category: Category, parse: Parse, words: range) -> bool:
    if any(parse.tags[word] in (*TENSED, "NNP", "CD") for word in words):
        return False
    if category is Category.ADVERBIAL:
        return links_sentence(parse, words)
    takes_gerund = category is Category.PREPOSITION
    reading = (gerundive if takes_gerund else finite)(parse, words)
    if reading is None or reading.objection or reading.first is None:
        return False
    # The parser takes "as well as" and "instead of" for coordinators.
    coordinates = takes_gerund and parse.deps[words[-1]] == "cc"
    return coordinates or opens_adjunct(parse, words, reading.second)


def opens_adjunct(parse: Parse, words: range, clause: int) -> bool:
    """True in "Go *on condition that* you pay", false in "I resent *the claim that* you pay"."""
    top = top_of(parse, words, clause)
    phrase = [token for token in parse.subtree(top) if parse.tags[token] not in PUNCTUATION]
    relative = parse.tags[words[-1]] in ("WDT", "WP")
    question = parse.tags[words[-1]] == "WRB" and parse.deps[clause] == "pcomp"  # about how
    opens = parse.deps[top] in ADJUNCTS and phrase[: len(words)] == [*words]
    return opens and not (relative or question or parse.deps[words[-1]] == "neg")


def links_sentence(parse: Parse, words: range) -> bool:
    """True in "*Even so*, we left", false in "We did not get *even so* far"."""
    reading = adverbial(parse, words)
    if reading is None or reading.objection or not is_finite(parse, reading.second):
        return False
    adjunct = all(parse.heads[word] in words or parse.deps[word] in ADJUNCTS for word in words)
    comma = parse.text.startswith(",", parse.ends[words[-1]])
    return adjunct and comma and opens_sentence(parse, words[0])
