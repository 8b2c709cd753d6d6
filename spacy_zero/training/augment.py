"""Making three clean sentences look like real text, with the annotation kept true."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import regex

from spacy_zero.training.gold import Filler, GoldDocument, GoldSlot, Unit

_DROPPABLE_PARTICLE = regex.compile(r"(?<=[\p{Han}\p{Katakana}ー]|[これそあ]れ)[をがは]$")
_LONGEST_JOIN = 300


def augmented(documents: Sequence[GoldDocument], seed: int) -> Iterator[GoldDocument]:
    """Every document once: a third typed casually, and most joined to others."""
    random = Random(seed)
    pending: list[GoldDocument] = []
    for document in random.sample(documents, len(documents)):
        if random.random() < 0.3:
            document = _typed_casually(document, random)
        if document.turns:
            yield document
            continue
        if random.random() < 0.2:
            document = _with_paragraphs(document, random)
        if pending and sum(len(d.text) for d in (*pending, document)) > _LONGEST_JOIN:
            yield joined(pending, random.choice(["\n\n", "\n\n", "\n\n", "\n"]))
            pending = []
        pending.append(document)
    if pending:
        yield joined(pending, "\n\n")


def joined(documents: Sequence[GoldDocument], separator: str) -> GoldDocument:
    units: list[Unit] = []
    for document in documents:
        shift, sentences = len(units), units[-1].sentence + 1 if units else 0
        if units:
            units[-1] = replace(units[-1], text=units[-1].text + separator)
        units += [_moved(unit, shift, sentences) for unit in document.units]
    return GoldDocument("+".join(document.id for document in documents), units)


def _moved(unit: Unit, shift: int, sentences: int) -> Unit:
    def move(filler: Filler) -> Filler:
        return filler + shift if isinstance(filler, int) else filler

    slots = {
        case: GoldSlot(slot.group, {move(filler): group for filler, group in slot.accepted.items()})
        for case, slot in unit.slots.items()
    }
    parent = unit.parent + shift if unit.parent >= 0 else -1
    return replace(unit, slots=slots, parent=parent, sentence=unit.sentence + sentences)


def _with_paragraphs(document: GoldDocument, random: Random) -> GoldDocument:
    """A topic may outlast its paragraph."""
    units = [
        replace(unit, text=unit.text + "\n\n")
        if unit.parent < 0 and random.random() < 0.6
        else unit
        for unit in document.units[:-1]
    ]
    return GoldDocument(document.id, [*units, document.units[-1]])


def _typed_casually(document: GoldDocument, random: Random) -> GoldDocument:
    units = []
    for index, unit in enumerate(document.units):
        text = unit.text
        if random.random() < 0.5 and len(text) > 1:
            text = text.removesuffix("、")
        if unit.parent == index + 1 and random.random() < 0.5:
            text = _DROPPABLE_PARTICLE.sub("", text)
        if len(text) > 1 and text.endswith("。"):
            text = text[:-1] + random.choice(["。", "。", "！", "\n", "\n", "…\n"])
        units.append(replace(unit, text=text))
    return GoldDocument(document.id, units)
