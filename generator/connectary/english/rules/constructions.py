"""Constructions that link clauses by word order or by two words: "had I known", "so ... that".

The rule of a construction in two parts is given the whole stretch from the one to the other.
"""

from collections.abc import Iterable
from itertools import takewhile

from connectary.english.data import word_list
from connectary.english.rules.linkage import Linkage, refines
from connectary.english.rules.subordinators import finite
from connectary.english.tokens import AUXILIARIES, BREAKS, END, TENSED, VERBS, Token, Tokens


def _up_to_break(tokens: Iterable[Token]) -> list[Token]:
    """The tokens up to the first semicolon or similar break."""
    return list(takewhile(lambda token: token.word not in BREAKS, tokens))


def _tensed_heads(tokens: Tokens) -> list[Token]:
    """The head of each tensed clause before a break. Tags find them more surely than the tree."""
    return [t.lexical_verb for t in _up_to_break(tokens) if t.tag in TENSED and t.dep != "amod"]


def _inverted_verb(auxiliary: Token) -> Token | None:
    """The head of the clause that an auxiliary opens: "known" in "Had I known"."""
    wanted = {"have": ("VBN", "VBD"), "should": ("VB", "VBP")}.get(auxiliary.lemma)
    if not wanted:  # "were", which may be the only verb
        verb = auxiliary.lexical_verb
        return auxiliary if "," in auxiliary.until(verb).words else verb
    for token in _up_to_break(auxiliary.onward[2:10]):
        if token.word == "," or token.tag in ("WDT", "WP", "MD"):
            break
        if token.tag in wanted and token.dep != "amod":
            return token.lexical_verb
    return None


def _answers_condition(verb: Token, auxiliary: Token, second: Token) -> bool:
    """Whether a verb can be that of the main clause of an inverted conditional."""
    if auxiliary.lemma != "should":
        return verb.word in word_list("unreal_modals")
    commands = verb.tag == "VB" and (verb.dep == "ROOT" or (verb > second and verb.follows_pause))
    apart = verb < auxiliary or "," in second.until(verb).words or verb.dep in AUXILIARIES
    return (commands or verb.tag in TENSED) and apart and verb.lexical_verb.dep != "relcl"


def inverted(words: Tokens) -> Linkage | None:
    """True in "*Had* I known, I would have come", false in "Never *had* I known such fear"."""
    start, second, subject = words[0], _inverted_verb(words[0]), words[0].subject()
    if not second or second < start or words.before.tag[0] == "W":
        return None
    if words.before.tag == "CC" and not words.before.follows_pause:
        return None  # "sold the car and had the roof mended"
    nominative = start.next.tag in ("PRP", "EX")
    if subject and subject < start and not nominative and not start.opens_sentence:
        return None
    after = _up_to_break(second.next.onward) if start.opens_clause else []
    before = [] if start.opens_sentence else _up_to_break(reversed(start.earlier))
    for verb in after + before:
        if _answers_condition(verb, start, second) and verb.lexical_verb not in (second, start):
            return Linkage(verb.lexical_verb, second)
    return None


def _result(words: Tokens) -> Linkage | None:
    """Reads "so/such ... that": the clause with the degree word, and the result after "that"."""
    degree, that, between, second = words[0], words[-1], words[1:-1], words[-1].head
    # After "such a shock" the parser sees a relative pronoun, which English seldom has there.
    misread = that.dep == "dobj" and degree.next.lemma in ("a", "an")
    conjunction = misread or (that.tag == "IN" and that.dep == "mark")
    interrupted = that.prev.tag == "CC" or (BREAKS | {"that"}).intersection(words.words[:-1])
    if not conjunction or interrupted or second < that or not second.is_finite(that):
        return None
    first = degree.governing_verb.whole_predicate
    if first >= that or first is degree:
        first = next((t.governing_verb for t in reversed(that.earlier) if t.is_verb), END)
    governors = [t for t in between if t in (that.prev, second.head) or t.tag in VERBS]
    reported = any(token.is_in("that_takers", "reporting_verbs") for token in governors)
    link = Linkage(first, second).unless(complement=reported or degree.next.is_in("that_takers"))
    return link if first < that else None


