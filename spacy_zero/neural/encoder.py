"""A pretrained transformer with low-rank adapters, giving one vector for each word."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np
import torch
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

_MOST_SUBWORDS = 500
_MASKED_IN_TRAINING = 0.04


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return torch.cpu._is_avx512_bf16_supported()


class SharedDropout(nn.Dropout):
    """One mask for all of a batch's windows: drawing one each costs a sixth of a CPU's time."""

    def forward(self, input: Tensor) -> Tensor:
        return input * super().forward(torch.ones_like(input[:1])) if self.training else input


class SubwordEncoder(nn.Module):
    def __init__(self, name: str, rank: int, width: int, frozen: int, dropped: int) -> None:
        super().__init__()
        logging.set_verbosity_error()  # it would list the language-model head, which is not used
        logging.disable_progress_bar()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        config = AutoConfig.from_pretrained(name)
        config.attention_probs_dropout_prob = 0.0
        config.num_hidden_layers -= dropped
        dtype = torch.bfloat16 if has_bfloat16(best_device()) else torch.float32
        base = AutoModel.from_pretrained(
            name, config=config, dtype=dtype, attn_implementation="eager"
        )
        for path, module in list(base.named_modules()):
            if isinstance(module, nn.Dropout) and module.p:
                base.set_submodule(path, SharedDropout(module.p))
        depth = config.num_hidden_layers
        layers = tuple(f".{i}." for i in range(min(frozen, depth - 1), depth))
        adapted = [
            path
            for path, module in base.named_modules()
            if isinstance(module, nn.Linear) and any(layer in path for layer in layers)
        ]
        adapters = LoraConfig(r=rank, lora_alpha=32, target_modules=adapted)
        self.model: Any = get_peft_model(base, adapters)
        self.project = nn.Linear(2 * config.hidden_size, width)

    def merge(self) -> None:
        """Fold the adapters into the encoder, to predict faster."""
        self.model = self.model.merge_and_unload()

    def forward(self, texts: Sequence[list[str]], length: int) -> Tensor:
        """Each word's first and last subword, projected."""
        pieces = [self.subwords(words) for words in texts]
        size = min(max(len(ids) for ids, _ in pieces), _MOST_SUBWORDS)
        rows: list[list[int]] = []
        places = np.zeros((len(texts), length, 2), np.int64)
        for window, (ids, ends) in zip(places, pieces, strict=True):
            window[: len(ends)] = ends + len(rows) * size
            rows += [ids[start : start + size] for start in range(0, len(ids), size)]
        device, pad = self.project.weight.device, self.tokenizer.pad_token_id
        batch = torch.tensor([row + [pad] * (size - len(row)) for row in rows], device=device)
        present = batch != pad
        if self.training:
            masked = present & (torch.rand(batch.shape, device=device) < _MASKED_IN_TRAINING)
            batch = batch.masked_fill(masked, self.tokenizer.mask_token_id)
        with disable_input_dtype_casting(self.model):
            states = self.model(input_ids=batch, attention_mask=present).last_hidden_state
        picked = states.flatten(0, 1).index_select(0, torch.from_numpy(places).to(device).flatten())
        return self.project(picked.reshape(len(texts), length, -1))

    def subwords(self, words: list[str]) -> tuple[list[int], np.ndarray]:
        """The text's subwords, and the first and the last of each word."""
        separator = self.tokenizer.sep_token
        written = [word.replace("\n", separator) for word in words]
        encoding = self.tokenizer("".join(written), return_offsets_mapping=True, verbose=False)
        subword_ends = np.maximum.accumulate([end for _, end in encoding["offset_mapping"]])
        lasts = np.array(list(accumulate(map(len, written)))) - 1
        firsts = lasts + 1 - [len(word.lstrip("\n")) for word in words]
        places = np.searchsorted(subword_ends, np.column_stack([firsts, lasts]), "right")
        return encoding["input_ids"], np.minimum(places, len(subword_ends) - 1)
