"""Subordinators, and the nouns, participles and comparisons that have come to serve as such."""

from itertools import takewhile

from connectary.english.data import word_list
from connectary.english.rules.linkage import Linkage, refines
from connectary.english.tokens import BREAKS, SUBJECTS, TENSED, Token, Tokens


def _introduced(words: Tokens) -> Token | None:
    """The head of the phrase after a subordinator, allowing for the parser's usual mistakes."""
    if not (path := words[-1].path_ahead):
        return None
    following, top, marked = path[0], path[-1], words[-1].head
    pronoun = following.tag == "PRP" and following.dep == "pobj"
    if pronoun and following.next.tag in TENSED and following.next.head < words[0]:
        return following.next  # "till it thickens", read as "till it"
    # The last of several words is often hung on the subject: "if *only* the rain stopped".
    if len(words) > 1 and marked.dep in SUBJECTS and marked in path[:-1]:
        marked = marked.head
    if marked in path and not marked.is_root:
        return marked
    # If the path reached the root through a clause, that is the subordinate one.
    clauses = [t for t in path[:-1] if t.dep in ("advcl", "ccomp", "parataxis") and t.is_verb]
    if top.is_root and clauses and not (marked is top and clauses[-1].is_marked):
        return clauses[-1]
    return top


def _with_main_clause(words: Tokens, second: Token) -> Linkage:
    top = words.top_with(second)
    first = None if top.is_root else top.head.governing_verb
    if not first or first in (second, *words):
        first = second.clause_before(words[0])
    if not first or first in words or (first < words[0] and words[0].opens_sentence):
        return Linkage(second.clause_after(), second)
    return Linkage(None if first.whole_predicate in words else first.whole_predicate, second)


def subordinated(words: Tokens) -> Linkage | None:
    """Reads the words as a subordinator: the phrase that they introduce, and its main clause."""
    if not (second := _introduced(words)):
        return None
    last = words[-1]
    # A comma after it must open an aside, as in "because, sadly, it rained".
    conjunction = last.dep == "mark" or last.tag in ("IN", "WRB")
    aside = conjunction and "," in words.after.next.until(second).words
    # "That" is no determiner in "given *that* men die", whatever the parser says.
    determiner = last.dep == "det" and last.head.tag not in ("NNS", "NNP", "NNPS")
    return _with_main_clause(words, second).unless(
        cut_off=words.after.word == "," and not aside,
        that_is_a_pronoun=last.word == "that"
        and (determiner or last.dep in ("nsubj", "nsubjpass")),
    )


def _is_free_relative(words: Tokens, second: Token) -> bool:
    """True in "after *what he said*", false in "after *what he said* came true"."""
    wh = words.after.tag in ("WP", "WDT") or words.after.word in ("how", "whether")
    return wh and not second.child("csubj", "csubjpass")


def is_used_as_noun(words: Tokens) -> bool:
    """True in "the tenants' *cause*" and "a good *cause*", false in "I did this *cause* I can"."""
    if len(words) > 1:
        return False
    noun, before = words[0], words.before
    while before.tag == "JJ" and before.head is noun:
        before = before.prev
    if before.tag == "POS":
        return noun.tag == "NN" or before.head.head is noun
    return before.tag in ("DT", "PRP$") and before.dep in ("det", "poss")


