"""Training a network on gold, and on a teacher's labels."""

from collections.abc import Mapping
from pathlib import Path
from random import Random

import torch
from thinc.api import Config

from spacy_zero import store
from spacy_zero.errors import WeightsError
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.neural.encoder import best_device
from spacy_zero.neural.method import NeuralMethod
from spacy_zero.neural.network import Network, Shape
from spacy_zero.neural.transformer import TorchRunner, load_network, read_file, save_network
from spacy_zero.training.alignment import Corpora, align, read_aligned
from spacy_zero.training.augment import augmented
from spacy_zero.training.examples import Example, gold_examples
from spacy_zero.training.fitting import Schedule, fit
from spacy_zero.training.labelling import read_labels
from spacy_zero.training.parsed import ginza
from spacy_zero.training.progress import progress
from spacy_zero.training.tuning import tally
from spacy_zero.training.workspace import LARGE, latest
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


def train_teacher(config: Config, corpora: Path, work: Path) -> None:
    network = _untrained(config)
    _train(network, config, _ROUNDS, [], corpora, work)
    save_network(network, Tuning(), work / store.network_file(network.shape.encoder))


def distil(config: Config, corpora: Path, work: Path) -> None:
    """The student imitates the teacher's states, so it starts with the head that reads them."""
    labels, student = read_labels(work), _untrained(config)
    tensors, shape = _transformer_for(student, work)
    for prefix, part in {"head": student.head, f"norms.{shape.depth}": student.norms[-1]}.items():
        part.load_state_dict({name: tensors[f"{prefix}.{name}"] for name in part.state_dict()})
    _train(student, config, _ROUNDS, labels, corpora, work)
    save_network(student, Tuning(), work / store.network_file(student.shape.encoder))


def train_large_teacher(config: Config, corpora: Path, work: Path) -> None:
    """All but its encoder starts as the transformer's, so that their states stay alike."""
    network = _untrained(config)
    tensors, _ = _transformer_for(network, work)
    shared = {name: value for name, value in tensors.items() if not name.startswith("encoder.")}
    network.load_state_dict(shared, strict=False)
    _train(network, config, {"schedule": ".large.checkpoint"}, [], corpora, work)
    save_network(network, Tuning(), work / LARGE / store.TRANSFORMER)


def refine(config: Config, corpora: Path, work: Path) -> None:
    """One more round for a trained network, on the large teacher's labels.

    With `first_labels`, the transformer's are kept for the text that the large teacher left out.
    """
    settings, labels = config["refining"], read_labels(work / LARGE)
    if settings.get("first_labels"):
        labels = list({e.inputs.key(): e for e in (*read_labels(work), *labels)}.values())
    name = store.network_file(config["components"]["zero_resolver"]["model"].get("encoder"))
    network, _ = load_network(latest(work, name))
    torch.manual_seed(config["system"]["seed"])
    network.set_revisions(settings.get("revisions", network.shape.revisions))
    _train(network, settings, {"schedule": ".refining.checkpoint"}, labels, corpora, work)
    save_network(network, Tuning(), work / name)


def _untrained(config: Config) -> Network:
    settings = dict(config["components"]["zero_resolver"]["model"])
    settings.pop("@architectures", None)
    torch.manual_seed(config["system"]["seed"])
    return Network(Shape(**settings)).to(best_device())


def _transformer_for(heir: Network, work: Path) -> tuple[dict[str, torch.Tensor], Shape]:
    path = latest(work, store.TRANSFORMER)
    tensors, shape, *_ = read_file(path)
    if (shape.width, shape.head_width) != (heir.shape.width, heir.shape.head_width):
        raise WeightsError(
            f"Set width = {shape.width} and head_width = {shape.head_width}, as {path} has them."
        )
    return tensors, shape


def _train(
    network: Network,
    config: Config,
    rounds: Mapping[str, str],
    labels: list[Example],
    corpora: Path,
    work: Path,
) -> None:
    """`rounds` has each schedule's section in the config, and the suffix of its checkpoint."""
    vocab, nouns = ginza().vocab, Lexicon.load(store.BUNDLED).nouns
    training, dev = (read_aligned(corpora, split, work) for split in ("train", "dev"))
    examples = labels + gold_pool(training, config["gold_shares"], nouns, work, events=not labels)
    method = NeuralMethod(TorchRunner(network, vocab), nouns, Tuning())

    def report(step: int) -> None:
        scores = ", ".join(f"{name} {tally(method, docs).f1()}" for name, docs in dev.items())
        print(f"Step {step}: dev zero F1 {scores}", flush=True)

    for section, suffix in rounds.items():
        if section in config:
            checkpoint = (work / store.network_file(network.shape.encoder)).with_suffix(suffix)
            fit(network, examples, vocab, Schedule(**config[section]), checkpoint, report)
