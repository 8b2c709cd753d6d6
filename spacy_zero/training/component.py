"""Training with `spacy train`: the model, the corpus reader, and a trainable resolver."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import torch
from spacy.language import Language
from spacy.training import Example
from thinc.api import ArgsKwargs, Model, Optimizer, PyTorchWrapper_v2

from spacy_zero import store
from spacy_zero.errors import WeightsError
from spacy_zero.neural.encoder import best_device
from spacy_zero.neural.method import NeuralMethod
from spacy_zero.neural.network import Network, Shape
from spacy_zero.neural.transformer import TorchRunner, read_file
from spacy_zero.pipeline.components import ZeroResolver
from spacy_zero.pipeline.loading import make_doc
from spacy_zero.pipeline.models import Models
from spacy_zero.training.alignment import Aligned, read_aligned
from spacy_zero.training.examples import gold_examples, loss
from spacy_zero.training.publishing import write_weights
from spacy_zero.training.scoring import GOLD, score_examples
from spacy_zero.types import CASES
from spacy_zero.zeros.readings import Tuning


class _Objective(torch.nn.Module):
    """The network with its loss, which is what thinc's optimizer drives."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, batch: Sequence[Any], vocab: Any) -> torch.Tensor:
        inputs = [example.inputs for example in batch]
        words = sum(len(window.rows) for window in inputs)
        return (loss(self.network.read(inputs, vocab), batch) / words).reshape(1)


def _pass_through(model: Model, inputs: tuple[Any, ...], is_train: bool) -> tuple[ArgsKwargs, Any]:
    return ArgsKwargs(args=inputs, kwargs={}), lambda gradients: None


def build_model(*shape: Any) -> Model:
    network = Network(Shape(*shape)).to(best_device())
    return PyTorchWrapper_v2(_Objective(network), _pass_through, device=best_device())


def corpus_reader(path: str, split: str) -> Callable[[Language], Iterator[Example]]:
    """KNP files, a corpus's zip file, or a DocBin of annotated Docs, parsed only once."""

    @cache
    def documents() -> list[Aligned]:
        found = [d for corpus in read_aligned(Path(path), split, None).values() for d in corpus]
        return Random(0).sample(found, len(found))

    def read(nlp: Language) -> Iterator[Example]:
        for aligned in documents():
            doc = make_doc(nlp, aligned.gold.text, aligned.gold.turns)
            reference = doc.copy()
            reference.user_data[GOLD] = _Shared(aligned)
            yield Example(doc, reference)

    return read


class _Shared:
    """Keeps spaCy's copying of examples from copying a whole parse."""

    def __init__(self, aligned: Aligned) -> None:
        self.aligned, self.gold = aligned, aligned.gold

    def __deepcopy__(self, memo: Any) -> _Shared:
        return self


class TrainableResolver(ZeroResolver):
    """Its folder in a saved pipeline is also a `weights` folder for `zero_resolver`."""

    is_trainable = True

    def __init__(self, nlp: Language, name: str, model: Model) -> None:
        super().__init__(nlp, Models(nlp, name, "rules", None, None), list(CASES), 0.0)
        self.name, self.model, self.vocab = name, model, nlp.vocab
        self.network: Network = model.shims[0]._model.network
        self._use(Tuning())

    def _use(self, tuning: Tuning) -> None:
        runner = TorchRunner(self.network, self.vocab)
        self.models.method = NeuralMethod(runner, self.models.lexicon.nouns, tuning)

    def initialize(self, get_examples: Any, *, nlp: Any = None, weights: str | None = None) -> None:
        """`weights` is a folder to fine-tune from, `bundled`, or null to start afresh."""
        if weights:
            self.from_disk(store.BUNDLED if weights == "bundled" else weights)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        nouns = self.models.lexicon.nouns
        documents = (example.reference.user_data[GOLD].aligned for example in examples)
        if batch := [
            e for aligned in documents for e in gold_examples(aligned, nouns, events=False)
        ]:
            value, backprop = self.model.begin_update((batch, self.vocab))
            backprop(self.model.ops.alloc1f(1) + 1)
            losses[self.name] += float(value[0])
            if sgd:
                self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        self.model.finish_update(sgd)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float]:
        return score_examples(examples)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        write_weights(self.network, self.models.method.tuning, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> TrainableResolver:
        """The config sets the dropout and where the encoder is. Revisions come with the weights."""
        shape = self.network.shape
        saved = read_file(store.locate(Path(path), store.network_file(shape.encoder)))
        self.network.set_revisions(saved.shape.revisions)
        wanted = replace(saved.shape, dropout=shape.dropout, encoder=shape.encoder)
        if wanted != self.network.shape or not saved.fits(self.network):
            raise WeightsError(
                f"The weights in {path} are for {saved.shape}. Use that shape in the config, or "
                "set initialize.components.zero_resolver.weights to null to start afresh."
            )
        self.network.load_state_dict(saved.tensors, strict=False)
        self._use(saved.tuning)
        return self
