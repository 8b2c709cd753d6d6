"""Running GiNZA's tokenizer and parser on clean copies."""

from collections.abc import Iterable, Iterator
from threading import Lock
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_model_meta, get_package_path, load_config, load_model_from_config
from thinc.api import NumpyOps

from spacy_zero.batching import batches
from spacy_zero.syntax.convolution import token_vectors
from spacy_zero.syntax.tokenizer import WordTokenizer
from spacy_zero.syntax.words import Word, read_words
from spacy_zero.text.clean import CleanText

Chunks = list[tuple[int, Doc]]

BATCH_CHARACTERS = 2_000
_BATCH_WORDS = 1_800
_UNUSED = ["attribute_ruler", "ner", "morphologizer", "compound_splitter", "bunsetu_recognizer"]
# spaCy's parser keeps state while it runs.
_LOCK = Lock()


def load_ginza(tokenizer: str | None = None) -> Language:
    """ja_ginza's parser alone, with its own tokenizer or the one that is registered by a name."""
    package = get_package_path("ja_ginza")
    meta = get_model_meta(package)
    path = package / f"ja_{meta['name']}-{meta['version']}"
    config = load_config(path / "config.cfg")
    if tokenizer:
        config["nlp"]["tokenizer"] = {"@tokenizers": tokenizer}
    config["nlp"]["disabled"] = []
    nlp = load_model_from_config(config, meta=meta, exclude=_UNUSED)
    nlp.from_disk(path, exclude=["config"])
    use_fast_matrices(nlp)
    return nlp


def use_fast_matrices(nlp: Language) -> None:
    """NumPy's BLAS knows more processors than thinc's BLIS. No global state changes."""
    ops = NumpyOps(use_blis=False)
    for pipe in _parsing_pipes(nlp):
        for layer in pipe.model.walk():
            layer.ops = ops


def _parsing_pipes(nlp: Language) -> list[Any]:
    return [pipe for name, pipe in nlp.components if name in ("tok2vec", "parser")]


def parse_chunks(nlp: Language, chunks: Iterable[Doc]) -> None:
    """Parse tokenized chunks in place, in batches that bound the memory."""
    tok2vec, parser = _parsing_pipes(nlp)
    for batch in batches(chunks, len, _BATCH_WORDS):
        with _LOCK:
            tok2vec.set_annotations(batch, token_vectors(tok2vec, batch))
            parser.set_annotations(batch, parser.predict(batch))
        for chunk in batch:
            chunk.tensor = chunk.tensor[:0].copy()


def tokenize(tokenizer: WordTokenizer, clean: CleanText) -> Chunks:
    return [(offset, tokenizer(text)) for offset, text in clean.chunks()]


def parse_words(nlp: Language, cleans: Iterable[CleanText]) -> Iterator[list[Word]]:
    """Tokenize and parse clean copies."""
    tokenizer = WordTokenizer(nlp.vocab)
    for batch in batches(cleans, lambda clean: len(clean.text), BATCH_CHARACTERS):
        tokenized = [tokenize(tokenizer, clean) for clean in batch]
        parse_chunks(nlp, [doc for chunks in tokenized for _, doc in chunks])
        yield from map(read_words, batch, tokenized, strict=True)
