"""Adverbials. Some link clauses wherever they stand, and others only at a clause's edge."""

from connectary.english.rules.linkage import Linkage, linked, linked_back, refines
from connectary.english.rules.prepositions import gerundive
from connectary.english.rules.subordinators import subordinate
from connectary.english.tokens import BREAKS, VERBS, Token, Tokens
from connectary.lexicon.vocabulary import Category

_CLAUSE_ENDS = (",", ".", ":")  # tags


def adverbial(words: Tokens) -> Linkage | None:
    """True in "*Instead*, we walked", false in "We saw it two days *afterwards*"."""
    host = next((token for token in words if token.head not in words), words[0]).head
    second = host.governing_verb
    # After "and" or a dash, the adverbial's clause must lie ahead.
    opening = words.before.tag in ("CC", "-LRB-", ".") or words.before.word in BREAKS
    if second in words or (second < words[0] and opening):
        if not (path := words[-1].path_ahead):
            return None
        second = path[-1]
    start = min(words[0], second)
    follows = second.dep in ("conj", "ROOT", "ccomp", "parataxis", "advcl")
    first = second.clause_before(start) if follows else None
    if first and second.dep == "ccomp" and BREAKS.isdisjoint(first.until(start).words):
        first = None
    link, comma = linked(words, first, second, Category.ADVERBIAL), words.after.lemma == ","
    if comma and words[0].opens_sentence and second.is_root:
        return link  # also where the tagger has missed the verb
    set_off = comma and words[0].follows_pause
    extended = any(c not in words and not c.is_punctuation for word in words for c in word.children)
    return link.unless(
        no_clause=not second.is_verb,
        part_of_a_phrase=extended and not set_off,
        modifies_a_word=host.governing_verb is not host and not set_off,
    )


def contrastive(words: Tokens) -> Linkage | None:
    """True in "*However* hard she pulled, it stuck", false in "Take *however* many books"."""
    if words[-1].head is words.after and words.after.tag in ("JJ", "RB"):
        return subordinate(Tokens([*words, words.after]))
    return subordinate(words) if words[-1].dep == "mark" else adverbial(words)


@refines(adverbial)
def sentential(words: Tokens, link: Linkage) -> Linkage:
    """True in "*Accordingly*, we left", false in "We dressed *accordingly*"."""
    follows_verb = link.second <= words[0] and not words[0].follows_pause
    in_predicate = link.second.lemma == "be" and words.after.tag != "."  # "is accordingly a crime"
    return link.unless(manner=follows_verb and not in_predicate)


@refines(adverbial)
def hypothetical(words: Tokens, link: Linkage) -> Linkage:
    """True in "You will forget it *otherwise*", false in "The tests say *otherwise*"."""
    verb = words.before.prev if words.before.tag == "PRP" else words.before  # "prove me otherwise"
    return link.unless(manner=verb.tag in VERBS and verb.is_in("otherwise_takers"))


@refines(adverbial)
def sequential(words: Tokens, link: Linkage) -> Linkage:
    """True in "*Later* the studies ended", false in "*Later* studies agreed"."""
    return link.unless(adjective=words.after.tag in ("NN", "NNS"))


def additive(words: Tokens) -> Linkage | None:
    """True in "*Besides*, it is late", false in "Who came *besides* the twins"."""
    alone = words.after.lemma == "," or words.after.tag == "PRP"
    return adverbial(words) if alone else gerundive(words)


def concessive(words: Tokens) -> Linkage | None:
    """True in "It was nice, *though*", false in "*Though*"."""
    final = words.after.tag in _CLAUSE_ENDS and words[-1].dep != "mark"
    return adverbial(words) if final else subordinate(words)


def intransitive(words: Tokens) -> Linkage | None:
    """True in "She left, and has *since* married", false in "She has waited *since* noon"."""
    in_verb_group = words.before.lemma in ("have", "be") and words.after.tag == "VBN"
    return adverbial(words) if in_verb_group or words[-1].dep == "advmod" else subordinate(words)


# The remaining rules are for forms that are ordinary words in any other position.


def _is_command(verb: Token) -> bool:
    """True of "ask" in "If not, ask her", false in "We went to ask her"."""
    return verb.tag == "VB" and "TO" not in verb.children.tags and not verb.has_subject()


