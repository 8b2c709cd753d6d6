"""One self-contained page that shows each zero in its place."""

from base64 import b64encode
from collections import defaultdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment
from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.output.outline import Outline
from spacy_zero.output.placement import CASE_ORDER, position
from spacy_zero.types import PARTICLES, Case

_FILES = Path(__file__).with_name("page_files")


class Page(str):
    """HTML text, which Jupyter shows as a page."""

    def _repr_html_(self) -> str:
        return str(_macros().frame(str(self)))


@cache
def _macros() -> Any:
    script, style, template = (
        (_FILES / name).read_text("utf-8") for name in ("page.js", "page.css", "page.html")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(
        template, {"script": script, "style": style, "digest": digest}
    ).module


def render(doc: Doc, title: str = "") -> Page:
    return Page(page_start() + to_section(doc, title) + page_end())


def page_start() -> str:
    return str(_macros().start())


def page_end() -> str:
    return str(_macros().end())


def to_section(doc: Doc, title: str) -> str:
    outline = Outline(doc)
    text = outline.text

    def words(answer: stored.Answer) -> str:
        return text[slice(*answer.antecedent)] if answer.antecedent else str(answer.exophor)

    marks: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    antecedents = set()
    for clause in stored.clauses(doc):
        marks[clause.clause[1]].append((0, 0, "close", clause.type.replace("_", " ")))
        marks[clause.clause[0]].append((1, -clause.predicate[0] - 0.5, "open", None))
    for zero in stored.arguments(doc):
        if zero.kind == "zero":
            best, *others = zero.answers
            if best.antecedent:
                antecedents.add(best.antecedent)
            chip = {
                "words": zero.participant or words(best),
                "particle": PARTICLES[Case(zero.case)],
                "case": zero.case,
                "percent": round(100 * best.score),
                "target": best.antecedent,
                "predicate": text[slice(*zero.predicate)],
                "others": ", ".join(f"{words(other)} {other.score:.0%}" for other in others),
            }
            order = -zero.predicate[0] + CASE_ORDER.index(zero.case) / 10
            marks[position(outline, zero)].append((1, order, "zero", chip))
    lit = {character for start, end in antecedents for character in range(start, end)}
    cuts = sorted({0, *marks, *(edge for place in antecedents for edge in place)})
    pieces = [
        (
            start,
            [mark[2:] for mark in sorted(marks.get(start, ()), key=lambda m: m[:2])],
            text[start:end],
            start in lit,
        )
        for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)
    ]
    return str(_macros().section(title, pieces))
