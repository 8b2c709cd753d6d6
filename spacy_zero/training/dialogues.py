"""J-CRe3's dialogues, with their speakers, in our meaning of author and reader."""

from dataclasses import replace
from difflib import SequenceMatcher
from statistics import mode

import regex

from spacy_zero.training.gold import Filler, GoldDocument, GoldSlot
from spacy_zero.types import Exophor

MASTER = "主人"
_SWAPPED: dict[Filler, Filler] = {Exophor.AUTHOR: Exophor.READER, Exophor.READER: Exophor.AUTHOR}
_TRANSCRIPTION_MARK = regex.compile(r"<[^>]*>|\([FP][^)]*\)|[ -~]")


def with_speakers(gold: GoldDocument, transcription: str) -> GoldDocument:
    """The corpus calls the master 著者 whoever speaks. Here the author is always the speaker."""
    rows = [line.split("\t") for line in transcription.splitlines() if line.count("\t") > 3]
    rows.sort(key=lambda row: row[2])
    said = [(char, row[0]) for row in rows for char in _TRANSCRIPTION_MARK.sub("", row[-1])]
    matcher = SequenceMatcher(None, gold.text, "".join(char for char, _ in said), autojunk=False)
    votes: dict[int, list[str]] = {}
    for ours, theirs, size in matcher.get_matching_blocks():
        for step in range(size):
            sentence = gold.units[gold.unit_at(ours + step)].sentence
            votes.setdefault(sentence, []).append(said[theirs + step][1])
    speakers = {sentence: mode(names) for sentence, names in votes.items()}
    units, speaker = [], MASTER
    for unit in gold.units:
        speaker = speakers.get(unit.sentence, speaker)
        slots = unit.slots
        if speaker != MASTER:
            slots = {
                case: GoldSlot(
                    slot.group, {_SWAPPED.get(f, f): g for f, g in slot.accepted.items()}
                )
                for case, slot in slots.items()
            }
        units.append(replace(unit, slots=slots, speaker=speaker))
    return GoldDocument(gold.id, units)
