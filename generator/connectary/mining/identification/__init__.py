"""Deciding which candidate strings are connectives, and which clauses they join."""

from connectary.mining.identification.identifier import Identifier, fingerprint

__all__ = ["Identifier", "fingerprint"]
