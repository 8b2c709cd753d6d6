"""A parse as the networks' inputs, in overlapping windows. Training reads it the same way."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np
from spacy.vocab import Vocab

from spacy_zero.lexicon import grammar
from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate

WORD_ROWS = 16_384
CHARACTER_ROWS = 4_096
GRAMMAR_ROWS = 2_048
PAIR_ROWS = 256
# Longer windows are faster on long documents, but less accurate there.
WINDOW_WORDS = 200
CONTEXT_WORDS = 64
# Columns of a word's features.
SPELLING, LEXICAL, TAG, KIND = slice(3), slice(7), 3, [3, 5, 6]
_DISTANCE_STEPS = [-6, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 15, 22]
_FARTHEST = 24
_DISTANCE_BUCKETS = np.searchsorted(_DISTANCE_STEPS, np.arange(-_FARTHEST, _FARTHEST + 1), "right")


@dataclass(slots=True)
class Window:
    """Phrases to read together, and the predicates among them to answer for."""

    phrases: list[Phrase]
    predicates: list[Predicate]
    mentions: list[Mention]


@dataclass(slots=True)
class Inputs:
    """`features` has hashed ids for each word, and `rows` its vector.

    `predicates` and `mentions` have two word positions each. `pairs` has three ids for each
    predicate and mention, the first of which is 0 where the one cannot take the other.
    `texts` has each word as a transformer reads it, after a line break where a turn or a
    paragraph begins.
    """

    features: np.ndarray
    rows: np.ndarray
    predicates: np.ndarray
    mentions: np.ndarray
    pairs: np.ndarray
    texts: list[str]

    def key(self) -> bytes:
        """Equal for windows that a network reads alike."""
        return self.features.tobytes() + self.pairs.tobytes()


def spans(parse: Parse, context: int = CONTEXT_WORDS) -> list[tuple[int, int, int]]:
    """Phrase numbers of each window: where its context starts, where that ends, and its own end."""
    phrases, found, start = parse.phrases, [], 0

    def first_from(word: int) -> int:
        return bisect_left(phrases, word, key=lambda phrase: phrase.start)

    def opens_sentence(i: int) -> bool:
        return i in (0, len(phrases)) or phrases[i - 1].parent < 0

    while start < len(phrases):
        earliest = first_from(phrases[start].start - context)
        nearby = range(earliest, max(first_from(phrases[start].start - 2 * context) - 1, -1), -1)
        left = next(filter(opens_sentence, nearby), earliest)
        limit = max(first_from(phrases[left].start + WINDOW_WORDS), start + 1)
        end = next(filter(opens_sentence, range(limit, start, -1)), limit)
        found.append((left, start, end))
        start = end
    return found


def window(parse: Parse, span: tuple[int, int, int], carried: Sequence[Phrase] = ()) -> Window:
    """`carried` phrases, from before the context, are read first."""
    left, start, end = span
    phrases = [*carried, *parse.phrases[left:end]]
    first, last = (
        bisect_left(parse.predicates, index, key=lambda predicate: predicate.phrase.index)
        for index in (start, end)
    )
    mentions = [mention for phrase in phrases for mention in parse.by_phrase[phrase.index]]
    return Window(phrases, parse.predicates[first:last], mentions)


def encode(parse: Parse, view: Window, nouns: NounClasses) -> Inputs:
    words, features, texts = parse.words, [], []
    rows: list[int] = []
    shifts: dict[Phrase, int] = {}
    roles = {
        p.word: f"{p.kind} {p.voice}" for p in _predicates_among(parse, view.phrases) if p.kind
    }
    before: Phrase | None = None
    for phrase in view.phrases:
        shifts[phrase] = len(rows) - phrase.start
        opening = _opening(parse, before, phrase)
        setting = hashed(f"setting {phrase.quotation >= 0} {phrase.turn >= 0}")
        for i in range(phrase.start, phrase.end):
            word = words[i]
            first = i == phrase.start
            place = _place_ids(
                word.dep, opening if first else "", i == phrase.core, roles.get(i, "")
            )
            lexical = _lexical_ids(word.norm, word.text, word.tag, word.form, nouns.of(word))
            features.append((*lexical, *place, setting))
            rows.append(word.row)
            texts.append(
                "\n" + word.text if first and opening in ("paragraph", "speaker") else word.text
            )
        before = phrase
    predicates = [
        (p.word + shifts[p.phrase], p.end - 1 + shifts[p.phrase]) for p in view.predicates
    ]
    mentions = [
        (m.word + shifts[m.phrase], _marker(parse, m) + shifts[m.phrase]) for m in view.mentions
    ]
    return Inputs(
        np.array(features, np.int16),
        np.array(rows, np.int16),
        np.array(predicates, np.int16).reshape(-1, 2),
        np.array(mentions, np.int16).reshape(-1, 2),
        _pairs(parse, view),
        texts,
    )


def _predicates_among(parse: Parse, phrases: list[Phrase]) -> list[Predicate]:
    found = []
    at = 0
    for phrase in phrases:
        if at < len(parse.predicates) and parse.predicates[at].word < phrase.start:
            at = bisect_left(parse.predicates, phrase.start, at, key=lambda p: p.word)
        while at < len(parse.predicates) and parse.predicates[at].word < phrase.end:
            found.append(parse.predicates[at])
            at += 1
    return found


def hashed(text: str, rows: int = GRAMMAR_ROWS) -> int:
    return crc32(text.encode()) % rows


@lru_cache(maxsize=100_000)
def _lexical_ids(
    norm: str, text: str, tag: str, form: str, classes: tuple[str, ...]
) -> tuple[int, ...]:
    characters = hashed(norm[:1], CHARACTER_ROWS), hashed(f"{text[-1]}$", CHARACTER_ROWS)
    meaning = classes if tag.startswith(("名詞", "代名詞", "接尾辞")) else ("",)
    classified = (
        hashed(tag),
        hashed(f"form {form}"),
        hashed(meaning[0]),
        hashed(f"above {meaning[-1]}"),
    )
    return hashed(norm, WORD_ROWS), *characters, *classified


@lru_cache(maxsize=10_000)
def _place_ids(dep: str, opening: str, is_core: bool, role: str) -> tuple[int, ...]:
    return hashed(dep), hashed(f"opens {opening} {is_core}"), hashed(f"role {role}")


def _opening(parse: Parse, before: Phrase | None, phrase: Phrase) -> str:
    if before is None:
        return "sentence"
    if _speaker(parse, before) != _speaker(parse, phrase):
        return "speaker"
    if before.paragraph != phrase.paragraph:
        return "paragraph"
    return "sentence" if before.sentence != phrase.sentence else "phrase"


def _speaker(parse: Parse, phrase: Phrase) -> str:
    return parse.turns[phrase.turn].speaker if phrase.turn >= 0 else ""


def _marker(parse: Parse, mention: Mention) -> int:
    """The last word of the mention's bunsetsu, which has seen its particles."""
    return mention.phrase.end - 1 if mention.word == mention.phrase.core else mention.word


