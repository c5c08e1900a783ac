"""What a connective's mix of senses implies for an attribute, and when it is truly mixed."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import betainc

from connectary.learning.divergences import Matrix
from connectary.learning.evidence import Evidence
from connectary.lexicon.vocabulary import Attribute

SECOND_SENSE = 0.2  # the share of uses from which a second value is more than noise
SURE_USES = 30  # beyond so many, the sense classifier's own errors outweigh those of sampling
WORTH_NAMING = 0.1


class Ambiguity(NamedTuple):
    probability: float
    reason: str


def implied_shares(evidence: Evidence, attribute: Attribute) -> Matrix:
    """The share of each connective's uses whose sense implies each value.

    A sense may leave the attribute open, as concession does veridicality and direction. Then the
    connective follows its head ("even if" is like "if"), or else its category: a subordinator
    mostly introduces the cause, and an adverbial the effect.
    """
    shares = np.zeros((len(evidence.forms), len(attribute.values)))
    for row, form in enumerate(evidence.forms):
        for (_, value), share in _readings(evidence, form, attribute).items():
            shares[row, attribute.values.index(value)] += share
    usual = evidence.same_category @ shares + 1 / len(attribute.values)
    usual /= usual.sum(axis=1, keepdims=True)
    unsettled = 1 - shares.sum(axis=1, keepdims=True)
    alone = shares + unsettled * usual
    for row, form in enumerate(evidence.forms):
        if (head := evidence.inventory[form].head) in evidence.forms:
            usual[row] = alone[evidence.forms.index(head)]
    return shares + unsettled * usual


def ambiguity(evidence: Evidence, form: str, attribute: Attribute) -> Ambiguity | None:
    """Why "since" is mixed in type: its temporal and its causal sense are both common.

    Senses of one class, such as the contrast and the concession of "but", are shades of one
    meaning, and make nothing mixed.
    """
    readings = _readings(evidence, form, attribute)
    rivals = [
        (min(readings[a], readings[b]), a[1], b[1])
        for a, b in combinations(sorted(readings, key=lambda reading: -readings[reading]), 2)
        if a[0] != b[0] and a[1] != b[1]
    ]
    if not rivals:
        return None
    share, *values = max(rivals)
    uses = min(int(evidence.profiles.uses[evidence.profiles.index[form]]), SURE_USES)
    probability = float(1 - betainc(share * uses + 0.5, (1 - share) * uses + 0.5, SECOND_SENSE))
    if probability <= 0.5:
        return None
    told = (f"{value} as {senses_implying(evidence, form, attribute, value)}" for value in values)
    return Ambiguity(probability, f"Its senses differ: it is {', but '.join(told)}.")


def senses_implying(evidence: Evidence, form: str, attribute: Attribute, value: str) -> str:
    """“contrast” (52% of uses) or “concession” (41%) for negative polarity. Empty if none."""
    mix = evidence.senses.get(form, {})
    fitting = (sense for sense in mix if evidence.meanings[sense].implies.get(attribute) == value)
    named = [sense for sense in _commonest_first(fitting, mix) if mix[sense] >= WORTH_NAMING]
    return " or ".join(f"“{sense}” ({mix[sense]:.0%} of uses)" for sense in named)


def _commonest_first(names: Iterable[str], mix: Mapping[str, float]) -> list[str]:
    return sorted(names, key=lambda sense: (-mix[sense], sense))


def _readings(evidence: Evidence, form: str, attribute: Attribute) -> dict[tuple[str, str], float]:
    """The share of uses by the sense's PDTB class, such as Temporal, and the value it implies."""
    readings: dict[tuple[str, str], float] = {}
    for name, share in sorted(evidence.senses.get(form, {}).items()):
        sense = evidence.meanings[name]
        if (value := sense.implies.get(attribute, "")) in attribute.values:
            reading = sense.pdtb[0].partition(".")[0], value
            readings[reading] = readings.get(reading, 0) + share
    return readings
