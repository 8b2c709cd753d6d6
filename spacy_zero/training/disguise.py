"""Changing gold's words each time it is read, so that a network cannot learn it by heart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from spacy_zero.neural.inputs import KIND, LEXICAL, SPELLING, TAG, Inputs, hashed

_SWAPPED_TAGS = [
    hashed(f"名詞-{name}")
    for name in (
        "普通名詞-一般", "普通名詞-サ変可能", "固有名詞-一般", "固有名詞-地名-一般",
        "固有名詞-人名-一般", "固有名詞-人名-姓", "固有名詞-人名-名", "数詞",
    )
]  # fmt: skip
_MOST_DONORS = 20_000
# As parts of the share of nouns that is swapped.
_UNSPELLED, _WITHOUT_VECTOR = 0.6, 0.2


class Disguise:
    """Swaps a share of the nouns for others of their class, and hides some words' identity."""

    def __init__(self, windows: Sequence[Inputs], share: float) -> None:
        donors = windows[:: len(windows) // _MOST_DONORS + 1]
        features = np.concatenate([window.features for window in donors])
        order = np.argsort(_kinds(features), kind="stable")
        order = order[np.isin(features[order, TAG], _SWAPPED_TAGS)]
        texts = [text for window in donors for text in window.texts or [""] * len(window.rows)]
        self.share, self.kinds = share, _kinds(features[order])
        self.features = features[order, LEXICAL]
        self.rows = np.concatenate([window.rows for window in donors])[order]
        self.texts = [texts[i].lstrip("\n") for i in order]

    def __call__(self, window: Inputs, random: np.random.Generator) -> Inputs:
        features, rows, texts = window.features.copy(), window.rows.copy(), list(window.texts)
        # The draws are for each word type, so that a noun that recurs still does.
        _, types = np.unique(features[:, 0], return_inverse=True)
        chance, choice = random.random((2, len(rows)))[:, types]
        first, last = (self.kinds.searchsorted(_kinds(features), s) for s in ("left", "right"))
        swapped = (chance < self.share) & (first < last)
        swapped[window.predicates[:, 0]] = False
        donors = (first + choice * (last - first)).astype(int)[swapped]
        features[swapped, LEXICAL], rows[swapped] = self.features[donors], self.rows[donors]
        for i, donor in zip(np.flatnonzero(swapped), donors, strict=True):
            texts[i] = "\n" * texts[i].startswith("\n") + self.texts[donor]
        features[random.random(len(rows)) < _UNSPELLED * self.share, SPELLING] = 0
        rows[random.random(len(rows)) < _WITHOUT_VECTOR * self.share] = -1
        return replace(window, features=features, rows=rows, texts=texts)


def _kinds(features: np.ndarray) -> np.ndarray:
    """One number for each word's tag and noun classes."""
    return np.ravel_multi_index(tuple(features[:, KIND].T), [2**15] * len(KIND))
