"""Training the relative clause tree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from sklearn.tree import DecisionTreeClassifier

from spacy_zero import store
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.relative.constructions import Construction
from spacy_zero.relative.integration import Interpretations, coordinate, interpretations, select
from spacy_zero.relative.parameters import Parameters
from spacy_zero.relative.rules import choose_gap
from spacy_zero.training.alignment import Aligned
from spacy_zero.training.classifiers import vectorizer
from spacy_zero.types import GAPS, Gap

_PRUNING = 0.0005


class GoldClause(NamedTuple):
    units: list[Interpretations]
    gaps: tuple[Gap | None, ...]


def gold_clauses(documents: Sequence[tuple[Aligned, Lexicon]]) -> Iterator[GoldClause]:
    """The gold clauses that are found from raw text."""
    for aligned, lexicon in documents:
        for predicate in aligned.predicates():
            heads, gaps = aligned.parse.modified_nouns(predicate), aligned.units[predicate].gaps
            if heads and gaps:
                clause = Construction(aligned.parse, predicate, heads[0])
                yield GoldClause(interpretations(clause, lexicon), gaps)


def fit_tree(rows: Sequence[Parameters], gaps: Sequence[Gap | None]) -> dict[str, Any]:
    """The root node of a `Tree`."""
    if not any(rows):
        return {"gap": Gap.GA.value, "score": 0.5, "n": 0}
    encoder = vectorizer(min_count=1)
    model = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=3, ccp_alpha=_PRUNING, random_state=0
    )
    model.fit(encoder.fit_transform(rows).toarray(), [GAPS.index(gap) for gap in gaps])
    tree, flags = model.tree_, encoder.get_feature_names_out()

    def node(i: int) -> dict[str, Any]:
        if tree.children_left[i] >= 0:
            yes, no = node(tree.children_right[i]), node(tree.children_left[i])
            return {"flag": flags[tree.feature[i]], "yes": yes, "no": no}
        shares, n = tree.value[i, 0], int(tree.n_node_samples[i])
        score = (shares.max() * n + 1) / (n + 2)
        return {
            "gap": GAPS[model.classes_[shares.argmax()]],
            "score": round(float(score), 3),
            "n": n,
        }

    return node(0)


def train_tree(
    training: Sequence[tuple[Aligned, Lexicon]],
    dev: Sequence[tuple[Aligned, Lexicon]],
    output: Path,
) -> None:
    clauses = list(gold_clauses(training))
    rows = [coordinate([select(unit) for unit in clause.units])[0] for clause in clauses]
    said: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for clause in gold_clauses(dev):
        gap = choose_gap(clause.units)
        said[str(gap)] += 1
        right[str(gap)] += gap in clause.gaps
    data = {
        "root": fit_tree(rows, [clause.gaps[0] for clause in clauses]),
        "rule_scores": {gap: round((right[gap] + 1) / (n + 2), 3) for gap, n in said.items()},
    }
    store.write_json(output / store.TREE, data)
