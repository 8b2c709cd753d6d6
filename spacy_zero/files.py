"""Writing a file so that no partial one ever stands under its name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copymode


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` if the block ends without an error."""
    if path.exists() and not path.is_file():
        yield path  # a device or a pipe cannot be replaced
        return
    path = path.resolve()
    partial = path.with_name(f".{os.getpid()}.partial.{path.name}")
    try:
        partial.touch()
        if path.exists():
            copymode(path, partial)
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
