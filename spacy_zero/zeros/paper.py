"""The methods `ranker`, `svm` and `ranker_svm`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

from spacy_zero import store
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.syntax.parse import Parse
from spacy_zero.types import CASES, Case, Exophor
from spacy_zero.zeros.decoding import MAX_ALTERNATIVES, entity_of
from spacy_zero.zeros.detector import Detector, Site
from spacy_zero.zeros.features import ZeroFeatures
from spacy_zero.zeros.linear import BIAS, Linear, softmax
from spacy_zero.zeros.ranking import Keys, combine, keys_of, rank
from spacy_zero.zeros.readings import Choice, Document, Given, Reading, Tuning
from spacy_zero.zeros.registry import EXTENDED, Entry, Registry

METHODS = ("ranker_svm", "ranker", "svm")
_EXPLAINED = 6
_LIKELY_ZERO = 0.3
# An SVM's margins are about this much flatter than log odds.
_SHARPNESS = 3.0


@dataclass(frozen=True)
class PaperMethod:
    """`svm` has the SVM's weights for each case."""

    name: str
    order: str
    lexicon: Lexicon
    detector: Detector
    svm: dict[Case, dict[str, float]]
    tuning: Tuning

    @classmethod
    def load(cls, folder: Path, name: str, order: str, lexicon: Lexicon) -> PaperMethod:
        path = store.locate(folder, store.LINEAR)
        with store.reading(path):
            data = store.read_json(path)
            models = [Linear.from_json(data[part]) for part in ("predicate", "dependent", "gap")]
            omitted = {case: Linear.from_json(data["omitted"][case]) for case in CASES}
            detector = Detector(models[0], models[1], models[2], omitted)
            return cls(name, order, lexicon, detector, data["svm"], Tuning(**data["tuning"][name]))

    def read(self, documents: Sequence[Document]) -> list[list[Reading]]:
        return [self._read(parse, given) for parse, given in documents]

    def _read(self, parse: Parse, given: Given) -> list[Reading]:
        registry = Registry(parse, EXTENDED)
        readings = []
        for predicate in parse.predicates:
            site = Site(parse, predicate, self.lexicon)
            reading = self.detector.read_direct(site, given)
            if reading is None:
                continue
            readings.append(reading)
            if given.slots is None:
                slots = self.detector.omissions(site, reading)
            else:
                slots = {case: 1.0 for case in CASES if case in given.cases(predicate)}
            for case, probability in slots.items():  # ga first
                if probability >= _LIKELY_ZERO and (offered := registry.offer(reading)):
                    choice = self._resolve(site, case, offered, probability)
                    if choice.score >= self.tuning.floor or given.slots is not None:
                        reading.choices[case] = choice
                        registry.register(reading, case, choice.filler)
        return readings

    def _resolve(self, site: Site, case: Case, offered: list[Entry], probability: float) -> Choice:
        keys = [keys_of(site, case, entry) for entry in offered]
        order = rank(keys, self.order)
        if self.name == "ranker":
            shares = {index: 0.5 ** (place + 1) for place, index in enumerate(order)}
            reasons = [_describe(site, offered[i], keys[i]) for i in order[:_EXPLAINED]]
        else:
            weights, describer = self.svm[case], ZeroFeatures(site, case, offered)
            features = list(map(describer.extended, offered, keys, strict=True))
            terms = [list(map(weights.get, names, repeat(0.0))) for names in features]
            margins = [sum(values, weights[BIAS]) for values in terms]
            shares = dict(enumerate(softmax([_SHARPNESS * margin for margin in margins])))
            best = sorted(order, key=lambda index: -margins[index])
            first = best if self.name == "svm" else combine(order, margins.__getitem__)
            order = list(dict.fromkeys([first[0], *best]))
            reasons = [
                f"{_describe(site, offered[i], keys[i])}  g={margins[i]:+.2f}  "
                + _strongest(features[i], terms[i])
                for i in order[:_EXPLAINED]
            ]
        entities: dict[Hashable, list[int]] = {}
        for index in order:
            entities.setdefault(entity_of(offered[index].filler, site.predicate), []).append(index)
        (filler, score), *others = [
            (offered[indices[0]].filler, probability * sum(shares[i] for i in indices))
            for indices in entities.values()
        ]
        others.sort(key=lambda option: -option[1])
        return Choice(filler, score, others[:MAX_ALTERNATIVES], tuple(reasons))


def _describe(site: Site, entry: Entry, keys: Keys) -> str:
    filler, words = entry.filler, site.parse.words
    if isinstance(filler, Exophor):
        name = str(filler)
    else:
        name = "".join(word.text for word in words[filler.start : filler.word + 1])
    mark = entry.particle if entry.explicit or not entry.particle else f" (zero {entry.particle})"
    return f"{name}{mark}  " + "Vi={} Re={} Ag={} Di={} Sa={}".format(*keys)


def _strongest(features: list[str], weights: list[float]) -> str:
    sizes = list(map(abs, weights))
    largest = sorted(range(len(sizes)), key=sizes.__getitem__, reverse=True)[:3]
    return ", ".join(f"{features[i]} {weights[i]:+.2f}" for i in largest if sizes[i])
