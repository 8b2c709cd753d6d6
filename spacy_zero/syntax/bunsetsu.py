"""Bunsetsu and their tree, from words alone, so that no result depends on named entities."""

from dataclasses import dataclass, field
from itertools import pairwise

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.words import INFLECTING, NOMINAL, Pos, Word

_LONGEST_ASIDE = 40
_LONGEST_PHRASE = 50
_LONGEST_QUOTATION = 400
_FUNCTIONAL = grammar.words("fixed aux mark case compound")
_AFTER_VOICE = grammar.PHASE_VERBS | grammar.LIGHT_VERBS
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


def group(words: list[Word]) -> list[Phrase]:
    """Group words into bunsetsu, and link each to one that follows it in its sentence."""
    starts = _phrase_starts(words)
    phrases = [
        _phrase(words, index, start, end)
        for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(words)], strict=False))
    ]
    owners = [phrase.index for phrase in phrases for _ in range(phrase.start, phrase.end)]
    for phrase in phrases:
        heads = (words[i].head for i in (phrase.core, *range(phrase.end - 1, phrase.start - 1, -1)))
        phrase.parent = next((owners[head] for head in heads if head >= phrase.end), -1)
        if phrase.parent < 0 and _must_modify(words, phrase):
            phrase.parent = phrase.index + 1
    for before, phrase in pairwise(phrases):
        word = words[phrase.start]
        if word.head < phrase.start and _stands_alone(word, words[phrase.start - 1]):
            if before.parent > phrase.index:
                phrase.parent = before.parent
            before.parent = phrase.index
        elif word.pos in INFLECTING and _hangs_on_noun(words, phrase.start):
            _take_over(words, phrases, before, phrase)
    for opening, closing in _quotations(words):
        _enclose(words, phrases, owners[opening], owners[closing])
    _number_sentences(words, phrases)
    return phrases


def _hangs_on_noun(words: list[Word], i: int) -> bool:
    """With its particle dropped, the parser may take a noun for the predicate: 興味ない."""
    return words[i].head == i - 1 and words[i - 1].pos in NOMINAL


def _take_over(words: list[Word], phrases: list[Phrase], noun: Phrase, verb: Phrase) -> None:
    """Put a predicate in the place of the noun before it, which keeps only its modifiers."""
    for other in phrases[max(noun.index - _LONGEST_ASIDE, 0) : noun.index]:
        last = words[other.end - 1]
        modifies = last.text == "の" or last.tag == "連体詞" or last.form.startswith("連体形")
        if other.parent == noun.index and not modifies:
            other.parent = verb.index
    if noun.parent > verb.index:
        verb.parent = noun.parent
    noun.parent = verb.index


def _must_modify(words: list[Word], phrase: Phrase) -> bool:
    """An adnominal form that touches a noun ends no sentence, though the parser may say so."""
    last, following = words[phrase.end - 1], words[phrase.end : phrase.end + 1]
    is_adnominal = last.form.startswith("連体形") or (last.text, last.dep) == ("の", "case")
    return is_adnominal and any(
        word.pos is Pos.NOUN and word.start == last.end for word in following
    )


def continues_predicate(words: list[Word], i: int) -> bool:
    """Whether a verb or adjective is an auxiliary of the word before it."""
    word, before = words[i], words[i - 1]
    if i == 0:
        return False
    if word.norm == "過ぎる" and (before.form.startswith("語幹") or "形状詞" in before.tag):
        return True
    if word.text.startswith("すぎ") and _hangs_on_noun(words, i):
        return not before.tag.endswith(("副詞可能", "助数詞可能"))  # 三日すぎた is time passing
    if before.form.startswith("未然形"):
        return word.norm == "無い"
    if before.pos in NOMINAL:
        honorific = before.text[0] in "おご御" or (i > 1 and words[i - 2].norm == "御")
        verbal = honorific or "サ変" in before.tag or word.dep == "aux"
        return word.norm in grammar.LIGHT_VERBS and (verbal or word.norm == "為る")
    if before.pos is Pos.PARTICLE:
        if i > 1 and before.text in grammar.FOCUS_MARKERS and _resumes(words[i - 2], word):
            return True
        if before.text in ("は", "も") and word.norm in ("無い", "有る", "御座る", "居る"):
            return i > 1 and words[i - 2].text in ("で", "て") and word.dep in ("fixed", "aux")
        if before.text == "に" and word.norm == "成る":
            return i > 2 and (words[i - 3].norm == "御" or words[i - 2].norm == "御覧")
        if before.text == "と" and word.norm == "為る":
            return words[i - 2].form.startswith("意志推量形")
        if i > 2 and _makes_particle(words[i - 3], words[i - 2]):
            return False
        is_te = before.tag == "助詞-接続助詞" and before.norm in ("て", "で")
        return (is_te or word.dep == "fixed" and before.text == "で") and (
            word.norm in grammar.TE_AUXILIARIES
        )
    if before.form.startswith("連用形"):
        if before.pos is Pos.VERB:
            return "非自立" in word.tag or word.head == i - 1 or word.norm in grammar.LIGHT_VERBS
        if before.norm in ("れる", "られる", "せる", "させる") and word.norm in _AFTER_VOICE:
            return True
        return word.norm in ("無い", "成る", "有る", "御座る", "為る")
    return False


