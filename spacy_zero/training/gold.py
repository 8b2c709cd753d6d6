"""Gold annotation over a text's characters, whatever its source and whatever the parser says."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from spacy_zero.types import Case, Exophor, Gap, Turn

Filler = int | Exophor
ZERO_GROUPS = ("intra", "inter", "exophora")


@dataclass(frozen=True)
class GoldSlot:
    """`group` is overt, case, intra, inter or exophora; None where nothing is annotated.

    `accepted` gives each right answer (a unit's index or an exophor) with its own group.
    """

    group: str | None = None
    accepted: dict[Filler, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Unit:
    """A base phrase, or a token of an annotated Doc. `parent` is -1 at a root."""

    text: str
    sentence: int
    parent: int = -1
    verbal: bool = False
    event_noun: bool = False
    slots: dict[Case, GoldSlot] = field(default_factory=dict)
    gaps: tuple[Gap | None, ...] = ()
    speaker: str | None = None


@dataclass(frozen=True)
class GoldDocument:
    id: str
    units: list[Unit]

    @cached_property
    def text(self) -> str:
        return "".join(unit.text for unit in self.units)

    @cached_property
    def ends(self) -> list[int]:
        return list(accumulate(len(unit.text) for unit in self.units))

    @cached_property
    def turns(self) -> list[Turn]:
        turns: list[Turn] = []
        for unit, end in zip(self.units, self.ends, strict=True):
            if turns and turns[-1].speaker == unit.speaker:
                turns[-1] = turns[-1]._replace(end=end)
            elif unit.speaker:
                turns.append(Turn(end - len(unit.text), end, unit.speaker))
        return turns

    def unit_at(self, character: int) -> int:
        return bisect_right(self.ends, character)

    def predicate_unit(self, start: int, end: int) -> int:
        """The first verbal unit that a span touches, or else its last unit."""
        touched = range(self.unit_at(start), self.unit_at(end - 1) + 1)
        return next((i for i in touched if self.units[i].verbal), touched[-1])

    def group_of(self, predicate: int, argument: int) -> str:
        """The group of an argument that is not overt."""
        one, other = self.units[predicate], self.units[argument]
        if other.parent == predicate or one.parent == argument:
            return "case"
        return "intra" if one.sentence == other.sentence else "inter"
