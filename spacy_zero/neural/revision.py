"""A second look at the scores, in which each slot sees what was found for the others."""

import torch
from torch import Tensor, nn

from spacy_zero.neural.inputs import PAIR_ROWS
from spacy_zero.types import CASES

_SIZE, _HEADS = 128, 4
# Keeps the logarithm of a borrowed belief from telling 0.001 and 0.0001 apart.
_FLOOR = 0.03


class Revision(nn.Module):
    """Self-attention over slots, a slot being one case of one predicate.

    Each head also borrows the beliefs of the slots that it attends to. A gate adds them to the
    slot's scores (the same subject goes on) or takes them away (an object is not the subject too).
    Untrained, it changes nothing, so it can be added to a trained network.
    """

    def __init__(self, width: int, fixed_options: int) -> None:
        super().__init__()
        self.slot, self.mention = nn.Linear(width, len(CASES) * _SIZE), nn.Linear(width, _SIZE)
        self.fixed = nn.Parameter(0.3 * torch.randn(fixed_options, _SIZE))
        self.relation = nn.Embedding(PAIR_ROWS, _HEADS * len(CASES) ** 2)
        self.attend = nn.Sequential(nn.LayerNorm(_SIZE), nn.Linear(_SIZE, 3 * _SIZE))
        self.update = nn.Sequential(
            nn.LayerNorm(2 * _SIZE), nn.Linear(2 * _SIZE, 2 * _SIZE), nn.GELU()
        )
        self.query, self.gates = nn.Linear(2 * _SIZE, _SIZE), nn.Linear(2 * _SIZE, _HEADS)
        nn.init.normal_(self.relation.weight, std=0.3)
        for parameter in (*self.query.parameters(), *self.gates.parameters()):
            nn.init.zeros_(parameter)

    def forward(
        self, scores: Tensor, predicates: Tensor, mentions: Tensor, relations: Tensor
    ) -> Tensor:
        """`relations` has the pair features of each two predicates, all 0 where one is padding."""
        windows = scores.shape[0]
        beliefs = scores.softmax(-1).flatten(1, 2)
        options = torch.cat([self.fixed.expand(windows, -1, -1), self.mention(mentions)], 1)
        slots = self.slot(predicates).reshape(windows, -1, _SIZE) + beliefs @ options
        parts = self.attend(slots).reshape(windows, -1, 3, _HEADS, _SIZE // _HEADS)
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind()
        affinity = query @ key.transpose(2, 3) / (_SIZE // _HEADS) ** 0.5
        attention = (affinity + self._bias(relations)).softmax(-1)
        heard = (attention @ value).transpose(1, 2).flatten(2)
        hidden = self.update(torch.cat([slots, heard], -1))
        borrowed = (attention @ beliefs[:, None] + _FLOOR).log()
        change = (self.gates(hidden).transpose(1, 2)[..., None] * borrowed).sum(1)
        change = change + self.query(hidden) @ options.transpose(1, 2) / _SIZE**0.5
        return scores + change.reshape(scores.shape)

    def _bias(self, relations: Tensor) -> Tensor:
        windows, count = relations.shape[:2]
        bias = self.relation(relations).sum(-2).masked_fill(relations[..., 1:2] == 0, -1e4)
        bias = bias.reshape(windows, count, count, _HEADS, len(CASES), len(CASES))
        return bias.permute(0, 3, 1, 4, 2, 5).reshape(windows, _HEADS, len(CASES) * count, -1)
