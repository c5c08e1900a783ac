"""Rates of connectives in texts: their intervals, and one test of their differences."""
