"""Coordinators, and the words that join clauses as loosely as they do."""

from connectary.english.rules.linkage import Linkage, linked, refines
from connectary.english.rules.prepositions import selected
from connectary.english.tokens import VERBS, Tokens
from connectary.lexicon.vocabulary import Category


def _coordinated(words: Tokens) -> Linkage | None:
    if not (path := words[-1].path_ahead):
        return None
    start = words[0]
    second = start.head if start.head in path else path[-1]
    if not second.is_verb and start.dep != "cc":
        second = next((token for token in path if token > second and token.is_verb), second)
    first = None if start.opens_sentence else second.clause_before(start)
    if first and second.is_finite(words[-1]):
        first = first.whole_predicate
    return linked(words, first, second, Category.COORDINATOR)


@refines(_coordinated)
def coordinate(words: Tokens, link: Linkage) -> Linkage:
    """True in "He sang *and* she danced", false in "He bought salt *and* pepper"."""
    return link.unless(no_clause=not link.second.is_verb)


def disjunctive(words: Tokens) -> Linkage | None:
    """True in "Hold on, *or* you will fall", false in "Ask whether *or* not he ate"."""
    negated = words.after.lemma == "not" and words.after.next.tag not in VERBS
    return None if negated or words.before.lemma == "whether" else coordinate(words)


@refines(_coordinated)
def paratactic(words: Tokens, link: Linkage) -> Linkage:
    """True in "Hurry, *else* we will be late", false in "Ask someone, *else* nothing"."""
    return link.unless(no_clause=not link.second.is_finite(words[-1]))


@refines(paratactic)
def excusing(words: Tokens, link: Linkage) -> Linkage:
    """True in "It is bad, *but then* it was cheap", false in "I ran, *but then* I fell"."""
    is_state = link.second.is_in("state_verbs") or link.second.child("neg")
    return link.unless(sequence=not is_state and words.after.lemma not in (",", "again"))


@refines(coordinate)
def resultative(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "It rained, *so* we left", false in "It was *so* wet that we left"."""
    start, subject = words[0], link.second.subject()
    asks = start.opens_sentence and words.after.lemma == "," and "?" in start.sentence.words[-2:]
    if start.word == "so" and (asks or words.before.lemma == "do"):  # "So, who is next?", "do so"
        return None
    if words[-1].is_degree_word:
        return link.unless(degree=True) if link.second.has_subject(words[-1]) else None
    return link.unless(adverb=subject and subject < start)


def explanatory(words: Tokens) -> Linkage | None:
    """True in "We hid, *for* he was near", false in "We hid, *for* the day"."""
    if not (path := words[-1].path_ahead):
        return None
    following = path[0]
    if "VBG" in (following.tag, following.next.tag) and not path[-1].is_finite(words[-1]):
        return selected(words)
    link, noun = paratactic(words), words[0].child("pobj", "pcomp")
    is_clause = not noun or noun.is_finite() or following.word in ("i", "he", "she", "we", "they")
    return link if link and not link.objection and is_clause else None
