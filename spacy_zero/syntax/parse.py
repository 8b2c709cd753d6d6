"""A document's syntax, as every later stage reads it."""

from bisect import bisect_right
from dataclasses import dataclass

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.attachment import group
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.clauses import mark_clauses
from spacy_zero.syntax.predicates import Predicate, find_predicates, predicate_at
from spacy_zero.syntax.words import INFLECTING, NOMINAL, Pos, Word
from spacy_zero.text.clean import CleanText
from spacy_zero.types import Turn


@dataclass(slots=True, eq=False)
class Mention:
    """Words `start` to `word`: a whole compound noun, or the head of a clause.

    Mentions with the same `entity` are taken to name the same thing. `topic` is what a predicate
    noun describes: 塩 for 物質 in 塩は白い物質だ.
    """

    word: int
    start: int
    phrase: Phrase
    text: str
    entity: str
    nominal: bool
    topic: Mention | None = None


@dataclass(slots=True, eq=False)
class Parse:
    words: list[Word]
    phrases: list[Phrase]
    predicates: list[Predicate]
    mentions: list[Mention]
    by_phrase: list[list[Mention]]
    turns: list[Turn]

    def characters(self, start: int, end: int) -> tuple[int, int]:
        """Where a run of words is in the user's text."""
        return self.words[start].start, self.words[end - 1].end

    def place(self, mention: Mention) -> tuple[int, int]:
        """Where a mention is in the user's text. A verb or adjective keeps its ending."""
        end = mention.word + 1
        if self.words[mention.word].pos in INFLECTING:
            end = predicate_at(self.words, mention.phrase, mention.word, "verb").end
        return self.characters(mention.start, end)

    def word_at(self, character: int) -> int:
        return max(bisect_right(self.words, character, key=lambda word: word.start) - 1, 0)

    def phrase_of(self, word: int) -> Phrase:
        return self.phrases[bisect_right(self.phrases, word, key=lambda phrase: phrase.start) - 1]

    def head_mention(self, phrase: Phrase) -> Mention | None:
        return next((m for m in self.by_phrase[phrase.index] if m.word == phrase.core), None)

    def clause_end(self, phrase: Phrase) -> Phrase:
        """The phrase itself, or the empty する that ends its relative clause.

        That is the する of 温めたりする機械, or the される of 建てたとされる僧.
        """
        if phrase.parent != phrase.index + 1:
            return phrase
        after = self.phrases[phrase.parent]
        if not after.adnominal or self.words[after.start].norm != "為る":
            return phrase
        quoted = phrase.particle == "と" and phrase.clause == phrase.index
        hearsay = quoted and self.words[after.start + 1].norm == "れる"
        return after if hearsay or phrase.particle in ("たり", "だり") else phrase

    def modified_nouns(self, predicate: Predicate) -> list[Mention]:
        """What a predicate may modify as a relative clause, the parser's choice first."""
        phrase, words = predicate.phrase, self.words
        if predicate.word != phrase.core and words[predicate.word - 1].text in ("と", "って"):
            return []  # the いう of という only links the clause before it
        if predicate.end < phrase.end and words[predicate.end - 1].form.startswith("連体形"):
            inside = [m for m in self.by_phrase[phrase.index] if m.start == predicate.end]
            if inside and words[inside[0].word].norm not in ("の", "ん", "こと"):
                return inside
        if phrase.children and self.clause_end(self.phrases[phrase.children[-1]]) is phrase:
            return []
        phrase = self.clause_end(phrase)
        if not phrase.adnominal or predicate.kind == "noun":
            return []
        link = self.phrases[phrase.parent]
        chain = [link.index, phrase.index + 1, *link.children[-1:]]
        while link.parent >= 0 and link.particle in ("の", "や", "と", "") and len(chain) < 6:
            link = self.phrases[link.parent]
            chain.append(link.index)
        heads = (
            self.head_mention(self.phrases[i]) for i in dict.fromkeys(chain) if i > phrase.index
        )
        return [head for head in heads if head and head.nominal]


def build_parse(clean: CleanText, words: list[Word]) -> Parse:
    phrases = group(words)
    predicates = find_predicates(words, phrases)
    mark_clauses(words, phrases, predicates)
    if clean.paragraphs or clean.turns:
        turn_starts = [turn.start for turn in clean.turns]
        for phrase in phrases:
            start = words[phrase.first].start
            phrase.paragraph = bisect_right(clean.paragraphs, start)
            phrase.turn = bisect_right(turn_starts, start) - 1
    predicative = {p.phrase for p in predicates if p.word == p.phrase.core}
    by_phrase = [_mentions(words, phrase, phrase in predicative) for phrase in phrases]
    mentions = [mention for inside in by_phrase for mention in inside]
    parse = Parse(words, phrases, predicates, mentions, by_phrase, clean.turns)
    _link_topics(parse)
    return parse


def _link_topics(parse: Parse) -> None:
    described = {p.word for p in parse.predicates if p.kind in ("copula", "noun")}
    topics: dict[int, Mention] = {}
    for phrase in parse.phrases:
        is_topic = phrase.particle in grammar.THEME_MARKERS
        if is_topic or phrase.core in described:
            mention = parse.head_mention(phrase)
            if mention and mention.nominal and is_topic:
                topics.setdefault(phrase.sentence, mention)
            elif mention and mention.nominal and phrase.clause < 0:
                mention.topic = topics.get(phrase.sentence)


def _mentions(words: list[Word], phrase: Phrase, predicative: bool) -> list[Mention]:
    """The phrase's content, then any noun among its function words (こと, or a gloss).

    A compound predicate may hold its own argument: 送料 in 送料無料です.
    """
    ends = [phrase.core] if words[phrase.core].pos < Pos.SUFFIX else []
    if predicative:
        inner = phrase.core - 1
        while inner >= phrase.first and (
            words[inner].tag == "名詞-数詞" or words[inner].pos is Pos.PREFIX
        ):
            inner -= 1
        if inner >= phrase.first and words[inner].pos in (Pos.NOUN, Pos.NOUN_SUFFIX):
            ends.insert(0, inner)
    mentions = [_mention(words, phrase, phrase.first, i) for i in ends]
    start = phrase.core + 1
    for i in range(start, phrase.end):
        if _is_nominal(words, i) and (i + 1 == phrase.end or words[i + 1].pos not in NOMINAL):
            mentions.append(_mention(words, phrase, start, i))
        if words[i].pos > Pos.PREFIX:
            start = i + 1
    return mentions


def _mention(words: list[Word], phrase: Phrase, start: int, i: int) -> Mention:
    text = entity = words[i].norm
    if start < i:
        text = entity = "".join([word.norm for word in words[start : i + 1]])
        # 森川 and 森川社長 are one person.
        if words[i].norm in grammar.TITLES and "人名" in words[i - 1].tag:
            entity = text.removesuffix(words[i].norm)
    return Mention(i, start, phrase, text, entity, _is_nominal(words, i))


def _is_nominal(words: list[Word], i: int) -> bool:
    word = words[i]
    if word.pos is Pos.PARTICLE:
        return word.tag == "助詞-準体助詞" or (
            word.norm in grammar.DEGREE_PARTICLES and bool(words[i - 1].form)
        )
    return word.pos in NOMINAL
