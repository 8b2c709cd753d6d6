"""Tables in Markdown, which read well in a terminal too."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.cells import cell_len


def table(title: str, header: Sequence[Any], rows: Iterable[Sequence[Any]], note: str = "") -> str:
    cells = [["–" if cell is None else str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    lines = (
        "| "
        + " | ".join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True))
        + " |"
        for row in cells
    )
    return "\n\n".join(filter(None, [f"## {title}", "\n".join(lines), note])) + "\n"
