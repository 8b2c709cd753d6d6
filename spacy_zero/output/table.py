"""Zeros as a table for the terminal."""

import regex
from rich.cells import cell_len
from spacy.tokens import Doc

from spacy_zero import stored
from spacy_zero.output.terminal import printable

_HEADER = ("offset", "predicate", "case", "antecedent", "score")
_BREAK = regex.compile(r"[\r\n\t]+")


def to_table(doc: Doc, title: str) -> str:
    text = doc.text
    rows = [_HEADER]
    for zero in stored.arguments(doc):
        if zero.kind == "zero":
            place, exophor, score = zero.answers[0]
            who = f": {zero.participant}" if zero.participant else ""
            answer = text[slice(*place)] if place else f"({exophor}{who})"
            predicate = text[slice(*zero.predicate)]
            rows.append(
                (str(zero.predicate[0]), _cell(predicate), zero.case, _cell(answer), f"{score:.2f}")
            )
    sizes = [[cell_len(cell) for cell in row] for row in rows]
    widths = [max(column) + 2 for column in zip(*sizes, strict=True)]
    lines = [
        "".join(
            cell + " " * (width - size)
            for cell, size, width in zip(row, row_sizes, widths, strict=True)
        ).rstrip()
        for row, row_sizes in zip(rows, sizes, strict=True)
    ]
    return "\n".join([f"# {_cell(title)}", *(lines if len(lines) > 1 else ["no zeros"]), "", ""])


def _cell(text: str) -> str:
    return text if text.isprintable() else printable(_BREAK.sub("", text))
