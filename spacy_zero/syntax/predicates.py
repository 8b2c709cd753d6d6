"""Every word that may be a predicate, with its auxiliaries and inflection."""

from dataclasses import dataclass

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.auxiliaries import continues_predicate, set_predicate_end
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.words import INFLECTING, NOMINAL, Pos, Word
from spacy_zero.text.clean import JAPANESE

_VOICES = ("causative", "passive", "potential", "desiderative", "getting", "resultant", "tough")
_MODALS = grammar.words("よう そう みたい らしい べし")


@dataclass(slots=True, eq=False)
class Predicate:
    """`word` is the head word, and `start` to `end` the words with the auxiliaries.

    `kind` is verb, adjective, copula, or noun (one with no copula, which is seldom a predicate).
    """

    word: int
    start: int
    end: int
    phrase: Phrase
    lemma: str
    kind: str
    inflections: tuple[str, ...]

    @property
    def voice(self) -> str:
        """The inflections that change the case frame, or `active`."""
        return "+".join(name for name in self.inflections if name in _VOICES) or "active"


def find_predicates(words: list[Word], phrases: list[Phrase]) -> list[Predicate]:
    """More than there are: a learned detector makes the final choice."""
    predicates = []
    for phrase in phrases:
        i = phrase.core
        while i < phrase.end:
            kind = _kind(words, phrase, i)
            if kind:
                predicates.append(predicate_at(words, phrase, i, kind))
            i = predicates[-1].end if kind else i + 1
    return predicates


def predicate_at(words: list[Word], phrase: Phrase, i: int, kind: str) -> Predicate:
    end = i + 1
    while end < phrase.end and _is_auxiliary(words, end, phrase.end):
        end += 1
    start = phrase.first if i == phrase.core else i
    return Predicate(i, start, end, phrase, words[i].norm, kind, _inflections(words, i, end))


def _kind(words: list[Word], phrase: Phrase, i: int) -> str:
    word = words[i]
    if word.opaque:
        return ""
    if word.pos in INFLECTING:
        if _is_particle_verb(words, i) or (i > phrase.core and continues_predicate(words, i)):
            return ""
        return "verb" if word.pos is Pos.VERB else "adjective"
    if i != phrase.core or word.pos >= Pos.SUFFIX:
        return ""
    if set_predicate_end(words, i):
        return "verb"  # even しょうがない, whose cases the networks find best that way
    after = [w for w in words[i + 1 : phrase.end] if w.pos < Pos.OPENING]
    if after and after[0].norm == "過ぎる":
        return "adjective"
    if after and after[0].pos is Pos.VERB or _is_honorific_verb(words, i, phrase.end):
        return "verb"
    if word.pos is Pos.ADJECTIVAL_NOUN or word.tag == "接尾辞-形状詞的":
        return "adjective"
    if word.tag == "連体詞":
        is_adjective = word.text.endswith(("同じ", "な")) and not word.text.endswith("んな")
        return "adjective" if is_adjective else ""
    if word.norm in grammar.NO_ADJECTIVES and after and after[0].text in ("の", "に", "で"):
        return "adjective"
    if word.pos not in NOMINAL and phrase.parent >= 0 and not after:
        return ""
    if any(w.pos in (Pos.AUXILIARY, Pos.SUFFIX) or w.dep == "cop" for w in after):
        return "copula"
    if phrase.parent < 0:
        sentence = words[max(phrase.start - 8, 0) : phrase.end]
        return "noun" if any(JAPANESE.search(w.text) for w in sentence) else ""
    paused = words[phrase.end - 1].norm == "、"
    marker = after[0].text if after else ""
    if (paused and marker in ("", "で")) or (marker in ("で", "か", "と") and phrase.children):
        return "noun"
    return ""


def _is_honorific_verb(words: list[Word], i: int, limit: int) -> bool:
    """お読みになる, where Sudachi takes 読み for a noun."""
    return i + 2 < limit and words[i + 1].text == "に" and continues_predicate(words, i + 2)


def _is_particle_verb(words: list[Word], i: int) -> bool:
    if i == 0 or words[i - 1].text != "に" or words[i].norm not in grammar.PARTICLE_VERBS:
        return False
    following = "".join(word.text for word in words[i + 1 : i + 3])
    in_kana = not words[i].text.startswith(("付", "取", "就", "応"))
    return in_kana and (words[i].dep == "fixed" or following.startswith(("まして", "と", "ば")))


def _is_auxiliary(words: list[Word], i: int, limit: int) -> bool:
    word = words[i]
    if word.pos in (Pos.AUXILIARY, Pos.SUFFIX):
        before = words[i - 1]
        after_stem = before.pos in NOMINAL or before.form.startswith(("語幹", "連用形"))
        return word.norm not in _MODALS or after_stem
    if word.pos in INFLECTING:
        return continues_predicate(words, i)
    if word.pos is Pos.PARTICLE:
        is_ending = word.tag == "助詞-接続助詞" and word.norm in ("て", "で", "ば")
        if is_ending or word.norm == "たり" or word.dep == "cop":
            return True
        leads_on = i + 1 < limit and words[i + 1].pos in INFLECTING
        return leads_on and continues_predicate(words, i + 1)
    return False


def _inflections(words: list[Word], i: int, end: int) -> tuple[str, ...]:
    head = words[i]
    found = []
    # Sudachi normalises 泳げる to 泳ぐ, and that is the only sign of the potential.
    if head.conjugation.startswith("下一段") and not head.norm.endswith(head.lemma[-2:]):
        is_variant_spelling = head.norm.endswith("る") and not head.lemma.endswith("れる")
        if not is_variant_spelling:
            found.append("potential")
    elif head.form.startswith("命令形") and end > i + 1 and words[i + 1].pos is Pos.PARTICLE:
        found.append("potential")  # 眠れやしない
    for j in range(set_predicate_end(words, i) or i + 1, end):
        word = words[j]
        name = grammar.INFLECTIONS.get(word.norm)
        if word.norm == "成る" and words[j - 1].pos is Pos.PARTICLE:
            name = "honorific"
        if name and not (name == "resultant" and words[j - 1].text != "て"):
            found.append(name)
    last_form = words[end - 1].form
    if last_form.startswith(("命令形", "意志推量形")):
        found.append("imperative" if last_form.startswith("命令形") else "volitional")
    return tuple(dict.fromkeys(found))
