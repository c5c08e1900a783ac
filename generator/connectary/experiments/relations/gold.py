"""The gold pairs that a corpus can test, and the folds that hold one connective out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from connectary.learning.evidence import Evidence
from connectary.lexicon.facts import Published
from connectary.taxonomy.algebra import SETTLED, Masks
from connectary.taxonomy.codes import UNKNOWN, Codes, Floats, known_pairs, shares
from connectary.taxonomy.constraints import allowed_by, mentioned, printed
from connectary.taxonomy.pairs.functions import Functions


@dataclass(frozen=True, eq=False)
class Fold:
    """All that may be known while one connective is held out."""

    held_out: int
    partners: NDArray[np.intp]  # the connectives with which it has a gold pair, to be scored
    published: Published  # without its statements and its labels
    allowed: Masks  # what follows from those, so nothing that was derived through it

    @cached_property
    def known(self) -> Codes:
        return SETTLED[self.allowed]

    @cached_property
    def prior(self) -> Floats:
        return shares(self.known)


class Gold:
    """The published relations among the connectives that have enough uses."""

    def __init__(self, evidence: Evidence, published: Published) -> None:
        self.evidence, self.published = evidence, published
        self.forms = [form for form in mentioned(published.statements) if form in evidence.forms]
        self.codes: Codes = SETTLED[allowed_by(published.statements, self.forms)]
        self.functions = Functions(evidence.profiles.rows(self.forms))
        # Each pair is scored from both ends, as in the thesis, in the order of the folds.
        self.held_out, self.partners = known_pairs(self.codes)
        self.relations = self.codes[self.held_out, self.partners]
        self.pairs = np.ravel_multi_index(
            tuple(np.sort([self.held_out, self.partners], axis=0)), self.codes.shape
        )  # the same number for the two ends of a pair
        # The pairs that need none of the rows that a model inferred from the thesis.
        self.in_print = SETTLED[allowed_by(printed(published.statements), self.forms)] != UNKNOWN

    @cached_property
    def folds(self) -> list[Fold]:
        """One for each connective that has a gold pair."""
        folds = []
        for row in np.unique(self.held_out).tolist():
            rest = without(self.published, self.forms[row])
            partners = self.partners[self.held_out == row]
            folds.append(Fold(row, partners, rest, allowed_by(rest.statements, self.forms)))
        return folds

    @property
    def printed(self) -> NDArray[np.bool_]:
        """For each of `relations`, whether it is published."""
        return self.in_print[self.held_out, self.partners]

    def coverage(self) -> str:
        """How much of the published table this is, and how it differs from the thesis's."""
        statements = self.published.statements
        every = mentioned(statements)
        pairs = int(np.triu(SETTLED[allowed_by(statements, every)] != UNKNOWN, 1).sum())
        return (
            f"Relations: {len(self.forms)} of the {len(every)} connectives in the published "
            f"relations have enough uses, which leaves {len(self.relations) // 2} of {pairs} gold "
            f"pairs. Of those, {self.printed.sum() // 2} are in print or follow from what is, and "
            "the rest need a model's reading of the thesis's figures. The thesis had 3,160, of "
            "which 70% were exclusive. Ours come from the fragments that it prints, which lean to "
            "similar connectives, so each score has its own baseline."
        )


def without(published: Published, form: str) -> Published:
    """The tables as they would be had nobody studied `form`."""
    return Published(
        tuple(label for label in published.labels if label.form != form),
        tuple(said for said in published.statements if form not in (said.a, said.b)),
        tuple(rating for rating in published.ratings if form not in (rating.a, rating.b)),
        tuple(pair for pair in published.labelled_pairs if form not in (pair.a, pair.b)),
    )
