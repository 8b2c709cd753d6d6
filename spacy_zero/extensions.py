"""`doc._.zeros` and the rest: getters that build the public objects from the stored records."""

from collections.abc import Iterable
from typing import Any

from spacy.tokens import Doc, Span, Token

from spacy_zero import records, stored
from spacy_zero.errors import InputError
from spacy_zero.records import Range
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


def _span(doc: Doc, characters: Range) -> Span:
    span = doc.char_span(*characters, alignment_mode="expand")
    assert span is not None
    return span


def _optional(doc: Doc, characters: Range | None) -> Span | None:
    return _span(doc, characters) if characters and characters[0] < characters[1] else None


def _argument(doc: Doc, found: stored.StoredArgument) -> Argument:
    best, *others = [
        Alternative(_optional(doc, place), Exophor(exophor) if exophor else None, score)
        for place, exophor, score in found.answers
    ]
    return Argument(
        _span(doc, found.predicate), Case(found.case), best.antecedent, best.exophor,
        Kind(found.kind), best.score, found.participant, tuple(others), found.reasons,
    )  # fmt: skip


def get_arguments(doc: Doc) -> list[Argument]:
    return [_argument(doc, found) for found in stored.arguments(doc)]


def set_arguments(doc: Doc, arguments: Iterable[Argument]) -> None:
    """Annotate a Doc, or correct it, for training."""
    converted = [_stored(doc, argument) for argument in arguments]
    writer = records.Writer(doc, records.ARGUMENTS)
    for argument in converted:
        stored.add_argument(writer, argument.predicate[0], argument)


def _stored(doc: Doc, argument: Argument) -> stored.StoredArgument:
    def answer(one: Argument | Alternative) -> stored.Answer:
        noun = one.antecedent
        if (noun is None) == (one.exophor is None) or (noun is not None and noun.doc is not doc):
            raise InputError(f"{one!r} needs either an antecedent in this Doc or an exophor.")
        place = (noun.start_char, noun.end_char) if noun else None
        return stored.Answer(place, one.exophor and Exophor(one.exophor).value, float(one.score))

    predicate, case = _checked_slot(doc, (argument.predicate, argument.case))
    answers = [answer(argument), *map(answer, argument.alternatives)]
    kind = Kind(argument.kind).value
    return stored.StoredArgument(
        predicate, case, kind, answers, argument.participant, argument.reasons
    )


def get_zeros(part: Doc | Span | Token) -> list[Argument]:
    within = None
    if isinstance(part, Span):
        within = part.start_char, part.end_char
    elif isinstance(part, Token):
        within = part.idx, part.idx + len(part)
    return [_argument(part.doc, a) for a in stored.arguments(part.doc, within) if a.kind == "zero"]


def get_relative_clauses(doc: Doc) -> list[RelativeClause]:
    return [
        RelativeClause(
            _span(doc, c.clause), _span(doc, c.predicate), _span(doc, c.head), Category(c.category),
            ClauseType(c.type), Gap(c.gap) if c.gap else None, c.score,
        )
        for c in stored.clauses(doc)
    ]  # fmt: skip


def get_bunsetsu(doc: Doc) -> list[Bunsetsu]:
    return [
        Bunsetsu(
            _span(doc, b.span), _span(doc, b.content), _optional(doc, (b.content[1], b.span[1])),
            b.particle, _optional(doc, b.head), _optional(doc, b.clause),
            _span(doc, b.segment or b.span),
        )
        for b in stored.bunsetsu(doc)
    ]  # fmt: skip


def get_restored_text(doc: Doc) -> str:
    from spacy_zero.output.restore import restore  # too heavy to import for every pipeline

    return restore(doc).text if records.is_written(doc, records.ARGUMENTS) else doc.text


def get_candidates(doc: Doc) -> list[Candidate]:
    if not records.is_written(doc, records.CANDIDATES):
        return []
    found = [Candidate(None, exophor, "", doc[:0], from_zero=False) for exophor in EXOPHORS]
    for ranges, (particle,) in records.read(doc, records.CANDIDATES):
        antecedent, position = (_optional(doc, characters) for characters in ranges)
        if antecedent and position:
            found.append(Candidate(antecedent, None, particle, position, from_zero=False))
    for zero in get_zeros(doc):
        particle = PARTICLES[zero.case]
        found.append(Candidate(zero.antecedent, zero.exophor, particle, zero.predicate, True))
    return sorted(found, key=lambda candidate: candidate.position.start)


def get_slots(doc: Doc) -> list[Slot] | None:
    if not records.is_written(doc, records.SLOTS):
        return None
    spans = (
        (_optional(doc, ranges[0]), values[0])
        for ranges, values in records.read(doc, records.SLOTS)
    )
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
    Doc.set_extension("arguments", getter=get_arguments, setter=set_arguments, force=True)
    Doc.set_extension("relative_clauses", getter=get_relative_clauses, force=True)
    Doc.set_extension("bunsetsu", getter=get_bunsetsu, force=True)
    Doc.set_extension("candidates", getter=get_candidates, force=True)
    Doc.set_extension("restored_text", getter=get_restored_text, force=True)
    Doc.set_extension("zero_slots", getter=get_slots, setter=set_slots, force=True)
