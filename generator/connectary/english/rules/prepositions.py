"""Prepositions, which link clauses only before a gerund, a question, or a noun for an event."""

from connectary.english.data import word_list
from connectary.english.rules.linkage import Linkage, refines
from connectary.english.rules.questions import unconditional
from connectary.english.rules.subordinators import subordinated
from connectary.english.tokens import VERBS, Token, Tokens
from connectary.lexicon.vocabulary import Category


@refines(subordinated)
def _governed(words: Tokens, link: Linkage) -> Linkage | None:
    return link._replace(category=Category.PREPOSITION) if link.first else None


@refines(_governed)
def gerundive(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "We saved fuel *by* driving slowly", false in "We sat *by* the river"."""
    verb, last = link.second, words[-1]
    if verb.tag not in VERBS:
        return None
    bare = verb.tag == "VB" and not verb.has_subject(last)  # rather than *wait*
    # A learner's "*despite* he was tired" has a full clause, but not "*without* it we fail".
    pronoun = words.after.word in word_list("subject_pronouns")
    full = pronoun and verb.subject(last) is words.after and verb.is_finite(last)
    return link.unless(no_clause=not (verb.first_verb.tag == "VBG" or bare or full))


@refines(gerundive)
def selected(words: Tokens, link: Linkage) -> Linkage:
    """True in "He erred *in* refusing it", false in "He is interested *in* buying it"."""
    preposition = words[0]
    gives_reason = any(
        f"{governor.lemma} {preposition.word}" in word_list("reason_governors")
        for governor in (preposition.head, preposition.governing_verb)
    )
    fronted = preposition.opens_sentence and link.first and link.first > link.second
    return link.unless(complement=not (gives_reason or fronted))


@refines(_governed)
def absolute(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "It ended, *with* Kim taking the prize", false in "I went, *with* a king"."""
    head = link.second
    if not head.is_verb and words[0].follows_pause:
        participle = head.child("acl")
        return link if participle and participle.tag == "VBG" else None
    return link.unless(no_clause=not (head.tag in ("VBG", "VBN") and head.has_subject(words[-1])))


def premise(words: Tokens) -> Linkage | None:
    """True in "*Given* the rain, we stayed in", false in "He was praised and *given* a prize"."""
    return _governed(words) if words[0].dep == "prep" else None


def gerund(words: Tokens) -> Linkage | None:
    """True in "He learnt it *through* asking us", false in "We ran *through* burning woods"."""
    verb = words.after.past_adverbs
    return gerundive(words) if verb.tag == "VBG" and verb.is_verb else None


@refines(gerund)
def fronted(words: Tokens, link: Linkage) -> Linkage:
    """True in "*On* reaching it, we ate", false in "She insisted *on* paying it"."""
    ahead = (link.first and link.first > link.second) or words.before.lemma == ","
    return link.unless(complement=not (ahead and words[0].follows_pause))


@refines(unconditional)
def questioning(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "It varies *depending on* how you go", false in "We are *depending on* you"."""
    adjunct = link.first and words.before.lemma != "be"
    return link._replace(category=Category.PREPOSITION) if adjunct else None


def _names_event(noun: Token) -> bool:
    """True of "delay" and "cancellation", false of "bridge" and "station"."""
    endings = (f"-{noun.lemma[start:]}" for start in range(3, len(noun.lemma)))
    listed = not word_list("event_nouns").isdisjoint([noun.lemma, *endings])
    return listed and noun.tag in ("NN", "NNS") and not noun.is_in("not_event_nouns")


def _modified_verb(words: Tokens, noun: Token) -> Token | None:
    """The verb that a prepositional phrase modifies, if it modifies one."""
    top = noun
    while not top.is_root and (top.head in words or words[-1] < top.head < top):
        top = top.head
    verb = top.head.governing_verb
    if verb in (noun, *words) or not verb.is_verb:
        return noun.clause_after() if words[0].opens_sentence else None
    on_noun = top.head.tag.startswith("NN") and not verb.is_finite()
    return None if on_noun or (verb > noun and not words[0].follows_pause) else verb


def eventive(words: Tokens) -> Linkage | None:
    """True in "We won *despite* the delay", false in "We won *despite* the referee"."""
    clause = gerundive(words)
    if clause and not clause.objection and clause.second.tag != "VB":
        return clause
    noun = next((token for token in words[-1].path_ahead if token.dep == "pobj"), None)
    if words.after.is_punctuation or not noun or not _names_event(noun):
        return None
    if not (verb := _modified_verb(words, noun)):
        return None
    # "The delay was largely due to the strike" has one clause, not two.
    adjacent = set(verb.next.until(words[0]).tags) <= {"RB", "RBR", "DT"}
    predicate = verb.lemma == "be" and verb < noun and adjacent
    return Linkage(verb, noun, Category.PREPOSITION).unless(predicate=predicate)
