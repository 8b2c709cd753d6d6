"""Who speaks to whom."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import regex

from spacy_zero.errors import InputError
from spacy_zero.types import Turn

_TIME = r"(?:[\[(（［][\d:/： -]{4,20}[\])）］]|\d{1,2}:\d\d(?::\d\d)?)\h*"
_LABELLED_LINE = regex.compile(
    rf"\h*(?:{_TIME})?(?P<speaker>\p{{L}}[\p{{L}}\p{{M}}\p{{N}}_.・ ]{{0,19}}?)\h*[:：](?!//)\h*"
)
_FIELD_NAME = regex.compile(
    r"(?i).*(?:日時|日程|日付|時間|期間|期限|場所|会場|住所|電話|件名|題名|宛先|差出人|注意|備考|内容|料金|価格"
    r"|費用|対象|定員|目的|方法|手順|理由|原因|結果|結論|概要|議題|材料|出典|参考|補足|警告|注|例|番号)\d*"
    r"|tel|fax|url|e?mail|from|to|cc|subject|date|re|note"
)
_MENTION = regex.compile(r"[@＠](?P<name>[\p{L}\p{M}\p{N}_]{1,20})\h+")


def labelled_turns(text: str, lines: Sequence[tuple[int, int]]) -> dict[int, Turn]:
    """The `名前: 発言` lines of a text that mostly consists of them, by where each line starts."""
    turns = {}
    for start, end in lines:
        label = _LABELLED_LINE.match(text, start, end)
        if label and label.end() < end and not _FIELD_NAME.fullmatch(label["speaker"]):
            turns[start] = Turn(label.end(), end, label["speaker"])
    written = sum(start < end for start, end in lines)
    return turns if len(turns) >= max(2, written / 3) else {}


def with_addressees(text: str, turns: Iterable[Turn]) -> list[Turn]:
    """Name the one addressed, where a turn opens with @name or there are just two speakers.

    A turn then starts after its @name.
    """
    turns = list(turns)
    speakers = {turn.speaker for turn in turns}
    addressed = []
    for turn in turns:
        if mention := _MENTION.match(text, turn.start, turn.end):
            turn = turn._replace(start=mention.end(), addressee=mention["name"])
        elif len(speakers) == 2:
            (other,) = speakers - {turn.speaker}
            turn = turn._replace(addressee=other)
        addressed.append(turn)
    return addressed


def place_turns(turns: Iterable[Mapping[str, Any]], text: str | None) -> tuple[str, list[Turn]]:
    """A conversation's text, and where each turn is in it."""
    said = []
    for number, turn in enumerate(turns, 1):
        speaker = turn.get("speaker") if isinstance(turn, Mapping) else None
        if not isinstance(speaker, str | int) or not isinstance(turn.get("text"), str):
            raise InputError(
                f'Turn {number} must have the form {{"speaker": "...", "text": "..."}}.'
            )
        said.append((str(speaker), turn["text"]))
    if text is None:
        text = "\n".join(words for _, words in said)
    placed, end = [], 0
    for number, (speaker, words) in enumerate(said, 1):
        start = text.find(words, end)
        if start < 0:
            raise InputError(
                f"Turn {number} is not in the text. Give the turns alone, or correct it."
            )
        end = start + len(words)
        placed.append(Turn(start, end, speaker))
    return text, placed
