"""A text that remembers, through any edits, where each character came from."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

Edit = tuple[int, int, str]

# Marks that stand for layout while the text is being cleaned. Sources are cleared of them first.
LINE_BREAK = "\n"
PARAGRAPH_BREAK = "\f"
OPAQUE = "\x1a"


@dataclass(frozen=True, slots=True)
class TracedText:
    """Character `i` of `text` stands for `source[starts[i]:ends[i]]`."""

    text: str
    starts: np.ndarray
    ends: np.ndarray

    @classmethod
    def of(cls, source: str) -> TracedText:
        positions = np.arange(len(source) + 1, dtype=np.int32)
        return cls(source, positions[:-1], positions[1:])

    def edited(self, edits: Iterable[Edit]) -> TracedText:
        """Apply edits that are in order and do not overlap. Insertions stand for nothing."""
        pieces, starts, ends = [], [], []
        done = 0
        for start, end, replacement in edits:
            if self.text[start:end] == replacement:
                continue
            pieces += [self.text[done:start], replacement]
            starts.append(self.starts[done:start])
            ends.append(self.ends[done:start])
            if replacement:
                last = self.ends[end - 1] if end else 0
                first = self.starts[start] if start < end else last
                starts.append(np.full(len(replacement), first, np.int32))
                ends.append(np.full(len(replacement), last, np.int32))
            done = end
        if not pieces:
            return self
        return TracedText(
            "".join(pieces) + self.text[done:],
            np.concatenate([*starts, self.starts[done:]]),
            np.concatenate([*ends, self.ends[done:]]),
        )
