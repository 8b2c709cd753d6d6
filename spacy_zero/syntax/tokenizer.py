"""Sudachi's tokens as spaCy's Japanese tokenizer makes them, each word type worked out once."""

from threading import Lock

import numpy as np
from spacy.lang.ja import resolve_pos, try_sudachi_import
from spacy.tokens import Doc
from spacy.vocab import Vocab
from sudachipy import Morpheme

ATTRIBUTES = ["TAG", "POS", "LEMMA", "NORM", "MORPH"]
_CACHED_TYPES = 200_000


class WordTokenizer:
    """For clean copies, whose only whitespace is single spaces. It is safe under threads."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self._sudachi = try_sudachi_import("C")
        self._types: dict[tuple[str, int, int], list[int]] = {}
        self._lock = Lock()

    def __reduce__(self) -> tuple[type, tuple[Vocab]]:
        return WordTokenizer, (self.vocab,)

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        rows = []
        with self._lock:
            if len(self._types) > _CACHED_TYPES:
                self._types.clear()
            for morpheme in self._sudachi.tokenize(text):
                surface = morpheme.surface()
                if surface == " " and words:
                    spaces[-1] = True
                elif surface:
                    key = surface, morpheme.word_id(), morpheme.part_of_speech_id()
                    if key not in self._types:
                        self._types[key] = self._describe(morpheme)
                    words.append(surface)
                    spaces.append(False)
                    rows.append(self._types[key])
        doc = Doc(self.vocab, words, spaces)
        return doc.from_array(ATTRIBUTES, np.array(rows, "uint64")) if rows else doc

    def _describe(self, morpheme: Morpheme) -> list[int]:
        parts, surface = morpheme.part_of_speech(), morpheme.surface()
        tag = "-".join(part for part in parts[:4] if part != "*")
        features = {
            "Inflection": ";".join(part for part in parts[4:] if part != "*"),
            "Reading": morpheme.reading_form().replace("=", "_").replace("|", "_"),
        }
        add = self.vocab.strings.add
        return [
            add(tag),
            resolve_pos(surface, tag, None)[0],
            add(morpheme.dictionary_form() or surface),
            add(morpheme.normalized_form()),
            self.vocab.morphology.add({name: value for name, value in features.items() if value}),
        ]
