"""People do not ask what they did themselves. The corpora have too few questions to teach that."""

import regex

from spacy_zero.syntax.parse import Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import Exophor
from spacy_zero.zeros.readings import Option

_QUESTION = regex.compile(r"(?P<explaining>の|ん|[のん]です)?か?[?？]|(?P<explaining>[のん]です)か")
_SPEAKERS_OWN = {"humble", "getting", "volitional"}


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


def turned_to_the_listener(options: list[Option]) -> list[Option]:
    """The same options, with the author's probability given to the reader."""
    return [(Exophor.READER if f is Exophor.AUTHOR else f, p) for f, p in options]
