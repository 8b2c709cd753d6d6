"""Evaluation, the papers' experiments and the benchmark. Nothing here is imported to predict."""
