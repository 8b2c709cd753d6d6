"""Words, bunsetsu, clauses and predicates, read from GiNZA."""
