"""`doc._.zeros` and the rest: getters that build the public objects from the stored records."""

from collections.abc import Iterable, Iterator
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_zero import records
from spacy_zero.errors import InputError
from spacy_zero.records import Range, span_of
from spacy_zero.types import (
    CASES,
    EXOPHORS,
    PARTICLES,
    Alternative,
    Argument,
    Bunsetsu,
    Candidate,
    Case,
    Category,
    ClauseType,
    Exophor,
    Gap,
    Kind,
    RelativeClause,
    Slot,
)


def _arguments(doc: Doc, within: Range | None, zeros_only: bool) -> Iterator[Argument]:
    for ranges, values in records.read(doc, records.ARGUMENTS, within):
        case, kind, exophors, scores, participant, reasons = values
        if zeros_only and kind != Kind.ZERO:
            continue
        predicate, *spans = [span_of(doc, characters) for characters in ranges]
        best, *others = [
            Alternative(span, exophor and Exophor(exophor), score)
            for span, exophor, score in zip(spans, exophors, scores, strict=True)
        ]
        if predicate and (best.antecedent or best.exophor):
            yield Argument(
                predicate, Case(case), best.antecedent, best.exophor, Kind(kind), best.score,
                participant, tuple(a for a in others if a.antecedent or a.exophor), tuple(reasons),
            )  # fmt: skip


def get_arguments(doc: Doc) -> list[Argument]:
    return list(_arguments(doc, None, zeros_only=False))


def get_zeros(part: Doc | Span | Token) -> list[Argument]:
    within = None
    if isinstance(part, Span):
        within = part.start_char, part.end_char
    elif isinstance(part, Token):
        within = part.idx, part.idx + len(part)
    return list(_arguments(part.doc, within, zeros_only=True))


def get_relative_clauses(doc: Doc) -> list[RelativeClause]:
    clauses = []
    for ranges, (category, type_, gap, score) in records.read(doc, records.CLAUSES):
        predicate, clause, head = (span_of(doc, characters) for characters in ranges)
        if predicate and clause and head:
            labels = Category(category), ClauseType(type_), gap and Gap(gap)
            clauses.append(RelativeClause(clause, predicate, head, *labels, score))
    return clauses


def get_bunsetsu(doc: Doc) -> list[Bunsetsu]:
    found = []
    for ranges, (particle,) in records.read(doc, records.BUNSETSU):
        span, content, function, head, clause, segment = (span_of(doc, r) for r in ranges)
        if span and content:
            found.append(Bunsetsu(span, content, function, particle, head, clause, segment or span))
    return found


def get_candidates(doc: Doc) -> list[Candidate]:
    if not records.is_written(doc, records.CANDIDATES):
        return []
    found = [Candidate(None, exophor, "", doc[:0], from_zero=False) for exophor in EXOPHORS]
    for ranges, (particle,) in records.read(doc, records.CANDIDATES):
        antecedent, position = (span_of(doc, characters) for characters in ranges)
        if antecedent and position:
            found.append(Candidate(antecedent, None, particle, position, from_zero=False))
    for zero in get_zeros(doc):
        particle = PARTICLES[zero.case]
        found.append(Candidate(zero.antecedent, zero.exophor, particle, zero.predicate, True))
    return sorted(found, key=lambda candidate: candidate.position.start)


def get_slots(doc: Doc) -> list[Slot] | None:
    stored = list(records.read(doc, records.SLOTS))
    if not stored and not records.is_written(doc, records.SLOTS):
        return None
    spans = ((span_of(doc, ranges[0]), values[0]) for ranges, values in stored)
    return [Slot(span, Case(case)) for span, case in spans if span]


def set_slots(doc: Doc, slots: Iterable[Slot | tuple[Span | Token, str]] | None) -> None:
    if slots is None:
        records.erase(doc, records.SLOTS)
        return
    checked = [_checked_slot(doc, slot) for slot in slots]
    writer = records.Writer(doc, records.SLOTS)
    for characters, case in dict.fromkeys(checked):
        writer.add(characters[0], [characters], case)


def _checked_slot(doc: Doc, slot: Any) -> tuple[Range, str]:
    predicate, case = (slot.predicate, slot.case) if isinstance(slot, Slot) else slot
    if isinstance(predicate, Token):
        predicate = predicate.doc[predicate.i : predicate.i + 1]
    in_doc = isinstance(predicate, Span) and predicate.doc is doc and predicate.text.strip()
    if not in_doc or case not in CASES:
        raise InputError(
            f"{slot!r} is not a slot. Give a Span or Token of this Doc, and one of {list(CASES)}."
        )
    return (predicate.start_char, predicate.end_char), str(case)


def register() -> None:
    for name in records.NAMES:
        Token.set_extension(name, default=None, force=True)
    for container in (Doc, Span, Token):
        container.set_extension("zeros", getter=get_zeros, force=True)
    Doc.set_extension("arguments", getter=get_arguments, force=True)
    Doc.set_extension("relative_clauses", getter=get_relative_clauses, force=True)
    Doc.set_extension("bunsetsu", getter=get_bunsetsu, force=True)
    Doc.set_extension("candidates", getter=get_candidates, force=True)
    Doc.set_extension("zero_slots", getter=get_slots, setter=set_slots, force=True)
