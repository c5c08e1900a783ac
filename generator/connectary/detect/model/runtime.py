"""Running the model that ships, on ONNX Runtime. `training/network.py` defines its parts."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64

from connectary.chosen_language import LANGUAGE
from connectary.detect.model.inputs import Excerpt, Hypothesis, labels, parse_features
from connectary.files.shipped import shipped
from connectary.lexicon.parse import Parse

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

NAME = "Connectary encoder 2"  # change it with the weights, so that two models' vectors never mix
FOLDER = "content/model"
WIDTH = 384  # of the encoder's vectors
HIDDEN = 256  # of the vector from which a candidate's use, sense and substitutes are predicted

Floats = NDArray[np.floating[Any]]


class Predictions(NamedTuple):
    """A row for each candidate."""

    use: Floats  # the probability that it is a connective
    kinds: Floats  # the probability of each kind of sense, given that it is a connective
    hidden: Floats  # what `substitute_probabilities` needs to know of its passage


def encode(excerpt: Excerpt) -> Floats:
    """The encoder's vectors, of shape [candidate, its three places, WIDTH].

    Excerpts are never batched. The 8-bit arithmetic scales a whole batch at once, so a use would
    depend on the sentences that happened to be read with it.
    """
    [[states]] = _run("encoder", pieces=np.array([excerpt.pieces]))
    return states[np.array(excerpt.places)]


def predict_uses(
    candidates: Sequence[tuple[Parse, Hypothesis]], vectors: Floats | None = None
) -> Predictions:
    """Predict from the parse's features and, if they are given, the encoder's `vectors`."""
    forms = np.array([labels().forms.get(one.form, 0) for _, one in candidates])
    features = np.array([parse_features(*candidate) for candidate in candidates])
    features[forms == 0, 1] = 0  # an unlisted form has no features of its own
    if vectors is None:
        vectors = np.zeros((len(candidates), 3, WIDTH))
    vectors = vectors.reshape(len(candidates), -1).astype(np.float32)
    logits, hidden = _run("uses", vectors=vectors, features=features, form=forms)
    for row, (parse, one) in zip(logits, candidates, strict=True):
        for kind in LANGUAGE.barred_senses(one.form, parse, one.reading):
            row[1 + labels().kinds[kind]] = -np.inf
    return Predictions(_logistic(logits[:, 0]), np.exp(_log_softmax(logits[:, 1:])), hidden)


def substitute_probabilities(
    hidden: Floats, senses: Sequence[int], kinds: Sequence[int], counts: Floats
) -> Floats:
    """[passage, listed form]: the probability that it fits, if the passage has that sense."""
    rows = {"sense": np.array(senses), "kind": np.array(kinds)}
    return _logistic(_run("substitutes", hidden=hidden, counts=counts, **rows)[0])


def cloze(gaps: Floats) -> Floats:
    """[gap, listed form]: the log probability that it filled the gap, were all equally common."""
    return _log_softmax(_run("cloze", gaps=gaps.astype(np.float32))[0])


@cache
def fingerprint() -> str:
    digest = xxh3_64()
    for path in sorted(shipped(FOLDER).glob("*.onnx")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def forget() -> None:
    """Load the files again when they are next needed, since training has replaced them."""
    fingerprint.cache_clear()
    _session.cache_clear()


def _logistic(odds: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -odds))


def _log_softmax(logits: Floats) -> Floats:
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def _run(part: str, **inputs: NDArray[Any]) -> list[Floats]:
    return _session(part).run(None, inputs)


@cache
def _session(part: str) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # each core has a worker of its own
    path = shipped(f"{FOLDER}/{part}.onnx")
    slower = ["SkipLayerNormFusion"]  # on a CPU it is slower than the two steps that it fuses
    return onnxruntime.InferenceSession(
        path, options, ["CPUExecutionProvider"], disabled_optimizers=slower
    )
