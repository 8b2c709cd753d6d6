"""Training the detector and the SVM of the paper's methods."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

from spacy_zero import store
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.training.alignment import Aligned, Corpora
from spacy_zero.training.classifiers import Example, fit_logistic, svm, vectorizer, weights_of
from spacy_zero.training.gold import ZERO_GROUPS
from spacy_zero.training.progress import progress
from spacy_zero.training.tuning import tune
from spacy_zero.types import CASES, GAPS, Case, Exophor
from spacy_zero.zeros import paper
from spacy_zero.zeros.decoding import is_dependent
from spacy_zero.zeros.detector import Detector, Site
from spacy_zero.zeros.features import ZeroFeatures, conjoined
from spacy_zero.zeros.linear import BIAS
from spacy_zero.zeros.ranking import KEY_LETTERS, keys_of
from spacy_zero.zeros.readings import Choice, Filler, Given, Reading, Tuning
from spacy_zero.zeros.registry import EXTENDED, Entry, Registry, Scope

Training = Sequence[tuple[Aligned, Lexicon]]
_SVM_COST = 0.01
# With exophors and our own features, the plain SVM does better on dev than the cost-weighted one.
_SVM_BALANCE = 0.0
_FLOORS = (0.15, 0.2, 0.25, 0.3)


@dataclass
class GoldZero:
    """A gold zero as the resolver would meet it."""

    site: Site
    case: Case
    group: str | None
    offered: list[Entry]
    answers: list[Filler]
    chosen: Filler | None = None


def gold_zeros(
    aligned: Aligned,
    lexicon: Lexicon,
    scope: Scope,
    resolve: Callable[[GoldZero], Filler | None] | None = None,
) -> Iterator[GoldZero]:
    """Each zero is resolved rightly before the next, or else by `resolve`.

    The paper's scope has only ga, wo and ni zeros whose antecedents are in the text.
    """
    registry = Registry(aligned.parse, scope)
    for predicate in aligned.predicates():
        site, reading = Site(aligned.parse, predicate, lexicon), Reading(predicate, 1.0)
        heads, zeros = aligned.parse.modified_nouns(predicate)[:1], []
        for case in CASES:
            slot = aligned.slot(predicate, case)
            answers = aligned.fillers(slot)
            direct = [f for f in answers if f in heads or is_dependent(f, predicate)]
            if scope.extended:
                # An argument that the parser misattached will be taken for a zero.
                is_zero = slot.group in ZERO_GROUPS or bool(slot.group and answers and not direct)
            else:
                is_zero = slot.group in ("intra", "inter") and case is not Case.GA2
            if is_zero:
                zeros.append((case, slot.group, answers))
            elif slot.group and answers:
                reading.choices[case] = Choice((direct or answers)[0], 1.0)
        for case, group, answers in zeros:
            zero = GoldZero(site, case, group, registry.offer(reading), answers)
            usable = (f for f in answers if scope.extended or not isinstance(f, Exophor))
            zero.chosen = resolve(zero) if resolve else next(usable, None)
            yield zero
            if zero.chosen:
                reading.choices[case] = Choice(zero.chosen, 1.0)
                registry.register(reading, case, zero.chosen)


def fit_detector(training: Training) -> Detector:
    predicates: list[Example] = []
    dependents: list[Example] = []
    gaps: list[Example] = []
    real: list[tuple[Aligned, Site]] = []
    for aligned, lexicon in progress(training, "Detector features"):
        for predicate in aligned.parse.predicates:
            site = Site(aligned.parse, predicate, lexicon)
            predicates.append((site.features, int(aligned.is_predicate(predicate))))
            if not aligned.is_predicate(predicate):
                continue
            real.append((aligned, site))
            fillers = [aligned.fillers(aligned.slot(predicate, case)) for case in CASES]
            for mention in site.dependents:
                label = next((i for i, f in enumerate(fillers) if mention in f), len(CASES))
                dependents.append((site.dependent_features(mention), label))
            nouns, gold_gaps = (
                aligned.parse.modified_nouns(predicate),
                aligned.units[predicate].gaps,
            )
            if nouns:
                label = GAPS.index(gold_gaps[0] if gold_gaps else None)
                label = next((i for i, f in enumerate(fillers) if nouns[0] in f), label)
                gaps.append((site.gap_features(nouns[0]), label))
    detector = Detector(
        fit_logistic(predicates, 2, cost=1.0),
        fit_logistic(dependents, len(CASES) + 1, cost=0.3),
        fit_logistic(gaps, len(GAPS), cost=0.3),
        {},
    )
    slots: dict[Case, list[Example]] = {case: [] for case in CASES}
    for aligned, site in progress(real, "Slot features"):
        if reading := detector.read_direct(site, Given()):
            features = site.slot_features(reading)
            for case in set(CASES) - set(reading.choices):
                slots[case].append((features, int(bool(aligned.slot(site.predicate, case).group))))
    omitted = {case: fit_logistic(slots[case], 2, cost=0.3) for case in CASES}
    return replace(detector, omitted=omitted)


def fit_svm(training: Training) -> dict[Case, dict[str, float]]:
    """One SVM with shared and case-specific features, folded into a table for each case."""
    labels: list[int] = []

    def rows() -> Iterator[list[str]]:
        for aligned, lexicon in progress(training, "SVM features"):
            for zero in gold_zeros(aligned, lexicon, EXTENDED):
                describer = ZeroFeatures(zero.site, zero.case, zero.offered)
                for entry in zero.offered:
                    labels.append(int(entry.filler in zero.answers))
                    keys = keys_of(zero.site, zero.case, entry)
                    yield conjoined(describer.extended(entry, keys), zero.case)

    encoder = vectorizer()
    matrix = encoder.fit_transform(rows())
    model = svm(labels, _SVM_COST, _SVM_BALANCE).fit(matrix, labels)
    weights = weights_of(model, encoder.get_feature_names_out())
    shared = [name for name in weights if name.partition(":")[0] not in CASES]
    return {
        case: {
            name: weight
            for name in shared
            if abs(weight := round(weights[name] + weights.get(f"{case}:{name}", 0), 3)) > 0.01
            or name == BIAS
        }
        for case in CASES
    }


def train_linear(training: Training, lexicon: Lexicon, dev: Corpora, output: Path) -> None:
    detector, weights = fit_detector(training), fit_svm(training)
    tunings = {}
    for name in progress(paper.METHODS, "Tuning"):
        method_with = partial(paper.PaperMethod, name, KEY_LETTERS, lexicon, detector, weights)
        tunings[name] = asdict(tune(method_with, [Tuning(floor) for floor in _FLOORS], dev))
    data = {
        "predicate": detector.predicate.weights,
        "dependent": detector.dependent.weights,
        "gap": detector.gap.weights,
        "omitted": {case: model.weights for case, model in detector.omitted.items()},
        "svm": weights,
        "tuning": tunings,
    }
    store.write_json(output / store.LINEAR, data)
