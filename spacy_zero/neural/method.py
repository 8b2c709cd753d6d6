"""The methods `neural` and `transformer`: a network's probabilities, window by window, decoded."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.neural.inputs import Inputs, Window, encode, spans, window
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.types import CASES, EXOPHORS, Case
from spacy_zero.zeros.decoding import decode
from spacy_zero.zeros.readings import Document, Filler, Given, Reading, Scores, Tuning

_NEGLIGIBLE = 0.01
_LONGEST_CARRY = 12


class Beliefs(NamedTuple):
    """Probabilities for a window's predicates.

    `arguments[predicate, case]` runs over no argument, the exophors, then the mentions.
    """

    arguments: np.ndarray
    predicates: np.ndarray
    gaps: np.ndarray


Runner = Callable[[Sequence[Inputs]], list[Beliefs]]


@dataclass(frozen=True)
class NeuralMethod:
    run: Runner
    nouns: NounClasses
    tuning: Tuning

    def read(self, documents: Sequence[Document]) -> list[list[Reading]]:
        """A window depends on those before it, so each run takes one from each document."""
        found: list[list[Reading]] = [[] for _ in documents]
        going = [
            (parse, given, readings, _windows(parse, readings))
            for (parse, given), readings in zip(documents, found, strict=True)
        ]
        while current := [(state, view) for state in going if (view := next(state[-1], None))]:
            going = [state for state, _ in current]
            beliefs = self.run([encode(state[0], view, self.nouns) for state, view in current])
            for ((parse, given, readings, _), view), believed in zip(current, beliefs, strict=True):
                for scores in _scores(view, believed, given):
                    if reading := decode(parse, scores, given, self.tuning):
                        readings.append(reading)
        return found


def _windows(parse: Parse, readings: list[Reading]) -> Iterator[Window]:
    """`readings` must have grown by each window's before the next is taken."""
    for span in spans(parse):
        view = window(parse, span, _carried_topic(parse, readings, span[0]))
        if view.predicates and view.mentions:
            yield view


def _scores(view: Window, beliefs: Beliefs, given: Given) -> Iterator[Scores]:
    fillers: list[Filler] = [*EXOPHORS, *view.mentions]
    columns = zip(view.predicates, beliefs.predicates.tolist(), beliefs.gaps.tolist(), strict=True)
    scores = [Scores(predicate, chance, {}, gaps) for predicate, chance, gaps in columns]
    shares = beliefs.arguments[:, :, 1:]
    kept = shares > _NEGLIGIBLE
    if given.slots:
        for i, predicate in enumerate(view.predicates):
            for j in map(CASES.index, given.cases(predicate)):
                kept[i, j] = shares[i, j] >= _NEGLIGIBLE * shares[i, j].max()
    for (i, j, k), share in zip(np.argwhere(kept).tolist(), shares[kept].tolist(), strict=True):
        scores[i].options.setdefault(CASES[j], []).append((fillers[k], share))
    return iter(scores)


def _carried_topic(parse: Parse, readings: list[Reading], left: int) -> list[Phrase]:
    """The sentence that names the running subject, once it has fallen out of the context."""
    for reading in reversed(readings):
        if reading.predicate.phrase.index < left:
            break
        for case in (Case.GA, Case.GA2):
            subject = reading.choices[case].filler if case in reading.choices else None
            if isinstance(subject, Mention) and subject.phrase.index < left:
                return _outline(parse, subject.phrase, left)
    return []


def _outline(parse: Parse, phrase: Phrase, left: int) -> list[Phrase]:
    """A phrase and the chain of its heads, with their nearest dependents if there is room."""
    chain = [phrase]
    while 0 <= chain[-1].parent < left and len(chain) < _LONGEST_CARRY:
        chain.append(parse.phrases[chain[-1].parent])
    whole = parse.phrases[phrase.index : chain[-1].index + 1]
    return whole if len(whole) <= _LONGEST_CARRY else chain
