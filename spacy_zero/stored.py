"""A Doc's stored results as character ranges, for the extensions and every output."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from spacy_zero import records
from spacy_zero.records import Range

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Answer(NamedTuple):
    antecedent: Range | None
    exophor: str | None
    score: float


class StoredArgument(NamedTuple):
    """`answers` has the one that was chosen, then the alternatives."""

    predicate: Range
    case: str
    kind: str
    answers: list[Answer]
    participant: str | None
    reasons: tuple[str, ...]


class StoredClause(NamedTuple):
    """A `settled` clause is `rcc_classifier`'s, and later components keep its gap."""

    predicate: Range
    clause: Range
    head: Range
    category: str
    type: str
    gap: str | None
    score: float
    settled: bool


class StoredBunsetsu(NamedTuple):
    """`role` says how it attaches: `adnominal`, `conjunctive`, `conjunction`, or nothing."""

    span: Range
    content: Range
    head: Range | None
    clause: Range | None
    segment: Range | None
    particle: str | None
    role: str
    nominal: bool


def arguments(doc: Doc, within: Range | None = None) -> Iterator[StoredArgument]:
    for (predicate, *ranges), values in records.read(doc, records.ARGUMENTS, within):
        case, kind, exophors, scores, participant, reasons = values
        if predicate and (ranges[0] or exophors[0]):
            answers = [
                a for a in map(Answer, ranges, exophors, scores, strict=True) if a[0] or a[1]
            ]
            yield StoredArgument(predicate, case, kind, answers, participant, tuple(reasons))


def add_argument(writer: records.Writer, character: int, argument: StoredArgument) -> None:
    ranges, exophors, scores = zip(*argument.answers, strict=True)
    values = argument.case, argument.kind, exophors, scores, argument.participant, argument.reasons
    writer.add(character, [argument.predicate, *ranges], *values)


def clauses(doc: Doc) -> Iterator[StoredClause]:
    for (predicate, clause, head), values in records.read(doc, records.CLAUSES):
        if predicate and clause and head:
            yield StoredClause(predicate, clause, head, *values)


def bunsetsu(doc: Doc) -> Iterator[StoredBunsetsu]:
    for (span, content, head, clause, segment), values in records.read(doc, records.BUNSETSU):
        if span and content:
            yield StoredBunsetsu(span, content, head, clause, segment, *values)
