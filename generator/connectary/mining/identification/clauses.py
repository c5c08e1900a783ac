"""What a dependency tree says about clauses: where they start, what governs them, how far they go."""

from bisect import bisect_left

from connectary.lexicon.vocabulary import Span
from connectary.mining.parse import Parse
from connectary.mining.uses import Clause

SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"})
AUXILIARIES = frozenset({"aux", "auxpass"})
OBJECTS = frozenset({"dobj", "ccomp", "xcomp", "attr", "acomp", "oprd"})
TENSED = frozenset({"VBD", "VBZ", "VBP", "MD"})
VERBS = TENSED | {"VB", "VBG", "VBN"}
PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "_SP"})
LOOSELY_JOINED = frozenset({"ccomp", "advcl", "parataxis", "dep", "conj"})
BREAKS = frozenset({";", ":", "—", "--", "–", "...", "…"})


def tokens_of(parse: Parse, span: Span) -> range:
    """The tokens that a span covers: none where it cuts through one."""
    first, stop = bisect_left(parse.starts, span[0]), bisect_left(parse.starts, span[1])
    if first == stop or parse.ends[stop - 1] > span[1] + 1:  # "so." can be one token
        return range(0)
    return range(first, stop)


def dependent(parse: Parse, head: int, labels: frozenset[str], after: int = -1) -> int | None:
    """The first dependent beyond `after` that has one of the labels."""
    for child in parse.children[head]:
        if child > after and parse.deps[child] in labels:
            return child
    return None


def has_subject(parse: Parse, head: int, after: int = -1) -> bool:
    return dependent(parse, head, SUBJECTS, after) is not None


def is_verb(parse: Parse, token: int) -> bool:
    """A verb, or a word with a subject, which is a verb that the tagger missed."""
    if parse.tags[token] in VERBS:
        return parse.deps[token] not in ("amod", "compound", "prep")
    return has_subject(parse, token)


def is_finite(parse: Parse, head: int, after: int = -1) -> bool:
    """True of "she has left" and "lest he fall", false of "her leaving" and "has left"."""
    if not has_subject(parse, head, after):
        return False
    auxiliary = dependent(parse, head, AUXILIARIES)
    if auxiliary is not None:
        return parse.tags[auxiliary] not in ("TO", "VBG")
    return parse.tags[head] not in ("VBG", "JJ", "IN", "RB")


def next_word(parse: Parse, token: int) -> int | None:
    """The first token after this one that is no punctuation."""
    for later in range(token + 1, len(parse)):
        if parse.tags[later] not in PUNCTUATION:
            return later
    return None


def opens_sentence(parse: Parse, token: int) -> bool:
    """True where only punctuation and the likes of "And" or "Well" come before."""
    return all(tag in PUNCTUATION or tag in ("CC", "UH", "LS") for tag in parse.tags[:token])


def ascent(parse: Parse, token: int, after: int) -> list[int]:
    """A token and its ancestors, for as long as they stand beyond `after`."""
    path = [token]
    while after < (head := parse.heads[path[-1]]) != path[-1]:
        path.append(head)
    return path


def top_of(parse: Parse, words: range, second: int) -> int:
    """The highest token of the connective and its clause together."""
    while parse.heads[second] in words and parse.heads[second] != second:
        second = parse.heads[second]
    return second


def governing_verb(parse: Parse, token: int) -> int:
    """The nearest verb at or above a token, or else the root."""
    while not is_verb(parse, token) or parse.deps[token] in AUXILIARIES:
        if parse.heads[token] == token:
            break
        token = parse.heads[token]
    return token


def clause_before(parse: Parse, second: int, start: int) -> int | None:
    """The clause, ending before token `start`, that a coordinator or adverbial links back to."""
    head = parse.heads[second]
    if head < start and head != second:
        return governing_verb(parse, head)
    # The parser often hangs the earlier of two loosely joined clauses under the later one.
    for child in reversed(parse.children[second]):
        if child < start and parse.deps[child] in LOOSELY_JOINED and is_verb(parse, child):
            fronted = parse.deps[child] == "advcl" and _is_subordinate(parse, child)
            if not fronted:
                return child
    if head != second:
        return clause_before(parse, head, start)
    for token in range(min(start, second) - 1, -1, -1):
        if parse.heads[token] == token and is_verb(parse, token):
            return token
    return None


def _is_subordinate(parse: Parse, head: int) -> bool:
    return not is_finite(parse, head) or any(
        parse.deps[child] == "mark" or parse.tags[child] == "WRB" for child in parse.children[head]
    )


def extent(parse: Parse, head: int, window: range, without: set[int]) -> Clause:
    """A clause's tokens within a window, less the clauses that merely stand beside it."""
    tokens = [head]
    for member in tokens:
        for child in parse.children[member]:
            if child in without and parse.deps[child] not in ("prep", "advmod", "npadvmod"):
                continue
            if member != head or not _stands_beside(parse, child, head):
                tokens.append(child)
    kept = sorted(token for token in tokens if token in window and token not in without)
    return Clause(head, _trimmed(parse, kept, head) or [head])


def _stands_beside(parse: Parse, child: int, head: int) -> bool:
    label = parse.deps[child]
    if label == "conj":
        return is_finite(parse, child) and parse.deps[head] not in ("advcl", "pcomp", "relcl")
    if label in ("ccomp", "parataxis") and child < head:
        return not BREAKS.isdisjoint(parse.words[child:head])
    return False


def _trimmed(parse: Parse, tokens: list[int], head: int) -> list[int]:
    """Without punctuation and stranded conjunctions at the edge of any stretch."""
    loose = {
        token
        for token in tokens
        if token != head and (parse.tags[token] in PUNCTUATION or parse.deps[token] == "cc")
    }
    kept = tokens
    for step in (1, -1):
        inner: list[int] = []
        for token in kept[::step]:
            if token not in loose or (inner and inner[-1] == token - step):
                inner.append(token)
        kept = inner[::step]
    return kept
