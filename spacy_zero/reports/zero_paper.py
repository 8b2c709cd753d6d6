"""Isozaki and Hirao's experiments, on these corpora: Tables 1 and 2, and the ablation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat

from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.reports.tables import table
from spacy_zero.training.alignment import Aligned
from spacy_zero.training.classifiers import svm, vectorizer, weights_of
from spacy_zero.training.linear import GoldZero, Training, gold_zeros
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import percent
from spacy_zero.types import Case
from spacy_zero.zeros.features import ZeroFeatures
from spacy_zero.zeros.linear import BIAS
from spacy_zero.zeros.ranking import combine, keys_of, rank
from spacy_zero.zeros.readings import Filler
from spacy_zero.zeros.registry import EXTENDED, PAPER

Margins = Callable[[list[list[str]]], Sequence[float]]
_LEARNERS = ("mem", "svm1", "svm2", "tree")
_COST = 0.1
_ABLATED = ("Parallel", "Unfinished", "Intra")
# The paper's first, mem, svm1 and svm2, on general news and then on editorials.
_TABLE_1 = {
    "best": "– 51.0 56.8 55.9 / – 43.4 45.1 45.1",
    "vrads": "64.3 53.0 58.5 66.3 / 45.3 44.0 45.9 47.3",
    "vards": "64.0 53.0 58.5 66.0 / 45.9 44.2 45.9 46.9",
    "rvads": "63.4 51.0 58.5 66.3 / 44.4 43.4 46.1 47.5",
    "avrds": "62.8 53.0 58.5 66.0 / 44.2 44.0 45.9 46.9",
    "vrdsa": "55.9 53.0 58.5 65.7 / 43.4 44.0 45.9 48.6",
    "adsvr": "53.0 51.0 57.9 62.8 / 43.8 43.4 46.3 48.6",
    "davrs": "39.5 53.0 57.6 62.5 / 34.6 44.2 46.1 50.2",
}
_TABLE_2 = {
    "Ag=0": (1.22, 0.76), "ZP=ni": (0.46, None), "CSem=concrete": (0.39, 0.24),
    "CP=が": (0.37, 0.36), "Intra": (0.37, 0.38), "CSem=agent": (0.34, 0.32), "CP=は": (0.33, 0.24),
    "Di=0": (0.23, 0.45), "Parallel": (0.09, 0.52), "Unfinished": (0.06, 0.24),
    "Relative": (-0.07, -0.23), "CP=も": (-0.21, None), "CP=の": (-0.23, -0.40),
    "ZP=wo": (-0.32, None), "Di=3": (-0.37, -0.49), "Vi=1": (-0.69, -0.59),
}  # fmt: skip


def _rows(zero: GoldZero) -> list[list[str]]:
    describer = ZeroFeatures(zero.site, zero.case, zero.offered)
    return [describer.paper(entry, keys_of(zero.site, zero.case, entry)) for entry in zero.offered]


def _linear(weights: dict[str, float], rows: list[list[str]]) -> list[float]:
    return [weights[BIAS] + sum(map(weights.get, row, repeat(0.0))) for row in rows]


@dataclass
class _Experiment:
    test: Sequence[Aligned]
    lexicon: Lexicon

    def accuracy(self, order: str, margins: Margins | None) -> float:
        """Over every gold ga, wo and ni zero with an antecedent in the text, offered or not."""

        def resolve(zero: GoldZero) -> Filler | None:
            if not zero.offered:
                return None
            ranked = list(range(len(zero.offered)))
            if order != "best":
                ranked = rank(
                    [keys_of(zero.site, zero.case, entry) for entry in zero.offered], order
                )
            if margins:
                g = margins(_rows(zero))
                ranked = (
                    [max(ranked, key=g.__getitem__)]
                    if order == "best"
                    else combine(ranked, g.__getitem__)
                )
            return zero.offered[ranked[0]].filler

        zeros = (
            z for aligned in self.test for z in gold_zeros(aligned, self.lexicon, PAPER, resolve)
        )
        return percent(
            sum(zero.chosen in zero.answers for zero in zeros), self.count(("intra", "inter"))
        )

    def count(self, groups: Sequence[str]) -> int:
        return sum(
            slot.group in groups and case is not Case.GA2
            for aligned in self.test
            for unit in aligned.gold.units
            if unit.verbal
            for case, slot in unit.slots.items()
        )

    def coverage(self) -> Iterator[list[object]]:
        for name, scope in (("the paper's", PAPER), ("extended", EXTENDED)):
            zeros = [z for aligned in self.test for z in gold_zeros(aligned, self.lexicon, scope)]
            offered = [
                z.group
                for z in zeros
                if z.case is not Case.GA2 and any(e.filler in z.answers for e in z.offered)
            ]
            kinds = (("intra", "inter"), ("intra", "inter", "exophora"))
            yield [
                name,
                *(percent(sum(group in k for group in offered), self.count(k)) for k in kinds),
            ]


def report(
    corpus: str, training: Training, test: Sequence[Aligned], lexicon: Lexicon
) -> Iterator[str]:
    zeros = [zero for aligned, own in training for zero in gold_zeros(aligned, own, PAPER)]
    rows = [row for zero in zeros for row in _rows(zero)]
    labels = [int(entry.filler in zero.answers) for zero in zeros for entry in zero.offered]
    encoder = vectorizer()
    matrix, names = encoder.fit_transform(rows), list(encoder.get_feature_names_out())
    models = {
        "mem": LogisticRegression(max_iter=300),
        "svm1": svm(labels, _COST, balance=0),
        "svm2": svm(labels, _COST, balance=1),
    }
    weights = {name: weights_of(model.fit(matrix, labels), names) for name, model in models.items()}
    margins: dict[str, Margins] = {name: partial(_linear, w) for name, w in weights.items()}
    tree = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=20, random_state=0).fit(
        matrix, labels
    )
    margins["tree"] = lambda rows: tree.predict_proba(encoder.transform(rows))[:, 1] - 0.5
    experiment = _Experiment(test, lexicon)
    results = {
        order: [
            None if order == "best" else experiment.accuracy(order, None),
            *(experiment.accuracy(order, margins[name]) for name in _LEARNERS),
        ]
        for order in progress(_TABLE_1, f"Table 1 on {corpus}")
    }
    yield table(
        f"Table 1 on {corpus}: zeros resolved rightly, %",
        ["order", "first", *_LEARNERS, "the paper (first, mem, svm1, svm2): news / editorials"],
        [[order, *figures, _TABLE_1[order]] for order, figures in results.items()],
        f"{experiment.count(('intra', 'inter'))} test zeros, given, with antecedents in the text.",
    )
    yield table(
        f"Table 2 on {corpus}: svm2's weights",
        ["feature", "here", "news", "editorials"],
        [
            [name, round(weights["svm2"].get(name, 0), 2), *theirs]
            for name, theirs in _TABLE_2.items()
        ],
    )
    ablations = {}
    for removed in (*((name,) for name in _ABLATED), _ABLATED):
        kept = [i for i, name in enumerate(names) if name not in removed]
        model = svm(labels, _COST, balance=1).fit(matrix[:, kept], labels)
        margin = partial(_linear, weights_of(model, [names[i] for i in kept]))
        ablations[", ".join(removed)] = experiment.accuracy("vrads", margin)
    first, _, svm1, svm2, _ = (figure or 0.0 for figure in results["vrads"])
    yield table(
        f"Ablation on {corpus}: vrads+svm2",
        ["without", "accuracy"],
        [["nothing", svm2], *ablations.items()],
    )
    claims = {
        "vrads+svm2 beats vrads alone": svm2 > first,
        "vrads+svm2 beats vrads+svm1": svm2 > svm1,
        "vrads+svm2 beats svm2 alone": svm2 > (results["best"][3] or 0),
        "vrads alone beats svm2 alone": first > (results["best"][3] or 0),
        "vrads alone beats davrs alone": first > (results["davrs"][0] or 0),
        "Parallel, Unfinished and Intra are worth 4 points": svm2 - min(ablations.values()) >= 4,
    }
    yield table(
        f"The paper's claims on {corpus}",
        ["claim", "holds"],
        [[c, "yes" if h else "no"] for c, h in claims.items()],
    )
    yield table(
        f"Gold antecedents that the registry offers on {corpus}, %",
        ["candidates", "in the text", "with exophors"],
        experiment.coverage(),
    )
