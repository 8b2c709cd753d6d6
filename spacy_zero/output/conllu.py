"""CoNLL-U, with each zero as an empty node in the enhanced dependencies."""

from bisect import bisect_right
from collections import defaultdict
from itertools import groupby

from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.output.outline import require_analysis
from spacy_zero.output.tokens import Row, rows
from spacy_zero.stored import StoredArgument

_RELATIONS = {"ga": "nsubj", "wo": "obj", "ni": "obl:に", "ga2": "nsubj:outer"}
_ESCAPES = str.maketrans({"|": r"\p", "\\": r"\\", " ": r"\s", "=": r"\e"})


def to_conllu(doc: Doc, name: str = "doc") -> str:
    require_analysis(doc)
    text, name = doc.text, " ".join(name.split())
    tokens = rows(doc, text)
    starts = [token.start for token in tokens]
    zeros: dict[int, list[tuple[Row, StoredArgument]]] = defaultdict(list)
    edges: dict[int, list[tuple[Row, str]]] = defaultdict(list)

    def within(place: tuple[int, int]) -> list[Row]:
        return tokens[bisect_right(starts, place[0]) - 1 : bisect_right(starts, place[1] - 1)]

    for argument in stored.arguments(doc):
        inside, antecedent = within(argument.predicate), argument.answers[0].antecedent
        verb = _heads(inside)[0]
        if argument.kind == "zero":
            before = inside[0] if inside[0].sentence == verb.sentence else verb
            zeros[before.number].append((verb, argument))
        elif antecedent:
            noun = _heads(within(antecedent))[-1]
            edges[noun.number].append((verb, _RELATIONS[argument.case]))
    lines = [f"# newdoc id = {name}"] if tokens else []
    for number, (_, members) in enumerate(groupby(tokens, lambda token: token.sentence), 1):
        sentence = list(members)
        ids = {token.number: i for i, token in enumerate(sentence, 1)}
        spaced = [text[token.end : token.end + 1].isspace() for token in sentence]
        written = "".join(t.text + " " * gap for t, gap in zip(sentence, spaced, strict=True))
        lines += [f"# sent_id = {name}-{number}", f"# text = {written.rstrip()}"]
        for i, (token, gap) in enumerate(zip(sentence, spaced, strict=True), 1):
            for k, (verb, zero) in enumerate(zeros.get(token.number, ()), 1):
                lines.append(_empty_node(f"{i - 1}.{k}", ids[verb.number], zero, text))
            head = 0 if token.head == token.number else ids.get(token.head, 0)
            dep = token.dep.removesuffix("_bunsetu") if head else "root"
            enhanced = f"{head}:{dep}"
            if token.number in edges:
                added = {
                    ids[v.number]: relation
                    for v, relation in edges[token.number]
                    if v.number in ids
                }
                enhanced = "|".join(f"{h}:{d}" for h, d in sorted({head: dep, **added}.items()))
            misc = f"{'' if gap else 'SpaceAfter=No|'}TokenRange={token.start}:{token.end}"
            word = f"{i}\t{token.text}\t{token.lemma}\t{token.pos or '_'}\t{token.tag or '_'}"
            lines.append(f"{word}\t_\t{head}\t{dep}\t{enhanced}\t{misc}")
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _heads(span: list[Row]) -> list[Row]:
    """The tokens that depend on nothing inside the span."""
    inside = range(span[0].number, span[-1].number + 1)
    return [t for t in span if t.head not in inside or t.head == t.number] or span


def _empty_node(node: str, verb: int, zero: StoredArgument, text: str) -> str:
    place, exophor, score = zero.answers[0]
    form = "".join(text[slice(*place)].split()) if place else exophor
    misc = [f"AntecedentRange={place[0]}:{place[1]}" if place else f"Exophor={exophor}"]
    if zero.participant:
        misc.append(f"Participant={' '.join(zero.participant.split()).translate(_ESCAPES)}")
    misc += [
        "PredicateRange={}:{}".format(*zero.predicate),
        f"Score={score}",
        f"ZeroCase={zero.case}",
    ]
    edge = f"{verb}:{_RELATIONS[zero.case]}"
    return f"{node}\t{form}\t{form}\tPRON\t_\t_\t_\t_\t{edge}\t{'|'.join(misc)}"
