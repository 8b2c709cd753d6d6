"""Relative and quoted clauses, and post-split sentences (Isozaki and Hirao, 2 and appendix B)."""

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.syntax.words import NOMINAL, Pos, Word


def mark_clauses(words: list[Word], phrases: list[Phrase], predicates: list[Predicate]) -> None:
    """Fill in each phrase's `adnominal`, `conjunctive`, `clause` and `segment`."""
    clausal = {p.phrase.index for p in predicates if p.kind != "noun"}
    # Parents follow their children, so a backward pass needs no recursion. A parallel verb inherits
    # its parent's clause like any other dependent.
    for phrase in reversed(phrases):
        if phrase.parent < 0:
            continue
        parent = phrases[phrase.parent]
        quoted = False
        if phrase.index in clausal:
            last = last_word(words, phrase)
            nouns = (words[p.core].pos in NOMINAL for p in (parent, phrases[phrase.index + 1]))
            # In 焼いたおいしいパン, the parser may hang the verb on the adjective.
            stacked = parent.adnominal and not phrase.particle.startswith("と")
            phrase.adnominal = _is_adnominal(words, phrase, last) and (any(nouns) or stacked)
            quoted = phrase.particle in ("と", "って") and words[last].tag != "助詞-接続助詞"
            if not phrase.adnominal and not quoted:
                phrase.conjunctive = _conjunctive(words, last)
        embedded = phrase.adnominal or quoted or phrase.particle == "の"
        phrase.clause = phrase.index if embedded else parent.clause
    segment = 0
    for phrase in phrases:
        phrase.segment = segment
        segment += phrase.parent < 0 or (bool(phrase.conjunctive) and phrase.clause < 0)


def last_word(words: list[Word], phrase: Phrase) -> int:
    """The phrase's last word that is not punctuation."""
    spoken = (i for i in range(phrase.end - 1, phrase.core, -1) if words[i].pos < Pos.OPENING)
    return next(spoken, phrase.core)


def _is_adnominal(words: list[Word], phrase: Phrase, last: int) -> bool:
    if words[phrase.end - 1].norm in grammar.SENTENCE_ENDS:
        return False
    if words[last].text == "の":
        return words[last - 1].text == "と" or words[last - 1].pos in NOMINAL
    return words[last].form.startswith(("連体形", "終止形")) or words[last].tag == "連体詞"


def _conjunctive(words: list[Word], last: int) -> str:
    word = words[last]
    if word.text in grammar.TOPIC_MARKERS and words[last - 1].tag == "助詞-接続助詞":
        return "ても"
    if words[last - 1].text == "の" and word.text in ("で", "に"):
        return "の" + word.text
    if word.tag == "助詞-接続助詞" or word.text in ("たら", "なら", "たり"):
        return word.text
    if word.form.startswith("連用形") and (word.pos is Pos.VERB or word.text in ("で", "ず", "れ")):
        return "連用"
    return ""
