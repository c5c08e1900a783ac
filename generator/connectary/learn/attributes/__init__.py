"""Polarity, veridicality, type and direction (thesis, chapter 4), predicted sense by sense."""
