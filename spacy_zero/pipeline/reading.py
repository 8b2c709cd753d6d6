"""From a Doc to what the stages work on: its parse, and what earlier components decided."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc

from spacy_zero import records, stored
from spacy_zero.errors import InputError, PipelineError
from spacy_zero.pipeline.tokenizer import PENDING, LayoutTokenizer, write_dependencies
from spacy_zero.records import Range
from spacy_zero.syntax.parse import Parse, build_parse
from spacy_zero.syntax.parser import Chunks, parse_chunks, tokenize
from spacy_zero.syntax.predicates import Predicate, predicate_at
from spacy_zero.syntax.tokenizer import WordTokenizer
from spacy_zero.syntax.words import VECTOR_ROWS, VECTOR_WIDTH, read_words
from spacy_zero.text.clean import CleanText, clean
from spacy_zero.types import Case, Gap, Turn
from spacy_zero.zeros.readings import Given

_USE_GINZA = 'Start from `spacy.load("ja_ginza")` or `spacy_zero.load()`'
# One component's parse serves the next. The resolver, which comes last, lets it go.
PARSES: WeakKeyDictionary[Doc, Parse] = WeakKeyDictionary()


class DocReader:
    """Uses a Doc's own tree where its text is clean, and parses a clean copy where it is not."""

    def __init__(self, nlp: Language) -> None:
        if nlp.lang != "ja":
            raise PipelineError(
                f"This pipeline's language is {nlp.lang!r}, not Japanese. {_USE_GINZA}."
            )
        if not {"tok2vec", "parser"} <= set(nlp.component_names):
            raise PipelineError(f"This pipeline has no parser. {_USE_GINZA}, and keep its parser.")
        self.nlp = nlp
        self._tokenizer: WordTokenizer | None = None

    def read(self, docs: Sequence[Doc]) -> list[Parse]:
        rows, width = self.nlp.vocab.vectors.shape
        if rows < VECTOR_ROWS or width != VECTOR_WIDTH:
            raise PipelineError(f"This pipeline lacks ja_ginza's word vectors. {_USE_GINZA}.")
        copies = {doc: self._clean_copy(doc) for doc in docs if doc not in PARSES}
        chunks = [c for doc, (_, cs) in copies.items() for _, c in cs if c is not doc]
        parse_chunks(self.nlp, chunks)
        for doc, (copy, parsed) in copies.items():
            words = read_words(copy, parsed)
            if not doc.has_annotation("DEP"):
                write_dependencies(doc, words)
            PARSES[doc] = build_parse(copy, words)
        return [PARSES[doc] for doc in docs]

    def _clean_copy(self, doc: Doc) -> tuple[CleanText, Chunks]:
        if pending := PENDING.pop(doc, None):
            return pending
        is_parsed = doc.has_annotation("DEP")
        if not is_parsed and not isinstance(self.nlp.tokenizer, LayoutTokenizer):
            raise PipelineError(
                "This Doc is not parsed. Enable GiNZA's parser, and add the component after it."
            )
        text = doc.text
        turns = [Turn(*span, who) for (span,), (who,) in records.read(doc, records.TURNS) if span]
        copy = clean(text, turns)
        if is_parsed and copy.text == text and len(doc):
            return copy, [(0, doc)]
        self._tokenizer = self._tokenizer or WordTokenizer(self.nlp.vocab)
        return copy, tokenize(self._tokenizer, copy)


def read_given(doc: Doc, parse: Parse) -> tuple[Given, dict[Predicate, Range]]:
    """Supplied slots and settled clauses, with the spans that the slots came with."""
    given, spans = Given(), {}
    if records.is_written(doc, records.SLOTS):
        given.slots = {}
        for (span,), (case,) in records.read(doc, records.SLOTS):
            if span:
                predicate = _predicate_in(parse, span)
                given.slots.setdefault(predicate, set()).add(Case(case))
                spans[predicate] = span
    for clause in stored.clauses(doc):
        if clause.settled:
            gap = Gap(clause.gap) if clause.gap else None
            given.gaps[_predicate_in(parse, clause.predicate)] = gap
    return given, spans


def _predicate_in(parse: Parse, span: Range) -> Predicate:
    """The first predicate that a span touches. If there is none, the user knows better."""
    first, last = parse.word_at(span[0]), parse.word_at(span[1] - 1)
    if not parse.words or parse.words[last].end <= span[0] or span[1] <= parse.words[first].start:
        raise InputError(f"The slot at characters {span} is on layout or markup. Put it on a word.")
    at = bisect_left(parse.predicates, first + 1, key=lambda predicate: predicate.end)
    if at < len(parse.predicates) and parse.predicates[at].start <= last:
        return parse.predicates[at]
    phrase = parse.phrase_of(first)
    word = phrase.core if first <= phrase.core <= last else first
    predicate = predicate_at(parse.words, phrase, word, "noun")
    insort(parse.predicates, predicate, key=lambda other: other.word)
    return predicate
