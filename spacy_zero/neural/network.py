"""The network, defined once in PyTorch: the small default, or the same over a transformer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from spacy.vocab import Vocab
from torch import Tensor, nn

from spacy_zero.neural import inputs
from spacy_zero.neural.encoder import SubwordEncoder, has_bfloat16
from spacy_zero.neural.inputs import Inputs
from spacy_zero.neural.revision import Revision
from spacy_zero.syntax.words import VECTOR_WIDTH
from spacy_zero.types import CASES, EXOPHORS, GAPS

# Before the mentions, each case's options are "no argument" and the exophors.
FIXED_OPTIONS = 1 + len(EXOPHORS)
_EMBEDDING = 64


@dataclass(frozen=True)
class Shape:
    """`encoder` names a Hugging Face model or folder, and `rank` is that of its adapters.

    Its lowest `frozen_layers` get no adapters, and its highest `dropped_layers` are not run.
    `revisions` counts the head's second looks at its scores.
    """

    width: int = 384
    depth: int = 3
    head_width: int = 128
    dropout: float = 0.1
    encoder: str | None = None
    rank: int = 48
    frozen_layers: int = 2
    dropped_layers: int = 0
    revisions: int = 0


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.words = nn.Embedding(inputs.WORD_ROWS, _EMBEDDING)
        self.characters = nn.Embedding(inputs.CHARACTER_ROWS, _EMBEDDING)
        self.grammar = nn.Embedding(inputs.GRAMMAR_ROWS, 2 * _EMBEDDING)
        for table in (self.words, self.characters, self.grammar):
            nn.init.normal_(table.weight, std=0.08)
        self.mix = nn.Linear(4 * _EMBEDDING + VECTOR_WIDTH, width)
        sizes = shape.rank, width, shape.frozen_layers, shape.dropped_layers
        self.encoder = SubwordEncoder(shape.encoder, *sizes) if shape.encoder else None
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(shape.depth + 1))
        self.layers = nn.ModuleList(
            nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
            for _ in range(shape.depth)
        )
        self.head = ArgumentHead(width, shape.head_width)
        self.set_revisions(shape.revisions)

    def set_revisions(self, count: int) -> None:
        """Keep the first `count`, and add untrained ones where there are fewer."""
        self.shape, revisions = replace(self.shape, revisions=count), self.head.revisions
        del revisions[count:]
        while len(revisions) < count:
            revisions.append(Revision(self.shape.width, FIXED_OPTIONS).to(self.mix.weight.device))

    def forward(
        self,
        features: Tensor,
        vectors: Tensor,
        predicates: Tensor,
        mentions: Tensor,
        pairs: Tensor,
        texts: Sequence[list[str]] = (),
        padding: Tensor | None = None,
    ) -> tuple[Tensor, ...]:
        """Logits for each predicate: of each case's options, of being one, and of its gap.

        Last comes the state of each word, from which they were made. Given the length of each
        window's `padding`, none of them depends on it.
        """
        embedded = [
            self.words(features[..., 0]),
            self.characters(features[..., 1:3]).sum(-2),
            self.grammar(features[..., 3:]).sum(-2),
            vectors,
        ]
        states = self.mix(self._dropped(torch.cat(embedded, -1)))
        if self.encoder is not None:
            states = states + self.encoder(texts, features.shape[1])
        for norm, layer in zip(self.norms, self.layers, strict=False):
            states = states + _recur(layer, self._dropped(norm(states)), padding)
        states = self.norms[-1](states)
        return *self.head(self._dropped(states), predicates, mentions, pairs), states

    def _dropped(self, states: Tensor) -> Tensor:
        """One dropout mask for a whole window: random numbers are slow on a CPU."""
        if not self.training:
            return states
        return states * nn.functional.dropout(torch.ones_like(states[:, :1]), self.shape.dropout)

    def read(self, batch: Sequence[Inputs], vocab: Vocab) -> list[Tensor]:
        """Pad windows into a batch and run them."""
        device = self.mix.weight.device
        features, rows, predicates, mentions, pairs = (
            padded([getattr(one, name) for one in batch]).astype(np.int64)
            for name in ("features", "rows", "predicates", "mentions", "pairs")
        )
        arrays = features, inputs.word_vectors(vocab, rows), predicates, mentions, pairs
        tensors = [torch.from_numpy(array).to(device) for array in arrays]
        # Training's batches have little padding, and it is not worth a second pass there.
        spare = [rows.shape[1] - len(one.rows) for one in batch]
        padding = torch.tensor(spare, device=device) if any(spare) and not self.training else None
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            outputs = self(*tensors, [one.texts for one in batch], padding)
        return [output.float() for output in outputs]

    def length(self, window: Inputs) -> int:
        """What a window costs: its words, or its subwords."""
        return len(self.encoder.subwords(window.texts)[0] if self.encoder else window.rows)

    def learned(self) -> dict[str, Tensor]:
        """Every parameter but the public encoder's."""
        return {name: value for name, value in self.named_parameters() if value.requires_grad}


