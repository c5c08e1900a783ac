"""Knott's substitution test, run on real passages by a masked language model."""

from connectary.judge.head import HEAD, Head, shipped_head
from connectary.judge.model_judge import Judged, ModelJudge
from connectary.judge.scoring import MODEL_USES, measure_substitution, model_fingerprint
from connectary.judge.taught import FITS
from connectary.judge.training import train
from connectary.judge.verdicts import Judge, ShippedJudge, Verdict

__all__ = [
    "FITS",
    "HEAD",
    "MODEL_USES",
    "Head",
    "Judge",
    "Judged",
    "ModelJudge",
    "ShippedJudge",
    "Verdict",
    "measure_substitution",
    "model_fingerprint",
    "shipped_head",
    "train",
]
