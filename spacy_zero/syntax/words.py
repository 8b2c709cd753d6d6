"""Words: the only reader of GiNZA's tokens."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from spacy.tokens import Doc

from spacy_zero.text.clean import CleanText

VECTOR_ROWS, VECTOR_WIDTH = 20_000, 300
_COLUMNS = ["ORTH", "NORM", "LEMMA", "TAG", "MORPH", "DEP", "HEAD", "IDX", "LENGTH"]
_CACHED_LEXEMES = 200_000


class Pos(IntEnum):
    """Sudachi's parts of speech, as coarsely as the syntax needs them."""

    NOUN = 0
    NOUN_SUFFIX = 1
    ADJECTIVAL_NOUN = 2
    PREFIX = 3
    VERB = 4
    ADJECTIVE = 5
    OTHER_CONTENT = 6
    SUFFIX = 7
    AUXILIARY = 8
    PARTICLE = 9
    OPENING = 10
    CLOSING = 11
    PUNCTUATION = 12


_POS_BY_TAG_PREFIX = {
    "形状詞-助動詞語幹": Pos.AUXILIARY, "名詞-助動詞語幹": Pos.AUXILIARY, "助動詞": Pos.AUXILIARY,
    "名詞": Pos.NOUN, "代名詞": Pos.NOUN, "記号": Pos.NOUN, "接尾辞-名詞的": Pos.NOUN_SUFFIX,
    "形状詞": Pos.ADJECTIVAL_NOUN, "接尾辞-形状詞的": Pos.NOUN_SUFFIX, "接頭辞": Pos.PREFIX,
    "動詞": Pos.VERB, "形容詞": Pos.ADJECTIVE, "接尾辞": Pos.SUFFIX, "助詞": Pos.PARTICLE,
    "補助記号-括弧開": Pos.OPENING, "補助記号-括弧閉": Pos.CLOSING, "補助記号": Pos.PUNCTUATION,
    "空白": Pos.PUNCTUATION,
}  # fmt: skip
NOMINAL = frozenset({Pos.NOUN, Pos.NOUN_SUFFIX, Pos.ADJECTIVAL_NOUN})
INFLECTING = frozenset({Pos.VERB, Pos.ADJECTIVE})


@dataclass(slots=True)
class Word:
    """`head` indexes the document's words, `start` and `end` the user's text.

    `row` is the word's row in ja_ginza's vectors, or -1. An `opaque` word stands for code or a URL.
    """

    text: str
    norm: str
    lemma: str
    tag: str
    pos: Pos
    conjugation: str
    form: str
    row: int
    dep: str
    head: int
    start: int
    end: int
    opaque: bool


@cache
def _coarse(tag: str) -> Pos:
    matches = (pos for prefix, pos in _POS_BY_TAG_PREFIX.items() if tag.startswith(prefix))
    return next(matches, Pos.OTHER_CONTENT)


_Lexeme = tuple[str, str, str, str, Pos, str, str, int]
_lexemes: dict[tuple[int, ...], _Lexeme] = {}


def _read_lexeme(doc: Doc, index: int) -> _Lexeme:
    token, rows = doc[index], doc.vocab.vectors.key2row
    conjugation, _, form = "".join(token.morph.get("Inflection", [])).partition(";")
    row = rows.get(token.orth, rows.get(token.norm, -1))
    if form or not token.text.isascii():
        row = rows.get(token.norm, row)
    if row >= VECTOR_ROWS:  # spaCy adds a vector for each span that a user merges
        row = -1
    tag, norm = token.tag_, token.norm_
    if (token.text, tag) == ("お", "感動詞-フィラー"):  # Sudachi's reading of お選びください
        tag, norm = "接頭辞", "御"
    return token.text, norm, token.lemma_, tag, _coarse(tag), conjugation, form, row


def read_words(clean: CleanText, parsed: Iterable[tuple[int, Doc]]) -> list[Word]:
    """The words of the parsed chunks of a clean copy, each given with its offset in the copy."""
    if len(_lexemes) > _CACHED_LEXEMES:
        _lexemes.clear()
    words: list[Word] = []
    for offset, doc in parsed:
        table = doc.to_array(_COLUMNS)
        heads, firsts, lengths = table[:, 6:].astype("int64").T
        firsts = firsts + offset
        starts, ends = clean.starts[firsts].tolist(), clean.ends[firsts + lengths - 1].tolist()
        labels = table[:, 5].tolist()
        deps = {key: doc.vocab.strings[key].removesuffix("_bunsetu") for key in set(labels)}
        keys = map(tuple, table[:, :5].tolist())
        columns = zip(keys, labels, heads.tolist(), starts, ends, firsts.tolist(), strict=True)
        for index, (key, label, head, start, end, first) in enumerate(columns):
            lexeme = _lexemes.get(key)
            if lexeme is None:
                lexeme = _lexemes[key] = _read_lexeme(doc, index)
            opaque = first in clean.opaque
            words.append(Word(*lexeme, deps[label], len(words) + head, start, end, opaque))
    return words
