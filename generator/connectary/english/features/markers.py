"""The other discourse markers in a connective's clauses (thesis 3.2.2).

`content/markers.tsv` gives each a kind: structural (a conjunction), adverbial, or detached (an
adverbial that counts only at the front of its clause or between commas).
"""

from collections.abc import Iterator
from functools import cache

from connectary.english.features.arguments import Argument
from connectary.english.tokens import START, VERBS, Tokens
from connectary.files.shipped import shipped_rows
from connectary.lexicon.uses import Use

_MODIFIERS = frozenset({"advmod", "prep", "npadvmod", "advcl", "intj", "parataxis", "dep", "cc"})


def markers(use: Use, first: Argument | None, second: Argument) -> Iterator[tuple[Argument, str]]:
    """Each other discourse marker in a use's clauses, as (the clause that it is in, its form).

    For *because* in "She went, but she left because it then rained", they are (first, "but") and
    (second, "then").
    """
    in_sentence = [second, first] if first and use.occurrence.first else [second]
    own, sentence = set(use.occurrence.tokens), second.head.sentence
    others = [other for other in use.others if own.isdisjoint(other.tokens)]
    for other in others:
        # A connective that introduces one of the clauses belongs to it, though it is outside.
        homes = [it for it in in_sentence if it.head.i == other.second.head]
        homes += [it for it in in_sentence if sentence[other.tokens[0]] in it.members]
        if homes:
            yield homes[0], other.form
    identified = own.union(*(other.tokens for other in others))
    for clause in in_sentence:
        yield from _listed_in(clause, identified, conjunctions=False)
    if first and first not in in_sentence:
        # Identified connectives are stored only for the use's own sentence, so search this one.
        yield from _listed_in(first, set(), conjunctions=True)


def _listed_in(
    clause: Argument, identified: set[int], *, conjunctions: bool
) -> Iterator[tuple[Argument, str]]:
    """The listed markers in a clause, other than at the `identified` places. The longest wins."""
    listed, end = _listed(), 0
    for start in clause.tokens:
        if start.i < end or not (by_next := listed.get(start.word)):
            continue
        for words, kind in (*by_next.get(start.next.word, ()), *by_next.get(None, ())):
            phrase = Tokens(start.sentence[start.i : start.i + len(words)])
            free = all(token in clause.members and token.i not in identified for token in phrase)
            if not free or phrase.words != words:
                continue
            if kind == "structural":
                accepted = conjunctions and _joins_clauses(phrase)
            else:
                accepted = _modifies_clause(phrase) and (
                    kind == "adverbial" or _is_detached(phrase)
                )
            if accepted:
                yield clause, " ".join(words)
                end = phrase.after.i
                break


def _modifies_clause(phrase: Tokens) -> bool:
    """True in "*As a result* we left", false in "*as a result* of it" and "*too* big"."""
    attached = all(
        t.head in phrase or (t.dep in _MODIFIERS and t.head.tag in VERBS) for t in phrase
    )
    return attached and not any(c.is_word and c not in phrase for t in phrase for c in t.children)


def _is_detached(phrase: Tokens) -> bool:
    """True in "*Clearly* he lied" and "He, *clearly*, lied", false in "He spoke *clearly*"."""
    if phrase.before is START or phrase.before.word == phrase.after.word == ",":
        return True
    return any(token.head not in phrase and token.head.subject(phrase[-1]) for token in phrase)


def _joins_clauses(phrase: Tokens) -> bool:
    """True in "We left *after* it rained", false in "We left *after* the rain"."""
    last, verb = phrase[-1], phrase[-1].head
    if verb.tag not in VERBS:
        return False
    if last.dep == "cc":
        return last < verb or any(it.dep == "conj" and it.heads_clause for it in verb.children)
    if last.dep == "mark":
        return len(phrase) > 1 or verb.dep == "advcl"
    if last.dep == "advmod":
        return verb.dep == "advcl" if last.tag == "WRB" else _is_detached(phrase)
    return False


@cache
def _listed() -> dict[str, dict[str | None, list[tuple[list[str], str]]]]:
    """Each marker's words and kind, by first word and then second word, with the longest first."""
    listed = [(row["form"].split(), row["kind"]) for row in shipped_rows("markers.tsv")]
    by_word: dict[str, dict[str | None, list[tuple[list[str], str]]]] = {}
    for words, kind in sorted(listed, key=lambda marker: -len(marker[0])):
        second = words[1] if len(words) > 1 else None
        by_word.setdefault(words[0], {}).setdefault(second, []).append((words, kind))
    return by_word
