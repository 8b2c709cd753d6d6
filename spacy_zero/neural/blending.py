"""Averaging the two networks' beliefs. They err differently, so the mean beats either."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from spacy_zero import store
from spacy_zero.neural.inputs import Inputs
from spacy_zero.neural.method import Beliefs, Runner
from spacy_zero.zeros.readings import Tuning


@dataclass(frozen=True)
class Blended:
    """`share` is the small network's."""

    large: Runner
    small: Runner
    share: float

    def __call__(self, windows: Sequence[Inputs]) -> list[Beliefs]:
        pairs = zip(self.large(windows), self.small(windows), strict=True)
        return [blend(large, small, self.share) for large, small in pairs]


def blend(large: Beliefs, small: Beliefs, share: float) -> Beliefs:
    return Beliefs(*(a + share * (b - a) for a, b in zip(large, small, strict=True)))


def save_blend(share: float, tuning: Tuning, path: Path) -> None:
    store.write_json(path, {"share": share, "tuning": asdict(tuning)})


def load_blend(path: Path) -> tuple[float, Tuning]:
    with store.reading(path):
        data = store.read_json(path)
        return float(data["share"]), Tuning(**data["tuning"])
