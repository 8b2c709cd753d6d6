"""How often the default method agrees with its teacher, on text that distillation never saw."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import accumulate
from pathlib import Path
from shutil import copy
from tempfile import TemporaryDirectory
from unicodedata import normalize

from spacy.tokens import Doc

from spacy_zero import store
from spacy_zero.batching import batches
from spacy_zero.pipeline.loading import load, make_doc
from spacy_zero.reports.tables import table
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import percent
from spacy_zero.training.unlabelled import genres, read_genre

_CHARACTERS = 15_000


def zero_agreement(first: Iterable[Doc], second: Iterable[Doc]) -> tuple[float, int]:
    """F1 between two analyses' zeros, however each text was typed, and how many the second has."""
    pairs = [(_zeros(one), _zeros(other)) for one, other in zip(first, second, strict=True)]
    shared = sum((one & other).total() for one, other in pairs)
    total = sum((one + other).total() for one, other in pairs)
    return percent(2 * shared, total), sum(other.total() for _, other in pairs)


def _zeros(doc: Doc) -> Counter[Hashable]:
    """A predicate is known by how many letters come before its end."""
    letters = list(accumulate(character.isalnum() for character in doc.text))
    return Counter(
        (letters[z.predicate.end_char - 1], z.case, z.exophor or _letters(z.antecedent.text))
        for z in doc._.zeros
    )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFC", text)))


def report(unlabelled: Path) -> str:
    with TemporaryDirectory() as alone:  # the bundled `transformer` has the student blended in
        copy(store.BUNDLED / store.TRANSFORMER, alone)
        pipelines = [load(), load(method="transformer", weights=alone)]
    rows = []
    for genre, path in progress(genres(unlabelled).items(), "Genres"):
        texts = next(batches(read_genre(path, held_out=True), lambda t: len(t[0]), _CHARACTERS), [])
        student, teacher = ([nlp(make_doc(nlp, *text)) for text in texts] for nlp in pipelines)
        rows.append([genre, *zero_agreement(student, teacher)])
    return table("Agreement of neural with its teacher", ["genre", "F1", "teacher's zeros"], rows)
