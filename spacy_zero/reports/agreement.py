"""How often the default method agrees with its teacher, on text that distillation never saw."""

from collections.abc import Hashable, Iterable
from itertools import islice
from pathlib import Path

from spacy.tokens import Doc

from spacy_zero.pipeline.loading import load, make_doc
from spacy_zero.reports.tables import table
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import percent
from spacy_zero.training.unlabelled import genres, read_genre

_DOCUMENTS = 30


def zero_agreement(first: Iterable[Doc], second: Iterable[Doc]) -> tuple[float, int]:
    """F1 between two analyses' zeros, and how many the second has."""

    def zeros(doc: Doc) -> set[Hashable]:
        return {(z.predicate.end_char, z.case, z.exophor or z.antecedent.text) for z in doc._.zeros}

    pairs = [(zeros(one), zeros(other)) for one, other in zip(first, second, strict=True)]
    shared = sum(len(one & other) for one, other in pairs)
    total = sum(len(one) + len(other) for one, other in pairs)
    return percent(2 * shared, total), sum(len(other) for _, other in pairs)


def report(unlabelled: Path) -> str:
    pipelines = [load(method=method) for method in ("neural", "transformer")]
    rows = []
    for genre, path in progress(genres(unlabelled).items(), "Genres"):
        texts = list(islice(read_genre(path, held_out=True), _DOCUMENTS))
        student, teacher = ([nlp(make_doc(nlp, *text)) for text in texts] for nlp in pipelines)
        rows.append([genre, *zero_agreement(student, teacher)])
    return table("Agreement of neural with transformer", ["genre", "F1", "teacher's zeros"], rows)
