"""Lines: which hold prose, which are wrapped, and which end a sentence or a paragraph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from unicodedata import normalize

import regex

from spacy_zero.text.edits import LINE_BREAK, PARAGRAPH_BREAK, Edit
from spacy_zero.text.turns import labelled_turns, with_addressees
from spacy_zero.types import Turn

_LINE = regex.compile(r"([^\n\r\v\f\x85\u2028\u2029]*)(?:\r\n|.|\Z)", regex.DOTALL)
_FENCE = regex.compile(r"[\h\ufeff]*(?:```|~~~)[^`]*$")
_RULE = regex.compile(r"[-=_*|:─━＝\s\p{Cf}]*")
_TABLE_ROW = regex.compile(r"\h*\|.*\|\h*")
_CELL = regex.compile(r"[^|\s](?:[^|]*[^|\s])?")
_PREFIX = regex.compile(
    r"\ufeff?(?P<quoted>(?:[>＞]\h*)*)(?P<indent>\h*)"
    r"(?:(?P<heading>#{1,6}\h+)|(?P<item>(?:[-*+•]|\d{1,3}[.)．）])\h+(?:\[[ x]\]\h+)?))?"
)
_BULLET = regex.compile(r"[・●○■□◆◇▼▽※①-⑳【]")
_SENTENCE_END = regex.compile(r"(?r)[。．｡！？!?.…♪\p{Extended_Pictographic}][」』）)｣\ufe0f]*$")
_CLOSED_QUOTE = regex.compile(r"[「『｢].*[」』｣]")
_FINAL_FORM = regex.compile(r"(?r)(?:ます|です|ません|でした|ました|ない|[たね笑よわwｗ〜～])$")
_UNFINISHED = regex.compile(
    r"(?r)(?:[、，､]|[\p{Han}\p{Katakana}ー][をがにのとはもでや]|ので|ため)$"
)
_CANNOT_OPEN = regex.compile(r"[、。，．､｡」』）｣ーっゃゅょんを\p{M}]")
_NARROWEST_WRAP = 15
_WRAP_SLACK = 3


@dataclass(slots=True)
class _Line:
    start: int
    end: int
    text: str
    width: int
    quoted: bool
    opens_paragraph: bool
    opens_sentence: bool
    is_heading: bool


def layout_edits(text: str, given: Sequence[Turn]) -> tuple[list[Edit], list[Turn]]:
    """Edits that leave only the prose, with a mark at each break; and the text's turns."""
    if given:
        turns = with_addressees(text, given)
        groups = [list(_prose(text, _lines(text, turn.start, turn.end), {})) for turn in turns]
    else:
        lines = _lines(text, 0, len(text))
        labelled = labelled_turns(text, lines)
        turns = with_addressees(text, labelled.values())
        groups = [list(_prose(text, lines, dict(zip(labelled, turns, strict=True))))]
    edits: list[Edit] = []
    done = 0
    for group in groups:
        for line, mark in zip(group, _breaks(group), strict=False):
            edits.append((done, line.start, mark if edits else ""))
            done = line.end
    return [*edits, (done, len(text), "")], turns


def _lines(text: str, start: int, end: int) -> list[tuple[int, int]]:
    return [line.span(1) for line in _LINE.finditer(text, start, end)]


def _prose(text: str, lines: list[tuple[int, int]], turns: dict[int, Turn]) -> Iterator[_Line]:
    in_code = after_gap = False
    for start, end in lines:
        is_fence = bool(_FENCE.match(text, start, end))
        in_code ^= is_fence
        prefix = _PREFIX.match(text, start, end)
        assert prefix is not None
        if is_fence or in_code or _RULE.fullmatch(text, prefix.end(), end):
            after_gap = True
            continue
        heading = bool(prefix["heading"])
        alone = bool(prefix["item"] or prefix["indent"] == "　" or start in turns)
        if _TABLE_ROW.fullmatch(text, start, end):
            pieces, alone = [cell.span() for cell in _CELL.finditer(text, start, end)], True
        else:
            pieces = [(turns[start].start if start in turns else prefix.end(), end)]
        width = len(normalize("NFC", text[start:end]))
        for first, last in pieces:
            prose = text[first:last].rstrip()
            quoted, opens = bool(prefix["quoted"]), after_gap or heading
            yield _Line(first, first + len(prose), prose, width, quoted, opens, alone, heading)
            after_gap = False


def _breaks(lines: list[_Line]) -> Iterator[str]:
    """What stands before each line: a paragraph break, a sentence break, or nothing."""
    paragraph = 0
    numbers = [paragraph := paragraph + line.opens_paragraph for line in lines]
    for _, members in groupby(zip(numbers, lines, strict=True), key=lambda pair: pair[0]):
        block = [line for _, line in members]
        yield PARAGRAPH_BREAK if block[0].opens_paragraph else LINE_BREAK
        margin = max(max(line.width for line in block) - _WRAP_SLACK, _NARROWEST_WRAP)
        full = sum(line.width >= margin for line in block[:-1])
        punctuated = any("。" in line.text or _SENTENCE_END.search(line.text) for line in block)
        for line, following in pairwise(block):
            wrapped = punctuated and line.width >= margin
            if wrapped and full < 2 and _FINAL_FORM.search(line.text):
                wrapped = bool(regex.search("[、。]", line.text))
            yield _between(line, following, wrapped, punctuated)


def _between(line: _Line, following: _Line, wrapped: bool, punctuated: bool) -> str:
    if line.quoted != following.quoted:
        return PARAGRAPH_BREAK
    if line.is_heading or following.opens_sentence:
        return LINE_BREAK
    if _CANNOT_OPEN.match(following.text) and (wrapped or punctuated):
        return ""
    if _CLOSED_QUOTE.fullmatch(line.text):
        return "" if following.text.startswith(("と", "って")) else LINE_BREAK
    if wrapped:
        return ""
    unfinished = _UNFINISHED.search(line.text) and (punctuated or line.text[-1] in "、，､")
    return "" if unfinished and not _BULLET.match(following.text) else LINE_BREAK
