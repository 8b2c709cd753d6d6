"""Parsing training text once, and keeping the words on disk."""

from collections.abc import Sequence
from dataclasses import fields
from functools import cache
from hashlib import sha256
from operator import attrgetter
from pathlib import Path
from sys import intern
from typing import Any

import srsly
from spacy.language import Language

from spacy_zero.files import replacing
from spacy_zero.syntax.parse import Parse, build_parse
from spacy_zero.syntax.parser import load_ginza, parse_words
from spacy_zero.syntax.words import Pos, Word
from spacy_zero.text.clean import clean
from spacy_zero.training.progress import progress
from spacy_zero.types import Turn

_as_row = attrgetter(*(field.name for field in fields(Word)))
_POS = list(Pos)


@cache
def ginza() -> Language:
    return load_ginza()


def parse_texts(texts: Sequence[tuple[str, Sequence[Turn]]], work: Path | None) -> list[Parse]:
    """Parse texts with their turns. A `work` folder keeps the words for the next time."""
    cleans = [clean(text, turns) for text, turns in texts]
    digest = sha256(repr([(c.text, c.starts.tobytes()) for c in cleans]).encode()).hexdigest()
    kept = work and work / "parses" / f"{digest[:16]}.msgpack"
    if kept and kept.exists():
        documents = [[_from_row(row) for row in rows] for rows in srsly.read_msgpack(kept)]
    else:
        documents = list(progress(parse_words(ginza(), cleans), "Parsing", len(cleans)))
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            with replacing(kept) as partial:
                srsly.write_msgpack(partial, [list(map(_as_row, words)) for words in documents])
    return list(map(build_parse, cleans, documents, strict=True))


def _from_row(row: list) -> Word:
    values: list[Any] = [intern(value) if type(value) is str else value for value in row]
    word = Word(*values)
    word.pos = _POS[word.pos]
    return word
