"""Classifying a document's relative clauses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.relative.constructions import Construction
from spacy_zero.relative.integration import coordinate, interpretations, select
from spacy_zero.relative.parameters import parameters
from spacy_zero.relative.rules import choose_gap, name_type
from spacy_zero.relative.tree import Tree
from spacy_zero.syntax.parse import Parse
from spacy_zero.types import ClauseType, Gap
from spacy_zero.zeros.readings import Reading

METHODS = ("rules", "tree")


class Classified(NamedTuple):
    construction: Construction
    type: ClauseType
    gap: Gap | None
    score: float


def refine(parse: Parse, readings: Iterable[Reading], lexicon: Lexicon) -> Iterator[Classified]:
    """Give a type to each gap that the decoder chose."""
    for reading in readings:
        if reading.head:
            clause, predicate = (
                Construction(parse, reading.predicate, reading.head),
                reading.predicate,
            )
            flags = parameters(clause, predicate, lexicon.verb(parse.words, predicate), lexicon)
            yield Classified(clause, name_type(flags, reading.gap), reading.gap, reading.gap_score)


def classify(parse: Parse, method: str, lexicon: Lexicon, tree: Tree) -> Iterator[Classified]:
    """The paper's own way, from the parameters alone."""
    for predicate in parse.predicates:
        for head in parse.modified_nouns(predicate)[:1]:
            clause = Construction(parse, predicate, head)
            units = interpretations(clause, lexicon)
            chosen = [select(unit) for unit in units]
            if method == "tree":
                gap, score = tree.predict(coordinate(chosen)[0])
            else:
                gap = choose_gap(units)
                score = tree.rule_scores.get(str(gap), 0.5)
            yield Classified(clause, name_type(chosen[-1], gap), gap, score)
