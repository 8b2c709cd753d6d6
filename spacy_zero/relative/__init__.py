"""Relative clause classification, after Baldwin, Tokunaga and Tanaka."""
