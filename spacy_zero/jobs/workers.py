"""Turning sources into output, in order, in this process or in several."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from spacy_zero.batching import batches
from spacy_zero.jobs.formats import Format, load_format
from spacy_zero.jobs.sources import Source

_BATCH_CHARACTERS = 6_000
_QUEUED_FOR_EACH = 4


@dataclass(frozen=True)
class Job:
    """`settings` are `zero_resolver`'s."""

    settings: tuple[tuple[str, Any], ...]
    format: str
    marks: bool

    def writer(self) -> Format:
        return load_format(self.format, dict(self.settings).get("threshold"), self.marks)


class Result(NamedTuple):
    output: str
    error: str | None


def run(job: Job, sources: Iterable[Source], processes: int) -> Generator[Result]:
    """Only a few batches are ever in memory."""
    work = batches(sources, _size, _BATCH_CHARACTERS)
    if processes == 1:
        for batch in work:
            yield from _process(job, batch)
        return
    pending: deque[Future[list[Result]]] = deque()
    # A fork server's workers are not this process's children, so their memory would go uncounted.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(processes, context, _start_worker) as pool:
        try:
            for batch in work:
                pending.append(pool.submit(_process, job, batch))
                if len(pending) >= _QUEUED_FOR_EACH * processes:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        finally:
            for worker in multiprocessing.active_children():
                worker.terminate()


def _size(source: Source) -> int:
    return len(str(source.record.get("text") or source.record.get("turns")))


def _start_worker() -> None:
    """Each worker has one core, and leaves Ctrl-C to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    threadpool_limits(1)


@cache
def _load(job: Job) -> tuple[Any, Format]:
    from spacy_zero.pipeline.loading import load

    return load(**dict(job.settings)), job.writer()


def _process(job: Job, batch: list[Source]) -> list[Result]:
    from spacy_zero.jobs.analysis import analyse_sources

    nlp, writer = _load(job)
    return [
        Result("", f"{source.origin}: {doc}")
        if isinstance(doc, str)
        else Result(writer.write(doc, source.record), None)
        for source, doc in zip(batch, analyse_sources(nlp, batch), strict=True)
    ]