@refines(_result)
def consecutive(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "It was *so wet that* we left", false in "I am *so glad that* we left"."""
    if words[1].tag not in ("JJ", "RB", "VBN") or words[0].head < words.before:
        return None
    return link.unless(not_so_much=words.before.lemma == "not" and words[1].word == "much")


@refines(_result)
def intensive(words: Tokens, link: Linkage) -> Linkage:
    """True in "It was *such a shock that* he fainted", false in "*Such men say that* I lie"."""
    # "Such" that points back has a verb after its noun. "Such was the noise that" is different.
    has_verb = not TENSED.isdisjoint(words.tags[1:-1])
    return link.unless(points_back=has_verb and words[1].lemma != "be")


def _is_in_subject(comparative: Token, verb: Token) -> bool:
    """True in "The *older* man left", false in "The *older* he gets"."""
    own_subject = {"PRP", "DT", "PRP$", "NNP"}.intersection(comparative.next.until(verb).tags)
    return not (own_subject or comparative.next.tag == "EX" or comparative.word in ("more", "less"))


def proportional(words: Tokens) -> Linkage | None:
    """True in "*The more I read, the more* I know", false in "I met *the older and the wiser*"."""
    one, the, other = words[1], words[-2], words[-1]
    conditions = [head for head in _tensed_heads(one.next.until(the)) if one < head < the]
    outcomes = [head for head in _tensed_heads(other.next.onward) if head > other]
    if the.prev.tag in ("CC", "IN", "TO") or not (
        words[0].opens_clause and conditions and outcomes
    ):
        return None  # that includes the verbless "the bigger the dog, the louder the bark"
    graded = one.tag in ("JJR", "RBR") or other.tag in ("JJR", "RBR")
    subjects = _is_in_subject(one, conditions[0]) and _is_in_subject(other, outcomes[0])
    return Linkage(outcomes[0], conditions[0]).unless(noun_phrases=subjects or not graded)


def immediate(words: Tokens) -> Linkage | None:
    """True in "We had *hardly sat down when* it rang", false in "I *hardly eat when* it is hot"."""
    start, closer = words[0], words[-1]
    near = start.earlier[-2:] + words[:-1][:3]
    perfect = any(token.word in ("had", "'d", "has", "have") for token in near)
    inverts = start.opens_clause and any(token.tag in TENSED for token in near if token > start)
    no_sooner = start.word == "no" and len(words) > 3
    verbs = [token for token in words[:-1] if token.tag in VERBS]
    later = _tensed_heads(closer.next.onward)
    if not ((perfect or inverts or no_sooner) and verbs and later and later[0] > closer):
        return None
    first = next((verb for verb in verbs if verb.dep not in AUXILIARIES), verbs[-1])
    return Linkage(first, later[0]).unless(no_clause=not later[0].has_subject(closer))


def purposive(words: Tokens) -> Linkage | None:
    """True in "She ran *in order to* win", false in "Put them *in order to* the left"."""
    to = words[-1]
    second = to.head if to.head > to and to.head.tag in VERBS else words.after.past_adverbs
    if to.tag != "TO" or second.tag not in VERBS:
        return None
    first = words.top_with(second).head.governing_verb.whole_predicate
    return Linkage(second.clause_after() if first in (second, *words) else first, second)


def indifferent(words: Tokens) -> Linkage | None:
    """True in "*Whatever* you say, I will go", false in "*Whatever* you say is true"."""
    start = words[0]
    clauses = _tensed_heads(start.next.onward)
    if not clauses or clauses[0] <= start or "," in start.until(clauses[0]).words:
        return None
    second = clauses[0]
    if (main := second.clause_after()) and (subject := main.subject(second)):
        alone = not any(it.dep == "ROOT" and it is not second and it < main for it in clauses)
        if alone and subject.subtree[0].follows_pause and second.dep not in ("csubj", "csubjpass"):
            return Linkage(main, second)
    trailing = start.follows_pause and not start.opens_sentence and second.dep == "advcl"
    first = second.clause_before(start)
    return Linkage(first, second) if trailing and first and first.is_finite() else None


def dependent_clause(words: Tokens) -> Linkage | None:
    """True in "They are alike, *except that* mine is red", false in "I ate all *except that*"."""
    last = words[-1]
    second = next((token for token in words.after.ascent(last) if token.is_finite(last)), None)
    if not second or last.dep == "det":
        return None
    if (link := finite(words)) and link.first and not link.objection:
        return link
    if second.is_marked and last.head is not second:
        return None
    first = second.clause_before(words[0])
    return Linkage(None if first in words else first, second)


SPANNING = (consecutive, intensive, proportional, immediate)