class ArgumentHead(nn.Module):
    """Scores each predicate, case and mention by a small MLP over the pair, and a bilinear term."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.hidden, self.size = hidden, hidden // 2
        projected = hidden + len(CASES) * self.size
        self.predicate = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.mention = nn.Sequential(nn.Linear(2 * width, width), nn.GELU())
        self.query, self.key = nn.Linear(width, projected), nn.Linear(width, projected)
        self.pair = nn.Embedding(inputs.PAIR_ROWS, hidden)
        nn.init.normal_(self.pair.weight, std=0.3)
        self.score = nn.Linear(hidden, len(CASES))
        self.fixed = nn.Linear(width, len(CASES) * FIXED_OPTIONS)
        self.is_predicate, self.gap = nn.Linear(width, 1), nn.Linear(width, len(GAPS))
        self.revisions = nn.ModuleList()

    def forward(
        self, states: Tensor, predicates: Tensor, mentions: Tensor, pairs: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        own, others = self.predicate(_at(states, predicates)), self.mention(_at(states, mentions))
        query, key = self.query(own), self.key(others)
        hidden = query[:, :, None, : self.hidden] + key[:, None, :, : self.hidden]
        hidden = hidden + self._embedded(pairs, hidden.dtype)
        products = self._by_case(query) @ self._by_case(key).transpose(2, 3) / self.size**0.5
        scores = self.score(hidden.relu()).transpose(2, 3) + products.transpose(1, 2)
        scores = scores.masked_fill(pairs[:, :, None, :, 0] == 0, -1e4)
        fixed = self.fixed(own).reshape(own.shape[0], -1, len(CASES), FIXED_OPTIONS)
        scores = torch.cat([fixed, scores], -1)
        if self.revisions:
            relations = _between_predicates(predicates, mentions, pairs)
            for revision in self.revisions:
                scores = revision(scores, own, others, relations)
        return scores, self.is_predicate(own)[..., 0], self.gap(own)

    def _embedded(self, pairs: Tensor, dtype: torch.dtype) -> Tensor:
        if self.training:  # as a product, whose gradient is far cheaper than a lookup's
            chosen = pairs.new_zeros((*pairs.shape[:-1], inputs.PAIR_ROWS), dtype=dtype)
            return chosen.scatter_(-1, pairs, 1.0) @ self.pair.weight
        first, second, third = (self.pair(pairs[..., i]) for i in range(3))
        return first + second + third

    def _by_case(self, projected: Tensor) -> Tensor:
        parts = projected[..., self.hidden :]
        return parts.reshape(parts.shape[0], -1, len(CASES), self.size).transpose(1, 2)


def _between_predicates(predicates: Tensor, mentions: Tensor, pairs: Tensor) -> Tensor:
    """The pair features of each two predicates: those of the mention nearest to the second."""
    real = pairs[..., 1] > 0
    distances = (predicates[:, :, None, 0] - mentions[:, None, :, 0]).abs()
    nearest = distances.masked_fill(~real, 2**15).argmin(-1)
    chosen = nearest[:, None, :, None].expand(-1, pairs.shape[1], -1, pairs.shape[3])
    return pairs.gather(2, chosen) * real[:, None, :, :1]


def _recur(layer: nn.Module, states: Tensor, padding: Tensor | None) -> Tensor:
    """A BiLSTM. Its backward half is run with the padding moved to the front, to meet it last."""
    outputs = layer(states)[0]
    if padding is None:
        return outputs
    windows, length, width = outputs.shape
    rows, places = (torch.arange(n, device=states.device) for n in (windows, length))
    shifted = layer(states[rows[:, None], (places - padding[:, None]) % length])[0]
    backward = shifted[rows[:, None], (places + padding[:, None]) % length]
    return torch.cat([outputs[..., : width // 2], backward[..., width // 2 :]], -1)


def _at(states: Tensor, positions: Tensor) -> Tensor:
    """The states at each item's two positions, side by side."""
    windows, width = states.shape[0], states.shape[2]
    rows = torch.arange(windows, device=states.device)[:, None, None] * states.shape[1] + positions
    picked = states.reshape(-1, width).index_select(0, rows.reshape(-1))
    return picked.reshape(windows, -1, 2 * width)


def padded(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """Stack arrays of different shapes, with zeros after each."""
    stacked = np.zeros((len(arrays), *np.max([a.shape for a in arrays], axis=0)), arrays[0].dtype)
    for target, array in zip(stacked, arrays, strict=True):
        target[tuple(map(slice, array.shape))] = array
    return stacked
