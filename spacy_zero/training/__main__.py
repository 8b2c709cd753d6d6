"""The training commands of project.yml."""

import argparse
from itertools import chain
from pathlib import Path

from spacy.util import load_config

from spacy_zero import store
from spacy_zero.errors import WeightsError
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.training import lexicon
from spacy_zero.training.alignment import Corpora, read_aligned
from spacy_zero.training.clauses import train_tree
from spacy_zero.training.exiting import plain_errors
from spacy_zero.training.linear import train_linear


def _split(arguments: argparse.Namespace, split: str) -> Corpora:
    return read_aligned(arguments.corpora, split, arguments.work)


def linear(arguments: argparse.Namespace) -> None:
    """The bundled lexicon holds all that is taken from JUMAN's dictionary, so that is optional."""
    training, dev = list(chain(*_split(arguments, "train").values())), _split(arguments, "dev")
    juman = arguments.juman
    base = lexicon.from_dictionary(juman) if juman.is_dir() else Lexicon.load(store.BUNDLED)
    full, jackknifed = lexicon.with_frames(base, training), lexicon.jackknifed(base, training)
    train_linear(jackknifed, full, dev, arguments.output)
    train_tree(
        jackknifed, [(document, full) for document in chain(*dev.values())], arguments.output
    )
    full.save(arguments.output)


def teacher(arguments: argparse.Namespace) -> None:
    from spacy_zero.training import networks

    networks.train_teacher(load_config(arguments.config), arguments.corpora, arguments.work)


def label(arguments: argparse.Namespace) -> None:
    from spacy_zero.training import labelling

    labelling.label(load_config(arguments.config), arguments.unlabelled, arguments.work)


def distil(arguments: argparse.Namespace) -> None:
    from spacy_zero.training import networks

    networks.distil(load_config(arguments.config), arguments.corpora, arguments.work)


def large_teacher(arguments: argparse.Namespace) -> None:
    from spacy_zero.training import networks

    networks.train_large_teacher(load_config(arguments.config), arguments.corpora, arguments.work)


def relabel(arguments: argparse.Namespace) -> None:
    from spacy_zero.training import labelling

    config = load_config(arguments.config)
    labelling.relabel(config, arguments.unlabelled, arguments.corpora, arguments.work)


def refine(arguments: argparse.Namespace) -> None:
    from spacy_zero.training import networks

    networks.refine(load_config(arguments.config), arguments.corpora, arguments.work)


def export(arguments: argparse.Namespace) -> None:
    from spacy_zero.training.publishing import publish

    trained = sorted(arguments.work.glob("*.safetensors"))
    if not trained:
        raise WeightsError(f"{arguments.work} has no trained network. Run teacher or distil first.")
    publish(trained, _split(arguments, "dev"), arguments.output)


def main() -> None:
    steps = linear, teacher, label, distil, large_teacher, relabel, refine, export
    commands = {step.__name__.replace("_", "-"): step for step in steps}
    parser = argparse.ArgumentParser("python -m spacy_zero.training")
    parser.add_argument("command", choices=commands)
    parser.add_argument("--config", type=Path, default="configs/neural.cfg")
    parser.add_argument("--corpora", type=Path, default="assets")
    parser.add_argument("--unlabelled", type=Path, default="assets/unlabelled")
    parser.add_argument("--juman", type=Path, default="/usr/share/juman/dic")
    parser.add_argument("--work", type=Path, default="work")
    parser.add_argument("--output", type=Path, default="work/weights")
    arguments = parser.parse_args()
    with plain_errors():
        commands[arguments.command](arguments)


if __name__ == "__main__":
    main()
