"""The logic of substitutability, which is the RCC-5 calculus.

A taxonomy is consistent when non-empty sets exist that have its relations. For complete
taxonomies it is enough that every triangle is possible. What is known of a pair is a mask, with
one bit for each relation still open.

The masks that stated relations lead to form a distributive subalgebra (Li, Long, Liu, Duckham and
Both 2015, "On redundant topological constraints"). So after `closure`, any consistent choice for
some of the connectives extends to all of them, and no search here ever has to backtrack.
"""

import numpy as np
from numpy.typing import NDArray

from connectary.learn.taxonomy import codes
from connectary.learn.taxonomy.codes import CONVERSE, RELATIONS, SYNONYM, UNKNOWN, Codes

Masks = NDArray[np.uint8]

BIT = (1 << np.arange(len(RELATIONS))).astype(np.uint8)
ANY = int(BIT.sum())
ALLOWS = (np.arange(ANY + 1)[:, None] & BIT) > 0
"""[mask, relation]: whether the mask leaves the relation open."""

SETTLED = np.where(ALLOWS.sum(axis=1) == 1, ALLOWS.argmax(axis=1), UNKNOWN).astype(np.int8)
"""[mask]: the one relation that the mask leaves, or UNKNOWN."""


def _composition() -> Masks:
    """Read off the non-empty sets of four elements, which are enough to draw every triangle."""
    a, b = np.mgrid[1:16, 1:16]  # each number's bits are a set
    among = codes.relations_from(a & b == a, a & b == b, a & b == 0)
    table = np.zeros((len(RELATIONS), len(RELATIONS)), np.uint8)
    np.bitwise_or.at(table, (among[:, :, None], among[None]), BIT[among[:, None]])
    return table


COMPOSE = _composition()
"""[relation of a to b, relation of b to c]: the mask of a and c."""

_MASK_THEN_CODE = np.bitwise_or.reduce(ALLOWS[:, :, None] * COMPOSE, axis=1)
_MASK_THEN_MASK = np.bitwise_or.reduce(_MASK_THEN_CODE[:, None, :] * ALLOWS, axis=2)
_CONVERSE_MASK = (ALLOWS @ BIT[CONVERSE]).astype(np.uint8)


def closure(masks: Masks) -> Masks:
    """All that follows: from *after* ⊂ *when* ∦ *except when*, that *after* ∦ *except when*.

    A mask left empty means a contradiction.
    """
    closed = masks & _CONVERSE_MASK[masks.T]
    np.fill_diagonal(closed, closed.diagonal() & BIT[SYNONYM])
    while True:
        before = closed.copy()
        for middle in range(len(closed)):
            near = np.flatnonzero(closed[middle] != ANY)
            through = _MASK_THEN_MASK[closed[near, middle][:, None], closed[middle, near]]
            closed[np.ix_(near, near)] &= through
        if not closed.all() or np.array_equal(before, closed):
            return closed


def options(taxonomy: Codes, allowed: Masks) -> Masks:
    """What a newcomer's relation to each member can be, given what is `allowed` with each."""
    bound = np.flatnonzero(allowed != ANY)
    through = _MASK_THEN_CODE[allowed[bound, None], taxonomy[bound]]
    return allowed & np.bitwise_and.reduce(through, axis=0, initial=ANY)
