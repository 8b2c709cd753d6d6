"""The objects that users read. All are immutable."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Span


class Label(StrEnum):
    """An enumeration that prints as its string, in a list too."""

    def __repr__(self) -> str:
        return repr(self.value)


class Case(Label):
    """Surface case: a passive's subject is `ga`, and `ga2` is the outer of two subjects."""

    GA = "ga"
    WO = "wo"
    NI = "ni"
    GA2 = "ga2"


class Exophor(Label):
    """A referent outside the text."""

    AUTHOR = "author"
    READER = "reader"
    SOMEONE = "someone"


class Kind(Label):
    """How an argument shows: with its case marker, without it, or not at all."""

    OVERT = "overt"
    HIDDEN = "hidden"
    ZERO = "zero"


class Gap(Label):
    """The slot that a relative clause's head noun fills, by the corpora's conventions."""

    GA = "ga"
    WO = "wo"
    NI = "ni"
    GA2 = "ga2"
    TIME = "time"
    OBLIQUE = "oblique"


class Category(Label):
    """The three ways in which a clause modifies a noun."""

    GAPPING = "gapping"
    RESTRICTIVE = "restrictive"
    IDIOM = "idiom"


class ClauseType(Label):
    """The 26 types of relative clause: nineteen gapping, six restrictive, and the idiom."""

    SUBJECT = "subject"
    DIRECT_OBJECT = "direct_object"
    INDIRECT_OBJECT = "indirect_object"
    PASSIVE_AGENT = "passive_agent"
    CAUSEE = "causee"
    CO_ACTOR = "co_actor"
    INSTRUMENT = "instrument"
    MATERIAL = "material"
    CAUSE = "cause"
    MANNER = "manner"
    SOURCE = "source"
    TARGET = "target"
    LOCATIVE = "locative"
    LOCAL_ABLATIVE = "local_ablative"
    LOCAL_ALLATIVE = "local_allative"
    PERLATIVE = "perlative"
    TEMPORAL = "temporal"
    TIME_DURATIVE = "time_durative"
    BOUND = "bound"
    DEGREE = "degree"
    EXCLUSIVE = "exclusive"
    INCLUSIVE = "inclusive"
    GENERAL_RESTRICTIVE = "general_restrictive"
    RELATIVE_TEMPORAL = "relative_temporal"
    RESULTATIVE = "resultative"
    IDIOM = "idiom"


CASES = tuple(Case)
EXOPHORS = tuple(Exophor)
GAPS: tuple[Gap | None, ...] = (*Gap, None)
PARTICLES = {Case.GA: "が", Case.WO: "を", Case.NI: "に", Case.GA2: "が"}


class Turn(NamedTuple):
    """One turn of a conversation: its characters in the text, who speaks, and to whom."""

    start: int
    end: int
    speaker: str
    addressee: str | None = None


@dataclass(frozen=True, slots=True)
class Alternative:
    """An answer that lost."""

    antecedent: Span | None
    exophor: Exophor | None
    score: float


@dataclass(frozen=True, slots=True)
class Argument:
    """One case of one predicate, and what fills it."""

    predicate: Span
    case: Case
    antecedent: Span | None
    exophor: Exophor | None
    kind: Kind
    score: float
    participant: str | None = None
    alternatives: tuple[Alternative, ...] = field(default=(), repr=False)
    reasons: tuple[str, ...] = field(default=(), repr=False)

    def explain(self) -> str:
        """The candidates in order, with the ranking keys and features where the method has them."""
        answers: list[Argument | Alternative] = [self, *self.alternatives]
        lines = self.reasons or [f"{a.antecedent or a.exophor}  {a.score:.2f}" for a in answers]
        numbered = (f"{rank}. {line}" for rank, line in enumerate(lines, 1))
        title = f"{self.predicate} {self.case}: {self.antecedent or self.exophor}"
        return "\n".join([title, *numbered])


@dataclass(frozen=True, slots=True)
class RelativeClause:
    """A clause that modifies a noun."""

    clause: Span
    predicate: Span
    head: Span
    category: Category
    type: ClauseType
    gap: Gap | None
    score: float


@dataclass(frozen=True, slots=True)
class Bunsetsu:
    """Content words and the function words that follow them.

    `head` is the bunsetsu that this one modifies, `clause` the innermost relative or quoted
    clause that holds it, and `segment` its post-split sentence.
    """

    span: Span
    content: Span
    function: Span | None
    particle: str | None
    head: Span | None
    clause: Span | None
    segment: Span


@dataclass(frozen=True, slots=True)
class Candidate:
    """A possible antecedent. A resolved zero is one too, at its predicate's `position`."""

    antecedent: Span | None
    exophor: Exophor | None
    particle: str
    position: Span
    from_zero: bool


@dataclass(frozen=True, slots=True)
class Slot:
    """A zero that is yet to be resolved."""

    predicate: Span
    case: Case
