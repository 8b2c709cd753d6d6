"""Fitting a method's thresholds and calibration on dev."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from sklearn.linear_model import LogisticRegression

from spacy_zero.training.alignment import Aligned
from spacy_zero.training.scoring import Prediction, Tally
from spacy_zero.types import Kind
from spacy_zero.zeros.finishing import analyse
from spacy_zero.zeros.readings import Given, Method, Tuning, logit

_FEWEST_TO_CALIBRATE = 20


def tally(method: Method, documents: Iterable[Aligned]) -> Tally:
    total = Tally()
    for aligned in documents:
        readings = analyse(aligned.parse, method, Given())
        total.add(aligned.gold, Prediction.from_readings(aligned.parse, readings))
    return total


def tune(
    method_with: Callable[[Tuning], Method], grid: Iterable[Tuning], dev: Sequence[Aligned]
) -> Tuning:
    """The thresholds with the best zero F1, and Platt scaling of the scores that they give."""
    trials = ((tuning, tally(method_with(tuning), dev)) for tuning in grid)
    tuning, best = max(trials, key=lambda trial: trial[1].f1())
    zeros = [(score, right) for kind, score, right in best.listed if kind is Kind.ZERO]
    direct = [(score, right) for kind, score, right in best.listed if kind is not Kind.ZERO]
    return replace(tuning, zeros=_platt(zeros), direct=_platt(direct))


def _platt(outcomes: list[tuple[float, bool]]) -> tuple[float, float]:
    rights = [right for _, right in outcomes]
    if min(rights.count(True), rights.count(False)) < _FEWEST_TO_CALIBRATE:
        return 1.0, 0.0
    model = LogisticRegression().fit([[logit(score)] for score, _ in outcomes], rights)
    return round(float(model.coef_[0, 0]), 4), round(float(model.intercept_[0]), 4)
