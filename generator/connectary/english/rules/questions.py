"""Subordinators that also open indirect questions, relative clauses or reports."""

from connectary.english.rules.linkage import Linkage, refines
from connectary.english.rules.subordinators import finite, subordinate, subordinated
from connectary.english.tokens import OBJECTS, Token, Tokens

_ARGUMENTS = ("nsubj", "nsubjpass", "csubj", "dobj", "pobj", "attr", "dative", "appos")


def _asks(token: Token) -> bool:
    """True of "know" and "unsure", false of the passive in "It is known"."""
    return token.is_in("question_verbs") and not token.child("auxpass")


@refines(subordinate)
def interrogative(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "Ring me *if* it rains", false in "I wonder *if* it rains"."""
    start, second, subject = words[0], link.second, link.second.subject()
    label, wh = words.top_with(second).dep, words[-1].tag == "WRB"
    # In "I know if it rains we stay", the clause is the condition of one that follows.
    fronted = label == "advcl" and link.first and link.first > second
    if _asks(start.prev) and not fronted:
        return None
    if wh and start.next.tag[:2] in ("VB", "MD") and subject and second.first_verb < subject:
        return None  # a direct question
    relative = wh and label in ("relcl", "acl")
    asked = start.prev.tag in ("PRP", "RP") and _asks(start.prev.prev) and not fronted
    if (relative and second.head is start.prev) or (asked and label == "ccomp"):
        return None
    reported = label == "ccomp" and second.head < start and not start.follows_pause
    return link.unless(
        indirect_question=asked,
        complement=reported or label in (*_ARGUMENTS, "pcomp", "xcomp"),
        relative=relative,
        one_clause=not link.first,
    )


@refines(interrogative)
def circumstantial(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "*Where* it is wet, moss grows", false in "We went to Pisa, *where* it rained"."""
    if not link.first or link.second.dep != "advcl":
        return None
    trailing = words.before.tag[:2] in ("VB", "JJ", "RB") and words.before.lemma != "be"
    fronted = words[0].opens_clause and link.first > link.second
    return link.unless(relative=not (fronted or trailing))


@refines(subordinated)
def alternative(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "Go *whether* it rains or not", false in "Ask *whether* it rains or not"."""
    start, before, first, second = words[0], words.before, link.first, link.second
    if not first or "or" not in start.onward.words:
        return None
    asked = any(token.is_in("question_verbs") for token in start.earlier[-8:])
    asked |= first.is_in("question_verbs") and not start.follows_pause
    if first > second:  # "Whether or not it works is unclear", "Whether or not it works, I forget"
        takes_question = first.is_in("question_verbs", "reporting_verbs")
        asked |= "," not in second.until(first).words
        asked |= takes_question and not first.child(*OBJECTS, after=first)
    governed = (before.tag in ("IN", "TO", "RP") and before.dep != "mark") or before.lemma == "be"
    # The parser makes a complement of the clause even after a verb that takes none.
    intransitive = first is before and (first.tag == "VBN" or first.is_in("manner_verbs"))
    label = words.top_with(second).dep
    adjunct = label == "advcl" or (label == "ccomp" and (start.follows_pause or intransitive))
    return link.unless(
        indirect_question=asked,
        complement=governed or not adjunct,
        no_clause=not second.is_finite(words[-1]),
    )


@refines(subordinated)
def unconditional(words: Tokens, link: Linkage) -> Linkage:
    """True in "It sticks *no matter* how you push", false in "It is *no matter* of mine"."""
    question = words.after.tag[0] == "W" or words.after.word in ("if", "whether")
    return link.unless(no_question=not question, no_clause=not link.second.is_finite(words[-1]))


@refines(finite)
def relative(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "It blew, *at which point* we left", false in "Ask *at which point* we left"."""
    if _asks(words.before):
        return None
    return link._replace(first=None) if words[0].opens_sentence else link


@refines(finite)
def complementary(words: Tokens, link: Linkage) -> Linkage:
    """True in "We can go *now that* it is dry", false in "I know *now that* it is dry"."""
    reported = words.before.is_in("reporting_verbs", "question_verbs") or words.before.lemma == "be"
    return link.unless(complement=reported and (not link.first or link.first < words[0]))


@refines(finite)
def similative(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "It sounded *like* it hurt", false in "I was *like*, it hurts"."""
    if not link.first or words[0].dep != "mark":
        return None
    filler = words[0].opens_clause or words.before.lemma in ("be", "feel", "of")
    return link.unless(filler=filler or link.second.dep != "advcl")
