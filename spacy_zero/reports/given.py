"""Each method's accuracy when the zeros are given, as they are in the paper."""

from collections import Counter
from collections.abc import Mapping, Sequence

from spacy_zero.reports.tables import table
from spacy_zero.training.alignment import Aligned
from spacy_zero.training.gold import ZERO_GROUPS
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import Prediction, is_right, percent
from spacy_zero.types import CASES, Kind
from spacy_zero.zeros.finishing import analyse_all
from spacy_zero.zeros.readings import Given, Method


def report(methods: Mapping[str, Method], corpora: Mapping[str, Sequence[Aligned]]) -> str:
    rows = [
        [
            name,
            *(figure for documents in corpora.values() for figure in _accuracy(method, documents)),
        ]
        for name, method in methods.items()
    ]
    return table(
        "Accuracy on test with the zeros given, %",
        ["method", *(f"{corpus} {kind}" for corpus in corpora for kind in ("all", "in the text"))],
        rows,
        "The paper has 66.3 on news and 50.2 on editorials, for antecedents in the text. Here a "
        "method is not told which zeros those are, and may answer with an exophor.",
    )


def _accuracy(method: Method, documents: Sequence[Aligned]) -> tuple[float, float]:
    right: Counter[str | None] = Counter()
    total: Counter[str | None] = Counter()
    for aligned in progress(documents, "With zeros given"):
        gold = aligned.gold
        total.update(
            slot.group for unit in gold.units if unit.verbal for slot in unit.slots.values()
        )
        slots = {
            predicate: {
                case for case in CASES if aligned.slot(predicate, case).group in ZERO_GROUPS
            }
            for predicate in aligned.predicates()
        }
        (readings,) = analyse_all([(aligned.parse, Given(slots))], method)
        for answer in Prediction.from_readings(aligned.parse, readings).answers:
            if answer.kind is Kind.ZERO and is_right(gold, answer):
                right[
                    gold.units[gold.predicate_unit(*answer.predicate)].slots[answer.case].group
                ] += 1
    everything, in_text = (
        percent(sum(right[g] for g in groups), sum(total[g] for g in groups))
        for groups in (ZERO_GROUPS, ("intra", "inter"))
    )
    return everything, in_text
