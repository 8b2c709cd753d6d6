"""Which zeros are worth writing in, and in what words."""

from collections.abc import Iterable, Iterator

import regex

from spacy_zero.lexicon import grammar
from spacy_zero.output.outline import Outline
from spacy_zero.stored import StoredArgument
from spacy_zero.types import PARTICLES, Case

_SET_PHRASE = regex.compile(
    r"ありがと|有り?難う|すみませ|すいませ|ごめん|おはよ|おめでと|申し訳|いらっしゃいませ|お疲れ"
    r"|おつかれ|はじめまして|初めまして|そう|なるほど|おかえり|おやすみ|かしこまり|ござい|御座い"
    r"|(?:失礼|承知|了解)(?:いた|致)?しま|とも[にど]|こん[にば]|ごぶさた|ご無沙汰|お願い(?:いた|致)?しま"
    r"|お世話に"
)
# The words before a predicate that make it a greeting.
_GREETING = regex.compile(r"(?r)(?:よろしく|宜しく|お世話に)$")
_MEANINGLESS_ALONE = regex.compile(
    r"こと|事|もの|物|の|ん|ため|為|ところ|とき|方|ほう|よう|何|なに|誰|どこ|ほど|[中上下内間前後他]"
)
_COPULA = regex.compile(
    r"(?r)[^\p{Hiragana}](?:だ|です|である|でした|だった|であった|でございます)?$"
)
_LAYOUT = regex.compile(r"[\r\n\p{Cf}]|\*\*|《[^》]*》")
_SUBJECT_MARKS = grammar.THEME_MARKERS | {"が", "も"}
PARTICIPANTS = {
    **dict.fromkeys(
        (*grammar.FIRST_PERSON, "私たち", "私ども", "私自身", "ぼく", "自分"), "author"
    ),
    **dict.fromkeys(grammar.SECOND_PERSON, "reader"),
}


def helpful(
    outline: Outline, arguments: Iterable[StoredArgument], threshold: float
) -> Iterator[StoredArgument]:
    """The likely zeros that their own sentence does not show already."""
    text, shown, about_the_same = outline.text, set(), set()
    for sentence, phrase in zip(outline.sentences, outline.phrases, strict=True):
        content = text[slice(*phrase.content)]
        if phrase.particle in _SUBJECT_MARKS or (content in PARTICIPANTS and not phrase.particle):
            shown |= {(sentence, content), (sentence, PARTICIPANTS.get(content, content))}
            if content in grammar.SAME_ONES:
                about_the_same.add(sentence)
    for zero in arguments:
        antecedent, exophor, score = zero.answers[0]
        if zero.kind != "zero" or score < threshold or not _takes_words(outline, zero):
            continue
        home = outline.at(zero.predicate[0])
        if (outline.sentences[home], text[slice(*antecedent)] if antecedent else exophor) in shown:
            continue
        if zero.case == "ga" and outline.sentences[home] in about_the_same:
            continue
        if not (antecedent and _is_at_hand(outline, outline.at(antecedent[0]), home, zero.case)):
            yield zero


def _is_at_hand(outline: Outline, there: int, home: int, case: str) -> bool:
    """本を買って読んだ needs no second 本を."""
    if outline.sentences[there] != outline.sentences[home]:
        return False
    same_mark = outline.phrases[there].particle == PARTICLES[Case(case)]
    near = there >= home or outline.parents[there] in (home - 1, home)
    return "ga" in case or near or (same_mark and there >= outline.leftmost[home])


def _takes_words(outline: Outline, zero: StoredArgument) -> bool:
    """Greetings, auxiliaries, bare nouns and adverbs have arguments, but no place to write them."""
    text, (start, end) = outline.text, zero.predicate
    home = outline.at(start)
    phrase = outline.phrases[home]
    if start != phrase.content[0] or _SET_PHRASE.match(text, start, end):
        return False
    if phrase.nominal and end <= phrase.content[1]:
        return False
    if _GREETING.search(text, max(start - 4, 0), start) or _GREETING.search(text, start, end):
        return False
    ends_as_adverb = text[phrase.span[1] - 1] in "くに" and phrase.role != "adnominal"
    return not (ends_as_adverb and outline.parents[home] >= 0)


def noun_of(outline: Outline, antecedent: tuple[int, int]) -> str | None:
    """The antecedent's words, unless it is a clause or means nothing without its modifier."""
    noun = _LAYOUT.sub("", outline.text[slice(*antecedent)])
    is_noun = outline.phrases[outline.at(antecedent[0])].nominal
    return noun if is_noun and not _MEANINGLESS_ALONE.fullmatch(noun) else None


def particle_of(outline: Outline, zero: StoredArgument, position: int) -> str:
    """A main clause takes は for an outer subject, a participant, or what a noun describes.

    私が行きます would mean that it is I, and no one else, who will go.
    """
    home = outline.at(zero.predicate[0])
    if outline.text.endswith("は", 0, position):
        return PARTICLES[Case(zero.case)]
    if zero.case == "ga2" and outline.phrases[home].clause is None:
        return "は"
    if zero.case == "ga" and _reaches_the_end(outline, home):
        describes = outline.parents[home] < 0 and _COPULA.search(outline.text, *zero.predicate)
        if describes or zero.answers[0].exophor:
            return "は"
    return PARTICLES[Case(zero.case)]


def _reaches_the_end(outline: Outline, home: int) -> bool:
    """Whether a predicate is the main one, or only joined to it by て or けど."""
    phrase = outline.phrases[home]
    joined = phrase.role == "conjunctive" and phrase.particle in (
        None,
        "て",
        "で",
        "が",
        "けど",
        "し",
    )
    return outline.parents[home] < 0 or (joined and phrase.clause is None)
