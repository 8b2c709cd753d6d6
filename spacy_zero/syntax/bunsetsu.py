"""Bunsetsu, from words alone, so that no result depends on named entities."""

from dataclasses import dataclass, field

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.auxiliaries import continues_predicate, set_predicate_end
from spacy_zero.syntax.words import INFLECTING, NOMINAL, Pos, Word

LONGEST_ASIDE = 40
_LONGEST_PHRASE = 50
_FUNCTIONAL = grammar.words("fixed aux mark case compound")
_JOINERS = grammar.words("・ = - / & .")


@dataclass(slots=True, eq=False)
class Phrase:
    """A bunsetsu. `start`, `end`, `first` and `core` index words; the other numbers index phrases.

    Words `first` to `core` are its content. `parent` is -1 at a root. `leftmost` is where its
    subtree begins, `clause` the last phrase of the innermost relative or quoted clause that holds
    it, and `quotation` the last phrase of the 「」 around it (both -1 where there is none).
    """

    index: int
    start: int
    end: int
    first: int
    core: int
    particle: str
    sentence: int = 0
    parent: int = -1
    children: list[int] = field(default_factory=list)
    leftmost: int = 0
    adnominal: bool = False
    clause: int = -1
    conjunctive: str = ""
    segment: int = 0
    quotation: int = -1
    paragraph: int = 0
    turn: int = -1


def cut(words: list[Word]) -> list[Phrase]:
    """Bunsetsu that are not yet linked."""
    starts = _phrase_starts(words)
    return [
        _phrase(words, index, start, end)
        for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(words)], strict=False))
    ]


def _phrase_starts(words: list[Word]) -> list[int]:
    starts = [0] if words else []
    i = 1
    while i < len(words):
        if i - starts[-1] < _LONGEST_PHRASE and (aside_end := _aside_end(words, i)):
            i = aside_end
            continue
        if _starts_phrase(words, i) or i - starts[-1] >= _LONGEST_PHRASE:
            starts.append(i)
        i += 1
    return starts


def _aside_end(words: list[Word], i: int) -> int:
    """The end of a bracketed reading or gloss that starts here, or 0."""
    if words[i].norm != "(" or words[i - 1].pos not in (*NOMINAL, Pos.CLOSING):
        return 0
    for j in range(i + 1, min(i + LONGEST_ASIDE, len(words))):
        if words[j].norm == ")":
            return j + 1
        if words[j].norm == "。":
            break
    return 0


def _starts_phrase(words: list[Word], i: int) -> bool:
    word, before = words[i], words[i - 1]
    if before.norm == "。" or (before.norm in ("!", "?") and word.pos < Pos.SUFFIX):
        return word.pos not in (Pos.CLOSING, Pos.PUNCTUATION)
    if before.pos is Pos.PUNCTUATION and i > 1 and words[i - 2].norm == "。":
        return word.pos < Pos.SUFFIX or word.pos is Pos.OPENING  # after 。※ or 。#
    if before.pos in (Pos.OPENING, Pos.PREFIX):
        return False
    if word.pos is Pos.OPENING or word.norm in grammar.GREETINGS or set_predicate_end(words, i):
        return True
    if word.pos >= Pos.SUFFIX or word.pos is Pos.NOUN_SUFFIX:
        return False
    if word.pos in INFLECTING and continues_predicate(words, i):
        return False
    if word.norm == "御座る" and before.norm in grammar.GREETINGS:
        return False
    if word.pos in INFLECTING and before.pos is Pos.NOUN and word.dep != "compound":
        return not _is_bound(words, i)
    if word.head < i and before.norm != "、":
        return stands_alone(word, before)
    if before.pos in NOMINAL:
        if word.pos in NOMINAL and before.head == i and "副詞可能" not in before.tag:
            return before.dep in ("nsubj", "obl", "advmod") and "固有" not in before.tag
        return before.dep not in ("compound", "nummod")
    return not (before.norm in _JOINERS and i > 1 and words[i - 2].pos in NOMINAL)


def _is_bound(words: list[Word], i: int) -> bool:
    """Whether a verb is one word with the noun before it: 位置づける, 結論付ける."""
    text = words[i].text
    return text.startswith("づ") or (text.startswith("付け") and "サ変" in words[i - 1].tag)


def stands_alone(word: Word, before: Word) -> bool:
    """Whether a word is content after all, though the parser hung it on what precedes it."""
    return word.dep not in _FUNCTIONAL and before.pos is Pos.PARTICLE and len(word.text) > 1


def _phrase(words: list[Word], index: int, start: int, end: int) -> Phrase:
    first = next((i for i in range(start, end) if words[i].pos < Pos.SUFFIX), start)
    core = first
    for i in range(first + 1, end):
        pos = words[i].pos
        if words[core].pos in INFLECTING and pos is not Pos.NOUN_SUFFIX:
            break
        if pos in INFLECTING and continues_predicate(words, i):
            break
        if pos < Pos.SUFFIX:
            core = i
        elif words[i].norm not in _JOINERS and pos is not Pos.SUFFIX:
            break
    particle = ""
    for i in range(end - 1, core, -1):
        if words[i].pos < Pos.OPENING:
            particle = words[i].text if words[i].pos is Pos.PARTICLE else ""
            if particle in grammar.TOPIC_MARKERS and words[i - 1].tag == "助詞-格助詞":
                particle = words[i - 1].text + particle
            break
    return Phrase(index, start, end, first, core, particle, leftmost=index)
