"""How people end a sentence in chat and reviews, where GiNZA sees no end."""

from collections.abc import Iterator

import regex

from spacy_zero.text.edits import LINE_BREAK, Edit

_EMOJI = r"(?![©®™‼⁉↔-↪▶◀])[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}♪★☆♡]"
_FEATURE = r"[\^＾_＿´`｀ω∀Дд▽∇≧≦゜°;；><＞＜]"
_CHEEK = r"[-*＊・.。'oOTvー ]"
_FACE = (
    rf"[＼\\ヽ]?[(（]{_CHEEK}{{0,4}}{_FEATURE}(?:{_FEATURE}|{_CHEEK}){{1,12}}[)）][／/ノ]?"
    r"|m[(（][_＿ ]*[)）]m|[\^＾]_?[\^＾][;；]?|orz(?![a-z])"
)
_MOOD = r"[（(](?:[苦爆]?笑|[泣汗涙爆怒焦照驚])[）)]"
_LAUGH = r"笑{2,}|笑(?![\p{Hiragana}\p{Han}])"
_POLITE = r"(?:[でま]す|ません|[でま]した|ください)[ねよか]{0,2}"
# A particle or an ending shows that the sentence goes on.
_GOES_ON = r"\h*(?:[がのし、,」』）)。！？!?]|と(?!て)|って|けど|けれど|から|でし|[ねよか]\b)"
_PARTICLE = "[をがのはにもとでへや]"
_WORD_END = r"(?![\p{L}\d〜～])"

# The first line only saves time, by passing over what can begin no match.
_CASUAL = regex.compile(
    r"(?![\p{Hiragana}\p{Han}](?<![っ笑]))(?:"
    rf"(?P<emoji>(?:(?<!\h)\h++)?(?:{_EMOJI}\h*)+)"
    rf"|(?P<face>(?<![\p{{Latin}}\d_])(?:{_FACE}))"
    r"|(?P<laughter>(?<=[\p{Hiragana}ー〜～])[wｗ]+(?![\p{Latin}\d])"
    rf"|(?<=[\p{{Hiragana}}ー〜～。！？!?])(?:{_MOOD}|{_LAUGH}))"
    r"|(?P<drawl>(?<=\p{Hiragana}{2})っ(?=[。！!])"
    r"|(?<=[\p{Hiragana}\p{Han}][いうきくすたてるん])[ー〜～]+"
    rf"(?:{_WORD_END}|(?=[wｗ笑]))"
    rf"|(?<=[でま])[ー〜～]+(?=す(?:[ねよ]|{_WORD_END})))"
    rf"|(?P<trailing>(?:(?<={_POLITE})(?:\h++|ー++)"
    rf"|(?<={_POLITE}|[ただるいうねよ])(?:[…‥〜～]++|[・.．、]{{3,}}+))(?!{_GOES_ON}))"
    rf"|(?P<tagged>\h(?<=(?<![^\s。！？!?])[#＃@＠][^\s。、]{{1,50}}\h)(?!{_PARTICLE}))"
    r")"
)


def casual_edits(text: str) -> Iterator[Edit]:
    """Drop drawls (ですー). End a sentence at an emoji, a face, laughter or a trailing pause."""
    for match in _CASUAL.finditer(text):
        start, end = match.span()
        ends_nothing = match["drawl"] or _inside_phrase(text, start, end)
        yield start, end, "" if ends_nothing else LINE_BREAK


def _inside_phrase(text: str, start: int, end: int) -> bool:
    """Whether an emoji stands between a noun and its particle, or before a comma."""
    after_noun = not regex.match(r"\p{Hiragana}|[。！？!?]", text[start - 1 : start])
    following = text[end : end + 1]
    return following == "、" or (after_noun and bool(regex.match(_PARTICLE, following)))
