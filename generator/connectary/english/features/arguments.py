"""A use's two arguments (clauses) and their parts. The first may be the previous sentence."""

from collections.abc import Iterable

from connectary.english.extents import runs
from connectary.english.tokens import SUBJECTS, VERBS, Token, sentence_of, tokens_at
from connectary.lexicon.parse import Parse
from connectary.lexicon.uses import Clause, Use
from connectary.lexicon.vocabulary import Span


class Argument:
    """One clause of a use, as the features see it: without the connective or the other clause."""

    def __init__(self, parse: Parse, head: int, places: Iterable[int]) -> None:
        self.parse, self.head = parse, sentence_of(parse)[head]
        self.tokens = tokens_at(parse, places)
        self.members = set(self.tokens)
        self.dependents = [token for token in self.head.children if token in self.members]

    @property
    def subject(self) -> Token | None:
        return next((token for token in self.dependents if token.dep in SUBJECTS), None)

    @property
    def verb(self) -> Token | None:
        return self.head if self.head.tag in VERBS and self.head in self.members else None

    @property
    def embedded(self) -> list[Token]:
        """The heads of the clauses within it."""
        return [token for token in self.tokens if token.heads_clause and token is not self.head]

    @property
    def onset(self) -> int:
        """The place of its subject or its head, whichever comes first."""
        return min(self.subject or self.head, self.head).i


def arguments(use: Use) -> tuple[Argument | None, Argument]:
    """The first and second clause. The first is None if the previous sentence is unavailable."""
    found, previous = use.occurrence, use.previous

    def argument(clause: Clause) -> Argument:
        places = [i for i in clause.tokens if i not in found.tokens]
        return Argument(use.sentence, clause.head, places)

    first = argument(found.first) if found.first else None
    if not first and previous:
        first = Argument(previous, _main_verb(previous).i, range(len(previous)))
    return first, argument(found.second)


def is_clausal(use: Use) -> bool:
    """Whether a use joins two finite clauses, even if the first is in the sentence before."""
    if use.occurrence.first or not use.previous:
        return use.occurrence.clausal
    second = sentence_of(use.sentence)[use.occurrence.second.head]
    return _main_verb(use.previous).is_finite() and second.is_finite()


def _main_verb(parse: Parse) -> Token:
    """The root of the parse. Where the parser found several, the last that is a verb."""
    roots = [token for token in sentence_of(parse) if token.head is token]
    return max(roots, key=lambda root: (root.tag in VERBS, root.i))


def clause_spans(clause: Argument) -> tuple[Span, ...]:
    """The unbroken stretches of a clause, without punctuation at their ends."""
    stretches = ([t.i for t in run if t.is_word or t.tag == "$"] for run in runs(clause.tokens))
    return tuple((clause.parse.starts[it[0]], clause.parse.ends[it[-1]]) for it in stretches if it)


def position(use: Use, first: Argument | None, second: Argument) -> str:
    """Where the connective stands, more finely than the thesis's POSITION."""
    start = use.occurrence.tokens[0]
    if start > second.onset:
        return "MEDIAL" if any(t.i > start and t.is_word for t in second.tokens) else "FINAL"
    if not first or not use.occurrence.first:
        return "NEW-SENTENCE"
    if start > first.head.i:
        return "BETWEEN"
    return "INTERRUPTING" if start > first.onset and second.head < first.head else "FRONTED"
