"""The `spacy-zero` command."""

import argparse
import codecs
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import TextIO

from tqdm import tqdm

from spacy_zero.errors import InputError, SpacyZeroError
from spacy_zero.files import replacing
from spacy_zero.jobs import formats
from spacy_zero.jobs.sources import Source, read_file
from spacy_zero.jobs.workers import Job, run
from spacy_zero.output.terminal import printable
from spacy_zero.settings import METHODS

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return _resolve(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes standard output at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except (SpacyZeroError, OSError, BrokenExecutor) as error:
        _report(str(error))
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "spacy-zero", description="Puts back what Japanese leaves out."
    )
    parser.add_argument("--version", action="version", version=version("spacy-zero"))
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser("resolve", help="find and resolve omitted arguments").add_argument
    add("files", nargs="*", metavar="FILE", help="text, or .jsonl; standard input by default")
    add("--text", help="a text to analyse")
    add("--method", choices=METHODS, help=f"default: {METHODS[0]}")
    add("--format", choices=formats.NAMES, default="table", help="default: table")
    add("--output", type=Path, metavar="FILE", help="default: standard output")
    add("--processes", type=_count, default=1, metavar="N", help="how many cores to use")
    add("--threshold", type=float, metavar="P", help="the lowest score to report or to write in")
    add("--encoding", type=_encoding, metavar="E", help="the input's; detected by default")
    add("--lines", action="store_true", help="read JSON Lines, whatever the input's name")
    add("--marks", action="store_true", help="with --format text, mark ［insertions］")
    add("--weights", metavar="FOLDER", help="your own weights")
    add("--encoder", metavar="FOLDER", help="a local copy of the transformer's encoder")
    return parser


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _encoding(name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except LookupError:
        raise argparse.ArgumentTypeError(f"{name!r} is no encoding: try utf-8 or cp932") from None


def _resolve(arguments: argparse.Namespace) -> int:
    names = arguments.files or (["-"] if arguments.text is None else [])
    given = (
        [] if arguments.text is None else [Source("--text", {"id": "text", "text": arguments.text})]
    )
    sources = chain(
        given, *(read_file(name, arguments.encoding, arguments.lines) for name in names)
    )
    chosen = (
        (name, getattr(arguments, name)) for name in ("method", "threshold", "weights", "encoder")
    )
    job = Job(tuple((n, v) for n, v in chosen if v is not None), arguments.format, arguments.marks)
    writer, failures, written = job.writer(), 0, 0
    with (
        _output(arguments.output, names) as out,
        closing(run(job, sources, arguments.processes)) as results,
    ):
        to_terminal = out.isatty()
        out.write(writer.start)
        for result in tqdm(results, unit=" documents", delay=3, disable=to_terminal or None):
            out.write(printable(result.output) if to_terminal else result.output)
            written += not result.error
            if result.error:
                failures += 1
                _report(result.error)
        if failures and not written and arguments.output:
            raise InputError(f"No document could be read, so {arguments.output} was not written.")
        out.write(writer.end)
        out.flush()
    return 1 if failures else 0


@contextmanager
def _output(path: Path | None, inputs: Sequence[str]) -> Iterator[TextIO]:
    """UTF-8 with no newline translation. A lone surrogate in a JSON key keeps its escape."""
    if path is None:
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="")  # type: ignore[union-attr]
        yield sys.stdout
        return
    if path.is_file():
        found = (
            os.fstat(0) if name == "-" else Path(name).stat()
            for name in inputs
            if name == "-" or Path(name).exists()
        )
        if any(os.path.samestat(path.stat(), other) for other in found):
            raise InputError(f"{path} is also an input. Choose another file for --output.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist. Make it, or change --output.")
    with (
        replacing(path) as partial,
        partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
    ):
        yield file


def _report(message: str) -> None:
    tqdm.write(f"spacy-zero: {printable(message)}", sys.stderr)
