"""Gold annotation, seen from GiNZA's words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.training.corpora import find_corpora, read_split
from spacy_zero.training.gold import ZERO_GROUPS, GoldDocument, GoldSlot, Unit
from spacy_zero.training.parsed import parse_texts
from spacy_zero.training.progress import progress
from spacy_zero.types import Case, Exophor
from spacy_zero.zeros.readings import Filler


@dataclass
class Aligned:
    gold: GoldDocument
    parse: Parse

    @cached_property
    def units(self) -> dict[Predicate, Unit]:
        """The gold unit of each possible predicate. Of several in one unit, the first has it."""
        firsts: dict[int, Predicate] = {}
        for predicate in self.parse.predicates:
            span = self.parse.characters(predicate.start, predicate.end)
            firsts.setdefault(self.gold.predicate_unit(*span), predicate)
        return {predicate: self.gold.units[index] for index, predicate in firsts.items()}

    @cached_property
    def mentions(self) -> dict[int, Mention]:
        """The mention for each gold unit: its bunsetsu's content, if that ends there."""
        found: dict[int, Mention] = {}
        for mention in sorted(self.parse.mentions, key=lambda m: m.word != m.phrase.core):
            for end in (self.parse.words[mention.word].end, self.parse.place(mention)[1]):
                found.setdefault(self.gold.unit_at(end - 1), mention)
        return found

    def is_predicate(self, predicate: Predicate) -> bool:
        unit = self.units.get(predicate)
        return unit is not None and unit.verbal and bool(unit.slots or unit.gaps)

    def predicates(self) -> Iterator[Predicate]:
        return filter(self.is_predicate, self.parse.predicates)

    def slot(self, predicate: Predicate, case: Case) -> GoldSlot:
        return self.units[predicate].slots.get(case, GoldSlot())

    def fillers(self, slot: GoldSlot) -> list[Filler]:
        """The right answers that can be given. For an argument in the clause, only that one."""
        direct = slot.group in ("overt", "case")
        return [
            filler if isinstance(filler, Exophor) else self.mentions[filler]
            for filler, group in slot.accepted.items()
            if (isinstance(filler, Exophor) or filler in self.mentions)
            and not (direct and group in ZERO_GROUPS)
        ]


Corpora = dict[str, list[Aligned]]


def align(documents: Iterable[GoldDocument], work: Path | None) -> list[Aligned]:
    golds = list(documents)
    return list(
        map(Aligned, golds, parse_texts([(g.text, g.turns) for g in golds], work), strict=True)
    )


def read_aligned(corpora: Path, split: str, work: Path | None) -> Corpora:
    """One split of every corpus found at a path."""
    return {
        name: align(progress(read_split(path, split), f"Reading {name} {split}"), work)
        for name, path in find_corpora(corpora).items()
    }
