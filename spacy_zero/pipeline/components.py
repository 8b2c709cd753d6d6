"""The five components. Each runs whatever it needs of the stages before it."""

import gc
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from spacy_zero import records
from spacy_zero.batching import batches
from spacy_zero.pipeline import writing
from spacy_zero.pipeline.models import Models
from spacy_zero.pipeline.reading import PARSES, DocReader, read_given
from spacy_zero.relative import classifier
from spacy_zero.relative.classifier import Classified, refine
from spacy_zero.syntax.parse import Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import Case, Kind
from spacy_zero.zeros.finishing import analyse_all
from spacy_zero.zeros.readings import Given, Reading

_BATCH_WORDS = 1_600
_MOST_WORDS_UNCOLLECTED = 20_000


@contextmanager
def _collector_paused(wanted: bool) -> Iterator[None]:
    """A batch's words live long enough to set off full collections: a tenth of the time."""
    pausing = wanted and gc.isenabled()
    if pausing:
        gc.disable()
    try:
        yield
    finally:
        if pausing:
            gc.enable()


class Stage:
    def __init__(self, nlp: Language) -> None:
        self.reader = DocReader(nlp)

    def __call__(self, doc: Doc) -> Doc:
        (annotated,) = self.pipe([doc])
        return annotated

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """Batches are counted in words, whatever the `batch_size`, so that memory is bounded."""
        for batch in batches(docs, len, _BATCH_WORDS):
            with _collector_paused(sum(map(len, batch)) <= _MOST_WORDS_UNCOLLECTED):
                self.annotate_all(batch, self.reader.read(batch))
            yield from batch

    def annotate_all(self, docs: list[Doc], parses: list[Parse]) -> None:
        raise NotImplementedError


class BunsetsuGrouper(Stage):
    """Sets `doc._.bunsetsu`."""

    def annotate_all(self, docs: list[Doc], parses: list[Parse]) -> None:
        for doc, parse in zip(docs, parses, strict=True):
            writing.write_bunsetsu(doc, parse)


class CandidateRegistry(Stage):
    """Sets `doc._.candidates`. Zeros join them once they are resolved."""

    def annotate_all(self, docs: list[Doc], parses: list[Parse]) -> None:
        for doc, parse in zip(docs, parses, strict=True):
            writing.write_candidates(doc, parse)


class LearnedStage(Stage):
    """A stage with weights, which a saved pipeline takes with it if they are the user's own."""

    def __init__(self, nlp: Language, models: Models) -> None:
        super().__init__(nlp)
        self.models = models

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.models.save(Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> LearnedStage:
        self.models.restore(Path(path))
        return self

    def _analyse(self, parses: list[Parse], givens: Iterable[Given]) -> list[list[Reading]]:
        return analyse_all(list(zip(parses, givens, strict=True)), self.models.method)


class ZeroDetector(LearnedStage):
    """Sets `doc._.zero_slots`, and the overt and hidden ones of `doc._.arguments`."""

    def annotate_all(self, docs: list[Doc], parses: list[Parse]) -> None:
        givens = [Given(gaps=given.gaps) for given, _ in map(read_given, docs, parses, strict=True)]
        found = self._analyse(parses, givens)
        for results in zip(docs, parses, givens, found, strict=True):
            self._write(*results)

    def _write(self, doc: Doc, parse: Parse, given: Given, readings: list[Reading]) -> None:
        writing.write_clauses(doc, parse, refine(parse, readings, self.models.lexicon), given.gaps)
        found = [(r, case, choice) for r in readings for case, choice in r.choices.items()]
        writing.write_slots(
            doc, parse, [(r, c) for r, c, choice in found if choice.kind is Kind.ZERO]
        )
        writing.write_arguments(doc, parse, [a for a in found if a[2].kind is not Kind.ZERO], {})


class ClauseClassifier(LearnedStage):
    """Sets `doc._.relative_clauses`. Arguments, found before or after, follow its gaps."""

    def annotate_all(self, docs: list[Doc], parses: list[Parse]) -> None:
        for doc, parse, clauses in zip(docs, parses, self._classify(docs, parses), strict=True):
            writing.write_clauses(doc, parse, clauses, set(parse.predicates))
            if records.is_written(doc, records.ARGUMENTS):
                writing.reconcile(doc)

    def _classify(self, docs: list[Doc], parses: list[Parse]) -> list[Iterable[Classified]]:
        name, lexicon = self.models.name, self.models.lexicon
        if name in classifier.METHODS:
            return [classifier.classify(parse, name, lexicon, self.models.tree) for parse in parses]
        givens = [
            Given(slots=given.slots) for given, _ in map(read_given, docs, parses, strict=True)
        ]
        found = self._analyse(parses, givens)
        return [refine(*results, lexicon) for results in zip(parses, found, strict=True)]

    def rules(self) -> str:
        """The decision tree, as one rule a line."""
        return self.models.tree.rules()


class ZeroResolver(LearnedStage):
    """Sets `doc._.zeros`, `doc._.arguments` and every other extension.

    >>> nlp = spacy.load("ja_ginza")
    >>> nlp.add_pipe("zero_resolver")
    >>> nlp("太郎は本を買った。花子に貸した。")._.zeros
    """

    def __init__(self, nlp: Language, models: Models, cases: list[Case], threshold: float) -> None:
        super().__init__(nlp, models)
        self.cases, self.threshold = cases, threshold

    def annotate_all(self, docs: list[Doc], parses: list[Parse]) -> None:
        for doc in docs:
            PARSES.pop(doc, None)
        givens, spans = zip(*map(read_given, docs, parses, strict=True), strict=True)
        found = self._analyse(parses, givens)
        for results in zip(docs, parses, givens, spans, found, strict=True):
            self._write(*results)

    def _write(
        self,
        doc: Doc,
        parse: Parse,
        given: Given,
        spans: Mapping[Predicate, records.Range],
        readings: list[Reading],
    ) -> None:
        reported = (
            (reading, case, choice)
            for reading in readings
            for case in self.cases
            if (choice := reading.choices.get(case)) and choice.score >= self.threshold
        )
        writing.write_arguments(doc, parse, reported, spans)
        writing.write_clauses(doc, parse, refine(parse, readings, self.models.lexicon), given.gaps)
        if not records.is_written(doc, records.BUNSETSU):
            writing.write_bunsetsu(doc, parse)
        if not records.is_written(doc, records.CANDIDATES):
            writing.write_candidates(doc, parse)
