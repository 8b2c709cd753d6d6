"""The clean copy of a text, with its offsets and its boundaries."""
