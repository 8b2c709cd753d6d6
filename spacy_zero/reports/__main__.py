"""The reporting commands of project.yml."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

from spacy_zero import store
from spacy_zero.errors import SpacyZeroError
from spacy_zero.settings import METHODS
from spacy_zero.training.exiting import plain_errors


def evaluate(arguments: argparse.Namespace) -> Iterator[str]:
    from spacy_zero.reports import evaluation

    methods = METHODS if arguments.methods == "all" else arguments.methods.split(",")
    weights = None if arguments.weights == "bundled" else arguments.weights
    splits = arguments.splits.split(",")
    metrics = evaluation.evaluate(arguments.corpora, methods, splits, weights, arguments.labels)
    if not metrics:
        raise SpacyZeroError(
            "Nothing was evaluated. Check the corpora, the splits and the weights."
        )
    (arguments.output / "evaluate.json").write_text(json.dumps(metrics, indent=1), "utf-8")
    yield evaluation.summary(metrics)


def paper(arguments: argparse.Namespace) -> Iterator[str]:
    from spacy_zero.lexicon.lexicon import Lexicon
    from spacy_zero.pipeline.models import Models
    from spacy_zero.reports import clause_paper, given, zero_paper
    from spacy_zero.training.alignment import read_aligned
    from spacy_zero.training.clauses import GoldClause, gold_clauses
    from spacy_zero.training.lexicon import jackknifed, with_frames
    from spacy_zero.training.parsed import ginza

    train, test = (read_aligned(arguments.corpora, s, arguments.work) for s in ("train", "test"))
    test.pop("J-CRe3", None)  # the papers do not treat dialogue
    base = Lexicon.load(store.BUNDLED)
    clauses: list[GoldClause] = []
    for name, documents in test.items():
        training = jackknifed(base, train[name])
        clauses += gold_clauses(training)
        yield from zero_paper.report(name, training, documents, with_frames(base, train[name]))
    names = ("ranker", "svm", "ranker_svm", "neural")
    methods = {name: Models(ginza(), name, name, None, None).method for name in names}
    yield given.report(methods, test)
    yield from clause_paper.report(clauses, arguments.output)


def agreement(arguments: argparse.Namespace) -> Iterator[str]:
    from spacy_zero.reports.agreement import report

    yield report(arguments.unlabelled)


def robustness(arguments: argparse.Namespace) -> Iterator[str]:
    from spacy_zero.reports.robustness import report

    yield from report(arguments.corpora)


def benchmark(arguments: argparse.Namespace) -> Iterator[str]:
    from spacy_zero.reports import command_speed, python_speed, workloads

    work = workloads.read(arguments.unlabelled, arguments.scale)
    # A child process inherits its parent's peak memory, so these come before any model is loaded.
    yield from command_speed.report(work)
    yield from python_speed.report(work)


def main() -> None:
    reports = (evaluate, paper, agreement, robustness, benchmark)
    commands = {report.__name__: report for report in reports}
    parser = argparse.ArgumentParser("python -m spacy_zero.reports")
    parser.add_argument("command", choices=commands)
    parser.add_argument("--corpora", type=Path, default="assets")
    parser.add_argument("--unlabelled", type=Path, default="assets/unlabelled")
    parser.add_argument("--labels", type=Path, default="assets/clause_types.jsonl")
    parser.add_argument("--work", type=Path, default="work")
    parser.add_argument("--output", type=Path, default="metrics")
    parser.add_argument("--methods", default="all")
    parser.add_argument("--splits", default="dev,test")
    parser.add_argument("--weights", default="bundled")
    parser.add_argument("--scale", type=float, default=1.0, help="of the benchmark's inputs")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    parts = []
    with plain_errors():
        for part in commands[arguments.command](arguments):
            print(part, flush=True)
            parts.append(part)
    (arguments.output / f"{arguments.command}.md").write_text("\n".join(parts), "utf-8")


if __name__ == "__main__":
    main()
