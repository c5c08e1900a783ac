"""The abstract features of thesis 3.2.3, under the thesis's names."""

import re
from typing import NamedTuple

from connectary.english.features.arguments import Argument
from connectary.english.features.words import CUES, auxiliary
from connectary.english.tokens import AUXILIARIES, TENSED, Token
from connectary.lexicon.language import SKELETON
from connectary.lexicon.uses import Use

NULL = "NULL"
_DEEPEST = 8
_LONGEST_SKELETON = 7
_NOMINALS = frozenset({"nsubj", "nsubjpass", "expl", "dobj", "dative", "attr", "npadvmod"})
_NOUN_PHRASES = _NOMINALS | {"pobj", "appos", "oprd", "conj"}
_NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "DT", "CD", "WP", "WDT", "EX"})
_CONSTITUENTS = {
    **dict.fromkeys(_NOMINALS, "NP"),
    **dict.fromkeys(("prep", "agent"), "PP"),
    **dict.fromkeys(("acomp", "oprd"), "ADJP"),
    **dict.fromkeys(("ccomp", "xcomp", "advcl", "csubj", "csubjpass"), "S"),
    "advmod": "ADVP",
}
_PRONOUNS = {word: f"PRONOUNS={kind}" for kind, words in CUES.pronouns.items() for word in words}
_TENSES = {"VBD": "PAST", "VBP": "PRESENT", "VBZ": "PRESENT"}
_MODALITIES = {modal: name for name, modals in CUES.modality.items() for modal in modals}
_DATE = re.compile(r"(1[0-9]|20)\d\ds?|\d\d?:\d\d")


def of_pair(use: Use, first: Argument | None, second: Argument) -> list[str]:
    """POSITION, EMBEDDING and the two-dimensional features, such as "TENSE=PAST,PRESENT"."""
    heads = [first.head, second.head] if first and use.occurrence.first else [second.head]
    fronted = len(heads) == 2 and use.occurrence.tokens[0] < min(heads).i
    depth = 1 + min(sum(token.heads_clause for token in head.ascent()) for head in heads)
    found = [f"POSITION={'PRE' if fronted else 'POST'}", f"EMBEDDING={min(depth, _DEEPEST)}"]
    if first:
        one, other = verb_group(first), verb_group(second)
        for name, left, right in zip(one._fields, one, other, strict=True):
            found.append(f"{name.upper()}={left},{right}")
    return found


class VerbGroup(NamedTuple):
    """One clause's verbal features. The thesis counts each as a pair of both clauses' values."""

    modality: str = NULL
    mood: str = NULL  # NULL where the clause is not finite
    perfect: str = "NO"
    progressive: str = "NO"
    tense: str = NULL  # a modal has none


def verb_group(clause: Argument) -> VerbGroup:
    """FUTURE, DECLARATIVE, YES, YES and NULL for "she will have been running"."""
    if not (verb := clause.verb):
        return VerbGroup()
    leader = verb  # whose auxiliaries it shares: "eat" for "drink" in "we will eat and drink"
    while leader.dep == "conj" and leader.tag == leader.head.tag:
        if leader.subject() or _auxiliaries(leader):
            break
        leader = leader.head
    first, *rest = chain = [*_auxiliaries(leader), verb]
    modality = _MODALITIES.get(auxiliary(first), NULL) if first.tag == "MD" else NULL
    going_to = verb.word in ("going", "gon") and verb.child("xcomp")  # not "going to Rome"
    perfect = any(t.lemma == "have" or auxiliary(t) in ("has", "have", "had") for t in chain[:-1])
    mood = _mood(leader, first)
    return VerbGroup(
        modality="FUTURE" if going_to else modality,
        mood=mood,
        perfect="YES" if perfect else "NO",
        progressive="YES" if any(token.tag == "VBG" for token in rest) and not going_to else "NO",
        tense=NULL if mood == "IMPERATIVE" else _TENSES.get(first.tag, NULL),
    )


def _auxiliaries(verb: Token) -> list[Token]:
    return [token for token in verb.auxiliaries if token < verb]


def _mood(verb: Token, first: Token) -> str:
    """`first` is the first auxiliary, or the verb where there is none."""
    subject = verb.subject()
    plain = verb.tag == "VB" and not subject and all(t.word == "do" for t in _auxiliaries(verb))
    if plain and verb.dep in ("ROOT", "conj") and verb.sentence[-1].word != "?":
        return "IMPERATIVE"
    if first.tag == "TO" or not (subject or first.tag in TENSED):
        return NULL
    if first.tag in ("VBG", "VBN") and verb.dep in ("advcl", "pcomp", "acl"):
        return NULL
    return "INTERROGATIVE" if subject and _is_question(verb, first, subject) else "DECLARATIVE"