def _clauses_ahead(last: Token) -> list[Token]:
    """The heads of the clauses that begin after a token, the smallest first."""
    return [verb for verb in last.path_ahead if verb.is_finite(last) or _is_command(verb)]


def _subject_follows(last: Token, verb: Token) -> bool:
    """Whether nothing but an auxiliary stands between a token and a verb's subject."""
    if not (subject := verb.subject(last)):
        return False
    return all(t.dep in ("aux", "auxpass", "punct") for t in last.next.until(subject.subtree[0]))


def _is_initial(words: Tokens) -> bool:
    """True at the start of a sentence, or after a semicolon or a word such as "but" or "so"."""
    before = words[0].prev_past_comma
    joining = before.tag in ("CC", ".", "UH") or before.word in ("so", "because", *BREAKS)
    return joining or words[0].opens_sentence


def opening(words: Tokens) -> Linkage | None:
    """True in "*First*, we have no van", false in "*First*, a word of thanks"."""
    clauses = _clauses_ahead(words[-1])
    set_off = words.after.is_punctuation or any(_subject_follows(words[-1], v) for v in clauses)
    if not (clauses and set_off and _is_initial(words)):
        return None
    # After a bare "and" it is as likely to be one of two adverbs: "slowly and clearly, speak".
    second, joined = clauses[-1], words.before.tag == "CC" and not words.before.follows_pause
    if joined and (second.is_marked or not second.is_finite()):
        return None
    link = linked_back(words, second, Category.ADVERBIAL)
    dangling = link.first and second.is_marked and "?" not in second.onward.words
    return link.unless(modifies_a_subordinate_clause=dangling)


@refines(opening)
def narrative(words: Tokens, link: Linkage) -> Linkage:
    """True in "*At this point*, he fled", false in "*At this point*, we have no news"."""
    past = "VBD" in (link.second.tag, link.second.first_verb.tag)
    return link.unless(the_time_of_speaking=not past)


def parenthetical(words: Tokens) -> Linkage | None:
    """True in "She must, *of course*, pay", false in "It is a matter *of course*"."""
    if _is_initial(words):
        return opening(words)
    verb = next((token.head.governing_verb for token in words if token.head not in words), None)
    set_off = words.before.is_punctuation and words.after.is_punctuation
    if set_off and verb and verb not in words and verb.is_finite():
        return Linkage(None, verb, Category.ADVERBIAL)
    return None


def closing(words: Tokens) -> Linkage | None:
    """True in "Her brother plays it *too*", false in "The soup is *too* hot"."""
    if _is_initial(words):
        return opening(words)
    verb = words[0].head.governing_verb
    is_clause = verb not in words and (verb.tag.startswith("VB") or verb.has_subject())
    if not is_clause or words.after.tag not in _CLAUSE_ENDS:
        return None
    joined = verb.dep == "conj" and verb.head < verb
    first = verb.clause_before(min(verb, words[0])) if joined else None
    return linked(words, first, verb, Category.ADVERBIAL)


@refines(closing)
def dismissive(words: Tokens, link: Linkage) -> Linkage:
    """True in "It rained, but we went *anyway*", false in "Who are you *anyway*? Tell me"."""
    return link.unless(impatience=words.after.lemma == "?")


@refines(closing)
def negative(words: Tokens, link: Linkage) -> Linkage | None:
    """True in "She does not drive *either*", false in "You can have *either*"."""
    denied = any(token.dep == "neg" or token.word == "no" for token in words[0].earlier)
    return None if words.before.tag in ("IN", "TO") else link.unless(pronoun=not denied)


def restating(words: Tokens) -> Linkage | None:
    """True in "It is inert, *i.e.* it does nothing", false in "Come today, *i.e.* Friday"."""
    has_that = words.after.lemma == "that" and words.after.dep == "mark"
    last = words.after if has_that else words[-1]
    for verb in _clauses_ahead(last):
        if _subject_follows(last, verb) and (has_that or verb.dep != "relcl"):
            return linked_back(words, verb, Category.ADVERBIAL)
    return opening(words) if words[0].opens_sentence else None
