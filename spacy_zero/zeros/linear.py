"""Linear models over named boolean features."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp

BIAS = "bias"


@dataclass(frozen=True)
class Linear:
    """One weight for each feature and output. Unknown features count for nothing."""

    weights: dict[str, list[float]]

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
