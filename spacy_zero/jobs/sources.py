"""Documents from text files, JSON Lines and standard input."""

import gzip
import json
import sys
import zlib
from collections.abc import Iterator
from io import TextIOWrapper
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import regex
from charset_normalizer import from_bytes

from spacy_zero.errors import InputError
from spacy_zero.settings import MAX_CHARACTERS

_ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp"]
_JSON_LINES = {".jsonl", ".ndjson", ".json"}
_MOST_BYTES = 4 * MAX_CHARACTERS + 4
_UNDECODED = regex.compile(r"[\udc80-\udcff]")


class Source(NamedTuple):
    """A record, or the `error` that stands in its place. `origin` is its file and line."""

    origin: str
    record: dict[str, Any]
    error: str | None = None


def read_file(name: str, encoding: str | None, as_lines: bool) -> Iterator[Source]:
    """`-` is standard input."""
    path, origin = Path(name), "stdin" if name == "-" else name
    suffixes = [suffix.lower() for suffix in path.suffixes]
    zipped = suffixes[-1:] == [".gz"]
    try:
        with (
            sys.stdin.buffer if name == "-" else (gzip.open if zipped else open)(path, "rb") as file
        ):
            if as_lines or _JSON_LINES & set(suffixes[-1 - zipped :][:1]):
                yield from _json_lines(file, origin, encoding or "utf-8")
            else:
                yield Source(origin, {"id": origin, "text": _decoded(file, encoding)})
    except (OSError, EOFError, zlib.error, UnicodeError, InputError) as error:
        yield Source(origin, {}, getattr(error, "strerror", None) or str(error))


def _decoded(file: Any, encoding: str | None) -> str:
    data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise InputError(f"The limit for one document is {MAX_CHARACTERS:,} characters. Split it.")
    text = (
        data.decode(encoding)
        if encoding
        else from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf).best()
    )
    if text is None or "\0" in str(text):
        raise InputError(
            "This is not text in UTF-8, UTF-16, Shift_JIS or EUC-JP. "
            "Name its encoding with --encoding."
        )
    return str(text).removeprefix("\ufeff")


def _json_lines(file: Any, name: str, encoding: str) -> Iterator[Source]:
    for number, line in enumerate(TextIOWrapper(file, encoding, "surrogateescape"), 1):
        if line := line.removeprefix("\ufeff").strip():
            yield parse_line(line, f"{name}:{number}")


def parse_line(line: str, origin: str) -> Source:
    if _UNDECODED.search(line):
        return Source(origin, {}, "The line is not UTF-8. Save it as UTF-8, or give --encoding.")
    try:
        record = json.loads(line)
    except (ValueError, RecursionError) as error:
        return Source(origin, {}, f"The line is not JSON ({error}). Write one object a line.")
    if not isinstance(record, dict):
        return Source(origin, {}, 'The line is not an object such as {"id": ..., "text": ...}.')
    return Source(origin, {"id": origin, **record})
