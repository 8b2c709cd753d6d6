"""The learned zero detector: which words are predicates, and which of their cases are omitted."""

from dataclasses import dataclass
from functools import lru_cache
from math import log

from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.syntax.clauses import last_word
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import CASES, GAPS, Case
from spacy_zero.zeros.decoding import decode, is_predicate
from spacy_zero.zeros.linear import Linear, sigmoid
from spacy_zero.zeros.readings import Given, Option, Reading, Scores, Tuning

_MOST_DEPENDENTS = 8


@lru_cache(maxsize=100_000)
def bucket(share: float) -> int:
    """A probability on a coarse logarithmic scale."""
    return min(round(-1.5 * log(max(share, 1e-6))), 9)


class Site:
    """The features of one possible predicate, of its dependents and of its slots."""

    def __init__(self, parse: Parse, predicate: Predicate, lexicon: Lexicon) -> None:
        self.parse, self.predicate, self.lexicon = parse, predicate, lexicon
        words, phrase = parse.words, predicate.phrase
        self.verb = lexicon.verb(words, predicate)
        children = [parse.phrases[i] for i in phrase.children[-_MOST_DEPENDENTS:]]
        self.particles = list(dict.fromkeys(child.particle for child in children))
        self.marked = "".join(p for p in "がをには" if p in self.particles)
        self.dependents = [m for child in children if (m := parse.head_mention(child))]
        self.dependents += [m for m in parse.by_phrase[phrase.index] if m.word < predicate.word]
        self.shape = f"{predicate.kind} {predicate.voice}"
        self.frame = " ".join(lexicon.frames.frame(self.verb))
        self.rates = [f"{c}~{bucket(lexicon.frames.share(self.verb, c))}" for c in CASES]
        word, last = words[predicate.word], words[last_word(words, phrase)]
        tail = [w.norm for w in words[predicate.word + 1 : phrase.end]]
        role = "adnominal" if phrase.adnominal else "root" if phrase.parent < 0 else word.dep
        governor = words[parse.phrases[phrase.parent].core].norm if phrase.parent >= 0 else ""
        before = words[predicate.start - 1].norm if predicate.start else ""
        self.features = [
            f"lemma={predicate.lemma}", f"lemma={predicate.lemma} {predicate.voice}",
            f"shape={self.shape}", f"tag={word.tag} {predicate.kind}", f"tail={''.join(tail)}",
            f"role={role} {predicate.kind}", f"last={last.norm} {last.form} {predicate.kind}",
            f"cluster={self.verb.cluster}", f"governor={governor}", f"frame={self.frame}",
            f"before={before} {predicate.lemma}", f"marked={self.marked} {self.shape}",
            f"core={predicate.word == phrase.core} {word.dep}", f"role={role} {predicate.lemma}",
            f"children={min(len(children), 2)} {predicate.kind} {last.text if tail else ''}",
            *self.rates, *(f"has={norm}" for norm in tail), *(f"with={p}" for p in self.particles),
            *(f"inflection={name}" for name in predicate.inflections),
        ]  # fmt: skip

    def pair_features(self, mention: Mention, link: str) -> list[str]:
        """For a dependent with its particle as the `link`, or for a modified noun."""
        word, predicate = self.parse.words[mention.word], self.predicate
        classes = self.lexicon.nouns.of(word)
        distance = min(abs(predicate.phrase.index - mention.phrase.index), 4)
        fits = [
            f"{case}~{bucket(self.lexicon.frames.preference(self.verb, case, classes))}"
            for case in CASES[:3]
        ]
        facts = [
            "", word.norm, word.tag, word.dep, self.shape, f"near{distance}", self.frame,
            f"{predicate.lemma} {predicate.voice}", f"{self.marked} {self.shape}",
            f"{self.marked} {classes[0]}", f"{self.marked} {self.rates[1]} {classes[-1]}",
            f"#{self.lexicon.nouns.cluster(word)}", f"{predicate.lemma} {classes[0]}",
            f"{self.shape} {classes[0]}", f"core{predicate.word == predicate.phrase.core}",
            *classes, *self.rates, *(f"fit {fit}" for fit in fits),
            *(f"{self.marked} {fit}" for fit in fits),
        ]  # fmt: skip
        return [f"{link}|{fact}" for fact in facts]

    def dependent_features(self, mention: Mention) -> list[str]:
        inside = mention.phrase is self.predicate.phrase
        return self.pair_features(mention, "inside" if inside else mention.phrase.particle)

    def gap_features(self, noun: Mention) -> list[str]:
        return self.features + self.pair_features(noun, "head")

    def slot_features(self, reading: Reading) -> list[str]:
        filled = " ".join(reading.choices)
        return [
            *self.features,
            f"filled={filled} {self.shape}",
            f"filled={filled} {self.predicate.lemma}",
            f"gap={reading.head is not None} {reading.gap}",
            *(f"filled={filled} {rate}" for rate in self.rates),
        ]


@dataclass
class Detector:
    """Logistic models. `dependent` chooses among the cases and none; `omitted` has one per case."""

    predicate: Linear
    dependent: Linear
    gap: Linear
    omitted: dict[Case, Linear]

    def __post_init__(self) -> None:
        self._omission_odds = Linear.side_by_side(list(self.omitted.values()))

    def read_direct(self, site: Site, given: Given) -> Reading | None:
        """The overt and hidden arguments."""
        probability = self.predicate.probabilities(site.features)[1]
        if not is_predicate(site.predicate, probability, given):
            return None
        forced = given.cases(site.predicate)
        options: dict[Case, list[Option]] = {case: [] for case in CASES if case not in forced}
        for mention in site.dependents:
            shares = self.dependent.probabilities(site.dependent_features(mention))
            for case, share in zip(CASES, shares, strict=False):
                if share > 0.05 and case in options:
                    options[case].append((mention, share))
        gaps = [0.0] * len(GAPS)
        if nouns := site.parse.modified_nouns(site.predicate):
            gaps = self.gap.probabilities(site.gap_features(nouns[0]))
            for case, share in zip(CASES, gaps, strict=False):
                if case in options:
                    options[case].append((nouns[0], share))
        scores = Scores(site.predicate, probability, options, gaps)
        return decode(site.parse, scores, given, Tuning(floor=0.35, absence=1e6))

    def omissions(self, site: Site, reading: Reading) -> dict[Case, float]:
        """For each case that nothing in the clause fills, the chance that it is a zero."""
        odds = self._omission_odds.margins(site.slot_features(reading))
        return {
            case: reading.probability * sigmoid(margin)
            for case, margin in zip(self.omitted, odds, strict=True)
            if case not in reading.choices
        }
