"""Training a network on gold, and on a teacher's labels."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

import torch
from spacy.util import load_config

from spacy_zero import store
from spacy_zero.errors import CorpusError, WeightsError
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.neural.encoder import best_device
from spacy_zero.neural.method import NeuralMethod
from spacy_zero.neural.network import Network, Shape
from spacy_zero.neural.transformer import (
    TorchRunner,
    read_file,
    save_network,
)
from spacy_zero.training.alignment import Corpora, align, read_aligned
from spacy_zero.training.augment import augmented
from spacy_zero.training.examples import Example, gold_examples
from spacy_zero.training.fitting import Schedule, fit
from spacy_zero.training.labelling import read_labels
from spacy_zero.training.parsed import ginza
from spacy_zero.training.progress import progress
from spacy_zero.training.tuning import tally
from spacy_zero.zeros.readings import Tuning

_AUGMENTATIONS = (1, 2)
_ROUNDS = {"schedule": ".checkpoint", "second_schedule": ".second.checkpoint"}


def gold_pool(
    corpora: Corpora,
    shares: Mapping[str, float],
    nouns: NounClasses,
    work: Path | None,
    *,
    events: bool,
) -> list[Example]:
    """Each corpus as it is and in two augmented versions, thinned or repeated by its share."""
    random = Random(0)
    pool: list[Example] = []
    for name, plain in corpora.items():
        golds = [aligned.gold for aligned in plain]
        for version in (plain, *(align(augmented(golds, seed), work) for seed in _AUGMENTATIONS)):
            for aligned in progress(version, f"Encoding {name}"):
                if copies := int(shares.get(name, 1) + random.random()):
                    pool += list(gold_examples(aligned, nouns, events=events)) * copies
    return pool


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


def train(config_path: Path, corpora: Path, work: Path, *, distil: bool) -> None:
    """Train the network of a config, or go on with it, and leave it in the work folder."""
    config, vocab = load_config(config_path), ginza().vocab
    nouns = Lexicon.load(store.BUNDLED).nouns
    settings = dict(config["components"]["zero_resolver"]["model"])
    del settings["@architectures"]
    torch.manual_seed(config["system"]["seed"])
    network = Network(Shape(**settings)).to(best_device())
    examples = list(read_labels(work)) if distil else []
    if distil and not examples:
        raise CorpusError(f"{work} has no labelled text. Run `spacy project run label` first.")
    if distil:
        _inherit_head(network, teacher_file(work))
    training = read_aligned(corpora, "train", work)
    examples += gold_pool(training, config["gold_shares"], nouns, work, events=not distil)
    dev = read_aligned(corpora, "dev", work)
    method = NeuralMethod(TorchRunner(network, vocab), nouns, Tuning())

    def report(step: int) -> None:
        scores = ", ".join(f"{name} {tally(method, docs).f1()}" for name, docs in dev.items())
        print(f"Step {step}: dev zero F1 {scores}", flush=True)

    name = store.network_file(network.shape.encoder)
    for section, suffix in _ROUNDS.items():
        if section in config:
            checkpoint = (work / name).with_suffix(suffix)
            fit(network, examples, vocab, Schedule(**config[section]), checkpoint, report)
    save_network(network, Tuning(), work / name)
