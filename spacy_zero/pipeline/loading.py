"""The ready pipeline, and conversations."""

import sys
from collections.abc import Iterable, Mapping
from os import fspath
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_zero import records
from spacy_zero.pipeline import factories  # noqa: F401
from spacy_zero.pipeline.tokenizer import LayoutTokenizer
from spacy_zero.syntax.parser import load_ginza
from spacy_zero.text.turns import place_turns
from spacy_zero.types import Turn


def load(**config: Any) -> Language:
    """A pipeline for text of any length that runs only what the results need.

    Takes `zero_resolver`'s settings. Its Docs have tags, lemmas and dependencies, but no entities.
    """
    nlp = load_ginza("spacy_zero.Tokenizer.v1")
    nlp.max_length = sys.maxsize  # the tokenizer has its own limit, and a clearer message
    # The resolver runs these two itself, on the clean copy.
    nlp.disable_pipe("tok2vec")
    nlp.disable_pipe("parser")
    if config.get("weights"):
        config["weights"] = fspath(config["weights"])
    nlp.add_pipe("zero_resolver", config=config)
    return nlp


def conversation(nlp: Language, turns: Iterable[Mapping[str, Any]], text: str | None = None) -> Doc:
    """Analyse turns of the form `{"speaker": ..., "text": ...}` as one document.

    Its text is the turns, one a line, unless you give a `text` that holds them in order.
    """
    return nlp(make_doc(nlp, *place_turns(turns, text)))


def make_doc(nlp: Language, text: str, turns: list[Turn]) -> Doc:
    """An unanalysed Doc that knows who speaks where."""
    is_ours = isinstance(nlp.tokenizer, LayoutTokenizer)
    doc = nlp.tokenizer(text, turns) if is_ours else nlp.make_doc(text)  # type: ignore[call-arg]
    if turns and len(doc):
        writer = records.Writer(doc, records.TURNS)
        for turn in turns:
            writer.add(turn.start, [(turn.start, turn.end)], turn.speaker)
    return doc
