"""Writing each stage's results on a Doc, as stored records."""

from collections.abc import Container, Iterable, Mapping

from spacy.tokens import Doc

from spacy_zero import records, stored
from spacy_zero.records import Range, Writer
from spacy_zero.relative.classifier import Classified
from spacy_zero.relative.rules import category_of
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.syntax.words import NOMINAL
from spacy_zero.types import CASES, Case, Exophor, Kind
from spacy_zero.zeros.readings import Choice, Filler, Reading
from spacy_zero.zeros.registry import enumerate_candidates

_LEAST_ALTERNATIVE = 0.01


def write_bunsetsu(doc: Doc, parse: Parse) -> None:
    writer, phrases, place = Writer(doc, records.BUNSETSU), parse.phrases, parse.characters
    wholes = [place(phrase.start, phrase.end) for phrase in phrases]
    segments: dict[int, Range] = {}
    for phrase, (start, end) in zip(phrases, wholes, strict=True):
        segments[phrase.segment] = segments.get(phrase.segment, (start,))[0], end
    for phrase, whole in zip(phrases, wholes, strict=True):
        content = place(phrase.first, phrase.core + 1)
        head = wholes[phrase.parent] if phrase.parent >= 0 else None
        clause = None
        if phrase.clause >= 0:
            clause = wholes[phrases[phrase.clause].leftmost][0], wholes[phrase.clause][1]
        if content[0] < content[1]:
            ranges = [whole, content, head, clause, segments[phrase.segment]]
            core = parse.words[phrase.core]
            role = "adnominal" if phrase.adnominal else "conjunctive" if phrase.conjunctive else ""
            if core.tag.startswith(("接続詞", "感動詞")) or core.dep in ("cc", "discourse"):
                role = "conjunction"
            writer.add(whole[0], ranges, phrase.particle or None, role, core.pos in NOMINAL)


def write_candidates(doc: Doc, parse: Parse) -> None:
    writer = Writer(doc, records.CANDIDATES)
    for entry in enumerate_candidates(parse, extended=True):
        position = parse.characters(entry.phrase.start, entry.phrase.end)
        writer.add(position[0], [_place(parse, entry.filler), position], entry.particle)


def write_slots(doc: Doc, parse: Parse, slots: Iterable[tuple[Reading, Case]]) -> None:
    writer = Writer(doc, records.SLOTS)
    for reading, case in slots:
        place = predicate_place(parse, reading)
        writer.add(place[0], [place], case.value)


def write_arguments(
    doc: Doc,
    parse: Parse,
    arguments: Iterable[tuple[Reading, Case, Choice]],
    spans: Mapping[Predicate, Range],
) -> None:
    """`spans` has the predicates' spans as a user supplied them."""
    writer = Writer(doc, records.ARGUMENTS)
    for reading, case, choice in arguments:
        if _is_opaque(parse, choice.filler):
            continue
        answers = [
            stored.Answer(
                _place(parse, f), f.value if isinstance(f, Exophor) else None, round(p, 3)
            )
            for f, p in [(choice.filler, choice.score), *choice.alternatives]
            if f is choice.filler or (p >= _LEAST_ALTERNATIVE and not _is_opaque(parse, f))
        ]
        start, end = spans.get(reading.predicate) or predicate_place(parse, reading)
        head_word = parse.words[reading.predicate.word].start
        argument = stored.StoredArgument(
            (start, end), case.value, choice.kind.value, answers, choice.participant, choice.reasons
        )
        stored.add_argument(writer, head_word if start <= head_word < end else start, argument)


def write_clauses(
    doc: Doc, parse: Parse, clauses: Iterable[Classified], settled: Container[Predicate]
) -> None:
    writer = Writer(doc, records.CLAUSES)
    for construction, type_, gap, score in clauses:
        predicate, head = construction.predicate, construction.head
        if not _is_opaque(parse, head):
            place = parse.characters(predicate.start, predicate.end)
            ranges = [place, parse.characters(*construction.extent()), _place(parse, head)]
            labels = category_of(type_).value, type_.value, gap and gap.value
            writer.add(place[0], ranges, *labels, round(score, 3), predicate in settled)


def reconcile(doc: Doc) -> None:
    """Bring an earlier component's arguments and slots into line with the clauses' gaps."""
    clauses = {clause.predicate[1]: clause for clause in stored.clauses(doc)}

    def is_gap(predicate: Range, case: str) -> bool:
        return predicate[1] in clauses and clauses[predicate[1]].gap == case

    def names_head(argument: stored.StoredArgument) -> bool:
        clause = clauses.get(argument.predicate[1])
        return clause is not None and argument.answers[0].antecedent == clause.head

    kept = [
        a for a in stored.arguments(doc) if not is_gap(a.predicate, a.case) and not names_head(a)
    ]
    for c in clauses.values():
        if c.gap and c.gap in CASES:
            answers = [stored.Answer(c.head, None, c.score)]
            kept.append(
                stored.StoredArgument(c.predicate, c.gap, Kind.HIDDEN.value, answers, None, ())
            )
    writer = Writer(doc, records.ARGUMENTS)
    for argument in kept:
        stored.add_argument(writer, argument.predicate[0], argument)
    if (slots := doc._.zero_slots) is not None:
        doc._.zero_slots = [
            s for s in slots if not is_gap((s.predicate.start_char, s.predicate.end_char), s.case)
        ]


def predicate_place(parse: Parse, reading: Reading) -> Range:
    """A compound predicate starts after any argument that it holds: 送料|無料です."""
    predicate = reading.predicate
    start = predicate.start
    for choice in reading.choices.values():
        if isinstance(choice.filler, Mention) and start <= choice.filler.word < predicate.word:
            start = choice.filler.word + 1
    return parse.characters(start, predicate.end)


def _place(parse: Parse, filler: Filler) -> Range | None:
    return None if isinstance(filler, Exophor) else parse.place(filler)


def _is_opaque(parse: Parse, filler: Filler) -> bool:
    """Code and URLs fill their slots, but are never reported."""
    if isinstance(filler, Exophor):
        return False
    return any(word.opaque for word in parse.words[filler.start : filler.word + 1])
