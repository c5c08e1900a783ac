"""Counts by text, and the differences between groups of texts."""
