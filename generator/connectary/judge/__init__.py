"""Knott's substitution test, run on real passages by a masked language model."""

from connectary.judge.head import HEAD, Head, shipped_head
from connectary.judge.judging import CAP, Findings, Verdict, judge, verdicts
from connectary.judge.reader import HOW_TO_INSTALL, Reader, available
from connectary.judge.training import train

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
