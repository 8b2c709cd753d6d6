"""The stored form of results: plain records on tokens, with offsets relative to the token.

That form survives DocBin, Doc.from_docs, Span.as_doc, merging and JSON. The format's version is in
the names of the extensions.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.tokens import Doc

Range = tuple[int, int]
Record = Sequence[Any]

ARGUMENTS = "zero_arguments_v1"
CLAUSES = "zero_clauses_v1"
BUNSETSU = "zero_bunsetsu_v1"
CANDIDATES = "zero_candidates_v1"
SLOTS = "zero_slots_v1"
TURNS = "zero_turns_v1"
NAMES = (ARGUMENTS, CLAUSES, BUNSETSU, CANDIDATES, SLOTS, TURNS)


def _key(name: str, character: int) -> tuple[str, str, int, None]:
    """Where spaCy keeps a token's extension."""
    return ("._.", name, character, None)


class Writer:
    """Replaces a Doc's records of one name. A record is its ranges, then its other values."""

    def __init__(self, doc: Doc, name: str) -> None:
        self.data, self.name = doc.user_data, name
        self.token_starts = doc.to_array("IDX").tolist()
        erase(doc, name)
        if self.token_starts:
            self.data[_key(name, 0)] = []  # tells "found none" from "has not run"

    def add(self, character: int, ranges: Sequence[Range | None], *values: Any) -> None:
        anchor = self.token_starts[bisect_right(self.token_starts, character) - 1]
        # Tuples, which the garbage collector learns to pass over.
        relative = tuple([r and (r[0] - anchor, r[1] - anchor) for r in ranges])
        self.data.setdefault(_key(self.name, anchor), []).append((relative, *values))


def is_written(doc: Doc, name: str) -> bool:
    data = doc.user_data
    return data.get(_key(name, 0)) is not None or any(
        key[:2] == ("._.", name) and data[key] for key in data
    )


def erase(doc: Doc, name: str) -> None:
    for key in [key for key in doc.user_data if key[:2] == ("._.", name)]:
        del doc.user_data[key]


def read(
    doc: Doc, name: str, within: Range | None = None
) -> Iterator[tuple[list[Range | None], Record]]:
    """Each record's ranges and values, in text order. A range that `as_doc` cut off is None."""
    data, length = doc.user_data, doc[-1].idx + len(doc[-1]) if len(doc) else 0
    if within is None:
        anchors: Sequence[int] = sorted(key[2] for key in data if key[:2] == ("._.", name))
    else:
        anchors = range(*within)
    for anchor in anchors:
        for relative, *values in data.get(_key(name, anchor)) or ():
            ranges = [
                (r[0] + anchor, r[1] + anchor)
                if r and -anchor <= r[0] and r[1] + anchor <= length
                else None
                for r in relative
            ]
            yield ranges, values
