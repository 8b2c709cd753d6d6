"""The text with its omitted arguments written in."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import regex
from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.errors import PipelineError
from spacy_zero.output.outline import Outline
from spacy_zero.output.placement import CASE_ORDER, position
from spacy_zero.stored import StoredArgument
from spacy_zero.types import CASES, PARTICLES, Case

# The lowest at which 85% of insertions are right on KWDLC dev: see docs/accuracy.md.
THRESHOLD = 0.7
_SET_PHRASE = regex.compile(
    r"ありがと|有り?難う|すみませ|すいませ|ごめん|おはよ|おめでと|申し訳|いらっしゃいませ|お疲れ|おつかれ"
    r"|よろしく|宜しく|はじめまして|初めまして|そう|なるほど|おかえり|おやすみ|かしこまり"
)
_MEANINGLESS_ALONE = regex.compile(
    r"こと|事|もの|物|の|ん|ため|為|ところ|とき|方|ほう|よう|何|なに|誰|どこ|ほど"
)
_COPULA = regex.compile(
    r"(?r)[^\p{Hiragana}](?:だ|です|である|でした|だった|であった|でございます)?$"
)
_LAYOUT = regex.compile(r"[\r\n\p{Cf}]|\*\*|《[^》]*》")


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
    cases: Collection[str] = CASES,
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
    insertions, shown = [], set()
    for zero in _helpful(outline, list(stored.arguments(doc))):
        antecedent, exophor, score = zero.answers[0]
        if score < threshold or zero.case not in cases:
            continue
        noun = _noun(outline, antecedent) if antecedent else exophors.get(exophor or "")
        noun = (zero.participant if names else None) or noun
        key = outline.sentence_at(zero.predicate[0]), noun, zero.case.removesuffix("2")
        if noun and key not in shown:
            shown.add(key)
            words = f"{opening}{noun}{_particle(outline, zero)}{closing}"
            insertions.append(
                Insertion(position(outline, zero), words, zero.predicate, Case(zero.case), score)
            )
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


def _helpful(outline: Outline, arguments: list[StoredArgument]) -> Iterator[StoredArgument]:
    text = outline.text
    nouns = {
        (outline.sentences[i], text[slice(*phrase.content)])
        for i, phrase in enumerate(outline.phrases)
        if phrase.particle in ("は", "が", "も", "とは")
    }
    for zero in arguments:
        if zero.kind != "zero" or not _takes_words(outline, zero):
            continue
        home, antecedent = outline.at(zero.predicate[0]), zero.answers[0].antecedent
        if antecedent:
            there = outline.at(antecedent[0])
            if (outline.sentences[home], text[slice(*antecedent)]) in nouns:
                continue
            # 本を買って読んだ needs no second 本を.
            near = there >= home or outline.parents[there] in (home - 1, home)
            if outline.sentences[there] == outline.sentences[home] and (near or "ga" in zero.case):
                continue
        yield zero


def _takes_words(outline: Outline, zero: StoredArgument) -> bool:
    """Greetings, auxiliaries and bare adverbs have arguments, but no place to write them."""
    home = outline.at(zero.predicate[0])
    phrase, written = outline.phrases[home], outline.text[slice(*zero.predicate)]
    if zero.predicate[0] != phrase.content[0] or _SET_PHRASE.match(written):
        return False
    whole = outline.text[slice(*phrase.span)]
    is_adverb = (
        outline.parents[home] >= 0 and whole.endswith(("く", "に")) and phrase.role != "adnominal"
    )
    return not is_adverb


def _noun(outline: Outline, antecedent: tuple[int, int]) -> str | None:
    """The antecedent's words, unless it is a clause or means nothing without its modifier."""
    noun = _LAYOUT.sub("", outline.text[slice(*antecedent)])
    is_noun = outline.phrases[outline.at(antecedent[0])].nominal
    return noun if is_noun and not _MEANINGLESS_ALONE.fullmatch(noun) else None


def _particle(outline: Outline, zero: StoredArgument) -> str:
    """A main clause takes は for an outer subject, and for the subject of a noun predicate."""
    home = outline.at(zero.predicate[0])
    states = outline.parents[home] < 0 and _COPULA.search(outline.text[slice(*zero.predicate)])
    outer = zero.case == "ga2" and outline.phrases[home].clause is None
    return "は" if outer or (zero.case == "ga" and states) else PARTICLES[Case(zero.case)]
