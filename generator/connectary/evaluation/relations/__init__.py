"""Experiments 7 to 12: substitutability and the taxonomy."""
