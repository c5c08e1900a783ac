"""The gold pairs whose connectives have enough uses, and leave-one-connective-out folds of them."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy.algebra import ANY, BIT, SETTLED, Masks
from connectary.learn.taxonomy.codes import CODE, RELATIONS, SYNONYM, UNKNOWN, Codes, Floats
from connectary.learn.taxonomy.constraints import allowed_by, in_force, mentioned, printed
from connectary.learn.taxonomy.search import best_taxonomy
from connectary.lexicon.facts import Published, Statement

_COSTS_IF_UNLISTED = np.array([9.0, 9.0, 9.0, 0.0, 1.0])  # of each relation: contingent is least


def known_pairs(codes: Codes) -> tuple[NDArray[np.intp], ...]:
    """The rows and columns of the pairs whose relation is known, each in both orders."""
    return np.nonzero((codes != UNKNOWN) & ~np.eye(len(codes), dtype=bool))


def prior(codes: Codes) -> Floats:
    """The share of each relation among the known pairs, add-one smoothed."""
    counts = np.bincount(codes[known_pairs(codes)], minlength=len(RELATIONS)) + 1
    return counts / counts.sum()


class ThesisFold(NamedTuple):
    """The training data of the thesis's methods while one connective is held out."""

    held_out: int
    partners: NDArray[np.intp]  # the connectives with which it has a gold pair, to be scored
    allowed: Masks  # the relations still possible, given only statements without it

    @property
    def known(self) -> Codes:
        return SETTLED[self.allowed]


class Gold:
    """The thesis's relations among the connectives that have enough uses."""

    MIN_PAIRS = 20

    def __init__(self, evidence: Evidence, published: Published) -> None:
        self.evidence, self.published = evidence, published
        self.forms = [form for form in mentioned(self.statements) if form in evidence.forms]
        self.profiles = evidence.profiles.rows(self.forms)
        self.codes = self._codes()
        # The test items. Each pair is scored from both ends, as in the thesis, fold after fold.
        self.held_out, self.partners = items = known_pairs(self.codes)
        self.relations = self.listed = self.codes[items]
        # The same number for the two ends of a pair.
        self.pairs = np.minimum(*items) * len(self.forms) + np.maximum(*items)
        # Whether it follows from print alone, without a model's reading of the thesis's figures.
        self.printed = SETTLED[allowed_by(printed(self.statements), self.forms)][items] != UNKNOWN

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.published.statements

    @cached_property
    def folds(self) -> list[ThesisFold]:
        """One for each connective that has a gold pair."""
        return [
            ThesisFold(row, self.partners[self.held_out == row], self._allowed_without(row))
            for row in np.unique(self.held_out).tolist()
        ]

    @cached_property
    def testable(self) -> bool:
        """Whether there are enough pairs, and every fold has some known pairs to learn from."""
        enough = len(self.relations) >= 2 * self.MIN_PAIRS
        return enough and all(len(known_pairs(fold.known)[0]) for fold in self.folds)

    def coverage(self) -> str:
        """A note for the Accuracy page on how many gold pairs could be tested."""
        every = mentioned(self.statements)
        pairs = int(np.triu(SETTLED[allowed_by(self.statements, every)] != UNKNOWN, 1).sum())
        return (
            f"Relations: {len(self.forms)} of the {len(every)} connectives in the thesis's "
            f"relations have enough uses, which leaves {len(self.relations) // 2} of {pairs} gold "
            f"pairs. Of those, {self.printed.sum() // 2} are in print or follow from what is, and "
            "the rest need a model's reading of the thesis's figures. The thesis had 3,160, of "
            "which 70% were exclusive. Ours come from the fragments that it prints, which lean to "
            "similar connectives, so each score has its own baseline."
        )

    def _codes(self) -> Codes:
        return SETTLED[allowed_by(self.statements, self.forms)]

    def _allowed_without(self, row: int) -> Masks:
        return allowed_by(without(self.published, [self.forms[row]]).statements, self.forms)


class KnottGold(Gold):
    """Every pair of Knott's forms.

    A pair that he does not list is UNKNOWN in `listed`. In `relations` it is contingent, if that is
    consistent with the rest.
    """

    def __init__(self, evidence: Evidence, published: Published) -> None:
        super().__init__(evidence, published)
        his = {(one.a, one.b): CODE[one.relation] for one in self.statements}
        his |= {(one.b, one.a): CODE[one.relation.converse] for one in self.statements}
        items = zip(self.held_out, self.partners, strict=True)
        self.listed = np.array([his.get((self.forms[a], self.forms[b]), UNKNOWN) for a, b in items])

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.published.knott

    def coverage(self) -> str:
        return (
            f"Knott's pairs: {len(self.forms)} of the {len(mentioned(self.statements))} forms of "
            f"his taxonomy that are entries here have enough uses. Of their "
            f"{len(self.relations) // 2:,} pairs he lists {np.sum(self.listed != UNKNOWN) // 2:,}, "
            "mostly exclusions that a model inferred from his diagrams. A pair that he does not "
            'list is never "always", and where a relation is needed it counts as contingent.'
        )

    def _codes(self) -> Codes:
        allowed = allowed_by(in_force(self.statements), self.forms)
        return best_taxonomy(np.tile(_COSTS_IF_UNLISTED, (*allowed.shape, 1)), allowed)

    def _allowed_without(self, row: int) -> Masks:
        allowed = BIT[self.codes]
        allowed[row] = allowed[:, row] = ANY
        allowed[row, row] = BIT[SYNONYM]
        return allowed


def without(published: Published, forms: Collection[str]) -> Published:
    """The published tables without any row that mentions one of `forms`."""
    labels, *tables = astuple(published)  # all the other tables are of pairs
    pairs = (tuple(p for p in table if p.a not in forms and p.b not in forms) for table in tables)
    return Published(tuple(label for label in labels if label.form not in forms), *pairs)
