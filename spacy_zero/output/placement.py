"""Where a Japanese writer would have put an omitted argument."""

from collections.abc import Container

from spacy_zero.lexicon import clause_words
from spacy_zero.output.outline import Outline
from spacy_zero.output.wording import PARTICIPANTS
from spacy_zero.stored import StoredArgument

CASE_ORDER = ("ga2", "ga", "ni", "wo")
# What may stand before each case in its clause.
_FOLLOWS = {
    "ga2": ("では", "には"),
    "ga": ("は", "では", "には"),
    "ni": ("は", "では", "には", "が", "で"),
    "wo": ("は", "では", "には", "が", "で", "に"),
}
_BRACKETS = dict(zip("「『（(【[“〈《＜", "」』）)】]”〉》＞", strict=True))
_FIXED_NOUNS = {expression.noun for expression in clause_words.FIXED_EXPRESSIONS}
_LIGHT_VERBS = ("し", "する", "され", "せず", "な")


def position(outline: Outline, zero: StoredArgument, taken: Container[int] = ()) -> int:
    """A character offset in the zero's own clause, between two bunsetsu.

    It follows an inner clause that opens at a `taken` offset, so that insertions do not pile up.
    """
    home = outline.at(zero.predicate[0])
    target = outline.leftmost[home]
    for child in outline.children[home]:
        if _precedes(outline, child, zero.case):
            target = child + 1
    offset = _outside_brackets(outline, target, zero.predicate[0])
    if offset not in taken:
        return offset
    target = next((child + 1 for child in outline.children[home] if child >= target), target)
    return _outside_brackets(outline, target, zero.predicate[0])


def _precedes(outline: Outline, child: int, case: str) -> bool:
    """Whether a dependent of the predicate stands before an argument of this case."""
    phrase, text, home = outline.phrases[child], outline.text, outline.parents[child]
    if phrase.role == "conjunction" or text[phrase.span[1] - 1] in "、，,。！？!?":
        return True
    if phrase.role == "conjunctive":
        return phrase.particle not in ("て", "で", None) or child + 1 < home
    if not phrase.nominal:
        # Before a clause with a subject of its own, ours would be read as that clause's.
        inner = (outline.phrases[i].particle for i in outline.children[child])
        return phrase.particle in ("と", "って") and bool({"は", "が"} & set(inner))
    content = text[slice(*phrase.content)]
    # 手に入れる, 医者になる and 勉強はする do not come apart.
    light = text.startswith(_LIGHT_VERBS, outline.starts[home]) and phrase.particle != "が"
    if child + 1 == home and (content in _FIXED_NOUNS or light):
        return False
    return phrase.particle in _FOLLOWS[case] or (content in PARTICIPANTS and case in ("ni", "wo"))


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
