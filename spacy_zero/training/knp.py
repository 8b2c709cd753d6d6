"""Reading gold from KNP files, by the conventions of Ueda et al. (COLING 2020)."""

import logging
from dataclasses import replace

from rhoknp import BasePhrase, Document
from rhoknp.cohesion import Argument, ArgumentType, EndophoraArgument, ExophoraArgument

from spacy_zero.errors import CorpusError
from spacy_zero.lexicon.knp import CASE_NAMES, EXOPHOR_NAMES
from spacy_zero.training.gold import Filler, GoldDocument, GoldSlot, Unit
from spacy_zero.types import Case, Gap

_EXOPHORS = {name: exophor for exophor, name in EXOPHOR_NAMES.items()}
_GAPS: dict[str, Gap | None] = {
    **{name: Gap(case) for case, name in CASE_NAMES.items()},
    "判ガ": Gap.GA,
    "時間": Gap.TIME,
    **dict.fromkeys(("デ", "ト", "カラ", "ヨリ", "マデ", "ヘ"), Gap.OBLIQUE),
    "外の関係": None,
}


def read_knp(knp: str, name: str) -> GoldDocument:
    """Read one document whole: rhoknp's table of entities lasts only until its next parse."""
    logging.getLogger("rhoknp").setLevel(logging.ERROR)
    try:
        document = Document.from_knp(knp)
        phrases = document.base_phrases
        if not phrases or knp.split()[-1] != "EOS":
            raise ValueError("it is empty or cut short")
        numbers = {id(sentence): i for i, sentence in enumerate(document.sentences)}
        bare = GoldDocument(name, [_bare_unit(p, numbers[id(p.sentence)]) for p in phrases])
        units = [_annotated(bare, phrase) for phrase in phrases]
    except (ValueError, AssertionError, IndexError, KeyError, AttributeError) as error:
        raise CorpusError(
            f"{name} is not a valid KNP file ({error}). It needs a '# S-ID' line, '*' and '+' "
            "lines, one morpheme a line and 'EOS' for each sentence: correct or remove it."
        ) from error
    return GoldDocument(document.doc_id or name, units)


def _bare_unit(phrase: BasePhrase, sentence: int) -> Unit:
    inflected = any(
        m.conjform != "語幹"
        and (m.pos in ("動詞", "形容詞", "判定詞") or (m.pos == "接尾辞" and m.conjtype != "*"))
        for m in phrase.morphemes
    )
    parent = phrase.parent
    verbal = inflected or (parent is None and bool(phrase.pas.get_arguments("ガ", relax=False)))
    return Unit(
        text="".join(morpheme.text for morpheme in phrase.morphemes),
        sentence=sentence,
        parent=parent.global_index if parent else -1,
        verbal=verbal,
        event_noun=not verbal and not phrase.pas.is_empty(),
    )


def _annotated(bare: GoldDocument, phrase: BasePhrase) -> Unit:
    unit, slots = bare.units[phrase.global_index], {}
    for case, name in CASE_NAMES.items():
        annotated = _fillers(bare, phrase, phrase.pas.get_arguments(name, relax=False))
        coreferent = [
            argument
            for relation in ((name, "判ガ") if case is Case.GA else (name,))
            for argument in phrase.pas.get_arguments(relation, include_nonidentical=True)
        ]
        if accepted := _fillers(bare, phrase, coreferent):
            slots[case] = GoldSlot(next(iter(annotated.values()), None), accepted)
    return replace(unit, slots=slots, gaps=_gaps(phrase) if unit.verbal else ())


def _fillers(bare: GoldDocument, phrase: BasePhrase, found: list[Argument]) -> dict[Filler, str]:
    fillers: dict[Filler, str] = {}
    here = phrase.global_index
    for argument in found:
        if isinstance(argument, ExophoraArgument):
            if exophor := _EXOPHORS.get(argument.exophora_referent.type.value):
                fillers.setdefault(exophor, "exophora")
        elif isinstance(argument, EndophoraArgument):
            there = argument.base_phrase.global_index
            group = bare.group_of(here, there)
            if there != here and not (group == "inter" and there > here):
                overt = argument.type == ArgumentType.CASE_EXPLICIT
                fillers.setdefault(there, "overt" if overt else group)
    return fillers


def _gaps(phrase: BasePhrase) -> tuple[Gap | None, ...]:
    noun = phrase.parent
    if noun is None or noun.head.pos != "名詞" or noun.head.subpos == "形式名詞":
        return ()
    forms = [m.conjform for m in phrase.morphemes if m.pos != "特殊"]
    if not forms or not forms[-1].endswith(("基本形", "タ形", "連体形")):
        return ()
    relations = {
        tag.type.removesuffix("≒")
        for tag in phrase.rel_tags
        if (tag.sid, tag.base_phrase_index) == (noun.sentence.sid, noun.index)
    }
    return tuple(dict.fromkeys(gap for name, gap in _GAPS.items() if name in relations))
