"""Prepositions that link clauses only before a gerund, a question, or a noun for an event."""

from connectary.english.clauses import (
    PUNCTUATION,
    ascent,
    clause_after,
    follows_pause,
    governing_verb,
    is_finite,
    is_verb,
    lemma_at,
    opens_sentence,
    tag_at,
)
from connectary.english.data import word_list
from connectary.english.rules.adjuncts import gerundive
from connectary.english.rules.questions import unconditional
from connectary.lexicon.language import Reading
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category


def gerund(parse: Parse, words: range) -> Reading | None:
    """True in "He learnt it *through* asking us", false in "We ran *through* burning woods"."""
    verb = words[-1] + 1
    while tag_at(parse, verb) == "RB":
        verb += 1
    if tag_at(parse, verb) != "VBG" or not is_verb(parse, verb):
        return None
    return gerundive(parse, words)


def fronted(parse: Parse, words: range) -> Reading | None:
    """True in "*On* reaching it, we ate", false in "She insisted *on* paying it"."""
    reading = gerund(parse, words)
    if reading is None or reading.first is None:
        return None
    ahead = reading.first > reading.second or lemma_at(parse, words[0] - 1) == ","
    return reading.unless(not ahead or not follows_pause(parse, words[0]), "complement")


def questioning(parse: Parse, words: range) -> Reading | None:
    """True in "It varies *depending on* how you go", false in "We are *depending on* you"."""
    reading = unconditional(parse, words)
    if reading is None or reading.first is None or lemma_at(parse, words[0] - 1) == "be":
        return None
    return reading._replace(category=Category.PREPOSITION)


def _names_event(parse: Parse, noun: int) -> bool:
    """True of "delay" and "cancellation", false of "bridge" and "station"."""
    lemma = parse.lemmas[noun]
    if parse.tags[noun] not in ("NN", "NNS") or lemma in word_list("not_event_nouns"):
        return False
    listed = word_list("event_nouns")
    return lemma in listed or any(f"-{lemma[start:]}" in listed for start in range(3, len(lemma)))


def _host(parse: Parse, words: range, noun: int) -> int | None:
    """The verb that a prepositional phrase modifies, if it modifies one."""
    top = noun
    while (head := parse.heads[top]) != top and (head in words or words[-1] < head < top):
        top = head
    verb = governing_verb(parse, parse.heads[top])
    if verb in words or verb == noun or not is_verb(parse, verb):
        return clause_after(parse, noun) if opens_sentence(parse, words[0]) else None
    on_noun = parse.tags[parse.heads[top]].startswith("NN") and not is_finite(parse, verb)
    return None if on_noun or (verb > noun and not follows_pause(parse, words[0])) else verb


def eventive(parse: Parse, words: range) -> Reading | None:
    """True in "We won *despite* the delay", false in "We won *despite* the referee"."""
    clause = gerundive(parse, words)
    if clause and not clause.objection and parse.tags[clause.second] != "VB":
        return clause
    following = words[-1] + 1
    if tag_at(parse, following) in PUNCTUATION:
        return None
    path = ascent(parse, following, words[-1])
    noun = next((token for token in path if parse.deps[token] == "pobj"), None)
    if noun is None or not _names_event(parse, noun):
        return None
    first = _host(parse, words, noun)
    if first is None:
        return None
    # "The delay was largely due to the strike" has one clause, not two.
    between = parse.tags[first + 1 : words[0]]
    predicate = parse.lemmas[first] == "be" and first < noun and set(between) <= {"RB", "RBR", "DT"}
    return Reading(Category.PREPOSITION, first, noun).unless(predicate, "predicate")


RULES = (gerund, fronted, questioning, eventive)
