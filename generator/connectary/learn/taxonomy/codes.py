"""Relations as small integers, so that a taxonomy is a square array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from connectary.lexicon.vocabulary import Relation

RELATIONS = tuple(Relation)
CODE = {relation: code for code, relation in enumerate(RELATIONS)}
SYNONYM, HYPONYM, HYPERNYM, CONTINGENT, EXCLUSIVE = range(len(RELATIONS))
UNKNOWN = -1
INSIDE = (SYNONYM, HYPONYM)  # the relations of a to b in which b can always replace a
CONVERSE = np.array([CODE[relation.converse] for relation in RELATIONS], np.int8)

Codes = NDArray[np.int8]
"""In a square array, [a, b] is how a relates to b, and [b, a] is its converse."""

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def relations_from(there: Flags, back: Flags, never: Flags) -> Codes:
    """Knott's relations, from whether the swap always works one way, the other way, or never."""
    cases = [there & back, there, back, never]
    return np.select(cases, [SYNONYM, HYPONYM, HYPERNYM, EXCLUSIVE], CONTINGENT).astype(np.int8)


def distribution(there: Floats, back: Floats, overlap: Floats) -> Floats:
    """[..., relation], from independent probabilities of "always" each way, and of any overlap."""
    always = [there * back, there * (1 - back), (1 - there) * back]
    neither = (1 - there) * (1 - back)
    return np.stack([*always, neither * overlap, neither * (1 - overlap)], axis=-1)
