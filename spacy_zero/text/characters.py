"""Characters and inline markup that GiNZA misreads, and what it reads in their place."""

from collections.abc import Iterator
from html import unescape
from unicodedata import normalize

import regex

from spacy_zero.text.edits import OPAQUE, Edit

_KANA = r"\p{Hiragana}\p{Katakana}ー"
_JAPANESE = rf"[{_KANA}\p{{Han}}]"
_PUNCTUATION = {"，": "、", ",": "、", "．": "。", ".": "。", "‼": "！", "⁉": "！？"}

_ENCODING = regex.compile(
    r"(?P<wide>[｡-ﾝ][ﾞﾟ]?)"
    r"|(?P<composed>[^\s\p{C}][\u0300-\u036f\u3099\u309a]+)"
    r"|(?P<entity>&(?:nbsp|amp|lt|gt|quot|#39);)"
    r"|(?P<invisible>\x1b\[[\d;]*m|(?![\t\n\f])[\p{Cf}\p{Cc}\p{Variation_Selector}\u20e3])"
)
_MARKUP = regex.compile(
    r"(?P<opaque>`[^`\n\f]{1,200}`|<?https?://[!-~]+|(?<![!-~])[\w.+-]{1,64}@[a-z\d-]+\.[a-z\d.]+)"
    r"|(?P<markup>!\[[^\]\n]{0,200}\]\([^)\s]{0,2000}\)|\[(?=[^\]\n]{1,200}\]\([^)\s]{0,2000}\))"
    r"|\]\([^)\s]{0,2000}\)|\*{2,3}|~~|__|<rt>[^<]{0,40}</rt>"
    r"|</?[a-z][a-z\d]*(?: [ -;=?-~]{0,200})?>"
    r"|［＃[^］\n]{0,200}］|｜(?=[^《｜\n]{1,30}《))",
    regex.ASCII,
)
_TYPING = regex.compile(
    rf"(?P<ruby>(?<=[\p{{Han}}\p{{Latin}}])《[{_KANA}]{{1,30}}》)"
    r"|(?P<stop>[‼⁉]|(?<![\d．])．(?![\p{Latin}\d．])|(?<=\d)．(?![\d．])"
    rf"|(?<={_JAPANESE}|[」）])(?:．(?!．)|\.(?![.\p{{Latin}}])|,)|(?<!\d)，|，(?!\d{{3}}))"
    # After a space, Sudachi takes で and が for conjunctions.
    rf"|(?P<padding>(?<=[\p{{Latin}}\d\p{{Pe}}”{OPAQUE}])\h+(?=\p{{Hiragana}}))"
    r"|(?P<space>\h+)"
)


def encoding_edits(text: str) -> Iterator[Edit]:
    """Widen half-width kana, compose dakuten, and drop what cannot be seen."""
    for match in _ENCODING.finditer(text):
        if match.lastgroup == "invisible":
            yield match.start(), match.end(), ""
        elif match["entity"]:
            yield match.start(), match.end(), unescape(match[0])
        else:
            form = normalize("NFKC" if match["wide"] else "NFC", match[0])
            yield match.start(), match.end(), form


def markup_edits(text: str) -> Iterator[Edit]:
    """Drop markup. Code and addresses keep their place in the sentence, as an opaque noun."""
    for match in _MARKUP.finditer(text):
        yield match.start(), match.end(), OPAQUE if match["opaque"] else ""


def typing_edits(text: str) -> Iterator[Edit]:
    """Drop ruby, and turn other commas, stops and spaces into the usual ones."""
    for match in _TYPING.finditer(text):
        start, end = match.span()
        if match["stop"]:
            yield start, end, _PUNCTUATION[match[0]]
        elif match["space"]:
            yield start, end, " "
        else:
            yield start, end, ""
