"""The decoder of every method: one predicate's cases and gap, decided together."""

from collections.abc import Hashable
from itertools import product
from math import prod

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import CASES, GAPS, Case, Exophor
from spacy_zero.zeros import viewpoint
from spacy_zero.zeros.readings import Choice, Filler, Given, Option, Reading, Scores, Tuning

MAX_ALTERNATIVES = 3
_PREDICATE_FLOOR = 0.4
_TINY = 1e-9


def decode(parse: Parse, scores: Scores, given: Given, tuning: Tuning) -> Reading | None:
    """The best reading in which no entity fills two cases; None if this is no predicate."""
    predicate, forced = scores.predicate, given.cases(scores.predicate)
    if not is_predicate(predicate, scores.probability, given):
        return None
    reading = Reading(predicate, 1.0 if forced else scores.probability)
    _choose_gap(parse, scores, given, reading)
    ranked: dict[Case, list[Option]] = {}
    contenders: list[list[tuple[Filler | None, float]]] = []
    cases = [case for case in CASES if scores.options.get(case) or case == reading.gap]
    for case in cases:
        raw = scores.options.get(case, [])
        if case in (Case.GA, Case.GA2):
            raw = viewpoint.corrected(parse, predicate, raw)
        present = sum([probability for _, probability in raw])
        scale = 1 / max(present, _TINY) if case in forced else reading.probability
        ranked[case] = _pooled(parse, predicate, raw, scale, reading.head)
        if reading.head and reading.gap == case:
            contenders.append([(reading.head, 1.0)])
        else:
            absent = min(tuning.floor, tuning.absence * (1 - present * scale))
            bar = _TINY if case in forced else max(absent, _TINY)
            contenders.append([*(o for o in ranked[case][:3] if o[1] > bar), (None, bar)])
    for case, (filler, score) in zip(cases, _best_together(predicate, contenders), strict=True):
        if filler is not None:
            others = [option for option in ranked[case] if option[0] is not filler]
            score = reading.gap_score if filler is reading.head else min(score, 1.0)
            reading.choices[case] = Choice(filler, score, others[:MAX_ALTERNATIVES])
    return reading


def is_predicate(predicate: Predicate, probability: float, given: Given) -> bool:
    return (
        probability >= _PREDICATE_FLOOR or predicate in given.gaps or bool(given.cases(predicate))
    )


def entity_of(filler: Filler, predicate: Predicate) -> Hashable:
    """What a filler refers to. 私 is the author only for the one who said it."""
    if isinstance(filler, Exophor):
        return filler
    here, there = predicate.phrase, filler.phrase
    if (here.turn, here.quotation) == (there.turn, there.quotation):
        if filler.text in grammar.FIRST_PERSON:
            return Exophor.AUTHOR
        if filler.text in grammar.SECOND_PERSON:
            return Exophor.READER
    return filler.entity if filler.nominal and filler.text not in grammar.FORMAL_NOUNS else filler


def is_dependent(filler: Filler | None, predicate: Predicate) -> bool:
    if not isinstance(filler, Mention):
        return False
    return filler.phrase.parent == predicate.phrase.index or filler.phrase is predicate.phrase


def is_pronoun(parse: Parse, filler: Filler) -> bool:
    """彼, それ and 同社 alike: they only point at a name."""
    if isinstance(filler, Exophor):
        return False
    return parse.words[filler.start].tag == "代名詞" or filler.text in grammar.SAME_ONES


