"""The benchmark of whole processes: start-up, scaling and peak memory. It needs a Unix system."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from subprocess import DEVNULL, Popen, check_output
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from spacy_zero.errors import SpacyZeroError
from spacy_zero.reports.tables import table
from spacy_zero.reports.workloads import Workloads

_REPEATS = 3
_RESOLVE = ("-m", "spacy_zero", "resolve", "--format", "jsonl")
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# All that an unrelated pipeline runs of this package is the import of its factories.
_IMPORT_COST = (
    "import spacy, time; start = time.perf_counter(); import spacy_zero.pipeline.factories; "
    "print(time.perf_counter() - start)"
)
_MAXRSS_IN_A_MB = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    """`megabytes` is the peak of the largest process."""

    seconds: float
    megabytes: int


def _python(*arguments: str) -> Cost:
    start = perf_counter()
    with Popen([sys.executable, *arguments], stdout=DEVNULL, env=os.environ | _ONE_THREAD) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SpacyZeroError(f"This command failed: python {' '.join(arguments)}")
    return Cost(round(perf_counter() - start, 2), usage.ru_maxrss // _MAXRSS_IN_A_MB)


def _resolve(texts: Sequence[str], processes: int = 1) -> Cost:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "texts.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return _python(*_RESOLVE, str(path), "--processes", str(processes))


def report(work: Workloads) -> Iterator[str]:
    stock = min(_python("-c", "import spacy; spacy.load('ja_ginza')") for _ in range(_REPEATS))
    ours = min(_resolve(work.sentences[:1]) for _ in range(_REPEATS))
    imported = min(
        float(check_output([sys.executable, "-c", _IMPORT_COST])) for _ in range(_REPEATS)
    )
    yield table(
        "Start-up",
        ["", "seconds", "peak MB"],
        [["loading stock ja_ginza", *stock], ["spacy-zero resolve, one sentence", *ours]],
        f"The ratio is {ours.seconds / stock.seconds:.2f}. Installing the package adds "
        f'{1000 * imported:.0f} ms to `spacy.blank("en")`.',
    )
    chapter, some = work.book[: len(work.book) // 10], work.many[: len(work.many) // 10]
    jobs = [([chapter], 1), ([work.book], 1), (some, 1), (some, 2), (work.many, 2)]
    rows = []
    for texts, processes in jobs:
        cost, characters = _resolve(texts, processes), sum(map(len, texts))
        speed = round(characters / max(cost.seconds - ours.seconds, 0.01))
        rows.append([len(texts), characters, processes, *cost, speed])
    yield table(
        "spacy-zero resolve --format jsonl",
        ["documents", "characters", "processes", "seconds", "peak MB", "characters a second"],
        rows,
        "Seconds include start-up, and speeds do not. Memory is that of the largest process.",
    )
