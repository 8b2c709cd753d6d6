"""Baldwin, Tokunaga and Tanaka's experiments on the corpora's gaps, by cross-validation."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from matplotlib.figure import Figure

from spacy_zero.relative.integration import COORDINATIONS, SELECTIONS, coordinate, select
from spacy_zero.relative.parameters import Parameters
from spacy_zero.relative.rules import choose_gap
from spacy_zero.relative.tree import Tree
from spacy_zero.reports.tables import table
from spacy_zero.training.clauses import GoldClause, fit_tree
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import percent
from spacy_zero.types import Gap

_FOLDS = 10
_SIZES = (100, 250, 500, 1000, 2000, 3000, 5000, 8000)
# Triggers and inflection go with the verb classes, and fixed expressions with the case slots.
_PARTITIONS = {"C": ("C:", "F:"), "N": ("N:",), "V": ("V:", "I:", "T:"), "VSA": ("VSA:",)}
_ABLATIONS = ("C", "N", "V", "VSA", "C+N", "C+V", "N+V", "C+N+V")
Results = dict[str, tuple[float, float]]


def _cross_validate(
    clauses: Sequence[GoldClause],
    selection: str = "vs",
    coordination: str = "CI-and",
    parts: str = "C+N+V",
) -> tuple[float, float]:
    """Training and test accuracy. With the UC methods, a clause earns the share of its units."""
    prefixes = tuple(prefix for part in parts.split("+") for prefix in _PARTITIONS[part])

    def vectors(clause: GoldClause) -> list[Parameters]:
        units = coordinate([select(unit, selection) for unit in clause.units], coordination)
        return [frozenset(flag for flag in unit if flag.startswith(prefixes)) for unit in units]

    data = [(vectors(clause), clause.gaps) for clause in clauses]
    right = {True: 0.0, False: 0.0}
    for fold in range(_FOLDS):
        training = [
            (row, gaps[0])
            for i, (rows, gaps) in enumerate(data)
            if i % _FOLDS != fold
            for row in rows
        ]
        tree = Tree(fit_tree([row for row, _ in training], [gap for _, gap in training]), {})
        for i, (rows, gaps) in enumerate(data):
            right[i % _FOLDS == fold] += sum(tree.predict(row)[0] in gaps for row in rows) / len(
                rows
            )
    return percent(right[False], len(data) * (_FOLDS - 1)), percent(right[True], len(data))


def report(clauses: Sequence[GoldClause], folder: Path) -> Iterator[str]:
    clauses = Random(0).sample(clauses, len(clauses))
    settings = {f"UC+{selection}": (selection, "UC", "C+N+V") for selection in SELECTIONS[::-1]}
    for coordination in COORDINATIONS[1:]:
        settings[f"{coordination}+vs"] = ("vs", coordination, "C+N+V")
        settings[f"{coordination}+vs+vsa"] = ("vs", coordination, "C+N+V+VSA")
    methods = {
        name: _cross_validate(clauses, *settings[name]) for name in progress(settings, "Methods")
    }
    ablations = {
        parts: _cross_validate(clauses, parts=parts) for parts in progress(_ABLATIONS, "Ablations")
    }
    sizes = [*(size for size in _SIZES if size < len(clauses)), len(clauses)]
    curve = {
        str(size): _cross_validate(clauses[:size]) for size in progress(sizes, "Learning curve")
    }
    baselines = {
        "always subject": percent(sum(Gap.GA in c.gaps for c in clauses), len(clauses)),
        "rules": percent(sum(choose_gap(c.units) in c.gaps for c in clauses), len(clauses)),
    }
    ambiguous = percent(sum(any(len(unit) > 1 for unit in c.units) for c in clauses), len(clauses))
    coordinated = percent(sum(len(c.units) > 1 for c in clauses), len(clauses))
    yield table(
        "Relative clauses: accuracy of the gap, %",
        ["classifier", "here", "the paper (26 types, EDR corpus)"],
        zip(
            [*baselines, "tree"],
            [*baselines.values(), methods["CI-and+vs"][1]],
            (64.7, 87.6, 88.9),
            strict=True,
        ),
        f"{len(clauses)} training clauses. {ambiguous}% have an ambiguous verb (the paper: 28.8%), "
        f"and {coordinated}% are coordinated (4.7%).",
    )
    figures = {
        "Ambiguity and coordination": methods,
        "Parameters": ablations,
        "Learning curve": curve,
    }
    for number, (title, results) in enumerate(figures.items(), 1):
        _plot(title, results, baselines, folder / f"figure{number}.png")
        rows = [[name, *accuracies] for name, accuracies in results.items()]
        yield table(
            f"Figure {number}: {title.lower()}",
            ["", "training", "test"],
            rows,
            f"![{title}](figure{number}.png)",
        )


def _plot(title: str, results: Results, baselines: dict[str, float], path: Path) -> None:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    is_curve = next(iter(results)).isdecimal()
    positions = [int(name) for name in results] if is_curve else list(results)
    for column, (name, marker) in enumerate((("training", "s"), ("test", "o"))):
        axes.plot(
            positions,
            [pair[column] for pair in results.values()],
            marker + "-" * is_curve,
            label=name,
        )
    axes.axhline(baselines["rules"], color="grey", linestyle="--", label="rules")
    axes.set(title=title, ylabel="accuracy, %", xlabel="clauses" if is_curve else "")
    axes.tick_params("x", labelrotation=60)
    axes.legend()
    figure.savefig(path, dpi=80)
