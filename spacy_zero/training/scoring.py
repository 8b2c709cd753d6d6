"""Scoring predictions from raw text against gold, after Ueda et al. (COLING 2020)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy.tokens import Doc
from spacy.training import Example

from spacy_zero.records import Range
from spacy_zero.syntax.parse import Parse
from spacy_zero.training.annotated import gold_from_doc
from spacy_zero.training.gold import ZERO_GROUPS, Filler, GoldDocument, GoldSlot
from spacy_zero.types import CASES, PARTICLES, Case, Exophor, Gap, Kind
from spacy_zero.zeros.readings import Reading

GROUPS = ("zero", *ZERO_GROUPS, *(f"zero_{case}" for case in CASES), "case", "overt", "all")
GOLD = "spacy_zero.gold"
_BINS = 10


class Answer(NamedTuple):
    predicate: Range
    case: Case
    filler: Range | Exophor
    kind: Kind
    score: float


@dataclass
class Prediction:
    """A document's answers, and the gap of each relative clause by its predicate."""

    answers: list[Answer]
    gaps: dict[Range, Gap | None]

    @classmethod
    def from_doc(cls, doc: Doc) -> Prediction:
        def place(span: Any) -> Range:
            return span.start_char, span.end_char

        answers = [
            Answer(place(a.predicate), a.case, a.exophor or place(a.antecedent), a.kind, a.score)
            for a in doc._.arguments
        ]
        return cls(answers, {place(c.predicate): c.gap for c in doc._.relative_clauses})

    @classmethod
    def from_readings(cls, parse: Parse, readings: Iterable[Reading]) -> Prediction:
        prediction = cls([], {})
        for reading in readings:
            place = parse.characters(reading.predicate.start, reading.predicate.end)
            if reading.head:
                prediction.gaps[place] = reading.gap
            for case, choice in reading.choices.items():
                f = choice.filler
                filler = f if isinstance(f, Exophor) else parse.place(f)
                prediction.answers.append(Answer(place, case, filler, choice.kind, choice.score))
        return prediction


def filler_of(gold: GoldDocument, answer: Answer) -> Filler:
    return (
        answer.filler if isinstance(answer.filler, Exophor) else gold.unit_at(answer.filler[1] - 1)
    )


def is_right(gold: GoldDocument, answer: Answer) -> bool:
    slots = gold.units[gold.predicate_unit(*answer.predicate)].slots
    return answer.case in slots and filler_of(gold, answer) in slots[answer.case].accepted


@dataclass
class Tally:
    """Counts over documents. `listed` has each answer, and whether it is right."""

    right: Counter[str] = field(default_factory=Counter)
    said: Counter[str] = field(default_factory=Counter)
    gold: Counter[str] = field(default_factory=Counter)
    listed: list[tuple[Answer, bool]] = field(default_factory=list)
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, gold: GoldDocument, prediction: Prediction) -> None:
        answers: dict[tuple[int, Case], Filler] = {}
        for answer in prediction.answers:
            slot = gold.predicate_unit(*answer.predicate), answer.case
            answers.setdefault(slot, filler_of(gold, answer))
            self.listed.append((answer, is_right(gold, answer)))
        gaps = {gold.predicate_unit(*place): gap for place, gap in prediction.gaps.items()}
        for index, unit in enumerate(gold.units):
            if not unit.event_noun:
                for case in CASES:
                    if case in unit.slots or (index, case) in answers:
                        self._add_slot(gold, index, case, answers.get((index, case)))
            if unit.gaps:
                said = str(gaps.get(index, "not found"))
                accepted = [str(gap) for gap in unit.gaps]
                self.confusion[said if said in accepted else accepted[0], said] += 1

    def _add_slot(self, gold: GoldDocument, index: int, case: Case, answer: Filler | None) -> None:
        def count(counter: Counter[str], group: str) -> None:
            counter.update([group, "all", *(["zero", f"zero_{case}"] * (group in ZERO_GROUPS))])

        slot = gold.units[index].slots.get(case, GoldSlot())
        if answer in slot.accepted:
            for counter in (self.right, self.said, self.gold):
                count(counter, slot.accepted[answer])
            return
        if slot.group:
            count(self.gold, slot.group)
        if isinstance(answer, Exophor):
            count(self.said, "exophora")
        elif answer is not None:
            unit = gold.units[answer]
            overt = unit.parent == index and unit.text.rstrip("、，").endswith(PARTICLES[case])
            count(self.said, "overt" if overt else gold.group_of(index, answer))

    def f1(self, group: str = "zero") -> float:
        return percent(2 * self.right[group], self.said[group] + self.gold[group])

    def gap_accuracy(self) -> float:
        right = sum(n for (gold, said), n in self.confusion.items() if gold == said)
        return percent(right, self.confusion.total())

    def report(self) -> dict[str, Any]:
        report: dict[str, Any] = {
            group: {
                "f1": self.f1(group),
                "precision": percent(self.right[group], self.said[group]),
                "recall": percent(self.right[group], self.gold[group]),
                "n": self.gold[group],
            }
            for group in GROUPS
        }
        zeros = [(answer.score, right) for answer, right in self.listed if answer.kind is Kind.ZERO]
        errors = [0.0] * _BINS
        for score, right in zeros:
            errors[min(int(score * _BINS), _BINS - 1)] += right - score
        report["listed_zeros"] = {
            "precision": percent(sum(right for _, right in zeros), len(zeros)),
            "calibration_error": percent(sum(map(abs, errors)), len(zeros)),
            "n": len(zeros),
        }
        report["relative_clauses"] = {"accuracy": self.gap_accuracy(), **per_class(self.confusion)}
        return report


def per_class(confusion: Counter[tuple[str, str]]) -> dict[str, Any]:
    """Each gold class's F1, and the matrix itself as `confusion[gold][predicted]`."""
    matrix: dict[str, dict[str, int]] = {}
    for (gold, said), n in sorted(confusion.items()):
        matrix.setdefault(gold, {})[said] = n
    said_as = {name: sum(row.get(name, 0) for row in matrix.values()) for name in matrix}
    f1 = {
        name: percent(2 * row.get(name, 0), sum(row.values()) + said_as[name])
        for name, row in matrix.items()
    }
    macro = percent(sum(f1.values()) / 100, len(f1))
    return {"n": confusion.total(), "macro_f1": macro, "f1": f1, "confusion": matrix}


def percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1) if whole else 0.0


def score_examples(examples: Iterable[Example], **kwargs: Any) -> dict[str, float]:
    """spaCy's scores. A reference Doc carries a corpus's gold, or has its own `arguments`."""
    total = Tally()
    for example in examples:
        carried = example.reference.user_data.get(GOLD)
        gold = carried.gold if carried else gold_from_doc(example.reference, "")
        total.add(gold, Prediction.from_doc(example.predicted))
    scores = {"zero_f": total.f1(), "case_f": total.f1("case"), "gap_acc": total.gap_accuracy()}
    return {name: score / 100 for name, score in scores.items()}
