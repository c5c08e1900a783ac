"""The consistent taxonomy with the shortest description, given the bits that each pair costs.

`costs[a, b, relation]` is in bits, and equals `costs[b, a, converse]`.
"""

import numpy as np
from numpy.typing import NDArray

from connectary.learn.taxonomy.algebra import ALLOWS, BIT, COMPOSE, Masks, options
from connectary.learn.taxonomy.codes import CONTINGENT, CONVERSE, EXCLUSIVE, SYNONYM, Codes, Floats
from connectary.progress import Progress, silent

BEAM = 5  # thesis 6.3.8: wider beams gain nothing
LAMBDA = 0.1  # 6.3.6: the pairs' divergences are far from independent
_NEGLIGIBLE = 1e-6  # bits
_LEAST_PROBABILITY = 1e-6


def costs_of(probabilities: Floats) -> Floats:
    """The bits that each relation costs, which is least for the likeliest.

    Whether two nodes overlap at all is weighted by λ (6.3.6). A node faces that question hundreds
    of times on much the same evidence. At full weight, two synonyms' chance disagreements about
    third nodes would outweigh any evidence of their own.
    """
    bits = -np.log2(np.maximum(probabilities, _LEAST_PROBABILITY))
    either = bits[..., [CONTINGENT, EXCLUSIVE]].min(axis=-1)
    for relation in (CONTINGENT, EXCLUSIVE):
        bits[..., relation] = either + LAMBDA * (bits[..., relation] - either)
    return bits.round(6)


def best_taxonomy(costs: Floats, allowed: Masks, progress: Progress = silent) -> Codes:
    """Inserts every connective, then reinserts them until the description stops shrinking."""
    taxonomy = inserted(costs, allowed)
    moved = True
    while moved:
        moved = False
        for group in progress(_groups(taxonomy), "Improving the taxonomy"):
            moved |= _reinsert(taxonomy, group, costs, allowed)
    return taxonomy


def inserted(costs: Floats, allowed: Masks) -> Codes:
    """One pass of insertion, starting with the nodes that `allowed` constrains most."""
    order = np.argsort(ALLOWS[allowed].sum(axis=(1, 2)), kind="stable").tolist()
    return placed(np.full(allowed.shape, SYNONYM, np.int8), order, costs, allowed)


def placed(taxonomy: Codes, newcomers: list[int], costs: Floats, allowed: Masks) -> Codes:
    """A copy of `taxonomy` in which `newcomers` are taken out, and then inserted one by one."""
    taxonomy, members = taxonomy.copy(), np.delete(np.arange(len(taxonomy)), newcomers)
    for newcomer in newcomers:
        rest = taxonomy[members][:, members]
        row = best_row(rest, costs[newcomer, members], allowed[newcomer, members])
        taxonomy[newcomer, members], taxonomy[members, newcomer] = row, CONVERSE[row]
        members = np.append(members, newcomer)
    return taxonomy


def best_row(taxonomy: Codes, costs: Floats, allowed: Masks, beam: int = BEAM) -> Codes:
    """A newcomer's cheapest consistent relations to the members of `taxonomy`, by beam search.

    A hypothesis is the mask of every pair, and costs what its cheapest open relations do, so a
    decision is charged at once for all that it rules out. Only pairs whose cheapest relations
    clash need deciding: a handful, where there are hundreds of members.
    """
    members = np.arange(len(taxonomy))
    cheapest, least = _cheapest(costs)
    hypotheses = options(taxonomy, allowed)[None]
    while True:
        row = cheapest[hypotheses[0], members]
        # Two exclusive pairs never clash, so every clash involves one of these.
        overlapping = np.flatnonzero(row != EXCLUSIVE)
        # The relations that two members may have to each other, given theirs to the newcomer.
        possible = COMPOSE[CONVERSE].take(row, axis=1)[row[overlapping]]
        clashes = (possible >> taxonomy[overlapping].view(np.uint8) & 1) == 0
        if not clashes.any():
            return row
        contested = overlapping[clashes.sum(axis=1).argmax()]
        parents, relations = np.nonzero(ALLOWS[hypotheses[:, contested]])
        hypotheses = hypotheses[parents] & COMPOSE.take(taxonomy[contested], axis=1)[relations]
        bounds = least[hypotheses, members].sum(axis=1)
        hypotheses = hypotheses[np.argsort(bounds, kind="stable")[:beam]]


def _cheapest(costs: Floats) -> tuple[Codes, Floats]:
    """[mask, member]: the cheapest relation that the mask leaves open, and its cost."""
    cheapest = np.zeros((len(ALLOWS), len(costs)), np.int8)
    least = np.full(cheapest.shape, np.inf)
    for relation, bit in enumerate(BIT.tolist()):  # the masks whose highest bit this is
        cost = costs[:, relation]
        cheapest[bit : 2 * bit] = np.where(cost < least[:bit], relation, cheapest[:bit])
        least[bit : 2 * bit] = np.minimum(cost, least[:bit])
    return cheapest, least


def _groups(taxonomy: Codes) -> list[NDArray[np.intp]]:
    """Each connective, then each set of synonyms: no member could move without leaving its set."""
    sets = [np.flatnonzero(row == SYNONYM) for row in taxonomy]
    whole = [members for first, members in enumerate(sets) if members[0] == first]
    return [*np.arange(len(taxonomy))[:, None], *(members for members in whole if len(members) > 1)]


def _reinsert(taxonomy: Codes, group: NDArray[np.intp], costs: Floats, allowed: Masks) -> bool:
    """Moves `group` within `taxonomy` if that shortens the description, and says whether it did."""
    others = np.delete(np.arange(len(taxonomy)), group)
    if not len(others) or (taxonomy[group[0], group] != SYNONYM).any():
        return False
    group_costs = costs[group].sum(axis=0)[others]
    group_allowed = np.bitwise_and.reduce(allowed[group], axis=0)[others]
    rest = np.delete(np.delete(taxonomy, group, axis=0), group, axis=1)  # quicker than indexing
    row = best_row(rest, group_costs, group_allowed)
    each = np.arange(len(others))
    saved = (group_costs[each, taxonomy[group[0], others]] - group_costs[each, row]).sum()
    if saved < _NEGLIGIBLE:
        return False
    taxonomy[np.ix_(group, others)] = row
    taxonomy[np.ix_(others, group)] = CONVERSE[row][:, None]
    return True
