"""One set of parameters for a construction with several readings or clauses (3.2, 4.2 and 5.2)."""

from random import Random

from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.relative.ambiguity import verb_scores
from spacy_zero.relative.constructions import Construction
from spacy_zero.relative.parameters import Parameters, parameters

Interpretations = list[tuple[Parameters, float]]

SELECTIONS = ("vs", "or", "random")
COORDINATIONS = ("UC", "UC*", "CI-and", "CI-or", "FC")


def interpretations(clause: Construction, lexicon: Lexicon) -> list[Interpretations]:
    """For each unit clause, its readings of the strongest expressional type, with their VS."""
    found = []
    for unit in clause.units():
        scores = verb_scores(clause.parse.words, unit, lexicon)
        readings = [(parameters(clause, unit, verb, lexicon), vs) for verb, vs in scores.items()]
        if len(readings) > 1:
            strongest = max(_strength(flags) for flags, _ in readings)
            readings = [reading for reading in readings if _strength(reading[0]) == strongest]
        found.append(readings)
    return found


def _strength(flags: Parameters) -> int:
    """A fixed expression beats a trigger pattern, which beats the general reading."""
    return 2 if "F:fixed" in flags else any(flag.startswith("T:") for flag in flags)


def select(readings: Interpretations, selection: str = "vs") -> Parameters:
    if selection == "or":
        return frozenset().union(*(flags for flags, _ in readings))
    if selection == "random":
        return Random(len(readings[0][0])).choice(readings)[0]
    return max(readings, key=lambda reading: reading[1])[0]


def coordinate(units: list[Parameters], coordination: str = "CI-and") -> list[Parameters]:
    """One vector for the construction, or with the UC methods one for each unit clause."""
    shared = frozenset.intersection(*units)
    if coordination == "UC":
        return units
    if coordination == "UC*":
        return [frozenset(f for f in unit if f in shared or f[:2] != "C:") for unit in units]
    if coordination == "CI-or":
        return [frozenset.union(*units)]
    return [shared if coordination == "CI-and" else units[-1]]
