"""A Doc's tokens as plain rows, for the exports. Whitespace tokens are left out."""

from typing import NamedTuple

from spacy.parts_of_speech import NAMES
from spacy.tokens import Doc

_COLUMNS = ["IDX", "LENGTH", "HEAD", "POS", "SENT_START", "LEMMA", "TAG", "DEP", "MORPH"]


class Row(NamedTuple):
    """`head` and `number` count all of the Doc's tokens."""

    number: int
    start: int
    end: int
    text: str
    head: int
    pos: str
    sentence: int
    lemma: str
    tag: str
    dep: str
    morph: str


def rows(doc: Doc, text: str) -> list[Row]:
    table = doc.to_array(_COLUMNS)
    keys = table[:, 5:].tolist()
    strings = {key: doc.vocab.strings[key] for key in set(table[:, 5:].ravel().tolist())}
    found, sentence = [], 0
    for i, (start, length, head, pos, opens) in enumerate(table[:, :5].astype("int64").tolist()):
        sentence += opens == 1
        if written := "".join(text[start : start + length].split()):
            lemma, tag, dep, morph = keys[i]
            lemma = "".join(strings[lemma].split()) or written
            found.append(
                Row(
                    i,
                    start,
                    start + length,
                    written,
                    i + head,
                    NAMES[pos],
                    sentence,
                    lemma,
                    strings[tag],
                    strings[dep],
                    strings[morph],
                )
            )
    return found
