"""Where the author is seldom the subject: in a question to someone, and in a story about someone.

The corpora have little of either, so models learn to say `author` there as they do elsewhere.
"""

import regex

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import Exophor
from spacy_zero.zeros.readings import Option

_QUESTION = regex.compile(r"(?P<explaining>の|ん|[のん]です)?か?[?？]|(?P<explaining>[のん]です)か")
_SPEAKERS_OWN = {"humble", "getting", "volitional"}
_TO_THE_PROTAGONIST = 0.8


def corrected(parse: Parse, predicate: Predicate, subjects: list[Option]) -> list[Option]:
    """The options for a subject, with the author's probability given to whoever is likelier."""
    if not any(filler is Exophor.AUTHOR for filler, _ in subjects):
        return subjects
    if asks_the_listener(parse, predicate):
        return [(Exophor.READER if f is Exophor.AUTHOR else f, p) for f, p in subjects]
    other = _protagonist(parse, predicate, subjects)
    if other is None:
        return subjects
    moved = _TO_THE_PROTAGONIST * dict(subjects)[Exophor.AUTHOR]
    return [(f, p + moved * ((f is other) - (f is Exophor.AUTHOR))) for f, p in subjects]


def asks_the_listener(parse: Parse, predicate: Predicate) -> bool:
    """食べた？ and 行くんですか do. An offer (置きますか？) or a musing (置いたかな？) need not."""
    words, inflections = parse.words, set(predicate.inflections)
    ending = "".join([word.text for word in words[predicate.end : predicate.phrase.end]])
    question = _QUESTION.match(ending)
    if not question or inflections & _SPEAKERS_OWN or words[predicate.end - 1].text == "て":
        return False
    if predicate.lemma == "良い" and words[predicate.word - 1].text in ("ば", "たら", "も"):
        return False  # どうすればいい？ asks for advice
    may_offer = predicate.kind == "verb" and "polite" in inflections
    return bool(question["explaining"] or inflections & {"past", "progressive"} or not may_offer)


def _protagonist(parse: Parse, predicate: Predicate, options: list[Option]) -> Mention | None:
    """In narration in the plain past, the named person who is still the topic."""
    here = predicate.phrase
    plain_past = "past" in predicate.inflections and "polite" not in predicate.inflections
    if here.quotation >= 0 or here.turn >= 0 or not plain_past:
        return None
    for filler, _ in options:
        if not isinstance(filler, Mention) or filler.phrase.particle != "は":
            continue
        is_name = "人名" in parse.words[filler.start].tag and filler.phrase.index < here.index
        if is_name and not any(
            phrase.particle == "は" or parse.words[phrase.core].norm in grammar.FIRST_PERSON
            for phrase in parse.phrases[filler.phrase.index + 1 : here.index]
        ):
            return filler
    return None
