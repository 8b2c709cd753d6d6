"""The tokenizer of `spacy_zero.load()`: the clean copy's words, laid over the user's own text."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from spacy.symbols import SPACE, SYM
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from spacy_zero.syntax.parser import Chunks, tokenize
from spacy_zero.syntax.tokenizer import ATTRIBUTES, WordTokenizer
from spacy_zero.syntax.words import Word
from spacy_zero.text.clean import CleanText, clean
from spacy_zero.types import Turn

# Handed on to the first component, so that nothing is tokenized twice.
PENDING: WeakKeyDictionary[Doc, tuple[CleanText, Chunks]] = WeakKeyDictionary()


class LayoutTokenizer(DummyTokenizer):
    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab
        self.words = WordTokenizer(vocab)

    def __call__(self, text: str, turns: Sequence[Turn] = ()) -> Doc:
        copy = clean(text, turns)
        chunks = tokenize(self.words, copy)
        doc = self._overlay(text, copy, chunks)
        PENDING[doc] = copy, chunks
        return doc

    def _overlay(self, text: str, copy: CleanText, chunks: Chunks) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        rows: list[list[int]] = []

        def fill(gap: str) -> None:
            if gap == " " and words:
                spaces[-1] = True
            elif gap:
                add, blank = self.vocab.strings.add, gap.isspace()
                words.append(gap)
                spaces.append(False)
                tag = add("空白" if blank else "補助記号-一般")
                empty = self.vocab.morphology.add({})
                rows.append([tag, SPACE if blank else SYM, add(gap), add(gap), empty])

        done = 0
        for offset, chunk in chunks:
            table = chunk.to_array(["IDX", "LENGTH", *ATTRIBUTES])
            firsts = table[:, 0].astype("int64") + offset
            starts = copy.starts[firsts].tolist()
            ends = copy.ends[firsts + table[:, 1].astype("int64") - 1].tolist()
            for start, end, row in zip(starts, ends, table[:, 2:].tolist(), strict=True):
                if done <= start < end:
                    if done < start:
                        fill(text[done:start])
                    words.append(text[start:end])
                    spaces.append(False)
                    rows.append(row)
                    done = end
        fill(text[done:])
        doc = Doc(self.vocab, words, spaces)
        return doc.from_array(ATTRIBUTES, np.array(rows, "uint64")) if rows else doc


def write_dependencies(doc: Doc, words: list[Word]) -> None:
    """Copy the clean copy's tree to the Doc. Layout tokens hang on the word before them."""
    if not len(doc):
        return
    starts = doc.to_array("IDX").astype("int64")
    tokens = (np.searchsorted(starts, [word.start for word in words], "right") - 1).tolist()
    deps = {dep: doc.vocab.strings.add(dep) for dep in {"dep", "ROOT", *(w.dep for w in words)}}
    heads, labels = [-1] * len(doc), [deps["dep"]] * len(doc)
    kept = [
        word.start < word.end and (i == 0 or words[i - 1].end <= word.start)
        for i, word in enumerate(words)
    ]
    for word, token, is_kept in zip(words, tokens, kept, strict=True):
        if is_kept and heads[token] < 0:
            heads[token] = tokens[word.head] if kept[word.head] else token
            labels[token] = deps["ROOT" if heads[token] == token else word.dep]
    latest = next((i for i, head in enumerate(heads) if head >= 0), 0)
    for i, head in enumerate(heads):
        if head >= 0:
            latest = i
        else:
            heads[i], labels[i] = latest, deps["ROOT" if i == latest else "dep"]
    offsets = (np.array(heads) - np.arange(len(doc))).astype("uint64")
    doc.from_array(["HEAD", "DEP"], np.column_stack([offsets, np.array(labels, "uint64")]))
