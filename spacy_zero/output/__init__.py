"""Results as restored text, a page, a table, JSON, KNP and CoNLL-U."""
