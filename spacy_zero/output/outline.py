"""The stored bunsetsu as a tree of sentences, for the outputs that need one."""

from bisect import bisect_right

from spacy.tokens import Doc

from spacy_zero import records, stored
from spacy_zero.errors import PipelineError


def require_analysis(doc: Doc) -> None:
    if len(doc) and not records.is_written(doc, records.ARGUMENTS):
        raise PipelineError("This Doc has not been analysed. Run `zero_resolver` on it first.")


class Outline:
    """Lists over the bunsetsu. `leftmost` is where each subtree begins."""

    def __init__(self, doc: Doc) -> None:
        require_analysis(doc)
        self.text = doc.text
        self.phrases = list(stored.bunsetsu(doc))
        self.starts = [phrase.span[0] for phrase in self.phrases]
        self.parents = [self.at(phrase.head[0]) if phrase.head else -1 for phrase in self.phrases]
        self.children: list[list[int]] = [[] for _ in self.phrases]
        self.leftmost = list(range(len(self.phrases)))
        self.sentences: list[int] = []
        sentence = 0
        for i, parent in enumerate(self.parents):
            self.sentences.append(sentence)
            if parent <= i:
                self.parents[i] = -1
                sentence += 1
            else:
                self.children[parent].append(i)
                self.leftmost[parent] = min(self.leftmost[parent], self.leftmost[i])

    def at(self, character: int) -> int:
        return max(bisect_right(self.starts, character) - 1, 0)

    def sentence_at(self, character: int) -> int:
        return self.sentences[self.at(character)]

    def sentence_starts(self) -> list[int]:
        return [start for i, start in enumerate(self.starts) if i == 0 or self.parents[i - 1] < 0]
