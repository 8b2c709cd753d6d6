"""Training a network on gold, and on a teacher's labels."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

import torch
from spacy.util import load_config

from spacy_zero import store
from spacy_zero.errors import CorpusError, WeightsError
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.neural.encoder import best_device
from spacy_zero.neural.inputs import Inputs
from spacy_zero.neural.method import Beliefs, NeuralMethod, Runner
from spacy_zero.neural.network import Network, Shape
from spacy_zero.neural.runtime import OnnxRunner
from spacy_zero.neural.transformer import (
    TorchRunner,
    load_network,
    load_runner,
    load_weights,
    read_file,
    save_network,
)
from spacy_zero.training.alignment import Corpora, align, read_aligned
from spacy_zero.training.augment import augmented
from spacy_zero.training.examples import Example, gold_examples
from spacy_zero.training.export import export
from spacy_zero.training.fitting import Schedule, fit
from spacy_zero.training.labelling import read_labels
from spacy_zero.training.parsed import ginza
from spacy_zero.training.progress import progress
from spacy_zero.training.tuning import tally, tune
from spacy_zero.zeros.readings import Tuning

_AUGMENTATIONS = (1, 2)
_GRID = [Tuning(floor, absence) for floor in (0.2, 0.3, 0.4) for absence in (0.25, 0.5, 1.0, 4.0)]


def gold_pool(
    corpora: Corpora,
    shares: Mapping[str, float],
    nouns: NounClasses,
    work: Path | None,
    *,
    events: bool,
) -> list[Example]:
    """Each corpus as it is and in two augmented versions, thinned to its share."""
    random = Random(0)
    pool: list[Example] = []
    for name, plain in corpora.items():
        golds = [aligned.gold for aligned in plain]
        for version in (plain, *(align(augmented(golds, seed), work) for seed in _AUGMENTATIONS)):
            for aligned in progress(version, f"Encoding {name}"):
                if random.random() < shares.get(name, 1):
                    pool += gold_examples(aligned, nouns, events=events)
    return pool


def tune_network(run: Runner, nouns: NounClasses, dev: Corpora) -> Tuning:
    """The network reads each window once, however many settings are tried."""
    seen: dict[bytes, Beliefs] = {}

    def remembering(windows: Sequence[Inputs]) -> list[Beliefs]:
        keys = [window.features.tobytes() + window.pairs.tobytes() for window in windows]
        new = {key: window for key, window in zip(keys, windows, strict=True) if key not in seen}
        seen.update(zip(new, run(list(new.values())), strict=True))
        return [seen[key] for key in keys]

    return tune(partial(NeuralMethod, remembering, nouns), _GRID, dev)


def teacher_file(work: Path) -> Path:
    trained = work / store.TRANSFORMER
    return trained if trained.exists() else store.BUNDLED / store.TRANSFORMER


def _inherit_head(student: Network, teacher: Path) -> None:
    """The student imitates the teacher's states, so the teacher's head can read them."""
    tensors, shape, _ = read_file(teacher)
    if (shape.width, shape.head_width) != (student.shape.width, student.shape.head_width):
        raise WeightsError(
            f"Set width = {shape.width} and head_width = {shape.head_width}, as {teacher} has them."
        )
    for prefix, part in {"head": student.head, f"norms.{shape.depth}": student.norms[-1]}.items():
        part.load_state_dict({name: tensors[f"{prefix}.{name}"] for name in part.state_dict()})


def train(
    config_path: Path, corpora: Path, work: Path, start: Path | None, *, distil: bool
) -> None:
    """Train the network of a config, or go on with it, and leave it in the work folder.

    With `start`, a folder of weights, it begins from that folder's network.
    """
    config, vocab = load_config(config_path), ginza().vocab
    nouns = Lexicon.load(store.BUNDLED).nouns
    settings = dict(config["components"]["zero_resolver"]["model"])
    del settings["@architectures"]
    torch.manual_seed(config["system"]["seed"])
    network = Network(Shape(**settings)).to(best_device())
    examples = list(read_labels(work)) if distil else []
    if distil and not examples:
        raise CorpusError(f"{work} has no labelled text. Run `spacy project run label` first.")
    name = store.network_file(network.shape.encoder)
    if start:
        load_weights(network, start / name)
    elif distil:
        _inherit_head(network, teacher_file(work))
    training = read_aligned(corpora, "train", work)
    examples += gold_pool(training, config["gold_shares"], nouns, work, events=not distil)
    dev = read_aligned(corpora, "dev", work)
    method = NeuralMethod(TorchRunner(network, vocab), nouns, Tuning())

    def report(step: int) -> None:
        scores = ", ".join(f"{name} {tally(method, docs).f1()}" for name, docs in dev.items())
        print(f"Step {step}: dev zero F1 {scores}", flush=True)

    checkpoint = (work / name).with_suffix(".checkpoint")
    fit(network, examples, vocab, Schedule(**config["schedule"]), checkpoint, report)
    save_network(network, Tuning(), work / name)


def publish(trained: Path, dev: Corpora, output: Path) -> None:
    """Tune a trained network on dev, as it will run, and write it into a weights folder."""
    network, _ = load_network(trained)
    nouns, vocab = Lexicon.load(store.BUNDLED).nouns, ginza().vocab
    output.mkdir(parents=True, exist_ok=True)
    if network.encoder:
        tuning = tune_network(load_runner(trained, None, vocab)[0], nouns, dev)
    else:
        export(network, Tuning(), output / store.NEURAL)
        tuning = tune_network(OnnxRunner(output / store.NEURAL, vocab), nouns, dev)
    write_weights(network, tuning, output)


def write_weights(network: Network, tuning: Tuning, folder: Path) -> None:
    """The small network is kept twice: to run, and to be fine-tuned."""
    save_network(network, tuning, folder / store.network_file(network.shape.encoder))
    if not network.encoder:
        export(network, tuning, folder / store.NEURAL)
