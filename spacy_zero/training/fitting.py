"""The resumable training loop of both networks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from spacy.vocab import Vocab

from spacy_zero.batching import batches
from spacy_zero.files import replacing
from spacy_zero.neural.network import Network
from spacy_zero.training.disguise import Disguise
from spacy_zero.training.examples import Example, loss
from spacy_zero.training.progress import progress

_WARM_UP = 0.04
_CHECKPOINT_EVERY = 200


@dataclass(frozen=True)
class Schedule:
    """The learning rate warms up, then falls in a line to nothing at the last step.

    `batch_size` counts words, or a transformer's subwords. `imitation` is the weight of matching a
    teacher's states, which falls with the rate. With `muon`, that optimizer takes the matrices.
    `disguise` is the share of the gold's nouns that are swapped for others. `retain` is the share
    of the starting weights that is mixed back in at the end (Wortsman et al., 2022).
    """

    steps: int
    batch_size: int
    learn_rate: float
    weight_decay: float = 0.01
    report_every: int = 1000
    imitation: float = 0.0
    muon: bool = False
    disguise: float = 0.0
    retain: float = 0.0

    def strength(self, step: int) -> float:
        """The share of the full learning rate at a step, counted from 1."""
        left = 1 - (step - 1) / self.steps
        return min(step / self.steps / _WARM_UP, left / (1 - _WARM_UP))


def even_batches(lengths: Sequence[int], size: int, random: Random) -> list[list[int]]:
    """Indices in batches of like length, so that little is padding."""
    by_length = sorted(range(len(lengths)), key=lambda i: lengths[i] + random.random())
    grouped = list(batches(by_length, lengths.__getitem__, size))
    random.shuffle(grouped)
    return grouped


def _optimizers(network: Network, schedule: Schedule) -> list[torch.optim.Optimizer]:
    decay = schedule.weight_decay
    matrices = [p for p in network.layers.parameters() if schedule.muon and p.ndim == 2]
    rest = [p for p in network.learned().values() if not any(p is m for m in matrices)]
    adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    if not matrices:
        return [adam]
    return [adam, torch.optim.Muon(matrices, weight_decay=decay, adjust_lr_fn="match_rms_adamw")]


def fit(
    network: Network,
    examples: Sequence[Example],
    vocab: Vocab,
    schedule: Schedule,
    checkpoint: Path,
    report: Callable[[int], None],
) -> None:
    """Train in place, from the checkpoint if there is one."""
    parameters = list(network.learned().values())
    starting = [parameter.detach().clone() for parameter in parameters]
    optimizers = _optimizers(network, schedule)
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu", weights_only=True)
        network.load_state_dict(state["weights"], strict=False)
        for optimizer, saved in zip(optimizers, state["optimizers"], strict=True):
            optimizer.load_state_dict(saved)
        done = state["step"]
    lengths = [network.length(example.inputs) for example in examples]
    disguise = Disguise([example.inputs for example in examples], schedule.disguise)
    epochs = (even_batches(lengths, schedule.batch_size, Random(epoch)) for epoch in count())
    stream = ([examples[i] for i in indices] for epoch in epochs for indices in epoch)
    remaining = islice(stream, done, schedule.steps)
    for step, batch in enumerate(progress(remaining, "Training", schedule.steps - done), done + 1):
        torch.manual_seed(step)
        network.train()
        random = np.random.default_rng(step)
        windows = [disguise(e.inputs, random) if e.states is None else e.inputs for e in batch]
        outputs = network.read(windows, vocab)
        strength = schedule.strength(step)
        (loss(outputs, batch, schedule.imitation * strength) / schedule.batch_size).backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = schedule.learn_rate * strength
            optimizer.step()
            optimizer.zero_grad()
        if last := step == schedule.steps:
            for parameter, start in zip(parameters, starting, strict=True):
                parameter.data.lerp_(start, schedule.retain)
        if last or step % _CHECKPOINT_EVERY == 0:
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            state = {
                "weights": network.learned(),
                "optimizers": [optimizer.state_dict() for optimizer in optimizers],
                "step": step,
            }
            with replacing(checkpoint) as partial:
                torch.save(state, partial)
        if last or step % schedule.report_every == 0:
            report(step)
