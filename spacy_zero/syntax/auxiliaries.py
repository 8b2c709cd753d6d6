"""Where a verb or adjective only goes on with the predicate before it."""

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.words import NOMINAL, Pos, Word

_AFTER_VOICE = grammar.PHASE_VERBS | grammar.LIGHT_VERBS


def continues_predicate(words: list[Word], i: int) -> bool:
    """Whether a verb or adjective is an auxiliary of the word before it."""
    word, before = words[i], words[i - 1]
    if i == 0:
        return False
    if set_predicate_end(words, i - 1) > i or (i > 1 and set_predicate_end(words, i - 2) > i):
        return True
    if word.norm == "過ぎる" and (before.form.startswith("語幹") or "形状詞" in before.tag):
        return True
    if word.text.startswith("すぎ") and hangs_on_noun(words, i):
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
        if before.text == "に" and word.norm in ("成る", "なれる"):
            return i > 1 and _is_honorific_stem(words, i - 2)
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


def set_predicate_end(words: list[Word], i: int) -> int:
    """The end of a set phrase that starts here and is one predicate (気に入る), or 0."""
    rest = grammar.SET_PREDICATES.get(words[i].norm)
    if rest is None or _is_modified(words, i):
        return 0
    end = i + 1 + len(rest)
    found = tuple(word.norm for word in words[i + 1 : end])
    if end < len(words) and found[-1] in ("有る", "御座る") and words[end].text == "ませ":
        found = (*found[:-1], "無い")
    return end if found == rest else 0


def _is_modified(words: list[Word], i: int) -> bool:
    """After の a word is a noun in its own right: 説明の仕方がない, 二名のご利用になる."""
    return i > 0 and words[i - 1].text == "の" and words[i - 1].tag == "助詞-格助詞"


def _is_honorific_stem(words: list[Word], i: int) -> bool:
    """読み in お読みになる, but not 友達 in お友達になる."""
    word = words[i]
    if word.norm in grammar.HONORIFIC_STEMS:
        return not _is_modified(words, i)
    is_verbal = "サ変" in word.tag or bool(word.form) or word.text[-1] in grammar.STEM_ENDINGS
    return is_verbal and i > 0 and words[i - 1].norm == "御"


def hangs_on_noun(words: list[Word], i: int) -> bool:
    """With its particle dropped, the parser may take a noun for the predicate: 興味ない."""
    return words[i].head == i - 1 and words[i - 1].pos in NOMINAL


def _makes_particle(before: Word, verb: Word) -> bool:
    """The verb of について and において does. That of しまっておいて does not."""
    return before.text == "に" and verb.dep == "fixed" and verb.norm in grammar.PARTICLE_VERBS


def _resumes(stem: Word, word: Word) -> bool:
    """Whether a word only carries the ending that a particle cut off: 謝りもしない, 高くはない."""
    if not stem.form.startswith(("連用形", "命令形")):  # Sudachi takes 眠れ for an order
        return False
    if stem.text.endswith("く"):
        return word.norm in ("無い", "有る", "御座る")
    return word.norm == "為る" and not stem.conjugation.startswith("助動詞-ダ")
