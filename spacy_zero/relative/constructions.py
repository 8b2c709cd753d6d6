"""A relative clause construction: its head noun, its extent and its coordinated unit clauses."""

from bisect import bisect_left
from dataclasses import dataclass

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.clauses import last_word
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate

_COORDINATING = ("連用", "て", "で", "たり", "し")
_MOST_UNITS = 4


@dataclass(frozen=True, slots=True)
class Construction:
    parse: Parse
    predicate: Predicate
    head: Mention

    @property
    def is_quotative(self) -> bool:
        """という, との and the like, which give the head noun's content."""
        last = self.parse.clause_end(self.predicate.phrase)
        tail = self.parse.words[max(self.predicate.end, last.start) : last.end]
        return any(word.text in ("と", "って") for word in tail)

    def extent(self) -> tuple[int, int]:
        """The clause's words. A topic or a conjunction belongs to the sentence around it."""
        phrases, words, phrase = self.parse.phrases, self.parse.words, self.predicate.phrase
        last = self.parse.clause_end(phrase)
        first = last.leftmost
        for child in (phrases[i] for i in sorted({*phrase.children, *last.children})):
            is_topic = child.particle in grammar.THEME_MARKERS and not self.is_quotative
            if is_topic or (words[child.core].tag == "接続詞" and child.index == first):
                first = child.index + 1
        if self.head.phrase is phrase:
            return phrases[first].start, self.head.start
        opens_outside = phrases[first].quotation > last.index
        start = phrases[first].first if opens_outside else phrases[first].start
        return start, last_word(words, last) + 1

    def units(self) -> list[Predicate]:
        """The coordinated clauses' predicates, the final one last."""
        phrases, predicates = self.parse.phrases, self.parse.predicates
        units = [self.predicate]
        while len(units) < _MOST_UNITS:
            children = (phrases[i] for i in reversed(units[0].phrase.children))
            earlier = next((p for p in children if p.conjunctive in _COORDINATING), None)
            if earlier is None:
                break
            units.insert(
                0, predicates[bisect_left(predicates, earlier.start, key=lambda p: p.word)]
            )
        return units