def _is_question(verb: Token, first: Token, subject: Token) -> bool:
    """True in "Is he coming?" and "Who came?", false in "Had he come, would we know?"."""
    if verb.dep not in ("ROOT", "conj", "ccomp") or "?" not in verb.onward.words:
        return False
    opening = next((token for token in subject.subtree if token.is_word), subject)
    return first < subject or (verb.dep != "ccomp" and opening.word in CUES.question_words)


def of_clause(clause: Argument) -> dict[str, int]:
    """The one-dimensional features of one clause, such as {"NEG-VERB": 1, "WORDS": 3}.

    WORDS, NPS, PPS, CLAUSES and TEMPEX are sums. The rest are present or absent.
    """
    subject, verb, embedded = clause.subject, clause.verb, clause.embedded
    own = _outside(embedded, clause) if embedded else clause.tokens
    negative_subject = subject is not None and any(  # "nothing", "no one", "not a soul"
        token in clause.members and (token.word in CUES.negative_subjects or token.dep == "neg")
        for token in (subject, *subject.children)
    )
    negative_verb = any(token.word in CUES.negative_adverbs for token in clause.dependents)
    negated = negative_subject or negative_verb
    polarity_item = not CUES.polarity_items.isdisjoint([token.word for token in own])
    roles = ["SUBJ"] * bool(subject)
    roles += ["OBJ"] * any(token.dep in ("dobj", "dative") for token in clause.dependents)
    found = {
        "NEG-SUBJ": negative_subject,
        "NEG-VERB": negative_verb,
        "NPI-AND-NEG": polarity_item and negated,
        "NPI-WO-NEG": polarity_item and not negated,
        "BE": verb and verb.lemma == "be",
        "DO": verb and verb.lemma == "do",
        "VP-ELLIPSIS": verb and _is_elliptical(verb, clause.dependents),
        SKELETON + _skeleton(clause): 1,
        "ARGS=" + ("-".join(roles) or "NONE"): 1,
        "WORDS": len([token for token in own if token.is_word]),
        "NPS": len([t for t in own if t.dep in _NOUN_PHRASES and t.tag in _NOUN_TAGS]),
        "PPS": len([token for token in own if token.dep in ("prep", "agent")]),
        "CLAUSES": len(embedded),
        "TEMPEX": _temporal_expressions(clause),
        **{_PRONOUNS[t.word]: 1 for t in clause.tokens if t.word in _PRONOUNS and "PRP" in t.tag},
    }
    return {name: int(count) for name, count in found.items() if count}


def _outside(embedded: list[Token], clause: Argument) -> list[Token]:
    """A clause's tokens outside the clauses that it embeds."""
    found, allowed = [clause.head], clause.members.difference(embedded)
    for token in found:
        found += filter(allowed.__contains__, token.children)
    return [token for token in found if token in allowed]


def _is_elliptical(verb: Token, dependents: list[Token]) -> bool:
    """True in "but Kim can" and "but Bill doesn't", false in "but Bill does the cooking"."""
    if verb.tag == "MD":
        return True
    return verb.lemma == "do" and not any(
        token.dep in ("dobj", "ccomp", "xcomp", "acomp", "prt", "nsubjpass", *AUXILIARIES)
        or (token > verb and token.dep in ("prep", "advmod") and token.word != "too")
        for token in dependents
    )


def _skeleton(clause: Argument) -> str:
    """The major constituents: NP-VB-NP-NP for "she gave him a book"."""
    labels = {t.i: _CONSTITUENTS[t.dep] for t in clause.dependents if t.dep in _CONSTITUENTS}
    labels[clause.head.i] = "VB"
    return "-".join([labels[i] for i in sorted(labels)[:_LONGEST_SKELETON]])


def _temporal_expressions(clause: Argument) -> int:
    """Two in "On Monday morning she recalled 1990": a word that modifies another adds nothing."""
    times = {
        token
        for token in clause.tokens
        if token.lemma in CUES.time_words
        or (token.tag == "NNP" and token.lemma in CUES.time_names)
        or (token.tag in ("CD", "NNS") and _is_date(token))
    }
    return sum(token.is_root or token.head not in times for token in times)


def _is_date(token: Token) -> bool:
    """True in "in 1990" and "at 9:30", false in "1200 soldiers"."""
    counts_things = token.dep == "nummod" and token.head.tag == "NNS"
    return not counts_things and _DATE.fullmatch(token.word) is not None
