"""The senses to expect of a form that GUM hardly has, from those of the forms that it resembles."""

from typing import NamedTuple

import numpy as np

from connectary.learning.softmax import Floats
from connectary.learning.views import unit

# Chosen by predicting each of GUM's forms from the others, with no published attribute in sight.
SHARPNESS = 4.0  # how quickly likeness falls off with the cosine of two forms' gaps
INTERCEPT = 0.1
NOISE, SAMPLING_NOISE = 0.1, 0.3


class FormVectors(NamedTuple):
    """Forms as the language model sees them, with a row for each."""

    log_probability: Floats  # of each candidate, on average over the form's gaps
    wording: Floats  # the encoder's vector for the form itself, read in its place


def expected_senses(forms: FormVectors, known: FormVectors, counts: Floats) -> Floats:
    """Rough shares for each of `forms`, by Gaussian-process regression on the `known` ones.

    `counts` has GUM's uses of each known form in each sense. Gaps alone cannot tell "except when"
    from "when", nor "all the same" from "after all". The words can.
    """
    uses = counts.sum(axis=1)
    attested = uses > 0
    ours, theirs = (_vectors(one, known) for one in (forms, known))
    theirs = [vectors[attested] for vectors in theirs]
    covariance = _kernel(theirs, theirs) + np.diag(NOISE + SAMPLING_NOISE / uses[attested])
    shares = counts[attested] / uses[attested, None]
    return (_kernel(ours, theirs) @ np.linalg.solve(covariance, shares)).astype(np.float32)


def _vectors(forms: FormVectors, known: FormVectors) -> list[np.ndarray]:
    gaps = forms.log_probability - known.log_probability.mean(axis=0)
    wording = (forms.wording - known.wording.mean(axis=0)) / (known.wording.std(axis=0) + 1e-6)
    gaps -= gaps.mean(axis=1, keepdims=True)
    return [unit(gaps.astype(np.float64)), unit(wording.astype(np.float64))]


def _kernel(a: list[np.ndarray], b: list[np.ndarray]) -> np.ndarray:
    gaps, wording = (ours @ theirs.T for ours, theirs in zip(a, b, strict=True))
    return (np.exp(SHARPNESS * (gaps - 1)) + wording) / 2 + INTERCEPT
