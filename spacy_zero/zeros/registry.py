"""The candidate registry (Isozaki and Hirao, 2.1)."""

from bisect import bisect_left
from dataclasses import dataclass

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.types import EXOPHORS, PARTICLES, Case
from spacy_zero.zeros.decoding import entity_of
from spacy_zero.zeros.readings import Filler, Reading

_LOOK_BACK = 200


@dataclass(frozen=True)
class Scope:
    """`max_distance` is the paper's maxDi.

    `extended` adds exophors, pronouns, nouns with any particle, and nouns after the zero.
    """

    extended: bool
    max_distance: int
    most_preceding: int = 30
    most_following: int = 6


PAPER = Scope(extended=False, max_distance=3)
EXTENDED = Scope(extended=True, max_distance=6, most_preceding=15, most_following=3)


@dataclass(slots=True, eq=False)
class Entry:
    """A candidate at a place. `particle` is the paper's CP; a resolved zero is not `explicit`."""

    filler: Filler
    particle: str
    phrase: Phrase
    explicit: bool


class Registry:
    """One document's candidates. Zeros must be resolved, and registered, in text order."""

    def __init__(self, parse: Parse, scope: Scope) -> None:
        self.scope = scope
        self.entries = enumerate_candidates(parse, scope.extended)
        self.zeros: list[Entry] = []

    def register(self, reading: Reading, case: Case, filler: Filler) -> None:
        self.zeros.append(Entry(filler, PARTICLES[case], reading.predicate.phrase, explicit=False))

    def offer(self, reading: Reading) -> list[Entry]:
        """The candidates for a zero of this predicate, nearest first, less its other arguments."""
        scope, predicate, here = self.scope, reading.predicate, reading.predicate.phrase
        at = bisect_left(self.entries, here.index, key=lambda entry: entry.phrase.index)
        earlier = self.entries[max(at - scope.most_preceding, 0) : at]
        earlier += self.zeros[-scope.most_preceding :]
        offered = [e for e in earlier if here.segment - e.phrase.segment <= scope.max_distance]
        offered.sort(key=lambda entry: -entry.phrase.index)
        if scope.extended:
            later = self.entries[at : at + scope.most_following + 1]
            offered += [
                e for e in later if e.phrase.sentence == here.sentence and e.phrase is not here
            ]
            offered += [Entry(exophor, "", here, explicit=False) for exophor in EXOPHORS]
        taken = {entity_of(choice.filler, predicate) for choice in reading.choices.values()}
        return [
            entry
            for entry in offered
            if entry.filler is not reading.head and entity_of(entry.filler, predicate) not in taken
        ]


def enumerate_candidates(parse: Parse, extended: bool) -> list[Entry]:
    """The four steps: marked content words, less clauses and adverbials, with 同 resolved."""
    entries: list[Entry] = []
    for phrase in parse.phrases:
        mention = parse.head_mention(phrase)
        if mention is None or not mention.nominal or parse.words[mention.word].opaque:
            continue
        word = parse.words[mention.word]
        particle = phrase.particle or ("。" if phrase.parent < 0 else "")
        marked = particle[-1:] in grammar.TOPIC_MARKERS or particle in (*grammar.CASE_MARKERS, "。")
        adverbial = "副詞可能" in word.tag
        if extended:
            wanted = not adverbial or particle in ("が", "を", "は", "も")
        else:
            wanted = marked and not adverbial and word.tag != "代名詞"
        if wanted and word.norm not in grammar.FORMAL_NOUNS:
            entries.append(Entry(_named(parse, mention, entries), particle, phrase, explicit=True))
    return entries


def _named(parse: Parse, mention: Mention, earlier: list[Entry]) -> Filler:
    """同氏 is the latest person, 同社 the latest organisation, 同+suffix the latest with it."""
    prefixed = mention.start < mention.word and parse.words[mention.start].text == "同"
    if not prefixed and mention.text not in grammar.SAME_ONES:
        return mention
    suffix = mention.text[1:]
    for entry in reversed(earlier[-_LOOK_BACK:]):
        other = entry.filler
        if not isinstance(other, Mention) or other.text == mention.text:
            continue
        tags = [word.tag for word in parse.words[other.start : other.word + 1]]
        if suffix == "氏":
            found = any("人名" in tag for tag in tags)
        elif suffix == "社":
            named = len(tags) > 1 or "固有名詞" in tags[0]
            found = tags[-1] == "名詞-固有名詞-一般" or (
                named and other.text.endswith(tuple(grammar.COMPANY_ENDINGS))
            )
        else:
            found = other.text.endswith(suffix)
        if found:
            return other
    return mention
