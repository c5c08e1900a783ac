"""The two clauses of a use, wherever they lie, as the features need to see them."""

from connectary.english.clauses import SUBJECTS, is_finite
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Use

_EMBEDDED = frozenset(
    {"advcl", "ccomp", "xcomp", "acl", "relcl", "csubj", "csubjpass", "parataxis", "pcomp", "conj"}
)


def is_verb(parse: Parse, token: int) -> bool:
    return parse.tags[token][:2] in ("VB", "MD")


def is_word(parse: Parse, token: int) -> bool:
    """False for punctuation."""
    return parse.deps[token] != "punct" and parse.tags[token][:1].isalpha()


def heads_clause(parse: Parse, token: int) -> bool:
    """Whether a token heads a clause beneath another: "left" in "I know she left"."""
    return parse.deps[token] in _EMBEDDED and is_verb(parse, token)


class Argument:
    """A clause that a connective joins. Nothing outside it is visible, the connective included."""

    __slots__ = ("dependents", "head", "members", "parse", "tokens")

    def __init__(self, parse: Parse, head: int, tokens: list[int]) -> None:
        self.parse = parse
        self.head = head
        self.tokens = tokens
        self.members = set(tokens)
        self.dependents = [token for token in parse.children[head] if token in self.members]

    @property
    def subject(self) -> int | None:
        deps = self.parse.deps
        return next((token for token in self.dependents if deps[token] in SUBJECTS), None)

    def levels(self) -> tuple[list[int], int]:
        """The tokens of this clause less those embedded in it, and how many clauses those are."""
        parse, members = self.parse, self.members
        deps = parse.deps
        embedded = {t for t in self.tokens if deps[t] in _EMBEDDED and is_verb(parse, t)}
        embedded.discard(self.head)
        if not embedded:
            return self.tokens, 0
        own = [self.head]
        for token in own:
            own += [t for t in parse.children[token] if t in members and t not in embedded]
        return [token for token in own if token in members], len(embedded)


def arguments(use: Use) -> tuple[Argument | None, Argument]:
    """The first and second clause. The first is None where it is in a sentence that we lack."""
    occurrence = use.occurrence
    own = set(occurrence.tokens)
    first, second = (
        Argument(use.sentence, clause.head, [t for t in clause.tokens if t not in own])
        if clause
        else None
        for clause in (occurrence.first, occurrence.second)
    )
    assert second is not None
    if first is None and use.previous:
        first = Argument(use.previous, main_verb(use.previous), list(range(len(use.previous))))
    return first, second


def is_clausal(use: Use) -> bool:
    """Whether a use joins two finite clauses, even if the first is in the sentence before."""
    occurrence, previous = use.occurrence, use.previous
    if occurrence.first is not None or not previous:
        return occurrence.clausal
    return is_finite(previous, main_verb(previous)) and is_finite(
        use.sentence, occurrence.second.head
    )


def main_verb(parse: Parse) -> int:
    """The root. Where the parser found several, the last that is a verb."""
    roots = [token for token, head in enumerate(parse.heads) if token == head]
    return max(roots, key=lambda root: (is_verb(parse, root), root))
