"""The tokens of a connective's two clauses, found from the heads that a rule has chosen."""

from connectary.english.coordination import coordinated_with
from connectary.english.tokens import BREAKS, END, PLACE, START, Token, Tokens, tokens_at
from connectary.lexicon.language import Reading
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Clause
from connectary.lexicon.vocabulary import Category

SUBORDINATING = (Category.SUBORDINATOR, Category.PREPOSITION)
_PAIRS = {")": "(", "]": "[", "”": "“"}
_BETWEEN_CLAUSES = ("cc", "intj", "mark", "preconj")


def clauses_of(parse: Parse, places: list[range], reading: Reading) -> tuple[Clause | None, Clause]:
    """The first and the second clause. They share no token with each other or the connective."""
    parts = [tokens_at(parse, part) for part in places]
    sentence = parts[0][0].sentence
    first = None if reading.first is None else sentence[reading.first]
    second, subordinated = sentence[reading.second], reading.category in SUBORDINATING
    excluded = {token for part in parts for token in part}
    if subordinated and len(parts) == 1:
        first, conjuncts = _apart_from_conjuncts(parts[0][0], first, second)
        excluded |= conjuncts

    # The second clause follows the last part, except in the likes of "if ... then".
    enclosed = subordinated and len(parts) > 1 and second < parts[-1][0]
    opener = parts[0] if enclosed else parts[-1]
    start = START if reading.category is Category.ADVERBIAL else opener.after
    stop = parts[-1][0] if enclosed else END
    if not enclosed and opener.before.lemma == "(":
        stop = next((token for token in second.onward if token.word == ")"), END)
    window = range(max(start, first.next if first and not subordinated else START).i, stop.i)
    own = [token for token in _beneath(second, first) if token.i in window or token is second]
    if reading.category is not Category.ADVERBIAL:
        # The second clause is one unbroken span, even where the parser attached a part elsewhere.
        span = start.until(stop if enclosed else own[-1].next)
        own = own if first in span else span
    second_clause = _clause(second, [token for token in own if token not in excluded])
    if not first:
        return None, second_clause

    excluded.update(sentence[i] for i in second_clause.tokens)
    own = [token for token in _beneath(first, second) if token not in excluded]
    if enclosed:
        own = [token for token in own if token >= stop]
    elif not subordinated or (first < start and opener[0].follows_pause):
        own = [token for token in own if token.i <= first.i or token.i < opener[0].i]
    return _clause(first, own), second_clause


def _apart_from_conjuncts(
    start: Token, first: Token | None, second: Token
) -> tuple[Token | None, set[Token]]:
    """The main verb, and the tokens of any subordinate clauses coordinated with the second.

    Those belong to neither clause: both uses in "He left *because* he was tired and *because* he
    was hungry" have "He left" as their first clause.
    """
    series = coordinated_with(start)
    own = next((one.tokens for one in series if start in one.tokens), Tokens())
    if second not in own:
        return first, set()
    whole = series[0].tokens[0].until(series[-1].tokens.after)
    if not first or first in whole:
        heads = [one.top.head for one in series if one.top.head not in whole]
        first = heads[0].governing_verb.whole_predicate if heads else None
    return first, set(whole).difference(own)


def _beneath(head: Token, other: Token | None) -> list[Token]:
    """A clause's subtree, without the other clause or any that is coordinated or juxtaposed."""
    tokens = [child for child in head.children if child is not other and not _is_separate(child)]
    for member in tokens:
        tokens += [child for child in member.children if child is not other]
    return sorted([head, *tokens], key=PLACE)


def _is_separate(child: Token) -> bool:
    """Whether a dependent is really a clause of its own, as after "and" or a semicolon."""
    if child.dep not in ("conj", "ccomp", "parataxis"):
        return False
    if child.dep == "conj" and child.head.dep not in ("advcl", "pcomp", "relcl"):
        return child.is_finite()
    if child < child.head:
        return not BREAKS.isdisjoint(child.until(child.head).words)
    return ";" in child.head.until(child).words


def runs(tokens: list[Token]) -> list[list[Token]]:
    """The unbroken stretches of some tokens."""
    found: list[list[Token]] = []
    for token in tokens:
        if not found or found[-1][-1].next is not token:
            found.append([])
        found[-1].append(token)
    return found


def _clause(head: Token, tokens: list[Token]) -> Clause:
    """A clause of these tokens, without any stretch that has no noun or verb, such as "And so"."""
    kept = {head}
    for stretch in (_trimmed(run, head) for run in runs(tokens)):
        if any(token is head or token.tag[:2] in ("NN", "VB", "PR", "MD") for token in stretch):
            kept.update(stretch)
    return Clause(head.i, sorted(map(PLACE, kept)))


def _trimmed(run: list[Token], head: Token) -> list[Token]:
    """A stretch without the punctuation and conjunctions at its edges. A closing bracket stays."""

    def is_firm(token: Token) -> bool:
        own = token.head is head or token.dep == "cc" or token > head
        joins = own and token.dep in _BETWEEN_CLAUSES
        return token is head or not (token.is_punctuation or joins)

    if not (start := next(filter(is_firm, run), None)):
        return []
    kept = start.until(next(filter(is_firm, reversed(run))).next)
    while kept.after <= run[-1] and _PAIRS.get(kept.after.word) in kept.words:
        kept.append(kept.after)
    return kept
