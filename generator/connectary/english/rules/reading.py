"""What a rule makes of a candidate."""

from collections.abc import Callable
from typing import NamedTuple

from connectary.lexicon.parse import Parse
from connectary.lexicon.vocabulary import Category


class Reading(NamedTuple):
    """The heads of the two clauses that a candidate would join."""

    category: Category
    first: int | None
    second: int
    objection: str = ""  # why the rules think it no connective; only the classifier overrules it

    def unless(self, condition: bool, objection: str) -> "Reading":
        return self._replace(objection=objection) if condition and not self.objection else self


Rule = Callable[[Parse, range], Reading | None]
"""Reads the candidate at some tokens. None says that it is certainly no connective."""
