"""What passes between the stages: scores going into the decoder, and readings coming out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log
from typing import Protocol

from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import Case, Exophor, Gap, Kind
from spacy_zero.zeros.linear import sigmoid

Filler = Mention | Exophor
Option = tuple[Filler, float]


@dataclass(slots=True)
class Scores:
    """A method's beliefs about one predicate, given that it is one.

    What a case's options leave of 1 is the chance that it has no argument. `gaps` follows `GAPS`.
    """

    predicate: Predicate
    probability: float
    options: dict[Case, list[Option]]
    gaps: Sequence[float]


@dataclass(slots=True)
class Choice:
    filler: Filler
    score: float
    alternatives: list[Option] = field(default_factory=list)
    reasons: tuple[str, ...] = ()
    kind: Kind = Kind.ZERO
    participant: str | None = None


@dataclass(slots=True)
class Reading:
    """What was decided about one predicate. `head` is the noun that it modifies, if any."""

    predicate: Predicate
    probability: float
    choices: dict[Case, Choice] = field(default_factory=dict)
    head: Mention | None = None
    gap: Gap | None = None
    gap_score: float = 0.0


@dataclass(slots=True)
class Given:
    """What earlier components decided. `slots` is None where the zeros are ours to find."""

    slots: dict[Predicate, set[Case]] | None = None
    gaps: dict[Predicate, Gap | None] = field(default_factory=dict)

    def cases(self, predicate: Predicate) -> set[Case]:
        return self.slots.get(predicate, set()) if self.slots else set()


@dataclass(frozen=True)
class Tuning:
    """Settings that are fitted on dev.

    An answer is kept if its probability passes `floor`, or `absence` times that of no argument.
    `scaling` has Platt's slope and intercept for the scores of each sort of answer.
    """

    floor: float = 0.4
    absence: float = 1.0
    scaling: dict[str, Sequence[float]] = field(default_factory=dict)

    def calibrated(self, choice: Choice) -> float:
        slope, intercept = self.scaling.get(sort_of(choice.kind, choice.filler), (1, 0))
        return sigmoid(slope * logit(choice.score) + intercept)


def sort_of(kind: Kind, filler: object) -> str:
    """An answer's exophor, or else its kind."""
    return filler.value if isinstance(filler, Exophor) else kind.value


def logit(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return log(bounded / (1 - bounded))


Document = tuple[Parse, Given]


class Method(Protocol):
    """A way of reading every predicate of each of some documents."""

    @property
    def tuning(self) -> Tuning: ...

    def read(self, documents: Sequence[Document]) -> list[list[Reading]]: ...
