"""Case frames and selectional preferences, counted in the training data."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from spacy_zero.types import Case, ClauseType

USES = "uses"
_SMOOTHING = 3
_IN_FRAME = 0.25
_ROLES = {
    Case.GA: ClauseType.SUBJECT,
    Case.WO: ClauseType.DIRECT_OBJECT,
    Case.NI: ClauseType.INDIRECT_OBJECT,
}


class Verb(NamedTuple):
    """A predicate as the frames know it. An unseen lemma falls back on its vector's cluster."""

    lemma: str
    kind: str
    voice: str
    cluster: int

    def levels(self) -> tuple[str, str, str]:
        """Keys from the most general to the most specific."""
        general = f"{self.kind} {self.voice}"
        return general, f"{general} #{self.cluster}", f"{general} {self.lemma}"


@dataclass(eq=False)
class CaseFrames:
    """`counts[level][event]`. Events are `uses`, a case, `ga:person`, `ga#17` or `から:place`.

    `transitive` is known from a dictionary for the verbs that come in pairs, as 壊す and 壊れる do.
    """

    counts: dict[str, dict[str, int]]
    transitive: dict[str, bool]

    def __post_init__(self) -> None:
        self.share = lru_cache(maxsize=100_000)(self._share)
        self.preference = lru_cache(maxsize=100_000)(self._preference)
        self._counted = lru_cache(maxsize=20_000)(self._levels_counted)
        self.frame = lru_cache(maxsize=20_000)(self._frame)

    def _share(self, verb: Verb, event: str, given: str = USES) -> float:
        """P(event | given) for a verb, each level smoothed toward the one above it."""
        estimate = 0.01
        for counts in self._counted(verb):
            total = counts.get(given, 0) + _SMOOTHING
            estimate = (counts.get(event, 0) + _SMOOTHING * estimate) / total
        return estimate

    def _levels_counted(self, verb: Verb) -> tuple[dict[str, int], ...]:
        return tuple(filter(None, map(self.counts.get, verb.levels())))

    def _preference(self, verb: Verb, case: Case, classes: tuple[str, ...]) -> float:
        """How often this case of the verb takes a noun of the best of these classes."""
        return max(self.share(verb, f"{case}:{name}", case) for name in classes)

    def _frame(self, verb: Verb) -> Mapping[Case, ClauseType]:
        """The active frame as the inflection transforms it (Baldwin et al., 3.1)."""
        active = verb._replace(voice="active")
        known = {Case.GA: True, Case.WO: self.transitive.get(verb.lemma)}
        frame = {
            case: role
            for case, role in _ROLES.items()
            if known.get(case)
            or (known.get(case) is None and self.share(active, case) >= _IN_FRAME)
        }
        for inflection in verb.voice.split("+"):
            frame = _transformed(frame, inflection)
        return frame


def _transformed(frame: dict[Case, ClauseType], inflection: str) -> dict[Case, ClauseType]:
    without_object: dict[Case, ClauseType] = {
        case: role for case, role in frame.items() if case is not Case.WO
    }
    if inflection == "causative":
        return {**frame, Case.NI if Case.WO in frame else Case.WO: ClauseType.CAUSEE}
    if inflection == "getting":
        return {**frame, Case.NI: ClauseType.CAUSEE}
    if inflection == "passive":
        return {Case.NI: ClauseType.PASSIVE_AGENT, **without_object}
    if inflection == "resultant":
        return without_object
    if inflection in ("potential", "desiderative", "tough") and Case.WO in frame:
        # 私は水が飲みたい: the object may take が, and the subject then becomes the outer one.
        return {**frame, Case.GA2: ClauseType.SUBJECT}
    return frame
