"""Verb homophones and homographs, scored by RP, NRP, CIC and VS (Baldwin et al., 3.2)."""

from spacy_zero.lexicon.frames import Verb
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.syntax.words import Word

_ALPHA = 2


def verb_scores(words: list[Word], predicate: Predicate, lexicon: Lexicon) -> dict[Verb, float]:
    """Each dictionary entry and inflection that the written verb may be, with its VS."""
    verb, word = lexicon.verb(words, predicate), words[predicate.word]
    voices = [] if verb.voice == "active" else verb.voice.split("+")
    # 切れる is 切る's potential or a verb of its own, and 知らせる likewise 知る's causative.
    parses = {word.norm if "potential" in voices else word.lemma: voices}
    if voices and predicate.kind == "verb":
        absorbed = (
            word.lemma if voices[0] == "potential" else word.text + words[predicate.word + 1].lemma
        )
        if absorbed in lexicon.spellings:
            parses.setdefault(absorbed, voices[1:])
    simplest = min(map(len, parses.values()))
    scores = {}
    for form, inflections in parses.items():
        entries = lexicon.spellings.get(form) if predicate.kind == "verb" else None
        preferences = {e: representational_preference(lexicon, form, e) for e in entries or ()}
        total = sum(preferences.values())
        normalised = {entry: rp / total for entry, rp in preferences.items()} or {verb.lemma: 1.0}
        for entry, nrp in normalised.items():
            reading = verb._replace(lemma=entry, voice="+".join(inflections) or "active")
            scores[reading] = nrp / (len(inflections) - simplest + 1) ** _ALPHA
    return scores


def representational_preference(lexicon: Lexicon, form: str, entry: str) -> float:
    """How likely an entry is to be written in this form, against all its other forms."""
    here = lexicon.spellings[form][entry]
    return (1 + here) / (1 + lexicon.entry_counts[entry] - here)
