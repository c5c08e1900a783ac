"""Learning the sense classifier from GUM's annotated uses."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from connectary.learning.senses.classifier import SenseClassifier
from connectary.learning.softmax import Floats, fit_softmax
from connectary.lexicon.senses import broad_kind, senses

RIDGE = 300.0


def senses_of(labels: Sequence[str]) -> list[str]:
    """["reason"] for ["Contingency.Cause.Reason"]."""
    return [name for name in senses() if name in map(broad_kind, labels)]


def train_classifier(
    forms: Sequence[str],
    gold: Sequence[Sequence[str]],
    gaps: Floats,
    candidates: Sequence[str],
    log_p: Floats,
    ridge: float = RIDGE,
) -> SenseClassifier:
    """From each use's form, senses, gap vector and log probabilities of the head's candidates.

    The form's own shares are given, not learnt. So the weights learn only what tells two senses of
    one form apart, and nothing of which form leaves which gaps.
    """
    names, known = tuple(senses()), tuple(sorted(set(forms)))
    targets = np.array([[(n in its) / len(its) for n in names] for its in gold], np.float32)
    rows = np.array([known.index(form) for form in forms])
    counts = np.stack([targets[rows == row].sum(0) for row in range(len(known))])
    nothing = np.zeros((gaps.shape[1], len(names)), np.float32)
    counted = SenseClassifier(names, known, counts, 0.0, nothing, nothing[0])

    prior = np.log(counts[rows] + 1e-3)
    substitutes = np.empty_like(targets)
    for row, form in enumerate(known):
        substitutes[rows == row] = counted.by_substitutes(form, candidates, log_p[rows == row])
    sharpness = minimize_scalar(
        lambda t: -(targets * log_softmax(prior + t * substitutes, axis=1)).sum(), bounds=(0, 2)
    ).x

    mean, scale = gaps.mean(0), gaps.std(0)
    offset = (prior + sharpness * substitutes).astype(np.float32)
    weights = fit_softmax((gaps - mean) / scale, targets, offset, ridge) / scale[:, None]
    return replace(counted, sharpness=float(sharpness), weights=weights, bias=-mean @ weights)
