"""Unlabelled text: JSON Lines with `text`, and `speakers` (one a line) for a dialogue."""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from random import Random

from spacy_zero.batching import batches
from spacy_zero.errors import CorpusError
from spacy_zero.types import Turn

Text = tuple[str, list[Turn]]
_HELD_OUT_EVERY = 20
_SHARD_CHARACTERS = 200_000


def genres(folder: Path) -> dict[str, Path]:
    found = {path.name.partition(".")[0]: path for path in sorted(folder.glob("*.jsonl*"))}
    if not found:
        raise CorpusError(
            f"There is no .jsonl or .jsonl.gz file in {folder}. Name a folder of unlabelled text, "
            'one {"text": ...} a line, with `--vars.unlabelled FOLDER`.'
        )
    return found


def read_genre(path: Path, *, held_out: bool) -> Iterator[Text]:
    """The records that distillation may see, or every twentieth, which it never does."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
        for number, line in enumerate(filter(str.strip, lines), 1):
            if (number % _HELD_OUT_EVERY == 0) == held_out:
                record = json.loads(line)
                yield record["text"], _turns(record["text"], record.get("speakers", []))


def shards(
    folder: Path, shares: Mapping[str, float], more: Iterable[Text] = ()
) -> list[list[Text]]:
    """A fixed draw of each genre's share (all of it by default) and `more`, mixed into shards."""
    random = Random(0)
    texts = [
        text
        for name, path in genres(folder).items()
        for text in read_genre(path, held_out=False)
        if random.random() < shares.get(name, 1)
    ]
    texts += more
    random.shuffle(texts)
    return list(batches(texts, lambda text: len(text[0]), _SHARD_CHARACTERS))


def _turns(text: str, speakers: list[str]) -> list[Turn]:
    turns, start = [], 0
    for line, speaker in zip(text.split("\n"), speakers, strict=False):
        turns.append(Turn(start, start + len(line), str(speaker)))
        start += len(line) + 1
    return turns
