"""Results as plain data, for JSON. Offsets are Python string indices into the text."""

from typing import Any

from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.output.outline import require_analysis
from spacy_zero.records import Range

Json = dict[str, Any]


def to_json(doc: Doc) -> Json:
    """A Doc's `text`, `zeros`, `arguments` and `relative_clauses`."""
    require_analysis(doc)
    text = doc.text

    def span(place: Range | None) -> Json | None:
        return place and {"start": place[0], "end": place[1], "text": text[place[0] : place[1]]}

    arguments = []
    for argument in stored.arguments(doc):
        best, *others = [
            {"antecedent": span(place), "exophor": exophor, "score": score}
            for place, exophor, score in argument.answers
        ]
        labels = {
            "predicate": span(argument.predicate),
            "case": argument.case,
            "kind": argument.kind,
        }
        arguments.append(
            {**labels, **best, "participant": argument.participant, "alternatives": others}
        )
    clauses = [
        {
            "clause": span(clause.clause),
            "predicate": span(clause.predicate),
            "head": span(clause.head),
            "category": clause.category,
            "type": clause.type,
            "gap": clause.gap,
            "score": clause.score,
        }
        for clause in stored.clauses(doc)
    ]
    zeros = [argument for argument in arguments if argument["kind"] == "zero"]
    return {"text": text, "zeros": zeros, "arguments": arguments, "relative_clauses": clauses}
