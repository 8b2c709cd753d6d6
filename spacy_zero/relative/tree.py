"""A decision tree over the parameters, as stored: scikit-learn's CART with entropy, pruned."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spacy_zero import store
from spacy_zero.relative.parameters import Parameters
from spacy_zero.types import Gap


@dataclass(frozen=True)
class Tree:
    """A node is `{"flag", "yes", "no"}`, or a leaf `{"gap", "score", "n"}`.

    `rule_scores` has how often the procedural rules are right on dev, for each gap they choose.
    """

    root: dict[str, Any]
    rule_scores: dict[str, float]

    @classmethod
    def load(cls, folder: Path) -> Tree:
        path = store.locate(folder, store.TREE)
        with store.reading(path):
            data = store.read_json(path)
            return cls(data["root"], data["rule_scores"])

    def predict(self, flags: Parameters) -> tuple[Gap | None, float]:
        node = self.root
        while "flag" in node:
            node = node["yes" if node["flag"] in flags else "no"]
        return node["gap"] and Gap(node["gap"]), node["score"]

    def rules(self) -> str:
        """One rule a line, those that cover the most training clauses first."""
        leaves = sorted(_paths(self.root, []), key=lambda path: -path[1]["n"])
        return "\n".join(
            f"IF {' AND '.join(tests)} THEN {leaf['gap']} "
            f"({leaf['n']} clauses, {leaf['score']:.0%})"
            for tests, leaf in leaves
        )


def _paths(node: dict[str, Any], tests: list[str]) -> Iterator[tuple[list[str], dict[str, Any]]]:
    if "flag" not in node:
        yield tests, node
        return
    yield from _paths(node["yes"], [*tests, node["flag"]])
    yield from _paths(node["no"], [*tests, f"NOT {node['flag']}"])
