"""The parameters of one unit clause under one reading of its verb (Baldwin et al., 3.1 and 4.1).

Each is a flag with a prefix: C: an open case slot or its role, N: the head noun, V: a verb class,
I: inflection, T: a trigger pattern, F: a fixed expression, and VSA: a verb semantic attribute.
"""

from collections.abc import Iterator

from spacy_zero.lexicon import clause_words, grammar
from spacy_zero.lexicon.clause_words import FixedExpression
from spacy_zero.lexicon.frames import Verb
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.relative.constructions import Construction
from spacy_zero.syntax.bunsetsu import Phrase
from spacy_zero.syntax.predicates import Predicate
from spacy_zero.types import Case, ClauseType

Parameters = frozenset[str]

_CASE_OF = {"が": Case.GA, "の": Case.GA, "を": Case.WO, "に": Case.NI}
_NON_GAPPING = 0.5
# A verb joins a class if it takes this argument this often in the training data.
_INDUCED_CLASSES = {
    "action": ("で:place", 0.02),
    "locating": ("ni:place", 0.2),
    "motion": ("へ:place", 0.04),
    "departure": ("から:place", 0.12),
    "path": ("wo:place", 0.45),
    "reciprocal": ("と:agent", 0.08),
    "receiving": ("から:agent", 0.08),
    "saying": ("と:clause", 0.15),
    "addressing": ("ni:agent", 0.2),
}
# Counts cannot tell 町を去る from 道を歩く, so a verb that is listed as one is not the other.
_PLACE_AS_OBJECT = {"departure", "path"}
_FIXED: dict[str, list[FixedExpression]] = {}
for _expression in clause_words.FIXED_EXPRESSIONS:
    _FIXED.setdefault(_expression.verb, []).append(_expression)


def parameters(clause: Construction, unit: Predicate, verb: Verb, lexicon: Lexicon) -> Parameters:
    phrases, words = clause.parse.phrases, clause.parse.words
    arguments = [
        p for i in unit.phrase.children if (p := phrases[i]).particle and not p.conjunctive
    ]
    classes = {name for name, verbs in clause_words.VERB_CLASSES.items() if verb.lemma in verbs}
    if unit.kind == "verb":
        active = verb._replace(voice="active")
        induced = {
            name
            for name, (event, least) in _INDUCED_CLASSES.items()
            if lexicon.frames.share(active, event) >= least
        }
        classes |= induced - _PLACE_AS_OBJECT if classes & _PLACE_AS_OBJECT else induced
    head = set(_head_features(clause, lexicon))
    row = words[unit.word].row
    return frozenset(
        [
            *_slots(clause, arguments, verb, lexicon),
            *(f"N:{name}" for name in head),
            *(f"V:{name}" for name in (*classes, unit.kind)),
            *(f"I:{name}" for name in (*unit.inflections, *verb.voice.split("+"))),
            *(f"T:{name}" for name in _triggers(clause, unit, arguments, classes, head, lexicon)),
            *([f"VSA:{lexicon.attributes[row]}"] if row >= 0 else []),
        ]
    )


def _head_features(clause: Construction, lexicon: Lexicon) -> Iterator[str]:
    """The paper's ten, then those that our own types need."""
    words, head = clause.parse.words, clause.head
    word = words[head.word]
    classes = lexicon.nouns.of(word)
    listed = {name for name, nouns in clause_words.NOUN_FEATURES.items() if word.norm in nouns}
    temporal = "time" in classes or bool(listed & {"temporal", "durational"})
    counted = any(w.tag == "名詞-数詞" for w in words[head.start : head.word + 1])
    flags = {
        "agentive": "agent" in classes,
        "first_person": head.text in grammar.FIRST_PERSON,
        "pronoun": word.tag == "代名詞" or head.text in grammar.FIRST_PERSON,
        "instrumental": "artefact" in classes or "vehicle" in classes,
        "local": "place" in classes,
        "temporal": temporal,
        "durational": temporal and word.norm.endswith("間") and word.norm != "瞬間",
        "abstract": "abstract" in classes,
        "non_gapping": lexicon.frames.share(lexicon.head(word), "gap:None") >= _NON_GAPPING,
        "degree": word.text.endswith(("さ", "率", "度合い")) and not temporal,
        "formal": word.norm in grammar.FORMAL_NOUNS,
        "concrete": "concrete" in classes,
        "material": bool({"natural", "plant", "food"} & set(classes)),
        "total": counted
        or "quantity" in classes
        or head.text in clause_words.TOTALS
        or head.text[0] in "全各諸",
        "relative_time": temporal
        and (
            head.text.startswith(clause_words.RELATIVE_TIME_PREFIXES)
            or (counted and head.text.endswith(clause_words.RELATIVE_TIME_SUFFIXES))
        ),
    }
    yield from listed
    yield from (name for name, holds in flags.items() if holds)


