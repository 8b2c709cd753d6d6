"""The KNP format, with arguments as `<rel>` tags, for programs written for KNP or KWJA."""

from bisect import bisect_right
from collections import defaultdict
from functools import cache
from itertools import groupby

import regex
from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.lexicon.knp import CASE_NAMES, EXOPHOR_NAMES, PARTS_OF_SPEECH
from spacy_zero.output.outline import Outline
from spacy_zero.output.tokens import Row, rows
from spacy_zero.types import Case, Exophor

_IN_TAG = str.maketrans('"<>', "”＜＞")
_SPACE = r"\␣ \␣ \␣ 特殊 1 空白 6 * 0 * 0 NIL"
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


def to_knp(doc: Doc, name: str = "doc") -> str:
    outline = Outline(doc)
    tokens = rows(doc, outline.text) if outline.phrases else []
    arguments = list(stored.arguments(doc))
    units = _base_phrases(outline, tokens, arguments)
    starts = [unit[0].start for unit in units]
    owners = [outline.at(start) for start in starts]
    name = regex.sub(r"[^a-zA-Z\d_-]", "_", name) or "doc"
    sentences = [
        list(g) for _, g in groupby(range(len(units)), lambda u: outline.sentences[owners[u]])
    ]
    places = {
        u: (f"{name}-{s}", u - members[0])
        for s, members in enumerate(sentences, 1)
        for u in members
    }

    def unit_at(character: int) -> int:
        return max(bisect_right(starts, character) - 1, 0)

    tags: dict[int, str] = defaultdict(str)
    for argument in arguments:
        antecedent, exophor, _ = argument.answers[0]
        if antecedent:
            target = unit_at(antecedent[1] - 1)
            written = "".join(t.text for t in units[target] if t.start < antecedent[1])
            filler = 'target="{}" sid="{}" id="{}"'.format(
                written.translate(_IN_TAG), *places[target]
            )
        else:
            filler = f'target="{EXOPHOR_NAMES[Exophor(exophor or "")]}"'
        tags[unit_at(argument.predicate[0])] += (
            f'<rel type="{CASE_NAMES[Case(argument.case)]}" {filler}/>'
        )
    lines = []
    for members in sentences:
        lines.append(f"# S-ID:{places[members[0]][0]}")
        firsts = [u for u in members if u == members[0] or owners[u - 1] != owners[u]]
        numbers = {owners[u]: number for number, u in enumerate(firsts)}
        for u in members:
            parent = outline.parents[owners[u]]
            governor = numbers.get(parent, -1)
            if firsts[numbers[owners[u]]] == u:
                lines.append(f"* {governor}D")
            if u < members[-1] and owners[u + 1] == owners[u]:
                head = places[u][1] + 1
            else:
                head = (
                    places[unit_at(outline.phrases[parent].content[1] - 1)][1]
                    if governor >= 0
                    else -1
                )
            kind = "<体言>" if outline.phrases[owners[u]].nominal else ""
            lines.append(f"+ {head}D {tags[u] + '<用言>' if u in tags else kind}".rstrip())
            for token in units[u]:
                lines.append(_morpheme(token))
                if outline.text.startswith((" ", "　", "\t"), token.end):
                    lines.append(_SPACE)
        lines.append("EOS")
    return "".join(f"{line}\n" for line in lines)


def _base_phrases(
    outline: Outline, tokens: list[Row], arguments: list[stored.StoredArgument]
) -> list[list[Row]]:
    """Bunsetsu, cut again so that each predicate and antecedent has a base phrase to itself."""
    cuts = set(outline.starts)
    for argument in arguments:
        for place in (argument.predicate, argument.answers[0].antecedent):
            if place and place[0] > outline.phrases[outline.at(place[0])].content[0]:
                cuts.add(place[0])
    units: list[list[Row]] = []
    ordered, unit = sorted(cuts), -1
    for token in tokens:
        here = max(bisect_right(ordered, token.end - 1), 1)
        if here != unit:
            units.append([])
            unit = here
        units[-1].append(token)
    return units


def _morpheme(token: Row) -> str:
    text = token.text
    _, found, reading = token.morph.partition("Reading=")
    reading = "".join(reading.split()).translate(_HIRAGANA) if found and not text.isascii() else ""
    return f"{text} {reading or text} {token.lemma} {_part_of_speech(token.tag)} * 0 * 0 NIL"


@cache
def _part_of_speech(tag: str) -> str:
    return next(juman for prefix, juman in PARTS_OF_SPEECH.items() if tag.startswith(prefix))
