"""The factories. Every spaCy pipeline imports this module, so the rest is imported on demand."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

from spacy_zero import extensions
from spacy_zero.errors import PipelineError
from spacy_zero.settings import CLAUSE_METHODS, METHODS
from spacy_zero.types import CASES

_LEARNED = {"method": METHODS[0], "weights": None, "encoder": None}

extensions.register()


@Language.factory("bunsetsu_grouper", assigns=["doc._.bunsetsu"])
def make_bunsetsu_grouper(nlp: Language, name: str) -> Any:
    from spacy_zero.pipeline.components import BunsetsuGrouper

    return BunsetsuGrouper(nlp)


@Language.factory("candidate_registry", assigns=["doc._.candidates"])
def make_candidate_registry(nlp: Language, name: str) -> Any:
    from spacy_zero.pipeline.components import CandidateRegistry

    return CandidateRegistry(nlp)


@Language.factory(
    "zero_detector", default_config=_LEARNED, assigns=["doc._.zero_slots", "doc._.arguments"]
)
def make_zero_detector(
    nlp: Language, name: str, method: str, weights: str | None, encoder: str | None
) -> Any:
    from spacy_zero.pipeline.components import ZeroDetector
    from spacy_zero.pipeline.models import Models

    return ZeroDetector(nlp, Models(nlp, name, _among(METHODS, method), weights, encoder))


@Language.factory("rcc_classifier", default_config=_LEARNED, assigns=["doc._.relative_clauses"])
def make_rcc_classifier(
    nlp: Language, name: str, method: str, weights: str | None, encoder: str | None
) -> Any:
    from spacy_zero.pipeline.components import ClauseClassifier
    from spacy_zero.pipeline.models import Models

    return ClauseClassifier(
        nlp, Models(nlp, name, _among(CLAUSE_METHODS, method), weights, encoder)
    )


@Language.factory(
    "zero_resolver",
    default_config={
        **_LEARNED,
        "order": "vrads",
        "cases": [case.value for case in CASES],
        "threshold": 0.0,
    },
    assigns=["doc._.zeros", "doc._.arguments", "doc._.relative_clauses"],
)
def make_zero_resolver(
    nlp: Language,
    name: str,
    method: str,
    weights: str | None,
    encoder: str | None,
    order: str,
    cases: list[str],
    threshold: float,
) -> Any:
    from spacy_zero.pipeline.components import ZeroResolver
    from spacy_zero.pipeline.models import Models

    if not set(cases) <= set(CASES):
        raise PipelineError(f"`cases` is {cases!r}. It must be a list drawn from {list(CASES)}.")
    if not 0 <= threshold <= 1:
        raise PipelineError(f"`threshold` is {threshold}. It must be between 0 and 1.")
    wanted = [case for case in CASES if case in cases]
    models = Models(nlp, name, _among(METHODS, method), weights, encoder, order)
    return ZeroResolver(nlp, models, wanted, threshold)


@Language.factory(
    "trainable_zero_resolver",
    default_score_weights={"zero_f": 0.8, "case_f": 0.2, "gap_acc": 0.0},
)
def make_trainable_zero_resolver(nlp: Language, name: str, model: Model) -> Any:
    from spacy_zero.training.component import TrainableResolver

    return TrainableResolver(nlp, name, model)


def _among(methods: tuple[str, ...], method: str) -> str:
    if method not in methods:
        raise PipelineError(f"There is no method {method!r}. Choose one of {', '.join(methods)}.")
    return method


@registry.tokenizers("spacy_zero.Tokenizer.v1")
def make_tokenizer() -> Callable[[Language], Any]:
    return _tokenizer_for


def _tokenizer_for(nlp: Language) -> Any:
    from spacy_zero.pipeline.tokenizer import LayoutTokenizer

    return LayoutTokenizer(nlp.vocab)
