"""Gold from Docs whose `arguments` a user has set or corrected."""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_zero import records, stored
from spacy_zero.errors import CorpusError
from spacy_zero.training.gold import Filler, GoldDocument, GoldSlot, Unit
from spacy_zero.types import Case, Exophor, Gap


def read_docbin(path: Path) -> Iterator[GoldDocument]:
    for number, doc in enumerate(DocBin().from_disk(path).get_docs(Vocab())):
        if len(doc) and not records.is_written(doc, records.ARGUMENTS):
            raise CorpusError(
                f"Doc {number} of {path} has no arguments. Set `doc._.arguments`, and save it in a "
                "DocBin(store_user_data=True)."
            )
        yield gold_from_doc(doc, f"{path.stem}-{number}")


def gold_from_doc(doc: Doc, name: str) -> GoldDocument:
    """Each token is a unit, and a predicate's first token stands for it."""
    sentences = list(accumulate(int(bool(token.is_sent_start)) for token in doc))
    speakers: dict[int, str | None] = {}
    bare = GoldDocument(name, [Unit(t.text_with_ws, sentences[t.i]) for t in doc])
    for (span,), (speaker,) in records.read(doc, records.TURNS):
        if span:
            speakers |= dict.fromkeys(
                range(bare.unit_at(span[0]), bare.unit_at(span[1]) + 1), speaker
            )
    slots: dict[int, dict[Case, GoldSlot]] = {}
    for argument in stored.arguments(doc):
        here, (place, exophor, _) = bare.unit_at(argument.predicate[0]), argument.answers[0]
        filler: Filler = bare.unit_at(place[1] - 1) if place else Exophor(exophor or "")
        group = "exophora" if isinstance(filler, Exophor) else bare.group_of(here, filler)
        group = {"overt": "overt", "hidden": "case"}.get(argument.kind, group)
        slots.setdefault(here, {})[Case(argument.case)] = GoldSlot(group, {filler: group})
    # Only gaps that the arguments bear out are taken as gold: the rest may be uncorrected guesses.
    gaps = {
        here: (Gap(clause.gap),)
        for clause in stored.clauses(doc)
        if clause.gap and clause.gap in slots.get(here := bare.unit_at(clause.predicate[0]), ())
    }
    units = [
        Unit(
            unit.text,
            unit.sentence,
            -1,
            i in slots,
            False,
            slots.get(i, {}),
            gaps.get(i, ()),
            speakers.get(i),
        )
        for i, unit in enumerate(bare.units)
    ]
    return GoldDocument(name, units)
