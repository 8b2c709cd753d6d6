"""From decoded readings to results: each argument's kind, participant and calibrated score."""

from collections.abc import Sequence

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.types import PARTICLES, Case, Exophor, Kind
from spacy_zero.zeros.decoding import is_dependent
from spacy_zero.zeros.readings import Document, Given, Method, Reading, Tuning
from spacy_zero.zeros.registry import enumerate_candidates


def analyse_all(documents: Sequence[Document], method: Method) -> list[list[Reading]]:
    """Every predicate's reading by a method, ready to be written on its Doc."""
    found = method.read(documents)
    for (parse, given), readings in zip(documents, found, strict=True):
        _finish(parse, given, readings, method.tuning)
    return found


def _finish(parse: Parse, given: Given, readings: list[Reading], tuning: Tuning) -> None:
    _mark_kinds(readings, given)
    _name_the_same_ones(parse, readings)
    by_phrase = {reading.predicate.phrase.index: reading for reading in reversed(readings)}
    for reading in readings:
        if given.slots is not None:
            wanted = given.cases(reading.predicate)
            reading.choices = {
                case: choice
                for case, choice in reading.choices.items()
                if choice.kind is not Kind.ZERO or case in wanted
            }
        for choice in reading.choices.values():
            raw, choice.score = choice.score, tuning.calibrated(choice)
            # The alternatives share what is left, and none passes the answer.
            left = min((1 - choice.score) / max(1 - raw, 1e-6), choice.score / max(raw, 1e-6))
            choice.alternatives = [(f, min(p * left, choice.score)) for f, p in choice.alternatives]
            if isinstance(choice.filler, Exophor):
                choice.participant = _participant(parse, reading, choice.filler, by_phrase)


def _name_the_same_ones(parse: Parse, readings: list[Reading]) -> None:
    """A zero that goes back to 同社 is reported with the company's name."""
    pointing = [
        (choice, choice.filler)
        for reading in readings
        for choice in reading.choices.values()
        if choice.kind is Kind.ZERO
        and isinstance(choice.filler, Mention)
        and choice.filler.text in grammar.SAME_ONES
    ]
    if pointing:
        names = {entry.phrase: entry.filler for entry in enumerate_candidates(parse, extended=True)}
        for choice, mention in pointing:
            choice.filler = names.get(mention.phrase, mention)
            choice.alternatives = [o for o in choice.alternatives if o[0] is not choice.filler]


def _mark_kinds(readings: list[Reading], given: Given) -> None:
    """An argument is no zero if it depends on the predicate, or the predicate modifies it."""
    claims: dict[Mention, list[tuple[Reading, Case]]] = {}
    for reading in readings:
        supplied = given.cases(reading.predicate)
        for case, choice in reading.choices.items():
            if isinstance(choice.filler, Mention) and case not in supplied:
                if choice.filler is reading.head:
                    choice.kind = Kind.HIDDEN
                else:
                    claims.setdefault(choice.filler, []).append((reading, case))
    for mention, claimants in claims.items():
        for reading, case in _governors(mention, claimants):
            marked = mention.phrase.particle == PARTICLES[case]
            reading.choices[case].kind = Kind.OVERT if marked else Kind.HIDDEN


def _governors(mention: Mention, claims: list[tuple[Reading, Case]]) -> list[tuple[Reading, Case]]:
    direct = [claim for claim in claims if is_dependent(mention, claim[0].predicate)]
    phrase = mention.phrase
    adjacent = [claim for claim in claims if _leads_into(mention, *claim)]
    if adjacent and not (direct and phrase.particle):
        return adjacent
    if direct or not (phrase.particle in ("が", "を", "は", "も") or _is_bare(mention)):
        return direct
    # The parser hung the noun on something that does not take it: 市は調査する方針.
    following = [
        (reading, case)
        for reading, case in claims
        if reading.predicate.phrase.sentence == phrase.sentence
        and reading.predicate.word > mention.word
        and phrase.particle in ("", "は", "も", PARTICLES[case])
    ]
    return following[-1:] if phrase.particle == "は" else following[:1]


def _leads_into(mention: Mention, reading: Reading, case: Case) -> bool:
    """Whether a noun stands right before a predicate as its argument would: 傘なくした."""
    phrase, following = mention.phrase, reading.predicate.phrase
    if (phrase.index + 1, phrase.sentence) != (following.index, following.sentence):
        return False
    markers = (PARTICLES[case], "の") if case is Case.GA else (PARTICLES[case],)
    is_marked = mention.nominal and mention.word == phrase.core and phrase.particle in markers
    return is_marked or _is_bare(mention)


def _is_bare(mention: Mention) -> bool:
    return mention.nominal and mention.word == mention.phrase.core == mention.phrase.end - 1


def _participant(
    parse: Parse, reading: Reading, exophor: Exophor, by_phrase: dict[int, Reading]
) -> str | None:
    """Who the author or the reader is: in a quotation, who says it and to whom."""
    phrase = reading.predicate.phrase
    if exophor is Exophor.SOMEONE:
        return None
    if phrase.quotation >= 0:
        closing = parse.phrases[phrase.quotation]
        saying = by_phrase.get(closing.parent) if closing.particle in ("と", "って") else None
        who = (
            saying.choices.get(Case.GA if exophor is Exophor.AUTHOR else Case.NI)
            if saying
            else None
        )
        if who is None or saying is None:
            return None
        if isinstance(who.filler, Exophor):
            return _participant(parse, saying, who.filler, {})
        return "".join(word.text for word in parse.words[who.filler.start : who.filler.word + 1])
    if phrase.turn < 0:
        return None
    turn = parse.turns[phrase.turn]
    return turn.speaker if exophor is Exophor.AUTHOR else turn.addressee
