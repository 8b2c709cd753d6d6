"""The ranking keys, the lexicographic ranker, and its combination with a classifier (2.2, 2.4)."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from spacy_zero.lexicon.nouns import PERSON
from spacy_zero.types import PARTICLES, Case, Exophor
from spacy_zero.zeros.detector import Site
from spacy_zero.zeros.registry import Entry

KEY_LETTERS = "vrads"
_VIOLATION = 0.05
_SALIENCE = {"は": 0, "が": 1, "に": 2, "を": 3}
# An exophor has no place in the text. It ranks as a noun in the post-split sentence before last.
_EXOPHOR_DISTANCE = 2


class Keys(NamedTuple):
    """Violation, finished relative clause, disagreement, distance and salience: lower is better."""

    Vi: int
    Re: int
    Ag: int
    Di: int
    Sa: int


def classes_of(site: Site, entry: Entry) -> tuple[str, ...]:
    if isinstance(entry.filler, Exophor):
        return PERSON
    return site.lexicon.nouns.of(site.parse.words[entry.filler.word])


def keys_of(site: Site, case: Case, entry: Entry) -> Keys:
    here, there = site.predicate.phrase, entry.phrase
    fit = site.lexicon.frames.preference(site.verb, case, classes_of(site, entry))
    if not entry.particle and isinstance(entry.filler, Exophor):
        return Keys(int(fit < _VIOLATION), 0, int(PARTICLES[case] != "が"), _EXOPHOR_DISTANCE, 4)
    particle = "が" if entry.particle in ("は", "も") else entry.particle
    finishing_noun = site.parse.phrases[there.clause].parent
    return Keys(
        Vi=int(fit < _VIOLATION),
        Re=int(there.clause >= 0 and finishing_noun <= here.index),
        Ag=int(particle != PARTICLES[case]),
        Di=abs(here.segment - there.segment),
        Sa=_SALIENCE.get(entry.particle, 4),
    )


def rank(keys: Sequence[Keys], order: str) -> list[int]:
    """The candidates' indices, best first. Ties keep the registry's order, nearest first."""
    ordered = list(map(itemgetter(*map(KEY_LETTERS.index, order)), keys))
    return sorted(range(len(keys)), key=ordered.__getitem__)


def combine(ranked: Sequence[int], margin: Callable[[int], float]) -> list[int]:
    """Classify in rank order, stop at the first positive, and sort those seen by their margins."""
    seen = []
    for index in ranked:
        seen.append(index)
        if margin(index) > 0:
            break
    return sorted(seen, key=lambda index: -margin(index))
