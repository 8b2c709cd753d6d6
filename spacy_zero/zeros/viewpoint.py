"""Where the author is seldom the subject: in a question to someone, and in a story about someone.

The corpora have little of either, so models learn to say `author` there as they do elsewhere.
In a story, the same goes for `someone` as the doer of a main clause.
"""

import regex

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.parse import Mention, Parse
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import Exophor
from spacy_zero.zeros.readings import Option

_QUESTION = regex.compile(r"(?P<explaining>の|ん|[のん]です)?か?[?？]|(?P<explaining>[のん]です)か")
_SPEAKERS_OWN = {"humble", "getting", "volitional"}
_TO_THE_PROTAGONIST = 0.8
# In bunsetsu. It keeps the time linear.
_LONGEST_CHAIN = 400


def corrected(parse: Parse, predicate: Predicate, subjects: list[Option]) -> list[Option]:
    """The options for a subject, with an exophor's probability given to whoever is likelier."""
    # Along a chain of zeros, a model's belief also drifts from the topic to "someone".
    is_deed = predicate.phrase.clause < 0 and predicate.voice == "active"
    unlikely = (Exophor.AUTHOR, Exophor.SOMEONE) if is_deed else (Exophor.AUTHOR,)
    moved = {f: _TO_THE_PROTAGONIST * p for f, p in subjects if f in unlikely}
    if Exophor.AUTHOR in moved and asks_the_listener(parse, predicate):
        return [(Exophor.READER if f is Exophor.AUTHOR else f, p) for f, p in subjects]
    if moved and (topic := _protagonist(parse, predicate, subjects)):
        moved[topic] = -sum(moved.values())
        return [(f, p - moved.get(f, 0)) for f, p in subjects]
    return subjects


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
        is_name = "人名" in parse.words[filler.start].tag
        is_name &= 0 < here.index - filler.phrase.index <= _LONGEST_CHAIN
        between = (parse.phrases[i] for i in range(filler.phrase.index + 1, here.index))
        if is_name and not any(_changes_topic(parse, phrase) for phrase in between):
            return filler
    return None


def _changes_topic(parse: Parse, phrase: Phrase) -> bool:
    """卒業後は only sets the time."""
    word = parse.words[phrase.core]
    is_time = "副詞可能" in word.tag or word.norm.endswith(("後", "前", "中", "時"))
    is_topic = phrase.particle == "は" and (not is_time or "人名" in word.tag)
    return is_topic or word.norm in grammar.FIRST_PERSON
