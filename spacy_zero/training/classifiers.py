"""scikit-learn's classifiers over named boolean features."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from spacy_zero.zeros.linear import BIAS, Linear

Example = tuple[list[str], int]
_NEGLIGIBLE = 0.02


def vectorizer(min_count: int = 2) -> CountVectorizer:
    """Features that are seen only once are dropped."""
    return CountVectorizer(analyzer=list, binary=True, min_df=min_count, dtype=np.float64)


def svm(labels: Sequence[int], cost: float, balance: float) -> LinearSVC:
    """`balance` 0 is the paper's svm1. 1 is its svm2, with C+/C- = negatives/positives."""
    ratio = (len(labels) - sum(labels)) / max(sum(labels), 1)
    return LinearSVC(C=cost, class_weight={1: ratio**balance}, dual=True, random_state=0, tol=1e-2)


def weights_of(model: Any, names: Sequence[str]) -> dict[str, float]:
    return {
        BIAS: float(model.intercept_[0]),
        **dict(zip(names, model.coef_[0].tolist(), strict=True)),
    }


def fit_logistic(examples: Sequence[Example], classes: int, cost: float) -> Linear:
    """A softmax over `classes` outputs. One that the data never shows is never predicted."""
    labels = [label for _, label in examples]
    seen = sorted(set(labels))
    bias = [0.0 if label in seen else -30.0 for label in range(classes)]
    if len(seen) < 2:
        return Linear({BIAS: bias if seen else [0.0] + [-30.0] * (classes - 1)})
    encoder = vectorizer()
    model = LogisticRegression(alpha=1 / cost, max_iter=300, tol=1e-4)
    model.fit(encoder.fit_transform([features for features, _ in examples]), labels)
    names = [BIAS, *encoder.get_feature_names_out()]
    table = np.zeros((len(names), classes))
    table[0] = bias
    table[:, seen[1:] if len(seen) == 2 else seen] = np.vstack([model.intercept_, model.coef_.T])
    kept = np.abs(table).max(axis=1) > _NEGLIGIBLE
    kept[0] = True
    return Linear({names[i]: table[i].round(3).tolist() for i in np.flatnonzero(kept)})