def _choose_gap(parse: Parse, scores: Scores, given: Given, reading: Reading) -> None:
    """Weigh the belief in each gap with the belief that a modified noun fills that case."""
    nouns = parse.modified_nouns(scores.predicate)
    if not nouns:
        return
    beliefs = list(scores.gaps)
    heads = [nouns[0]] * len(GAPS)
    for i, case in enumerate(CASES):
        shares = dict.fromkeys(nouns, 0.0) | {
            filler: share
            for filler, share in scores.options.get(case, [])
            if isinstance(filler, Mention) and _may_head(filler, scores.predicate)
        }
        heads[i] = max(shares, key=shares.__getitem__)
        beliefs[i] = (beliefs[i] + sum(shares[noun] for noun in nouns)) / 2
    forced = given.cases(scores.predicate)
    allowed = [i for i, gap in enumerate(GAPS) if gap not in forced]
    if scores.predicate in given.gaps:
        allowed = [i for i in allowed if GAPS[i] == given.gaps[scores.predicate]] or allowed
    best = max(allowed, key=beliefs.__getitem__)
    reading.head, reading.gap = heads[best], GAPS[best]
    reading.gap_score = beliefs[best] / max(sum(beliefs), 1.0)


def _may_head(mention: Mention, predicate: Predicate) -> bool:
    """Any later noun of the sentence: the parser often hangs a clause on too near a one."""
    same_sentence = mention.phrase.sentence == predicate.phrase.sentence
    return mention.nominal and same_sentence and mention.word > predicate.word


def _pooled(
    parse: Parse, predicate: Predicate, options: list[Option], scale: float, head: Mention | None
) -> list[Option]:
    """One option for each entity, with the probability of all its mentions; the best first."""
    if len(options) == 1:
        return [(filler, p * scale) for filler, p in options if filler is not head]
    entities: dict[Hashable, list[Option]] = {}
    options = [option for option in options if option[0] is not head]
    shares = dict(options)
    for filler, share in options:  # a corrected question lists the reader twice
        named = _name_for(filler, predicate, shares)
        entities.setdefault(entity_of(named, predicate), []).append((named, share))
    pooled = [
        (max(mentions, key=lambda option: option[1])[0], scale * sum(p for _, p in mentions))
        for mentions in entities.values()
    ]
    pooled.sort(key=lambda option: -option[1])
    if len(pooled) > 1 and _yields_to_name(parse, predicate, pooled[0], pooled[1]):
        pooled[:2] = [(pooled[1][0], pooled[0][1] + pooled[1][1])]
    return pooled


def _name_for(filler: Filler, predicate: Predicate, shares: dict[Filler, float]) -> Filler:
    """Belief that is split between 塩 and 物質 in 塩は物質だ is belief in 塩."""
    topic = filler.topic if isinstance(filler, Mention) else None
    if topic is None or is_dependent(filler, predicate):
        return filler
    return topic if shares.get(topic, 0) > shares[filler] / 10 else filler


def _yields_to_name(parse: Parse, predicate: Predicate, best: Option, second: Option) -> bool:
    """Belief that is split between a pronoun and a noun before it is belief in one entity."""
    (pronoun, share), (name, name_share) = best, second
    if not (isinstance(pronoun, Mention) and isinstance(name, Mention)):
        return False
    return (
        is_pronoun(parse, pronoun)
        and not is_pronoun(parse, name)
        and not is_dependent(pronoun, predicate)
        and not isinstance(entity_of(pronoun, predicate), Exophor)
        and name.word < pronoun.word
        and name_share > share / 4
    )


def _best_together(
    predicate: Predicate, contenders: list[list[tuple[Filler | None, float]]]
) -> tuple[tuple[Filler | None, float], ...]:
    def is_consistent(combination: tuple[tuple[Filler | None, float], ...]) -> bool:
        fillers = [f for f, _ in combination if f is not None and f is not Exophor.SOMEONE]
        if len(fillers) < 2:
            return True
        # Two nouns that both stand in the clause are two things, however alike: 人が人を助ける.
        if all(is_dependent(filler, predicate) for filler in fillers):
            return len(set(fillers)) == len(fillers)
        return len({entity_of(filler, predicate) for filler in fillers}) == len(fillers)

    greedy = tuple(options[0] for options in contenders)
    if is_consistent(greedy):
        return greedy
    return max(filter(is_consistent, product(*contenders)), key=lambda c: prod(p for _, p in c))
