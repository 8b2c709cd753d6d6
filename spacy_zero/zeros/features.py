"""The features of a zero and a candidate: the paper's (2.3), and ours."""

from collections import Counter
from collections.abc import Hashable
from functools import cached_property, lru_cache

from spacy_zero.lexicon import grammar
from spacy_zero.syntax.parse import Mention
from spacy_zero.types import Case, Exophor
from spacy_zero.zeros.decoding import entity_of
from spacy_zero.zeros.detector import Site, bucket
from spacy_zero.zeros.ranking import Keys, classes_of
from spacy_zero.zeros.registry import Entry

_LOOK_BACK = 30


class ZeroFeatures:
    """Describes each candidate for one zero."""

    def __init__(self, site: Site, case: Case, offered: list[Entry]) -> None:
        self.site, self.case = site, case
        self.any_verb = site.verb._replace(lemma="", cluster=-2)
        parse, here = site.parse, site.predicate.phrase
        before = parse.phrases[max(here.index - _LOOK_BACK, 0) : here.index]
        said = [p.conjunctive for p in before if p.sentence == here.sentence and p.conjunctive]
        self.conjunct = said[-1] if said else "none"
        self.own = [
            f"ZP={case}",
            f"Conjunct={self.conjunct}",
            f"ConjunctClass={grammar.CONJUNCTIVE_CLASSES.get(self.conjunct)}",
        ]
        word = parse.words[site.predicate.word]
        if "サ変" in word.tag and site.predicate.kind == "verb":
            self.own += [f"ZSem={name}" for name in site.lexicon.nouns.of(word)]
        self.counts: Counter[Hashable] = Counter(
            entity_of(e.filler, site.predicate) for e in offered
        )
        topics = [e for e in offered if e.particle == "は" and e.phrase.index < here.index]
        self.topic = topics[0] if topics else None
        self.topic_class = classes_of(site, topics[0])[0] if topics else "none"
        self.last_zero = next((e for e in offered if not e.explicit and e.particle == "が"), None)
        ends = (p for p in parse.phrases[here.index : here.index + _LOOK_BACK] if p.parent < 0)
        root = next(ends, here)
        self.ending = [w.norm for w in parse.words[root.core + 1 : root.end]]

    def paper(self, entry: Entry, keys: Keys) -> list[str]:
        parse, here, there = self.site.parse, self.site.predicate.phrase, entry.phrase
        tag = parse.words[entry.filler.word].tag if isinstance(entry.filler, Mention) else ""
        features = [*self.own, f"Ag={keys.Ag}", f"Vi={keys.Vi}", f"Di={keys.Di}"]
        features += _of_candidate(entry.particle, classes_of(self.site, entry), tag)
        if entry.explicit and entry.particle in grammar.TOPIC_MARKERS and there.parent >= 0:
            siblings = (parse.phrases[i] for i in parse.phrases[there.parent].children[-8:])
            features += dict.fromkeys(f"Siblings={s.particle}" for s in siblings if s is not there)
        clause = parse.phrases[there.parent] if entry.explicit and there.parent >= 0 else there
        flags = {
            "Relative": there.clause >= 0,
            "Unfinished": there.clause >= 0 and not keys.Re,
            "Intra": entry.explicit and there.sentence == here.sentence,
            "Parallel": (clause.parent == here.index and bool(clause.conjunctive))
            or (here.parent == clause.index and bool(here.conjunctive)),
            "Immediate": entry.explicit and there.index == here.index - 1,
        }
        return features + [name for name, holds in flags.items() if holds]

    def extended(self, entry: Entry, keys: Keys) -> list[str]:
        """The paper's features, with the conjunctions that a linear model cannot make itself."""
        site, filler = self.site, entry.filler
        if isinstance(filler, Exophor) and not entry.particle:
            person = site.lexicon.frames.share(site.verb, f"{self.case}:{filler}", self.case)
            own = f"seen={min(self.counts[filler], 4)}", f"person={bucket(person)}"
            return list(map(f"{filler}&".__add__, (*self._setting, *own)))
        here, there, frames = site.predicate.phrase, entry.phrase, site.lexicon.frames
        classes = classes_of(site, entry)
        mark = entry.particle if entry.explicit else f"φ{entry.particle}"
        place = self._relation(entry)
        fit = bucket(frames.preference(site.verb, self.case, classes))
        features = [
            *self.paper(entry, keys), f"Re={keys.Re}", f"{mark}&{place}", f"fit={fit}",
            f"{mark}&Di={keys.Di}", f"{place}&fit={fit}", f"{mark}&{place}&{here.conjunctive}",
            f"{mark}&{place}&{self.conjunct}", f"{mark}&{place}&Re={keys.Re}&{here.clause >= 0}",
            f"{mark}&{place}&{site.shape}", f"{classes[0]}&{site.shape}", f"{mark}&{classes[0]}",
            f"seen={min(self.counts[entity_of(filler, site.predicate)], 4)}",
            f"away={min(abs(here.index - there.index), 12)}&{there.index > here.index}",
            f"topic={entry is self.topic}&{place}", f"chain={entry is self.last_zero}&{place}",
            f"{classes[0]}&{site.predicate.lemma}", f"{place}&{site.predicate.lemma}",
            *(f"{classes[-1]}&{name}" for name in site.predicate.inflections),
        ]  # fmt: skip
        if isinstance(filler, Exophor):
            return [*features, f"was={filler}&{place}"]
        word = site.parse.words[filler.word]
        event = f"{self.case}#{site.lexicon.nouns.cluster(word)}"
        usual = frames.share(self.any_verb, event, self.case)
        lift = frames.share(site.verb, event, self.case) / usual
        return [*features, f"lift={bucket(lift / 30)}", f"word={word.norm}", f"noun={event}"]

    @cached_property
    def _setting(self) -> list[str]:
        """What every exophor's features are conjoined with."""
        site, last = self.site, self.last_zero and self.last_zero.filler
        sentence = site.predicate.phrase.sentence
        facts = [
            "", *site.features, *(f"ending={norm}" for norm in self.ending),
            f"last={last if isinstance(last, Exophor) else last is not None}",
            f"topic={self.topic_class}",
            f"topic={self.topic is not None and self.topic.phrase.sentence == sentence}",
        ]  # fmt: skip
        return list(dict.fromkeys(facts))

    def _relation(self, entry: Entry) -> str:
        """Where the candidate stands, seen from the zero in the tree."""
        phrases, here, there = self.site.parse.phrases, self.site.predicate.phrase, entry.phrase
        if there.sentence != here.sentence:
            back = min(here.sentence - there.sentence, 3)
            in_main_clause = there.parent < 0 or phrases[there.parent].parent < 0
            return f"back{back}{'main' if in_main_clause else ''}"
        clause = phrases[there.parent] if entry.explicit and there.parent >= 0 else there
        side = "after" if there.index > here.index else "before"
        if there.leftmost <= here.index < there.index:
            return "above"
        if clause is here:
            return "dependent"
        if clause.index == here.parent:
            return f"sibling {side}"
        if clause.parent == here.index:
            return "subordinate"
        return f"outer {side}" if clause.leftmost <= here.index < clause.index else side


@lru_cache(maxsize=10_000)
def _of_candidate(particle: str, classes: tuple[str, ...], tag: str) -> tuple[str, ...]:
    marker = "助詞-係助詞" if particle[-1:] in grammar.TOPIC_MARKERS else "助詞-格助詞"
    tags = {"CPPOS": "補助記号" if particle in ("。", "") else marker, "CPOS": tag}
    parts = (f"{n}={part}" for n, t in tags.items() if t for part in (t, t.partition("-")[0]))
    return f"CP={particle}", *(f"CSem={name}" for name in classes), *dict.fromkeys(parts)


def conjoined(features: list[str], case: Case) -> list[str]:
    """Each feature once for all cases, and once for this one."""
    return features + [f"{case}:{feature}" for feature in features]
