"""Linear models over named boolean features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import exp

BIAS = "bias"


@dataclass(frozen=True)
class Linear:
    """One weight for each feature and output. Unknown features count for nothing."""

    weights: Mapping[str, Sequence[float]]

    @classmethod
    def from_json(cls, weights: dict[str, list[float]]) -> "Linear":
        """As tuples, which the garbage collector learns to pass over."""
        return cls({feature: tuple(row) for feature, row in weights.items()})

    def margins(self, features: Iterable[str]) -> list[float]:
        rows = filter(None, map(self.weights.get, features))
        return list(map(sum, zip(self.weights[BIAS], *rows, strict=True)))

    def probabilities(self, features: Iterable[str]) -> list[float]:
        return softmax(self.margins(features))


def softmax(margins: list[float]) -> list[float]:
    top = max(margins)
    powers = [exp(margin - top) for margin in margins]
    total = sum(powers)
    return [power / total for power in powers]