def _pairs(parse: Parse, view: Window) -> np.ndarray:
    """Distances are counted inside the window, so that a carried topic is as near as it looks."""
    phrases, facts = parse.phrases, {}
    speakers: dict[str, int] = {}
    sentence = paragraph = topics = 0
    before = view.phrases[0]
    for place, p in enumerate(view.phrases):
        sentence += p.sentence != before.sentence
        paragraph += p.paragraph != before.paragraph
        is_topic = p.particle in grammar.THEME_MARKERS
        topics += is_topic
        above = phrases[p.parent] if p.parent >= 0 else p
        speaker = speakers.setdefault(_speaker(parse, p), len(speakers))
        facts[p] = (
            p.index, p.parent, above.parent if above is not p else -1, p.leftmost, above.leftmost,
            place, sentence, paragraph, speaker, p.quotation, topics, is_topic,
        )  # fmt: skip
        before = p

    def columns(items: Sequence[Predicate | Mention]) -> np.ndarray:
        return np.array([(*facts[item.phrase], item.word) for item in items]).reshape(-1, 13).T

    index, parent, above, left, _, place, sent, para, who, quote, topic, _, word = columns(
        view.predicates
    )[:, :, None]
    (
        m_index, m_parent, m_above, m_left, m_parent_left, m_place, m_sent, m_para, m_who, m_quote,
        m_topic, m_is_topic, m_word,
    ) = columns(view.mentions)[:, None, :]  # fmt: skip
    relations = [
        m_parent == index,
        m_index == parent,
        m_index == index,
        (m_parent == parent) & (parent >= 0),
        m_above == index,
        m_index == above,
        (m_left <= index) & (index < m_index),
        (left <= m_index) & (m_index < index),
        (m_parent_left <= index) & (index < m_parent),
    ]
    relation = np.zeros(relations[0].shape, np.uint8)
    for code in range(len(relations), 0, -1):
        relation[relations[code - 1]] = code
    distance = _DISTANCE_BUCKETS[np.clip(place - m_place, -_FARTHEST, _FARTHEST) + _FARTHEST]
    tree = (1 + relation * 15 + distance) * ((m_sent <= sent) & (m_word != word))
    discourse = np.clip(sent - m_sent, 0, 4) * 6 + np.clip(para - m_para, 0, 2) * 2 + (who != m_who)
    topicality = np.clip(topic - m_topic, -1, 2) + 1 + 4 * m_is_topic
    quoting = (quote != m_quote) * (1 + (quote >= 0))
    return np.stack([tree, 160 + discourse, 200 + topicality * 3 + quoting], -1).astype(np.uint8)


def word_vectors(vocab: Vocab, rows: np.ndarray) -> np.ndarray:
    """A word with no vector gets zeros."""
    vectors = np.asarray(vocab.vectors.data).take(rows, 0)
    vectors[rows < 0] = 0
    return vectors
