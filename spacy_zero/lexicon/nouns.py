"""Semantic classes of nouns: JUMAN's categories, standing in for Goi Taikei (appendix A)."""

from dataclasses import dataclass, field

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.words import Word

CATEGORIES = {
    "人": "person", "組織・団体": "organisation", "動物": "animal", "動物-部位": "body",
    "植物": "plant", "植物-部位": "plant", "自然物": "natural", "人工物-その他": "artefact",
    "人工物-食べ物": "food", "人工物-衣類": "clothing", "人工物-乗り物": "vehicle",
    "人工物-金銭": "money", "場所-施設": "facility", "場所-施設部位": "facility",
    "場所-自然": "terrain", "場所-機能": "position", "場所-その他": "region", "抽象物": "abstract",
    "形・模様": "shape", "色": "shape", "数量": "quantity", "時間": "time",
}  # fmt: skip
SUPERCLASSES = {
    **dict.fromkeys(("person", "organisation", "animal"), "agent"),
    **dict.fromkeys(("body", "plant", "natural", "artefact", "food"), "concrete"),
    **dict.fromkeys(("clothing", "vehicle", "money"), "concrete"),
    **dict.fromkeys(("facility", "terrain", "position", "region"), "place"),
}
PERSON = ("person", "agent")
_PEOPLE = (
    grammar.FIRST_PERSON | grammar.SECOND_PERSON | grammar.words("彼 彼女 誰 達 等 さん 様 氏")
)


@dataclass
class NounClasses:
    """`listed` is the dictionary. For other nouns, `guessed` has a category for each vector row.

    `clusters` numbers the vector rows by k-means.
    """

    listed: dict[str, list[str]]
    guessed: list[str]
    clusters: list[int]
    _known: dict[tuple[str, int], tuple[str, ...]] = field(default_factory=dict)

    def of(self, word: Word) -> tuple[str, ...]:
        """Every class of every sense of a compound's last word, then their superclasses."""
        if "人名" in word.tag or word.norm in _PEOPLE:
            return PERSON
        if "地名" in word.tag:
            return ("region", "place")
        if word.tag == "名詞-数詞":
            return ("quantity",)
        key = (word.norm if word.norm in self.listed else "", word.row)
        if key not in self._known:
            own = self.listed.get(word.norm) or ([self.guessed[word.row]] if word.row >= 0 else [])
            above = [SUPERCLASSES[name] for name in own if name in SUPERCLASSES]
            self._known[key] = tuple(dict.fromkeys([*own, *above]))
        return self._known[key] or ("unknown",)

    def cluster(self, word: Word) -> int:
        return self.clusters[word.row] if word.row >= 0 else -1
