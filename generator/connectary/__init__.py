"""A lexicon of English discourse connectives, learnt from text."""
