"""Annotations that come back from a spreadsheet or from brat, perhaps corrected."""
