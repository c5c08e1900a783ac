"""Documents in, verified uses of connectives out."""
