"""Where a Japanese writer would have put an omitted argument."""

from spacy_zero.lexicon import clause_words
from spacy_zero.output.outline import Outline
from spacy_zero.stored import StoredArgument

CASE_ORDER = ("ga2", "ga", "ni", "wo")
# What may stand before each case in its clause.
_FOLLOWS = {"ga2": (), "ga": ("は",), "ni": ("は", "が"), "wo": ("は", "が", "に")}
_BRACKETS = dict(zip("「『（(【[“〈《＜", "」』）)】]”〉》＞", strict=True))
_FIXED_NOUNS = {expression.noun for expression in clause_words.FIXED_EXPRESSIONS}
_TAKES_COMPLEMENT = ("し", "する", "され", "な")


def position(outline: Outline, zero: StoredArgument) -> int:
    """A character offset in the zero's own clause, between two bunsetsu."""
    text, (start, _) = outline.text, zero.predicate
    home = outline.at(start)
    target = outline.leftmost[home]
    for child in outline.children[home]:
        phrase = outline.phrases[child]
        content = text[slice(*phrase.content)]
        # 手に入れる and 医者になる do not come apart.
        bound = child + 1 == home and (
            content in _FIXED_NOUNS
            or (phrase.particle == "に" and text.startswith(_TAKES_COMPLEMENT, start))
        )
        paused = text[phrase.span[1] - 1] in "、，,。！？!?"
        precedes = phrase.role == "conjunction" or (
            phrase.role == "conjunctive"
            and (paused or phrase.particle not in ("て", "で", None) or child + 1 < home)
        )
        if precedes or (phrase.particle in _FOLLOWS[zero.case] and phrase.nominal and not bound):
            target = child + 1
    return _outside_brackets(outline, target, start)


def _outside_brackets(outline: Outline, target: int, predicate: int) -> int:
    """Go inside the brackets that hold the predicate, and before those that close sooner."""
    text, at = outline.text, outline.phrases[target].content[0]
    while at > 0:
        before = text[at - 1]
        closed = before in _BRACKETS and text.find(_BRACKETS[before], at, predicate + 1) >= 0
        if not closed and before not in "*｜":
            break
        at -= 1
    return at
