"""The measures of thesis 6.3.5, on confusion matrices: [..., gold relation, predicted relation].

They take a stack of matrices, so that a thousand resamples are scored in one call.
"""

from functools import partial

import numpy as np
from scipy.special import entr

from connectary.evaluation.statistics import Metric, ratio
from connectary.learn.taxonomy import codes
from connectary.learn.taxonomy.codes import Codes, Floats

ONE_HOT = np.eye(len(codes.RELATIONS) + 1)  # the last class is UNKNOWN, which is always a miss
KINDS = {
    "synonym": [codes.SYNONYM],
    "hyponym": [codes.HYPONYM, codes.HYPERNYM],
    "contingent": [codes.CONTINGENT],
    "exclusive": [codes.EXCLUSIVE],
}
BINS = 10  # of equal width, for the calibration error


def confusions(gold: Codes, predicted: np.ndarray) -> Floats:
    """One matrix for each pair. A prediction is one relation, or a distribution over them."""
    shares = ONE_HOT[predicted] if predicted.ndim == 1 else np.pad(predicted, ((0, 0), (0, 1)))
    return ONE_HOT[gold][:, :, None] * shares[:, None, :]


def accuracy(confusion: Floats) -> Floats:
    return _right(confusion).sum(axis=-1) / confusion.sum(axis=(-2, -1))


def kappa(confusion: Floats) -> Floats:
    """Cohen's κ (6.24)."""
    chance = (_gold_shares(confusion) * _gold_shares(confusion.mT)).sum(axis=-1)
    return ratio(accuracy(confusion) - chance, 1 - chance)


def obtained_information(confusion: Floats) -> Floats:
    """Kononenko and Bratko's score: the bits in the right answers, more for rarer ones."""
    return (_right(confusion) * _bits(_gold_shares(confusion))).sum(axis=-1)


def relative_information(confusion: Floats) -> Floats:
    """Obtained minus misleading information, over the entropy of the gold (6.22, 6.23)."""
    prior = _gold_shares(confusion)
    misleading = ((confusion.sum(axis=-1) - _right(confusion)) * _bits(1 - prior)).sum(axis=-1)
    available = confusion.sum(axis=(-2, -1)) * entr(prior).sum(axis=-1) / np.log(2)
    return ratio(obtained_information(confusion) - misleading, available)


def f_score(confusion: Floats, relations: list[int]) -> Floats:
    """F for these relations together. A hyponym that is taken for a hypernym is wrong."""
    gold_and_predicted = confusion.sum(axis=-1) + confusion.sum(axis=-2)
    right = _right(confusion)[..., relations].sum(axis=-1)
    return ratio(2 * right, gold_and_predicted[..., relations].sum(axis=-1))


METRICS: dict[str, Metric] = {
    "kappa": kappa,
    "accuracy": accuracy,
    **{f"{kind} F": partial(f_score, relations=own) for kind, own in KINDS.items()},
    "relative information": relative_information,
    "obtained information": obtained_information,
}


def binned(probabilities: Floats, right: codes.Flags) -> Floats:
    """[item, bin, 2]: in the bin of its probability, each item counts one and adds its error."""
    said = probabilities.astype(np.float64)
    bins = np.eye(BINS)[np.minimum(said * BINS, BINS - 1).astype(np.intp)]
    return np.stack([bins, bins * (said - right)[:, None]], axis=-1)


def calibration_error(sums: Floats) -> Floats:
    """The expected calibration error, from the sum of `binned` items."""
    return ratio(np.abs(sums[..., 1]).sum(axis=-1), sums[..., 0].sum(axis=-1))


def _right(confusion: Floats) -> Floats:
    return confusion.diagonal(axis1=-2, axis2=-1)


def _gold_shares(confusion: Floats) -> Floats:
    return confusion.sum(axis=-1) / confusion.sum(axis=(-2, -1))[..., None]


def _bits(probabilities: Floats) -> Floats:
    return -np.log2(np.where(probabilities > 0, probabilities, 1))
