"""The benchmark's inputs, from the unlabelled records that nothing was trained or tuned on."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from random import Random

import regex

from spacy_zero.batching import batches
from spacy_zero.errors import CorpusError
from spacy_zero.text.clean import clean
from spacy_zero.training.unlabelled import genres, read_genre

_SENTENCE = regex.compile(r"[^。\n]{8,200}。")
# Well under what stock ja_ginza can take in one document.
_LONGEST_ARTICLE = 3_000


@dataclass(frozen=True)
class Workloads:
    """`sentences` and `paragraphs` are clean, and `articles` have line breaks."""

    sentences: list[str]
    paragraphs: list[str]
    articles: list[str]
    book: str
    many: list[str]


def read(unlabelled: Path, scale: float) -> Workloads:
    texts = [t for path in genres(unlabelled).values() for t, _ in read_genre(path, held_out=True)]
    Random(0).shuffle(texts)
    sentences = [s for text in texts for s in _SENTENCE.findall(text) if clean(s).text == s]
    articles = [text[:_LONGEST_ARTICLE] for text in texts if "\n" in text]
    if not sentences or not articles:
        raise CorpusError(f"{unlabelled} has too little Japanese text to time. Add more records.")

    def take(items: Iterable[str], characters: int) -> list[str]:
        return next(batches(cycle(items), len, int(characters * scale)))

    shortest = sorted(sentences, key=len)[: len(sentences) // 4 + 1]
    return Workloads(
        sentences=list(islice(cycle(sentences[::3]), int(2_000 * scale))),
        paragraphs=take(map("".join, batches(sentences[::-1], len, 400)), 40_000),
        articles=take(articles, 40_000),
        book="\n\n".join(take(texts, 650_000))[: int(650_000 * scale)],
        many=list(islice(cycle(Random(0).sample(shortest, len(shortest))), int(100_000 * scale))),
    )
