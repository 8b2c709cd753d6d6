"""Noun classes, case frames and closed word lists."""