def _slots(
    clause: Construction, arguments: list[Phrase], verb: Verb, lexicon: Lexicon
) -> Iterator[str]:
    """The frame's slots that nothing in the clause fills, and any fixed expression."""
    words, frame = clause.parse.words, lexicon.frames.frame(verb)
    present = {(words[argument.core].norm, argument.particle) for argument in arguments}
    fixed_slot = None
    for fixed in _FIXED.get(verb.lemma, ()):
        if (fixed.noun, fixed.particle) in present:
            yield "F:fixed"
            roles = {Case.WO: ClauseType.DIRECT_OBJECT, Case.NI: ClauseType.INDIRECT_OBJECT}
            frame = {Case(c): roles.get(Case(c), ClauseType.SUBJECT) for c in sorted(fixed.cases)}
            fixed_slot = fixed.noun
        elif fixed.displaceable and fixed.noun == words[clause.head.word].norm:
            yield "F:fixed"
            yield f"F:gapped_{_CASE_OF[fixed.particle]}"
    filled = set()
    for argument in arguments:
        classes = lexicon.nouns.of(words[argument.core])
        case = _CASE_OF.get(argument.particle)
        is_adjunct = (
            case is not Case.GA
            and "time" in classes
            or (case is Case.NI and "place" in classes and Case.NI not in frame)
        )
        if argument.particle == "も" and "agent" not in classes:
            case = Case.WO if Case.WO in frame else Case.GA
        if argument.particle == "の" and verb.kind not in ("verb", "adjective"):
            case = None
        if case and not is_adjunct and words[argument.core].norm != fixed_slot:
            filled.add(case)
    for case, role in frame.items():
        yield f"C:role_{case}_{role}"
        if case not in filled:
            yield f"C:{case}"


def _triggers(
    clause: Construction,
    unit: Predicate,
    arguments: list[Phrase],
    classes: set[str],
    head: set[str],
    lexicon: Lexicon,
) -> Iterator[str]:
    words, noun = clause.parse.words, clause.parse.words[clause.head.word]
    written = "".join(word.text for word in words[max(unit.start - 3, 0) : unit.end])
    if any(written.endswith(end) and noun.norm == name for end, name in clause_words.IDIOMS):
        yield "idiom"
    objects = [words[argument.core] for argument in arguments if argument.particle == "を"]
    if "faculty" in head and objects and not unit.inflections and unit.lemma[0] in "見聞読":
        yield "idiom"
    only_object = len(objects) == 1 and all(
        a.particle not in ("が", "に", "から") for a in arguments
    )
    if only_object and set(unit.inflections) <= {"past"}:
        # 鉄を含む食品 has a subject gap; 子供を含む五人 names a set and one of its members.
        is_set = "total" in head or (
            lexicon.nouns.of(objects[0])[-1] == lexicon.nouns.of(noun)[-1]
            and not head & {"concrete", "abstract"}
        )
        if "excluding" in classes or ("removing" in classes and is_set):
            yield "exclusive"
        if "including" in classes or ("containing" in classes and is_set):
            yield "inclusive"
    if written.endswith(("はじめとする", "始めとする", "初めとする", "はじめとした", "始めとした")):
        yield "inclusive"
    if clause.is_quotative and unit is clause.predicate:
        yield "quotative"
    if "relative_time" in head:
        yield "relative_temporal"
