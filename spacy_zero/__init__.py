"""Puts back the subjects and objects that Japanese leaves out.

Every spaCy pipeline imports this package, so its functions are imported when first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy_zero.errors import CorpusError, InputError, PipelineError, SpacyZeroError, WeightsError
from spacy_zero.types import (
    Alternative,
    Argument,
    Bunsetsu,
    Candidate,
    Case,
    Category,
    ClauseType,
    Exophor,
    Gap,
    Kind,
    RelativeClause,
    Slot,
)

if TYPE_CHECKING:
    from spacy_zero.output.conllu import to_conllu
    from spacy_zero.output.jsonl import to_json
    from spacy_zero.output.knp import to_knp
    from spacy_zero.output.page import render
    from spacy_zero.output.restore import restore
    from spacy_zero.pipeline.loading import conversation, load

_HOMES = {
    "load": "pipeline.loading",
    "conversation": "pipeline.loading",
    "restore": "output.restore",
    "render": "output.page",
    "to_json": "output.jsonl",
    "to_knp": "output.knp",
    "to_conllu": "output.conllu",
}

__all__ = [
    "Alternative", "Argument", "Bunsetsu", "Candidate", "Case", "Category", "ClauseType",
    "CorpusError", "Exophor", "Gap", "InputError", "Kind", "PipelineError", "RelativeClause",
    "Slot", "SpacyZeroError", "WeightsError", "conversation", "load", "render", "restore",
    "to_conllu", "to_json", "to_knp",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
