"""The vocabulary that every step shares, and the reading of `content/`."""