@refines(subordinated)
def finite(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "They differ *in that* they float", false in "They live *in that* house"."""
    if is_used_as_noun(words):
        return None
    relative = _is_free_relative(words, link.second)
    return link.unless(no_clause=not link.second.is_finite(words[-1]), free_relative=relative)


@refines(subordinated)
def subordinate(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "She left *after* it rained", false in "She left *after* the rain"."""
    second, last = link.second, words[-1]
    if second.is_finite(last):
        return link.unless(free_relative=_is_free_relative(words, second))
    participle = second.tag in ("VBG", "VBN") and second.is_verb
    reduced = last.dep == "mark" and second.dep == "advcl"  # "although small"
    misread = second.tag in TENSED and second.prev.tag == "PRP" and second.prev > last
    if participle or reduced or misread:
        return link.unless(one_clause=not link.first)
    if second.dep == "pobj" and TENSED.isdisjoint(last.onward.tags):
        return None
    return link.unless(no_clause=True)


@refines(subordinate)
def temporal(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "*Once* it dried, we left", false in "*Once* there was a mill"."""
    return link if link.first and words.before.lemma != "at" else None


@refines(finite)
def optative(words: Tokens, link: Linkage) -> Linkage:
    """True in "We could go *if only* the rain stopped", false in "*If only* the rain stopped"."""
    return link.unless(one_clause=not link.first)


def comparative(words: Tokens) -> Linkage | None:
    """True in "*As* it slowed, we stood up", false in "It is as big *as* we feared"."""
    graded = any(
        token.word == "as" and token.next.tag in ("JJ", "RB") and token.next.word != "well"
        for token in words[0].earlier[-4:-1]
    )
    compares = words.before.lemma in ("such", "same") or (graded and not words[0].follows_pause)
    return None if compares else subordinate(words)


def _timed(words: Tokens) -> Linkage | None:
    """Reads "*the moment* she left", whose noun the parser often takes for a subject or object."""
    subject = next((token for token in words.after.onward if token.dep in SUBJECTS), None)
    if not subject or words.after.tag in (",", "WRB", "IN", "CC"):
        return finite(words) if words.after.word == "that" else None
    second = subject.head
    if subject.subtree[0] > words.after.next or second < subject:
        return None
    return _with_main_clause(words, second).unless(no_clause=not second.is_finite(words[-1]))


@refines(_timed)
def nominal(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "It fled *the moment* I came", false in "I recall *the moment* I came"."""
    if not link.first:
        return None
    if words[-1].dep in ("npadvmod", "advmod"):
        return link
    if words[0].opens_clause:
        fronted = link.first > link.second and link.first.has_subject(link.second)
        return link.unless(complement=not fronted and words[-1].dep != "dobj")
    governed = words.before.tag in ("IN", "TO") and words.before.word not in word_list("particles")
    return link.unless(complement=governed or link.first.is_in("noun_takers"))


@refines(_timed)
def manner(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "Fold it *the way* I showed you", false in "I like *the way* she sings"."""
    if not link.first or words[0].opens_clause:
        return None
    adjunct = words[-1].dep in ("npadvmod", "advmod") or words.before.is_in("manner_verbs")
    return link.unless(complement=not adjunct or link.first > words[0])


def _stipulates(participle: Token, link: Linkage) -> bool:
    """True in "We made a law *providing* that", false in "I may sign a law *providing* that"."""
    phrase = takewhile(lambda token: not token.is_punctuation, reversed(participle.earlier[-6:]))
    after_law = participle.tag == "VBG" and any(t.is_in("stipulating_nouns") for t in phrase)
    decreed = not {"shall", "be"}.isdisjoint(link.second.children.words)
    return bool(after_law and link.first and (decreed or "MD" not in link.first.children.tags))


@refines(finite)
def participial(words: Tokens, link: Linkage) -> Linkage:
    """True in "Go, *provided* you pay", false in "She *provided* the food we ate"."""
    verb = words[0]
    in_clause = verb.has_subject() or verb.auxiliaries or verb.dep in ("pcomp", "conj", "relcl")
    governed = words.before.tag == "IN" or words.before.is_in("participle_takers")
    return link.unless(
        verb=(in_clause or governed) and verb.dep != "prep" and not verb.follows_pause,
        one_clause=not link.first,
        says_what_a_text_provides=_stipulates(verb, link),
    )


@refines(finite)
def degree(words: Tokens, link: Linkage) -> Linkage:
    """True in "Stay *as long as* you are quiet", false in "It took *as long as* we feared"."""
    return link.unless(comparison=words.before.is_in("degree_heads"))


def infinitival(words: Tokens) -> Linkage | None:
    """True in "She ran *in order* to win", false in "Put them *in order* for me"."""
    to = next((token for token in words.after.onward[:11] if token.tag == "TO"), None)
    return _with_main_clause(words, to.head) if to and to.head > to else None


@refines(finite)
def present(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "*Now* you are here, we can eat", false in "*Now* we can eat"."""
    first, second = link.second.head, link.second
    if first is not link.first:
        return None
    perfect = any(auxiliary.lemma in ("have", "be", "'ve") for auxiliary in second.auxiliaries)
    achieved = second.tag == "VBN" and perfect
    state = second.lemma in ("be", "have", "know")
    adjunct = second.dep == "advcl" or (first > second and "MD" in first.children.tags)
    joined = (BREAKS | {"so", "but", "now"}).intersection(second.until(first).words)
    return link.unless(
        other_subordinator=second.is_marked,
        adverb=not ((state and adjunct) or (achieved and (adjunct or first > second))),
        loose_clauses=joined or first.is_in("reporting_verbs"),
    )
