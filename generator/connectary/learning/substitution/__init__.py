"""Knott's substitution test, run on real passages by a masked language model."""

from connectary.learning.substitution.head import HEAD, Head, shipped_head
from connectary.learning.substitution.judging import CAP, Findings, Verdict, judge, verdicts
from connectary.learning.substitution.reader import HOW_TO_INSTALL, Reader, available
from connectary.learning.substitution.training import train

__all__ = [
    "CAP",
    "HEAD",
    "HOW_TO_INSTALL",
    "Findings",
    "Head",
    "Reader",
    "Verdict",
    "available",
    "judge",
    "shipped_head",
    "train",
    "verdicts",
]
