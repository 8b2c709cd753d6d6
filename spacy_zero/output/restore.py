"""The text with its omitted arguments written in."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.errors import PipelineError
from spacy_zero.output.outline import Outline
from spacy_zero.output.placement import CASE_ORDER, position
from spacy_zero.output.wording import helpful, noun_of, particle_of
from spacy_zero.types import CASES, Case

# Set so that 85% of insertions are right on KWDLC dev: see docs/accuracy.md.
THRESHOLD = 0.77
# An outer subject is too often wrong to write in unasked.
_LIKELY_CASES = (Case.GA, Case.WO, Case.NI)


@dataclass(frozen=True, slots=True)
class Insertion:
    """`text` goes before character `position` of the source, for the predicate at those offsets."""

    position: int
    text: str
    predicate: tuple[int, int]
    case: Case
    score: float


@dataclass(frozen=True)
class Restored:
    source: str
    insertions: tuple[Insertion, ...]
    sentence_starts: tuple[int, ...]

    @cached_property
    def text(self) -> str:
        cuts = pairwise([0, *self._positions, len(self.source)])
        inserted = [*(insertion.text for insertion in self.insertions), ""]
        return "".join(
            self.source[a:b] + words for (a, b), words in zip(cuts, inserted, strict=True)
        )

    @cached_property
    def sentences(self) -> list[str]:
        """Each restored sentence, with the layout that follows it. They join to make `text`."""
        cuts = [s + self._added[bisect_left(self._positions, s)] for s in self.sentence_starts[1:]]
        return [self.text[a:b] for a, b in pairwise([0, *cuts, len(self.text)]) if a < b]

    def to_restored(self, offset: int) -> int:
        """Where a character of the source is in `text`."""
        return offset + self._added[bisect_right(self._positions, offset)]

    def to_source(self, offset: int) -> int:
        """Where a character of `text` is in the source. An inserted one maps to the next there."""
        count = bisect_right(self._restored_positions, offset)
        return max(offset - self._added[count], self._positions[count - 1]) if count else offset

    @cached_property
    def _positions(self) -> list[int]:
        return [insertion.position for insertion in self.insertions]

    @cached_property
    def _added(self) -> list[int]:
        return [0, *accumulate(len(insertion.text) for insertion in self.insertions)]

    @cached_property
    def _restored_positions(self) -> list[int]:
        return [at + added for at, added in zip(self._positions, self._added, strict=False)]

    def __str__(self) -> str:
        return self.text


def restore(
    doc: Doc,
    *,
    marks: tuple[str, str] = ("", ""),
    cases: Collection[str] = _LIKELY_CASES,
    threshold: float = THRESHOLD,
    author: str | None = "私",
    reader: str | None = "あなた",
    names: bool = False,
) -> Restored:
    """Write in the zeros that score at least `threshold`, and that a reader would miss.

    `author` and `reader` are the words for those two, or None to leave them out. With `names`, a
    participant's name is used where it is known.
    """
    if not set(cases) <= set(CASES):
        raise PipelineError(f"`cases` is {cases!r}. It must be a list drawn from {list(CASES)}.")
    outline, (opening, closing) = Outline(doc), marks
    exophors = {"author": author, "reader": reader}
    insertions: list[Insertion] = []
    shown = set()
    for zero in helpful(outline, stored.arguments(doc), threshold):
        antecedent, exophor, score = zero.answers[0]
        if zero.case not in cases:
            continue
        noun = noun_of(outline, antecedent) if antecedent else exophors.get(exophor or "")
        noun = (zero.participant if names else None) or noun
        key = outline.sentence_at(zero.predicate[0]), noun, zero.case.removesuffix("2")
        if noun and key not in shown:
            shown.add(key)
            inner = [i.position for i in insertions[-len(CASES) :] if i.predicate != zero.predicate]
            at = position(outline, zero, inner)
            words = f"{opening}{noun}{particle_of(outline, zero, at)}{closing}"
            insertions.append(Insertion(at, words, zero.predicate, Case(zero.case), score))
    # At one place, the outer clause's arguments come first.
    insertions.sort(key=lambda i: (i.position, -i.predicate[0], CASE_ORDER.index(i.case)))
    starts = _sentence_starts(outline, insertions)
    return Restored(outline.text, tuple(insertions), starts)


def _sentence_starts(outline: Outline, insertions: list[Insertion]) -> tuple[int, ...]:
    """An insertion may stand before a sentence's first word, outside its markup."""
    starts = outline.sentence_starts()
    for insertion in insertions:
        sentence = outline.sentence_at(insertion.predicate[0])
        starts[sentence] = min(starts[sentence], insertion.position)
    return tuple(starts)
