"""Zero pronoun resolution, after Isozaki and Hirao, and the decoder of every method."""
