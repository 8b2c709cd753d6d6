"""`spacy project run evaluate`: every method on every corpus, from raw text."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.errors import SpacyZeroError
from spacy_zero.output.restore import THRESHOLD, restore
from spacy_zero.pipeline.loading import load, make_doc
from spacy_zero.reports.tables import table
from spacy_zero.training.corpora import find_corpora, read_split
from spacy_zero.training.gold import GoldDocument
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import Prediction, Tally, is_right, per_class, percent
from spacy_zero.types import Exophor, Kind

Json = dict[str, Any]
_PUBLISHED = {"Shibata and Kurohashi 2018": 58.1, "Ueda et al. 2020": 70.3}
_PROTOCOL = (
    "The published systems are given gold words and predicates, and Ueda et al. also train on a "
    "newspaper corpus. Ours start from raw text. J-CRe3 is scored with its speakers given."
)


def evaluate(
    corpora: Path, methods: Sequence[str], splits: Sequence[str], weights: str | None, labels: Path
) -> Json:
    """`metrics[method][corpus][split]`. `labels` is the file of model-labelled clause types."""
    golds = {
        (name, split): documents
        for name, path in find_corpora(corpora).items()
        for split in splits
        if (documents := list(progress(read_split(path, split), f"Reading {name} {split}")))
    }
    typed = (
        [json.loads(line) for line in labels.read_text("utf-8").splitlines()]
        if labels.exists()
        else []
    )
    metrics: Json = {}
    for method in methods:
        try:
            nlp = load(method=method, weights=weights)
        except SpacyZeroError as error:
            if len(methods) == 1:
                raise
            print(f"Skipping {method}: {error}")
            continue
        types: Counter[tuple[str, str]] = Counter()
        for (name, split), documents in golds.items():
            docs = analysed(nlp, documents, f"{method} on {name} {split}")
            tally, restoring = Tally(), Counter[str]()
            for gold, doc in zip(documents, docs, strict=True):
                prediction = Prediction.from_doc(doc)
                tally.add(gold, prediction)
                restoring.update(_restoration(gold, doc, prediction))
                types.update(_types(gold, doc, typed))
            metrics.setdefault(method, {}).setdefault(name, {})[split] = tally.report() | {
                "restored": {
                    "insertions": restoring["inserted"],
                    "right": percent(restoring["right"], restoring["inserted"]),
                    "above_threshold": percent(restoring["kept"], restoring["listed"]),
                    "inserted": percent(restoring["inserted"], restoring["listed"]),
                }
            }
        if types:
            right = sum(n for (gold_type, said), n in types.items() if gold_type == said)
            metrics[method]["model_labelled_types"] = {
                "accuracy": percent(right, types.total()),
                **per_class(types),
            }
    return metrics


def analysed(nlp: Language, documents: Sequence[GoldDocument], label: str) -> Iterator[Doc]:
    docs = nlp.pipe(make_doc(nlp, gold.text, gold.turns) for gold in documents)
    return iter(progress(docs, label, len(documents)))


def _restoration(gold: GoldDocument, doc: Doc, prediction: Prediction) -> Iterator[str]:
    inserted = {(insertion.predicate, insertion.case) for insertion in restore(doc).insertions}
    for answer in prediction.answers:
        if answer.kind is Kind.ZERO and answer.filler is not Exophor.SOMEONE:
            yield "listed"
            if answer.score >= THRESHOLD:
                yield "kept"
            if (answer.predicate, answer.case) in inserted:
                yield from ["inserted", "right"] if is_right(gold, answer) else ["inserted"]


def _types(gold: GoldDocument, doc: Doc, typed: list[Json]) -> Iterator[tuple[str, str]]:
    for row in typed:
        if row["id"] == gold.id:
            said = {gold.predicate_unit(*c.predicate): c.type for c in stored.clauses(doc)}
            yield row["type"], said.get(gold.unit_at(row["predicate"][0]), "not found")


def summary(metrics: Json) -> str:
    results = {
        (method, f"{corpus} {split}"): report
        for method, corpora in metrics.items()
        for corpus, splits in corpora.items()
        if corpus != "model_labelled_types"
        for split, report in splits.items()
    }
    sets = list(dict.fromkeys(name for _, name in results))

    def figures(title: str, group: str, key: str, extra: Sequence[Any] = (), note: str = "") -> str:
        rows = [
            [method, *(results[method, name][group][key] for name in sets)] for method in metrics
        ]
        return table(title, ["method", *sets], [*rows, *extra], note)

    published = [
        [system, *(f1 if name == "KWDLC test" else None for name in sets)]
        for system, f1 in _PUBLISHED.items()
        if "KWDLC test" in sets
    ]
    parts = [
        figures("Zero F1", "zero", "f1", published, _PROTOCOL if published else ""),
        figures("F1 of arguments in the clause with no case marker", "case", "f1"),
        figures(
            "Calibration error of zeros' scores, in points", "listed_zeros", "calibration_error"
        ),
        figures("Accuracy of relative clauses' gaps", "relative_clauses", "accuracy"),
        figures("Restored text: insertions that are right, %", "restored", "right"),
        figures("Restored text: zeros above the threshold, %", "restored", "above_threshold"),
        figures("Restored text: zeros written in, %", "restored", "inserted"),
    ]
    for method in list(metrics)[:1]:
        name = "KWDLC test" if "KWDLC test" in sets else sets[0]
        parts.append(
            _confusion(f"Gaps by {method} on {name}", results[method, name]["relative_clauses"])
        )
    typed = [
        (m, t["accuracy"], t["macro_f1"], t["n"])
        for m in metrics
        if (t := metrics[m].get("model_labelled_types"))
    ]
    if typed:
        rows = [*typed, ("Baldwin et al., on the EDR corpus", 88.9, None, 5143)]
        header = ["method", "accuracy", "macro F1", "clauses"]
        parts.append(table("Fine types, on a model-labelled set (not gold)", header, rows))
    return "\n".join(parts)


def _confusion(title: str, report: Json) -> str:
    matrix = report["confusion"]
    said = sorted({name for row in matrix.values() for name in row})
    rows = [
        [gold, report["f1"][gold], *(row.get(name, 0) for name in said)]
        for gold, row in matrix.items()
    ]
    return table(title, ["gold", "F1", *said], rows)
