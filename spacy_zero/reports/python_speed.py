"""The benchmark of the Python interfaces, against stock ja_ginza in the same run."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from time import perf_counter
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from threadpoolctl import threadpool_limits

from spacy_zero.errors import SpacyZeroError
from spacy_zero.jobs import formats
from spacy_zero.pipeline.loading import load
from spacy_zero.reports.tables import table
from spacy_zero.reports.workloads import Workloads
from spacy_zero.settings import METHODS
from spacy_zero.training.progress import progress
from spacy_zero.training.scoring import percent

_EXTENSIONS = ("zeros", "arguments", "relative_clauses", "bunsetsu", "candidates", "restored_text")
_CPU_METHODS = [method for method in METHODS if method != "transformer"]
_STOCK_BATCH = 32
Run = tuple[list[Doc], float]


def _seconds(items: Iterable[Any]) -> float:
    gc.collect()  # or a run pays for the model that was loaded before it
    start = perf_counter()
    deque(items, maxlen=0)
    return perf_counter() - start


def _run(docs: Iterable[Doc]) -> Run:
    """The Docs, and the time to make them and read their zeros."""
    kept: list[Doc] = []
    return kept, _seconds(kept.append(doc) or doc._.zeros for doc in docs)  # type: ignore[func-returns-value]


def report(work: Workloads) -> Iterator[str]:
    inputs = {name: getattr(work, name) for name in ("sentences", "paragraphs", "articles")}
    calls = work.sentences[: len(work.sentences) // 8 + 1]
    stock = spacy.load("ja_ginza")
    stock(calls[0])
    with threadpool_limits(1):
        base = {
            name: _run(stock.pipe(texts, batch_size=_STOCK_BATCH)) for name, texts in inputs.items()
        }
        one_by_one = _run(map(stock, calls))[1]
        speeds = [round(sum(map(len, inputs[name])) / base[name][1]) for name in inputs]
        rows: list[list[Any]] = []
        for method in progress(_CPU_METHODS, "spacy_zero.load()"):
            nlp = _warm(method, calls[0])
            ratios = [base[name][1] / _run(nlp.pipe(texts))[1] for name, texts in inputs.items()]
            ratios.append(one_by_one / _run(map(nlp, calls))[1])
            rows.append([method, *(round(ratio, 1) for ratio in ratios)])
        yield table(
            "spacy_zero.load() on one core: times as fast as stock ja_ginza",
            ["method", *(f"nlp.pipe, {name}" for name in inputs), "nlp(sentence)"],
            rows,
            f"Stock ja_ginza reads {', '.join(map(str, speeds))} characters a second.",
        )
        yield _added_time(stock, base)
        yield _outputs(_warm(METHODS[0], calls[0]), inputs)
    try:
        nlp = _warm("transformer", calls[0])
    except SpacyZeroError as error:
        yield f"Skipping transformer: {error}\n"
        return
    ratios = [round(base[name][1] / _run(nlp.pipe(texts))[1], 1) for name, texts in inputs.items()]
    yield table("transformer on all cores: times as fast as stock ja_ginza", list(inputs), [ratios])


def _warm(method: str, text: str) -> Language:
    nlp = load(method=method)
    nlp(text)
    return nlp


def _added_time(stock: Language, base: dict[str, Run]) -> str:
    """The component is timed by itself, on copies of the Docs that stock ja_ginza made."""
    rows = []
    for method in progress(_CPU_METHODS, "add_pipe"):
        resolver: Any = stock.add_pipe("zero_resolver", config={"method": method})
        stock.remove_pipe("zero_resolver")
        added = (
            percent(_run(resolver.pipe([doc.copy() for doc in docs]))[1], seconds)
            for docs, seconds in base.values()
        )
        rows.append([method, *added])
    return table("add_pipe: time added to stock ja_ginza's, %", ["method", *base], rows)


def _outputs(nlp: Language, inputs: dict[str, Sequence[str]]) -> str:
    readers: dict[str, Callable[[Doc], Any]] = {
        f"doc._.{name}": attrgetter(f"_.{name}") for name in _EXTENSIONS
    }
    readers |= {f"--format {name}": _writer(name) for name in formats.NAMES}
    runs = [_run(nlp.pipe(texts)) for texts in inputs.values()]
    rows = [
        [name, *(percent(_seconds(map(read, docs)), seconds) for docs, seconds in runs)]
        for name, read in readers.items()
    ]
    return table("Reading and writing results: % of the analysis's time", ["", *inputs], rows)


def _writer(name: str) -> Callable[[Doc], str]:
    write = formats.load_format(name, None, marks=False).write
    return lambda doc: write(doc, {"id": "doc"})
