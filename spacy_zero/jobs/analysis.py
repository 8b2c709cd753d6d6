"""Analysing records, so that a bad one does not stop the rest."""

from collections.abc import Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_zero.errors import InputError
from spacy_zero.jobs.sources import Source
from spacy_zero.pipeline.loading import make_doc
from spacy_zero.text.turns import place_turns


def analyse_sources(nlp: Language, sources: Sequence[Source]) -> Iterator[Doc | str]:
    """For each source, its analysed Doc, or what is wrong with it."""
    made: list[Doc | str] = []
    for source in sources:
        try:
            made.append(source.error or _doc_of(nlp, source.record))
        except InputError as error:
            made.append(str(error))
    analysed = nlp.pipe(doc for doc in made if isinstance(doc, Doc))
    return (next(analysed) if isinstance(doc, Doc) else doc for doc in made)


def _doc_of(nlp: Language, record: dict[str, Any]) -> Doc:
    text, turns = record.get("text"), record.get("turns")
    if isinstance(turns, list) and isinstance(text, str | None):
        return make_doc(nlp, *place_turns(turns, text))
    if not isinstance(text, str) or turns is not None:
        raise InputError('The record needs "text" as a string, or "turns" as a list.')
    return make_doc(nlp, text, [])
