"""What a rule returns, and how one rule builds on another."""

from collections.abc import Callable
from typing import NamedTuple

from connectary.english.tokens import Token, Tokens
from connectary.lexicon.vocabulary import Category


class Linkage(NamedTuple):
    """A `Reading` in terms of tokens: the heads of the two clauses that a candidate would join."""

    first: Token | None
    second: Token
    category: Category = Category.SUBORDINATOR
    objection: str = ""

    def unless(self, **objections: object) -> "Linkage":
        """This linkage with the first objection that holds, if it has none yet.

        The objections' names are features of the model, so renaming one calls for new weights.
        """
        held = [name.replace("_", " ") for name, holds in objections.items() if holds]
        return self._replace(objection=held[0]) if held and not self.objection else self


Rule = Callable[[Tokens], Linkage | None]
Refinement = Callable[[Tokens, Linkage], Linkage | None]


def refines(base: Rule) -> Callable[[Refinement], Rule]:
    """Make a rule that applies `base`, and passes any linkage found to the decorated function."""

    def decorate(refinement: Refinement) -> Rule:
        def rule(words: Tokens) -> Linkage | None:
            link = base(words)
            return link and refinement(words, link)

        rule.__doc__ = refinement.__doc__
        return rule

    return decorate


def linked(words: Tokens, first: Token | None, second: Token, category: Category) -> Linkage:
    """The linkage of two clauses. `first` is dropped if it is `second`, or one of the words."""
    return Linkage(None if first in (second, *words) else first, second, category)


def linked_back(words: Tokens, second: Token, category: Category) -> Linkage:
    """The linkage of a clause to the one before it, which may be in the previous sentence."""
    first = None if words[0].opens_sentence else second.clause_before(words[0])
    return linked(words, first, second, category)
