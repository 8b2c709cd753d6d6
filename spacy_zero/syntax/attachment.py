"""The tree of bunsetsu and its sentences, with the parser's usual faults repaired."""

from itertools import pairwise

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.auxiliaries import hangs_on_noun
from spacy_zero.syntax.bunsetsu import LONGEST_ASIDE, Phrase, cut, stands_alone
from spacy_zero.syntax.words import INFLECTING, NOMINAL, Pos, Word

_LONGEST_QUOTATION = 400


def group(words: list[Word]) -> list[Phrase]:
    """Group words into bunsetsu, and link each to one that follows it in its sentence."""
    phrases = cut(words)
    owners = [phrase.index for phrase in phrases for _ in range(phrase.start, phrase.end)]
    for phrase in phrases:
        heads = (words[i].head for i in (phrase.core, *range(phrase.end - 1, phrase.start - 1, -1)))
        phrase.parent = next((owners[head] for head in heads if head >= phrase.end), -1)
        if phrase.parent < 0 and _must_modify(words, phrase):
            phrase.parent = phrase.index + 1
    for before, phrase in pairwise(phrases):
        word = words[phrase.start]
        if word.head < phrase.start and stands_alone(word, words[phrase.start - 1]):
            _insert_above(before, phrase)
        elif word.pos in INFLECTING and hangs_on_noun(words, phrase.start):
            _take_over(words, phrases, before, phrase)
    for opening, closing in _quotations(words):
        _enclose(words, phrases, owners[opening], owners[closing])
    _number_sentences(words, phrases)
    return phrases


def _take_over(words: list[Word], phrases: list[Phrase], noun: Phrase, verb: Phrase) -> None:
    """Put a predicate in the place of the noun before it, which keeps only its modifiers."""
    for other in phrases[max(noun.index - LONGEST_ASIDE, 0) : noun.index]:
        last = words[other.end - 1]
        modifies = last.text == "の" or last.tag == "連体詞" or last.form.startswith("連体形")
        if other.parent == noun.index and not modifies:
            other.parent = verb.index
    _insert_above(noun, verb)


def _insert_above(before: Phrase, phrase: Phrase) -> None:
    """Hang a phrase on the next one, which takes its head."""
    if before.parent > phrase.index:
        phrase.parent = before.parent
    before.parent = phrase.index


def _must_modify(words: list[Word], phrase: Phrase) -> bool:
    """An adnominal form that touches a noun ends no sentence, though the parser may say so."""
    last, following = words[phrase.end - 1], words[phrase.end : phrase.end + 1]
    is_adnominal = last.form.startswith("連体形") or (last.text, last.dep) == ("の", "case")
    return is_adnominal and any(
        word.pos is Pos.NOUN and word.start == last.end for word in following
    )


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
    for i in range(first - 1, max(first - LONGEST_ASIDE, -1), -1):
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
