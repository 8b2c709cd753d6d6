"""Corpora, fitting and scoring. Nothing here is imported to predict."""