def _makes_particle(before: Word, verb: Word) -> bool:
    """The verb of について and において does. That of しまっておいて does not."""
    return before.text == "に" and verb.dep == "fixed" and verb.norm in grammar.PARTICLE_VERBS


def _resumes(stem: Word, word: Word) -> bool:
    """Whether a word only carries the ending that a particle cut off: 謝りもしない, 高くはない."""
    if not stem.form.startswith("連用形"):
        return False
    if stem.text.endswith("く"):
        return word.norm in ("無い", "有る", "御座る")
    return word.norm == "為る" and not stem.conjugation.startswith("助動詞-ダ")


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
    for j in range(i + 1, min(i + _LONGEST_ASIDE, len(words))):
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
    if word.pos is Pos.OPENING:
        return True
    if word.pos >= Pos.SUFFIX or word.pos is Pos.NOUN_SUFFIX:
        return False
    if word.pos in INFLECTING and continues_predicate(words, i):
        return False
    if word.pos in INFLECTING and before.pos is Pos.NOUN and word.dep != "compound":
        return not _is_bound(words, i)
    if word.head < i and before.norm != "、":
        return _stands_alone(word, before)
    if before.pos in NOMINAL:
        if word.pos in NOMINAL and before.head == i and "副詞可能" not in before.tag:
            return before.dep in ("nsubj", "obl", "advmod") and "固有" not in before.tag
        return before.dep not in ("compound", "nummod")
    return not (before.norm in _JOINERS and i > 1 and words[i - 2].pos in NOMINAL)


def _is_bound(words: list[Word], i: int) -> bool:
    """Whether a verb is one word with the noun before it: 位置づける, 結論付ける."""
    text = words[i].text
    return text.startswith("づ") or (text.startswith("付け") and "サ変" in words[i - 1].tag)


def _stands_alone(word: Word, before: Word) -> bool:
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


def _quotations(words: list[Word]) -> list[tuple[int, int]]:
    """The matching quotation marks, inner pairs first."""
    pairs, opened = [], []
    for i, word in enumerate(words):
        if word.text in grammar.QUOTES:
            opened.append(i)
        elif opened and word.text == grammar.QUOTES[words[opened[-1]].text]:
            opening = opened.pop()
            if i - opening <= _LONGEST_QUOTATION:
                pairs.append((opening, i))
    return pairs


def _enclose(words: list[Word], phrases: list[Phrase], first: int, last: int) -> None:
    """Mark a quotation. If the sentence goes on after it, keep that sentence whole."""
    closing = phrases[last]
    for phrase in phrases[first : last + 1]:
        if phrase.quotation < 0:
            phrase.quotation = last
    if not closing.particle or last + 1 == len(phrases) or _ends_sentence(words, closing):
        return
    if closing.parent < 0:
        closing.parent = last + 1
    for phrase in phrases[first:last]:
        if not 0 <= phrase.parent <= last or _ends_sentence(words, phrase):
            phrase.parent = last
    for i in range(first - 1, max(first - _LONGEST_ASIDE, -1), -1):
        if _ends_sentence(words, phrases[i]):
            break
        if first <= phrases[i].parent <= last:
            phrases[i].parent = last if phrases[i].particle in ("の", "") else closing.parent


def _ends_sentence(words: list[Word], phrase: Phrase) -> bool:
    for i in range(phrase.end - 1, phrase.start - 1, -1):
        if words[i].norm in grammar.SENTENCE_ENDS:
            return words[i].norm != "." or phrase.parent < 0
        if words[i].pos < Pos.OPENING:
            break
    return False


def _leads_on(words: list[Word], phrase: Phrase) -> bool:
    """A comma, a case marker or a noun that touches the next word ends no sentence."""
    if phrase.end == len(words):
        return False
    last = words[phrase.end - 1]
    if last.pos in NOMINAL:
        return last.end == words[phrase.end].start
    return last.norm == "、" or last.tag in ("助詞-格助詞", "助詞-係助詞")


def _number_sentences(words: list[Word], phrases: list[Phrase]) -> None:
    first = reach = sentence = 0
    for phrase in phrases:
        quoted = phrase.index < phrase.quotation and phrase.parent == phrase.quotation
        stops = _ends_sentence(words, phrase) and not quoted
        reach = max(reach, phrase.parent)
        if stops or (reach <= phrase.index and not _leads_on(words, phrase)):
            for member in phrases[first : phrase.index]:
                if not 0 <= member.parent <= phrase.index:
                    member.parent = phrase.index
                member.sentence = sentence
                parent = phrases[member.parent]
                parent.children.append(member.index)
                parent.leftmost = min(parent.leftmost, member.leftmost)
            phrase.parent, phrase.sentence = -1, sentence
            first = reach = phrase.index + 1
            sentence += 1
