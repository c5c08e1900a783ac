"""What English words and grammar say about the clauses of a use (thesis 3.2)."""
