"""The command line's output formats. Each is imported only if it is asked for."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

NAMES = ("table", "jsonl", "text", "html", "knp", "conllu")


class Format(NamedTuple):
    """`write` takes a Doc and the record that it came from."""

    write: Callable[[Any, dict[str, Any]], str]
    start: str = ""
    end: str = ""


def load_format(name: str, threshold: float | None, marks: bool) -> Format:
    if name == "jsonl":
        from spacy_zero.output.jsonl import to_json

        return Format(
            lambda doc, record: json.dumps(record | to_json(doc), ensure_ascii=False) + "\n"
        )
    if name == "text":
        from spacy_zero.output.restore import THRESHOLD, restore

        def restored(doc: Any, record: dict[str, Any]) -> str:
            least = THRESHOLD if threshold is None else threshold
            text = restore(doc, threshold=least, marks=("［", "］") if marks else ("", "")).text
            return text if text.endswith("\n") else text + "\n"

        return Format(restored)
    if name == "html":
        from spacy_zero.output.page import page_end, page_start, to_section

        return Format(_named(to_section), page_start(), page_end())
    from spacy_zero.output import conllu, knp, table

    return Format(
        _named({"table": table.to_table, "knp": knp.to_knp, "conllu": conllu.to_conllu}[name])
    )


def _named(write: Callable[[Any, str], str]) -> Callable[[Any, dict[str, Any]], str]:
    return lambda doc, record: write(doc, str(record["id"]))
