"""Polarity, veridicality, type and direction (thesis, chapter 4)."""

from connectary.learning.attributes.folds import attribute_probabilities
from connectary.learning.attributes.prediction import predict_attributes

__all__ = ["attribute_probabilities", "predict_attributes"]
