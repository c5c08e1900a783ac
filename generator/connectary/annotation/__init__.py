"""A linguist's own texts: every use annotated, counted, compared and corrected."""
