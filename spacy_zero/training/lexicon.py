"""Building the lexicon from JUMAN's dictionary, ja_ginza's vectors and the training data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import regex
from sklearn.cluster import MiniBatchKMeans
from sklearn.linear_model import RidgeClassifier
from sklearn.preprocessing import normalize

from spacy_zero.lexicon.frames import USES, CaseFrames
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.lexicon.nouns import CATEGORIES, PERSON, NounClasses
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.training.alignment import Aligned
from spacy_zero.training.parsed import ginza
from spacy_zero.types import CASES, Exophor

_FOLDS = 5
_CLUSTERS = 200
_ATTRIBUTES = 36
_PARTNERS = ({"自"}, {"他"})
_ENTRY = regex.compile(
    r"見出し語 (?P<forms>.*?)\)\((?:活用型|意味情報|読み).*代表表記:(?P<name>[^/]+)/"
)


def from_dictionary(juman: Path) -> Lexicon:
    """Noun classes, verb spellings and transitivity, with no frames yet."""
    listed: dict[str, list[str]] = defaultdict(list)
    spellings: dict[str, dict[str, int]] = defaultdict(dict)
    partners: dict[str, set[str]] = defaultdict(set)
    for file in ("ContentW.dic", "Suffix.dic", "Noun.hukusi.dic"):
        for line in (juman / file).read_text("utf-8").splitlines():
            if not (entry := _ENTRY.search(line)):
                continue
            forms = regex.findall(r"[^\s()\d.]+", entry["forms"])
            if line.startswith("(動詞"):
                pair = regex.search(r"自他動詞:(.)", line)
                partners[entry["name"]].add(pair[1] if pair else "")
                for form in forms:
                    spellings[form][entry["name"]] = 0
            elif category := regex.search(r'カテゴリ:([^ "]+)', line):
                names = [CATEGORIES[c] for c in category[1].split(";") if c in CATEGORIES]
                for form in {entry["name"], *forms[:1]}:
                    listed[form] = list(dict.fromkeys(listed[form] + names))
    vectors = ginza().vocab.vectors
    table = normalize(np.asarray(vectors.data))
    rows = {noun: row for noun in sorted(listed) if (row := vectors.find(key=noun)) >= 0}
    senses = [(row, name) for noun, row in rows.items() for name in listed[noun]]
    guesser = RidgeClassifier().fit(table[[row for row, _ in senses]], [name for _, name in senses])
    nouns = NounClasses(dict(listed), guesser.predict(table).tolist(), _clusters(table, _CLUSTERS))
    # An entry names its partner's kind. Homographs, such as 開く's, must agree.
    transitive = {verb: "自" in kinds for verb, kinds in partners.items() if kinds in _PARTNERS}
    return Lexicon(
        nouns, CaseFrames({}, transitive), dict(spellings), _clusters(table, _ATTRIBUTES)
    )


def _clusters(table: np.ndarray, count: int) -> list[int]:
    return MiniBatchKMeans(count, random_state=0, n_init=1).fit_predict(table).tolist()


def with_frames(base: Lexicon, documents: Iterable[Aligned]) -> Lexicon:
    """The lexicon with case frames and spelling frequencies counted in these documents."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    spellings = {form: dict.fromkeys(entries, 0) for form, entries in base.spellings.items()}
    for aligned in documents:
        for predicate in aligned.predicates():
            events = [USES, *dict.fromkeys(_events(base, aligned, predicate))]
            for level in base.verb(aligned.parse.words, predicate).levels():
                counts[level].update(events)
            heads, gaps = aligned.parse.modified_nouns(predicate), aligned.units[predicate].gaps
            if heads and gaps:
                for level in base.head(aligned.parse.words[heads[0].word]).levels():
                    counts[level].update([USES, f"gap:{gaps[0]}"])
            entries = spellings.get(aligned.parse.words[predicate.word].lemma, {})
            if predicate.lemma in entries:
                entries[predicate.lemma] += 1
    frames = replace(base.frames, counts={level: dict(events) for level, events in counts.items()})
    return replace(base, frames=frames, spellings=spellings)


def _events(lexicon: Lexicon, aligned: Aligned, predicate: Predicate) -> Iterator[str]:
    words, nouns = aligned.parse.words, lexicon.nouns
    for case in CASES:
        for filler in aligned.fillers(aligned.slot(predicate, case))[:1]:
            yield str(case)
            if isinstance(filler, Exophor):
                yield from (f"{case}:{name}" for name in (*PERSON, filler))
            else:
                yield f"{case}#{nouns.cluster(words[filler.word])}"
                yield from (f"{case}:{name}" for name in nouns.of(words[filler.word]))
    for child in (aligned.parse.phrases[i] for i in predicate.phrase.children):
        if child.particle in ("で", "と", "から", "へ"):
            word = words[child.core]
            classes = ("clause",) if child.clause == child.index else nouns.of(word)
            yield f"{child.particle}:{classes[-1]}"


def jackknifed(base: Lexicon, documents: Sequence[Aligned]) -> list[tuple[Aligned, Lexicon]]:
    """Each document with frames that were not counted in it, as for a document never seen."""
    lexicons = [
        with_frames(base, (d for i, d in enumerate(documents) if i % _FOLDS != fold))
        for fold in range(_FOLDS)
    ]
    return [(document, lexicons[i % _FOLDS]) for i, document in enumerate(documents)]
