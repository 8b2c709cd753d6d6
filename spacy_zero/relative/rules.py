"""The procedural rule set: which slot the head noun fills, and which type that makes the clause."""

from collections import Counter

from spacy_zero.relative.integration import Interpretations, select
from spacy_zero.relative.parameters import Parameters
from spacy_zero.types import Category, ClauseType, Gap

_T = ClauseType
_RESTRICTIVE = {
    _T.DEGREE, _T.EXCLUSIVE, _T.INCLUSIVE, _T.GENERAL_RESTRICTIVE, _T.RELATIVE_TEMPORAL,
    _T.RESULTATIVE,
}  # fmt: skip
_CORE = (Gap.GA, Gap.WO, Gap.NI, Gap.GA2)

# The first rule whose flags all hold gives the answer.
_GAP_RULES: list[tuple[str, Gap | None]] = [
    ("T:idiom", None),
    ("F:gapped_wo", Gap.WO),
    ("T:exclusive", Gap.GA),
    ("T:inclusive", Gap.GA),
    ("T:quotative", None),
    ("T:relative_temporal", None),
    ("V:adjective C:ga", Gap.GA),
    ("N:non_gapping", None),
    ("N:temporal", Gap.TIME),
    ("V:copula C:ga", Gap.GA),
    ("N:agentive C:ga", Gap.GA),
    ("N:agentive C:ga2", Gap.GA2),
    ("N:agentive V:reciprocal", Gap.OBLIQUE),
    ("N:agentive C:ni", Gap.NI),
    ("N:local V:locating C:ni", Gap.NI),
    ("C:wo", Gap.WO),
    ("C:ga", Gap.GA),
    ("C:ni", Gap.NI),
    ("N:local V:verb", Gap.OBLIQUE),
    ("N:result", None),
    ("N:agentive", Gap.GA2),
    ("N:concrete", Gap.GA2),
    ("V:adjective", Gap.GA2),
    ("", None),
]
_OUTSIDE: list[tuple[str, ClauseType]] = [
    ("T:quotative", _T.GENERAL_RESTRICTIVE),
    ("T:relative_temporal", _T.RELATIVE_TEMPORAL),
    ("N:degree", _T.DEGREE),
    ("N:result", _T.RESULTATIVE),
    ("N:durational", _T.TIME_DURATIVE),
]
_TYPE_RULES: dict[Gap | None, list[tuple[str, ClauseType]]] = {
    Gap.GA: [("", _T.SUBJECT)],
    Gap.GA2: [("C:role_ga2_subject", _T.SUBJECT), ("", _T.BOUND)],
    Gap.WO: [
        ("C:role_wo_causee N:agentive", _T.CAUSEE),
        ("V:departure N:local", _T.LOCAL_ABLATIVE),
        ("V:path N:local", _T.PERLATIVE),
        ("N:durational", _T.TIME_DURATIVE),
        ("", _T.DIRECT_OBJECT),
    ],
    Gap.NI: [
        ("I:causative N:agentive", _T.CAUSEE),
        ("V:motion N:local", _T.LOCAL_ALLATIVE),
        ("V:locating N:local", _T.LOCATIVE),
        ("V:existential N:local", _T.LOCATIVE),
        ("V:existential", _T.BOUND),
        ("I:passive N:agentive", _T.PASSIVE_AGENT),
        ("I:getting N:agentive", _T.CAUSEE),
        ("V:reciprocal N:agentive", _T.CO_ACTOR),
        ("V:receiving N:agentive", _T.SOURCE),
        ("N:agentive", _T.INDIRECT_OBJECT),
        ("N:local", _T.LOCATIVE),
        ("N:temporal", _T.TEMPORAL),
        ("V:locating", _T.LOCATIVE),
        ("", _T.TARGET),
    ],
    Gap.TIME: [*_OUTSIDE[1:2], ("N:durational", _T.TIME_DURATIVE), ("", _T.TEMPORAL)],
    Gap.OBLIQUE: [
        ("V:reciprocal N:agentive", _T.CO_ACTOR),
        ("V:departure N:local", _T.LOCAL_ABLATIVE),
        ("V:motion N:local", _T.LOCAL_ALLATIVE),
        ("N:local", _T.LOCATIVE),
        ("V:receiving N:agentive", _T.SOURCE),
        ("N:agentive", _T.CO_ACTOR),
        ("N:manner", _T.MANNER),
        ("V:making N:material", _T.MATERIAL),
        *_OUTSIDE[1:],
        ("N:temporal", _T.TEMPORAL),
        ("V:suffering", _T.CAUSE),
        ("", _T.INSTRUMENT),
    ],
    # The corpora often mark no gap where the head is the event's time, place or manner.
    None: [
        *_OUTSIDE,
        ("N:temporal", _T.TEMPORAL),
        ("N:manner V:verb", _T.MANNER),
        ("N:non_gapping", _T.GENERAL_RESTRICTIVE),
        ("N:formal", _T.GENERAL_RESTRICTIVE),
        ("N:local V:verb", _T.LOCATIVE),
        ("", _T.GENERAL_RESTRICTIVE),
    ],
}
_GAP_TESTS = [(frozenset(flags.split()), gap) for flags, gap in _GAP_RULES]
_TYPE_TESTS = {
    gap: [(frozenset(flags.split()), type_) for flags, type_ in rules]
    for gap, rules in _TYPE_RULES.items()
}


def choose_gap(units: list[Interpretations]) -> Gap | None:
    """Every reading of every unit clause votes with its VS. A slot filled in any clause is out."""
    open_in_all = frozenset.intersection(*(select(unit) for unit in units))
    votes: Counter[Gap | None] = Counter()
    for unit in reversed(units):
        for flags, score in unit:
            blocked = {f"C:{gap}" for gap in _CORE} - open_in_all if len(units) > 1 else set()
            allowed = flags - blocked
            votes[next(gap for test, gap in _GAP_TESTS if test <= allowed)] += score  # type: ignore[assignment]
    return votes.most_common(1)[0][0]


def name_type(flags: Parameters, gap: Gap | None) -> ClauseType:
    """Refine a gap into a type. A trigger pattern holds whatever slot the corpora would mark."""
    for trigger in (_T.IDIOM, _T.EXCLUSIVE, _T.INCLUSIVE):
        if f"T:{trigger}" in flags:
            return trigger
    return next(type_ for test, type_ in _TYPE_TESTS[gap] if test <= flags)


def category_of(type_: ClauseType) -> Category:
    if type_ is _T.IDIOM:
        return Category.IDIOM
    return Category.RESTRICTIVE if type_ in _RESTRICTIVE else Category.GAPPING
