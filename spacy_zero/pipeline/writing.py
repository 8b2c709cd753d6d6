"""Writing each stage's results on a Doc, as stored records."""

from collections.abc import Iterable, Mapping

from spacy.tokens import Doc

from spacy_zero import records
from spacy_zero.records import Range, Writer
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import Case, Exophor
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
        function = (content[1], whole[1]) if content[1] < whole[1] else None
        head = wholes[phrase.parent] if phrase.parent >= 0 else None
        clause = None
        if phrase.clause >= 0:
            clause = wholes[phrases[phrase.clause].leftmost][0], wholes[phrase.clause][1]
        if content[0] < content[1]:
            ranges = [whole, content, function, head, clause, segments[phrase.segment]]
            writer.add(whole[0], ranges, phrase.particle or None)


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
        answers = [(choice.filler, choice.score)] + [
            (filler, score)
            for filler, score in choice.alternatives
            if score >= _LEAST_ALTERNATIVE and not _is_opaque(parse, filler)
        ]
        predicate = spans.get(reading.predicate) or predicate_place(parse, reading)
        head_word = parse.words[reading.predicate.word].start
        writer.add(
            head_word if predicate[0] <= head_word < predicate[1] else predicate[0],
            [predicate, *(_place(parse, filler) for filler, _ in answers)],
            case.value,
            choice.kind.value,
            [filler.value if isinstance(filler, Exophor) else None for filler, _ in answers],
            [round(score, 3) for _, score in answers],
            choice.participant,
            choice.reasons,
        )


def predicate_place(parse: Parse, reading: Reading) -> Range:
    """A compound predicate starts after any argument that it holds: 送料|無料です."""
    predicate = reading.predicate
    start = predicate.start
    for choice in reading.choices.values():
        if isinstance(choice.filler, Mention) and start <= choice.filler.word < predicate.word:
            start = choice.filler.word + 1
    return parse.characters(start, predicate.end)


def _place(parse: Parse, filler: Filler) -> Range | None:
    return None if isinstance(filler, Exophor) else parse.characters(filler.start, filler.word + 1)


def _is_opaque(parse: Parse, filler: Filler) -> bool:
    """Code and URLs fill their slots, but are never reported."""
    if isinstance(filler, Exophor):
        return False
    return any(word.opaque for word in parse.words[filler.start : filler.word + 1])
