"""Fitting a method's thresholds and calibration on dev."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain

import numpy as np
from sklearn.linear_model import LogisticRegression

from spacy_zero.training.alignment import Aligned, Corpora
from spacy_zero.training.scoring import Prediction, Tally
from spacy_zero.zeros.finishing import analyse_all
from spacy_zero.zeros.readings import Given, Method, Tuning, logit, sort_of

_FEWEST_TO_CALIBRATE = 20


def tally(method: Method, documents: Iterable[Aligned]) -> Tally:
    total, documents = Tally(), list(documents)
    found = analyse_all([(aligned.parse, Given()) for aligned in documents], method)
    for aligned, readings in zip(documents, found, strict=True):
        total.add(aligned.gold, Prediction.from_readings(aligned.parse, readings))
    return total


def tune(method_with: Callable[[Tuning], Method], grid: Iterable[Tuning], dev: Corpora) -> Tuning:
    """The thresholds with the best zero F1, and Platt scaling of the scores that they give.

    Each corpus has the same weight in the scaling, so that the largest genre does not set it.
    """
    tuning = max(grid, key=lambda trial: tally(method_with(trial), chain(*dev.values())).f1())
    outcomes = defaultdict(list)
    for documents in dev.values():
        listed = tally(method_with(tuning), documents).listed
        for answer, right in listed:
            outcome = logit(answer.score), right, 1 / len(listed)
            outcomes[sort_of(answer.kind, answer.filler)].append(outcome)
    return replace(tuning, scaling={sort: _platt(found) for sort, found in outcomes.items()})


def _platt(outcomes: list[tuple[float, bool, float]]) -> tuple[float, float]:
    logits, rights, weights = map(np.array, zip(*outcomes, strict=True))
    if min(rights.sum(), (~rights).sum()) < _FEWEST_TO_CALIBRATE:
        return 1.0, 0.0
    model = LogisticRegression().fit(logits[:, None], rights, weights / weights.mean())
    return round(float(model.coef_[0, 0]), 4), round(float(model.intercept_[0]), 4)
