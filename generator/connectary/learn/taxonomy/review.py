"""Chooses the pairs that a linguist should test first (thesis 6.4), by expected gain."""

from collections.abc import Sequence

import numpy as np

from connectary.learn.evidence import Evidence
from connectary.learn.taxonomy.algebra import ALLOWS, BIT, COMPOSE, SETTLED, Masks, closure
from connectary.learn.taxonomy.codes import RELATIONS, UNKNOWN, Floats
from connectary.learn.taxonomy.constraints import allowed_by
from connectary.learn.taxonomy.learn import curated_statements
from connectary.learn.taxonomy.prediction import Prediction
from connectary.learn.taxonomy.shares import shares_of
from connectary.lexicon.entries import Pair
from connectary.lexicon.facts import Published

_DECISIVE = (SETTLED[COMPOSE] != UNKNOWN).astype(np.float64)
"""[relation of a to b, relation of b to c]: whether these two settle a and c."""


def questions(
    evidence: Evidence, published: Published, relations: Sequence[Pair], n: int
) -> list[tuple[str, str, float]]:
    """The `n` uncurated pairs that are most worth an answer, as (a, b, `worth`), best first.

    Each is chosen as if those before it had had their likeliest answer, so none repeats another.
    """
    if (shares := shares_of(evidence)) is None:
        return []
    forms, among = shares.forms, Prediction(shares, evidence, published).probabilities
    allowed = allowed_by(curated_statements(relations), forms)
    chosen: list[tuple[str, str, float]] = []
    while len(chosen) < n and (SETTLED[allowed] == UNKNOWN).any():
        chances = given(among, allowed)
        gains = np.where(SETTLED[allowed] == UNKNOWN, worth(chances), -1)
        a, b = divmod(int(gains.argmax()), len(forms))
        chosen.append((forms[a], forms[b], round(float(gains[a, b]), 1)))
        allowed = answered(allowed, a, b, int(chances[a, b].argmax()))
    return chosen


def given(probabilities: Floats, allowed: Masks) -> Floats:
    """[a, b, relation]: the probabilities, shared out among the relations that are still open."""
    possible = (probabilities + 1e-12) * ALLOWS[allowed]
    return possible / possible.sum(axis=2, keepdims=True)


def worth(chances: Floats) -> Floats:
    """For each pair, the expected number of errors that knowing its relation would remove.

    A pair's expected error is the probability that its likeliest relation is wrong. An answer
    removes that, and also the errors of the pairs that it determines: if *b* can always replace
    *a*, then *a* is exclusive of everything that *b* is exclusive of.
    """
    doubt = 1 - chances.max(axis=2)
    elsewhere = chances * ~np.eye(len(chances), dtype=bool)[:, :, None]
    reach = np.zeros_like(doubt)
    for relation in range(len(RELATIONS)):
        reach += chances[:, :, relation] * (doubt @ (elsewhere @ _DECISIVE[relation]).T)
    return (doubt + reach + reach.T).round(9)


def answered(allowed: Masks, a: int, b: int, relation: int) -> Masks:
    """The relations that each pair may still have, once one pair's relation is known."""
    narrowed = allowed.copy()
    narrowed[a, b] = BIT[relation]
    return closure(narrowed)
