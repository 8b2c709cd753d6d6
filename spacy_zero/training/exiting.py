"""Ending a project command with a message, where the fault is the user's to put right."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from spacy_zero.errors import SpacyZeroError


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except SpacyZeroError as error:
        sys.exit(str(error))
    except ModuleNotFoundError as error:
        sys.exit(f'{error}. This command needs: pip install ".[train]"')
