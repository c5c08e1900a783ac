"""Coordinators, and the words that join clauses as loosely as they do."""

from connectary.english.clauses import (
    SUBJECTS,
    VERBS,
    ascent,
    clause_before,
    dependent,
    has_subject,
    is_finite,
    is_verb,
    lemma_at,
    next_word,
    opens_sentence,
    tag_at,
    whole_predicate,
)
from connectary.english.data import word_list
from connectary.english.rules.adjuncts import selected
from connectary.lexicon.language import Reading
from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category


def _coordinated(parse: Parse, words: range) -> Reading | None:
    following = next_word(parse, words[-1])
    if following is None:
        return None
    path = ascent(parse, following, words[-1])
    second = parse.heads[words[0]] if parse.heads[words[0]] in path else path[-1]
    if not is_verb(parse, second) and parse.deps[words[0]] != "cc":
        second = next((token for token in path if token > second and is_verb(parse, token)), second)
    first = None if opens_sentence(parse, words[0]) else clause_before(parse, second, words[0])
    if first is not None and is_finite(parse, second, words[-1]):
        first = whole_predicate(parse, first)
    return Reading(Category.COORDINATOR, None if first in (second, *words) else first, second)


def coordinate(parse: Parse, words: range) -> Reading | None:
    """True in "He sang *and* she danced", false in "He bought salt *and* pepper"."""
    reading = _coordinated(parse, words)
    return reading and reading.unless(not is_verb(parse, reading.second), "no clause")


def disjunctive(parse: Parse, words: range) -> Reading | None:
    """True in "Hold on, *or* you will fall", false in "Ask whether *or* not he ate"."""
    following = words[-1] + 1
    negated = lemma_at(parse, following) == "not" and tag_at(parse, following + 1) not in VERBS
    if negated or lemma_at(parse, words[0] - 1) == "whether":
        return None
    return coordinate(parse, words)


def paratactic(parse: Parse, words: range) -> Reading | None:
    """True in "Hurry, *else* we will be late", false in "Ask someone, *else* nothing"."""
    reading = _coordinated(parse, words)
    return reading and reading.unless(not is_finite(parse, reading.second, words[-1]), "no clause")


def excusing(parse: Parse, words: range) -> Reading | None:
    """True in "It is bad, *but then* it was cheap", false in "I ran, *but then* I fell"."""
    reading = paratactic(parse, words)
    if reading is None:
        return None
    state = parse.lemmas[reading.second] in word_list("state_verbs")
    denied = dependent(parse, reading.second, frozenset({"neg"})) is not None
    set_off = lemma_at(parse, words[-1] + 1) in (",", "again")
    return reading.unless(not (state or denied or set_off), "sequence")


def _opens_question(parse: Parse, words: range) -> bool:
    """True in "*So*, who is next?", which turns to a new topic, false in "*So* we left"."""
    set_off = opens_sentence(parse, words[0]) and lemma_at(parse, words[-1] + 1) == ","
    return set_off and parse.words[words[0]] == "so" and "?" in parse.words[-2:]


def resultative(parse: Parse, words: range) -> Reading | None:
    """True in "It rained, *so* we left", false in "It was *so* wet that we left"."""
    reading = coordinate(parse, words)
    if reading is None or (lemma_at(parse, words[0] - 1) == "do" and parse.words[words[0]] == "so"):
        return None
    following = words[-1] + 1
    if _opens_question(parse, words):
        return None
    if parse.heads[words[-1]] == following and parse.tags[following][:2] in ("JJ", "RB"):
        if not has_subject(parse, reading.second, words[-1]):
            return None
        return reading.unless(True, "degree")
    subject = dependent(parse, reading.second, SUBJECTS)
    return reading.unless(subject is not None and subject < words[0], "adverb")


def explanatory(parse: Parse, words: range) -> Reading | None:
    """True in "We hid, *for* he was near", false in "We hid, *for* the day"."""
    following = next_word(parse, words[-1])
    if following is None:
        return None
    gerund = "VBG" in parse.tags[following : following + 2]
    if gerund and not is_finite(parse, ascent(parse, following, words[-1])[-1], words[-1]):
        return selected(parse, words)
    reading = paratactic(parse, words)
    noun = dependent(parse, words[0], frozenset({"pobj", "pcomp"}))
    if reading is None or reading.objection:
        return None
    nominative = parse.words[following] in ("i", "he", "she", "we", "they")
    return reading if noun is None or nominative or is_finite(parse, noun) else None


RULES = (coordinate, disjunctive, paratactic, excusing, resultative, explanatory)
