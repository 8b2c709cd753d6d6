"""The learned lexicon that the detector, the resolver and the clause classifier share."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from spacy_zero import store
from spacy_zero.lexicon.frames import CaseFrames, Verb
from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.syntax.words import Word


@dataclass(eq=False)
class Lexicon:
    """`spellings[form][entry]` counts how often a verb entry is written in that form.

    `attributes` gives each vector row one of 36 coarse clusters, for verb semantic attributes.
    """

    nouns: NounClasses
    frames: CaseFrames
    spellings: dict[str, dict[str, int]]
    attributes: list[int]

    def verb(self, words: list[Word], predicate: Predicate) -> Verb:
        cluster = self.nouns.cluster(words[predicate.word])
        return Verb(predicate.lemma, predicate.kind, predicate.voice, cluster)

    def head(self, noun: Word) -> Verb:
        """The key under which the frames count a noun's gaps, as the head of relative clauses."""
        return Verb(noun.norm, "head", "", self.nouns.cluster(noun))

    @cached_property
    def entry_counts(self) -> Counter[str]:
        """Each verb entry's frequency, over all its spellings."""
        counts: Counter[str] = Counter()
        for entries in self.spellings.values():
            counts.update(entries)
        return counts

    @classmethod
    def load(cls, folder: Path) -> Lexicon:
        path = store.locate(folder, store.LEXICON, shared=True)
        with store.reading(path):
            data = store.read_json(path)
            nouns = NounClasses(data["listed"], data["guessed"], data["clusters"])
            frames = CaseFrames(data["frames"], data["transitive"])
            return cls(nouns, frames, data["spellings"], data["attributes"])

    def save(self, folder: Path) -> None:
        data = {
            "listed": self.nouns.listed,
            "guessed": self.nouns.guessed,
            "clusters": self.nouns.clusters,
            "frames": self.frames.counts,
            "transitive": self.frames.transitive,
            "spellings": self.spellings,
            "attributes": self.attributes,
        }
        store.write_json(folder / store.LEXICON, data)
