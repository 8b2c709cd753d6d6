"""Weights on disk: JSON and arrays with a format version, and nothing that runs when loaded."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from spacy_zero.errors import WeightsError
from spacy_zero.files import replacing

BUNDLED = Path(__file__).with_name("weights")
FORMAT = 1
METADATA = "spacy_zero"
LEXICON = "lexicon.json.gz"
LINEAR = "linear.json.gz"
TREE = "tree.json.gz"
NEURAL = "neural.onnx"
TRANSFORMER = "transformer.safetensors"
TRAINABLE = "neural.safetensors"
BLEND = "blend.json.gz"
FILES = (LEXICON, LINEAR, TREE, NEURAL, TRAINABLE, TRANSFORMER, BLEND)
_DAMAGE: tuple[type[Exception], ...]
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError)


def network_file(encoder: str | None) -> str:
    return TRANSFORMER if encoder else TRAINABLE


def locate(folder: Path, name: str, *, shared: bool = False) -> Path:
    """A file in a weights folder. The bundled copy stands in for a `shared` one that is absent."""
    if not folder.is_dir():
        raise WeightsError(
            f"The weights folder {folder} does not exist. Correct the `weights` setting, or leave "
            "it out to use the bundled weights."
        )
    if (folder / name).is_file():
        return folder / name
    if shared:
        return BUNDLED / name
    raise WeightsError(
        f"The weights folder {folder} has no {name}, which this method needs. Choose the method "
        "that it was trained for, train it again, or leave `weights` out to use the bundled ones."
    )


@contextmanager
def reading(path: Path, *library_errors: type[Exception]) -> Iterator[None]:
    """Report whatever a damaged file raises as one error."""
    damage = _DAMAGE + library_errors
    try:
        yield
    except WeightsError:
        raise
    except damage as error:
        raise WeightsError(
            f"{path} is damaged ({error}). Copy or train it again, or leave `weights` out to use "
            "the bundled ones."
        ) from error


def read_json(path: Path) -> dict[str, Any]:
    """Equal numbers are one object, which keeps a model's weights in the processor's cache."""
    with reading(path):
        text = gzip.decompress(path.read_bytes())
        return checked(path, json.loads(text, parse_float=cache(float)))


def checked(path: Path, data: dict[str, Any]) -> dict[str, Any]:
    if data["format"] != FORMAT:
        raise WeightsError(f"{path} is from a newer spacy_zero. Upgrade the package to read it.")
    return data


def write_json(path: Path, data: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    encoded = json.dumps({"format": FORMAT, **data}, ensure_ascii=False, sort_keys=True).encode()
    with replacing(path) as partial:
        partial.write_bytes(gzip.compress(encoded, mtime=0))
