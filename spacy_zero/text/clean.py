"""The clean copy: the text as GiNZA reads it best, with offsets back into the user's text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex

from spacy_zero.errors import InputError
from spacy_zero.settings import MAX_CHARACTERS
from spacy_zero.text.casual import casual_edits
from spacy_zero.text.characters import encoding_edits, markup_edits, typing_edits
from spacy_zero.text.edits import OPAQUE, PARAGRAPH_BREAK, Edit, TracedText
from spacy_zero.text.layout import layout_edits
from spacy_zero.types import Turn

# Short enough for Sudachi whatever the characters expand to, and it bounds the parser's memory.
CHUNK_CHARACTERS = 1_800
JAPANESE = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Han}]")

_PLACEHOLDER = "X"
_SURROGATE = regex.compile(r"[\ud800-\udfff]")
_BREAK = regex.compile(r" *[\n\f][\n\f ]*|^ +| +$| {2,}")
_ENDED = regex.compile(r"[。！？!?「『（]")
_ENDS_ITSELF = regex.compile(r"[。！？!?」』）]")
_CUTS = [regex.compile(rf"(?r){cut}") for cut in (r"[。！？!?]+[」』）]* ?", r"、 ?", " ")]


@dataclass(frozen=True, slots=True)
class CleanText:
    """`paragraphs` and `turns` are offsets into the source; `opaque` holds offsets into `text`."""

    text: str
    starts: np.ndarray
    ends: np.ndarray
    paragraphs: list[int]
    turns: list[Turn]
    opaque: frozenset[int]

    def chunks(self) -> Iterator[tuple[int, str]]:
        """The text in pieces that can be parsed apart, cut between sentences where possible."""
        start = 0
        while start < len(self.text):
            end = start + CHUNK_CHARACTERS
            if end < len(self.text):
                cuts = (cut.search(self.text, start + 1, end) for cut in _CUTS)
                end = next((cut.end() for cut in cuts if cut), end)
            yield start, self.text[start:end]
            start = end


def clean(source: str, turns: Sequence[Turn] = ()) -> CleanText:
    """Make the clean copy of a text. `turns`, if given, say who speaks where."""
    _check(source)
    edits, turns = layout_edits(source, turns)
    traced = TracedText.of(source).edited(edits)
    for find_edits in (encoding_edits, markup_edits, casual_edits, typing_edits):
        traced = traced.edited(find_edits(traced.text))
    paragraphs = [int(traced.ends[i]) for i in _positions(PARAGRAPH_BREAK, traced.text)]
    traced = traced.edited(_full_stops(traced.text))
    opaque = frozenset(_positions(OPAQUE, traced.text))
    text = traced.text.replace(OPAQUE, _PLACEHOLDER)
    return CleanText(text, traced.starts, traced.ends, paragraphs, turns, opaque)


def _check(source: str) -> None:
    if len(source) > MAX_CHARACTERS:
        raise InputError(
            f"The text has {len(source):,} characters, and the limit for one document is "
            f"{MAX_CHARACTERS:,}. Split it into several documents."
        )
    if surrogate := _SURROGATE.search(source):
        raise InputError(
            f"The text has a lone surrogate (U+{ord(surrogate[0]):04X}) at character "
            f"{surrogate.start()}. It was decoded wrongly or cut inside an emoji: remove it."
        )


def _positions(character: str, text: str) -> list[int]:
    return [match.start() for match in regex.finditer(character, text)] if character in text else []


def _full_stops(text: str) -> Iterator[Edit]:
    """Turn each break into a full stop, unless punctuation or the text's edge is there already."""
    for match in _BREAK.finditer(text):
        start, end = match.span()
        if start == 0 or end == len(text):
            yield start, end, ""
        elif not match[0].strip(" "):
            yield start, end, " "
        else:
            if not (_ENDED.match(text, start - 1) or _ENDS_ITSELF.match(text, end)):
                yield start, start, "。"
            yield start, end, ""
