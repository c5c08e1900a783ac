"""What a connective means in one sentence: causal *since* against temporal *since*."""
