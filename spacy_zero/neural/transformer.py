"""Running a network in PyTorch, and its file: the learned parameters, with the shape and tuning."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from spacy.vocab import Vocab

from spacy_zero import store
from spacy_zero.errors import WeightsError
from spacy_zero.files import replacing
from spacy_zero.neural.encoder import best_device
from spacy_zero.neural.inputs import Inputs
from spacy_zero.neural.method import Beliefs
from spacy_zero.neural.network import FIXED_OPTIONS, Network, Shape
from spacy_zero.zeros.readings import Tuning

# In subwords.
_COST_OF_A_RUN = 60
_LARGEST_BATCH = 800


class TorchRunner:
    def __init__(self, network: Network, vocab: Vocab) -> None:
        self.network, self.vocab = network, vocab

    def __call__(self, windows: Sequence[Inputs]) -> list[Beliefs]:
        return [beliefs for beliefs, _ in self.with_states(windows)]

    def with_states(self, windows: Sequence[Inputs]) -> list[tuple[Beliefs, np.ndarray]]:
        """Each window's beliefs, and its words' states."""
        results: dict[int, tuple[Beliefs, np.ndarray]] = {}
        for batch in _of_like_length([self.network.length(window) for window in windows]):
            results.update(zip(batch, self._run([windows[i] for i in batch]), strict=True))
        return [results[i] for i in range(len(windows))]

    @torch.inference_mode()
    def _run(self, batch: Sequence[Inputs]) -> list[tuple[Beliefs, np.ndarray]]:
        if self.network.training:
            self.network.eval()
        *logits, last = self.network.read(batch, self.vocab)
        outputs = *probabilities(*logits), last
        arguments, predicates, gaps, states = (output.cpu().numpy() for output in outputs)
        sizes = [(len(one.predicates), FIXED_OPTIONS + len(one.mentions)) for one in batch]
        return [
            (
                Beliefs(arguments[i, :rows, :, :columns], predicates[i, :rows], gaps[i, :rows]),
                states[i, : len(batch[i].rows)],
            )
            for i, (rows, columns) in enumerate(sizes)
        ]


def _of_like_length(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Batches of indices, each ending where more padding would cost more than another run."""
    batch: list[int] = []
    for i in sorted(range(len(lengths)), key=lengths.__getitem__):
        padding = len(batch) * lengths[i] - sum(lengths[j] for j in batch)
        if batch and (padding > _COST_OF_A_RUN or len(batch) * lengths[i] > _LARGEST_BATCH):
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


def probabilities(
    arguments: torch.Tensor, predicates: torch.Tensor, gaps: torch.Tensor
) -> tuple[torch.Tensor, ...]:
    return arguments.softmax(-1), predicates.sigmoid(), gaps.softmax(-1)


def save_network(network: Network, tuning: Tuning, path: Path) -> None:
    described = {"format": store.FORMAT, "shape": asdict(network.shape), "tuning": asdict(tuning)}
    if network.encoder:
        described["vocabulary"] = len(network.encoder.tokenizer)
    tensors = {name: value.detach().cpu().half() for name, value in network.learned().items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as partial:
        partial.write_bytes(save(tensors, {store.METADATA: json.dumps(described)}))


class Saved(NamedTuple):
    """`vocabulary` counts the encoder's subwords, where the file says."""

    tensors: dict[str, torch.Tensor]
    shape: Shape
    tuning: Tuning
    vocabulary: int | None

    def fits(self, network: Network) -> bool:
        """Adapters have the same sizes on most encoders, so the vocabulary is compared too."""
        if network.encoder and self.vocabulary not in (None, len(network.encoder.tokenizer)):
            return False
        ours, its = ({n: t.shape for n, t in d.items()} for d in (self.tensors, network.learned()))
        return ours == its


def read_file(path: Path) -> Saved:
    with store.reading(path, SafetensorError), safe_open(path, "pt") as file:
        described = store.checked(path, json.loads(file.metadata()[store.METADATA]))
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        shape, tuning = Shape(**described["shape"]), Tuning(**described["tuning"])
        return Saved(tensors, shape, tuning, described.get("vocabulary"))


def load_network(path: Path, encoder: str | None = None) -> tuple[Network, Tuning]:
    """`encoder` is a local copy of the one that the file names."""
    saved = read_file(path)
    shape = replace(saved.shape, encoder=encoder or saved.shape.encoder)
    try:
        network = Network(shape)
    except (OSError, ValueError) as error:
        raise WeightsError(
            f"The encoder {shape.encoder} could not be loaded ({error}). Connect to "
            "huggingface.co, or set `encoder` to a folder that holds it."
        ) from error
    if not saved.fits(network):
        raise WeightsError(f"{path} was trained on another encoder. Set `encoder` to that one.")
    network.load_state_dict(saved.tensors, strict=False)
    return network.to(best_device()), saved.tuning


def load_runner(path: Path, encoder: str | None, vocab: Vocab) -> tuple[TorchRunner, Tuning]:
    network, tuning = load_network(path, encoder)
    if network.encoder:
        network.encoder.merge()
    return TorchRunner(network, vocab), tuning
