"""Linear models over named boolean features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp

BIAS = "bias"


@dataclass(frozen=True)
class Linear:
    """One weight for each feature and output. Unknown features count for nothing."""

    weights: Mapping[str, Sequence[float]]

    @classmethod
    def from_json(cls, weights: dict[str, list[float]]) -> Linear:
        """As tuples, which the garbage collector learns to pass over."""
        return cls({feature: tuple(row) for feature, row in weights.items()})

    @classmethod
    def side_by_side(cls, models: Sequence[Linear]) -> Linear:
        """One table whose margins are several yes-or-no models' log odds: one look-up for all."""
        rows: dict[str, list[float]] = {}
        for column, model in enumerate(models):
            for feature, (no, yes) in model.weights.items():
                rows.setdefault(feature, [0.0] * len(models))[column] = yes - no
        shared = cache(float)
        return cls({feature: tuple(map(shared, row)) for feature, row in rows.items()})

    def margins(self, features: Iterable[str]) -> list[float]:
        rows = filter(None, map(self.weights.get, features))
        return list(map(sum, zip(self.weights[BIAS], *rows, strict=True)))

    def probabilities(self, features: Iterable[str]) -> list[float]:
        return softmax(self.margins(features))


def sigmoid(margin: float) -> float:
    return 1 / (1 + exp(-margin))


def softmax(margins: list[float]) -> list[float]:
    top = max(margins)
    powers = [exp(margin - top) for margin in margins]
    total = sum(powers)
    return [power / total for power in powers]
