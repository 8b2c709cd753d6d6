"""What a training config names.

spaCy imports every registered function whenever it loads ja_ginza, so PyTorch, which may be absent,
is imported only once one of these is called.
"""

from collections.abc import Callable
from typing import Any

from spacy.util import registry
from thinc.api import Model


@registry.architectures("spacy_zero.BiLSTM.v1")
def build_bilstm(width: int, depth: int, head_width: int, dropout: float) -> Model:
    from spacy_zero.training.component import build_model

    return build_model(width, depth, head_width, dropout)


@registry.architectures("spacy_zero.Transformer.v1")
def build_transformer(
    encoder: str,
    rank: int,
    width: int,
    depth: int,
    head_width: int,
    dropout: float,
    frozen_layers: int = 2,
    dropped_layers: int = 0,
) -> Model:
    from spacy_zero.training.component import build_model

    adapters = encoder, rank, frozen_layers, dropped_layers
    return build_model(width, depth, head_width, dropout, *adapters)


@registry.readers("spacy_zero.Corpus.v1")
def make_reader(path: str, split: str) -> Callable[..., Any]:
    from spacy_zero.training.component import corpus_reader

    return corpus_reader(path, split)


@registry.scorers("spacy_zero.Scorer.v1")
def make_scorer() -> Callable[..., dict[str, float]]:
    from spacy_zero.training.scoring import score_examples

    return score_examples
