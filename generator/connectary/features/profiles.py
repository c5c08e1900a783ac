"""Each connective's feature counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

WORD_CLASSES = ("VB", "NN", "JJ", "RB", "AUX", "PRP", "IN")  # thesis, Table 3.6
MARKER = "marker"
ABSTRACT = "abstract"

FIRST, SECOND, BOTH = "first", "second", "both"


class Feature(NamedTuple):
    """("VB", "first", "eat"), ("marker", "second", "then"), ("abstract", "both", "TENSE=...")."""

    family: str  # a word class, MARKER or ABSTRACT
    clause: str  # FIRST is the thesis's ⊤, SECOND its ⊥; BOTH is for features of the whole use
    value: str


@dataclass(frozen=True, eq=False)
class Profiles:
    """A row of counts for each connective, a column for each feature."""

    forms: tuple[str, ...]
    features: tuple[Feature, ...]
    counts: csr_array
    uses: NDArray[np.int64]  # how many uses each row was counted from

    @classmethod
    def of(cls, counts: Mapping[str, Mapping[Feature, int]], uses: Mapping[str, int]) -> "Profiles":
        """Profiles from each form's feature counts, rows and columns in sorted order."""
        forms = tuple(sorted(counts))
        features = tuple(sorted({feature for row in counts.values() for feature in row}))
        column = {feature: index for index, feature in enumerate(features)}
        rows = [counts[form] for form in forms]
        matrix = csr_array(
            (
                np.fromiter((count for row in rows for count in row.values()), np.int64),
                np.fromiter((column[feature] for row in rows for feature in row), np.int64),
                np.cumsum([0, *map(len, rows)]),
            ),
            shape=(len(forms), len(features)),
        )
        matrix.sort_indices()
        return cls(forms, features, matrix, np.array([uses[form] for form in forms], np.int64))

    @cached_property
    def index(self) -> dict[str, int]:
        """Each form's row."""
        return {form: row for row, form in enumerate(self.forms)}

    def rows(self, forms: Sequence[str]) -> "Profiles":
        """The profiles of these forms, in this order."""
        rows = [self.index[form] for form in forms]
        return Profiles(tuple(forms), self.features, self.counts[rows], self.uses[rows])

    def columns(self, families: Sequence[str], clause: str | None = None) -> "Profiles":
        """Only the features of these families, in one clause or in any."""
        kept = [
            column
            for column, feature in enumerate(self.features)
            if feature.family in families and clause in (None, feature.clause)
        ]
        features = tuple(self.features[column] for column in kept)
        return Profiles(self.forms, features, self.counts[:, kept], self.uses)
