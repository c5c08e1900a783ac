"""What a linguist asks of a text or a lexicon."""
