"""Where one training command leaves a network for the next."""

from pathlib import Path

from spacy_zero import store

# The part of the work folder that holds the large teacher and its labels.
LARGE = "large"


def latest(work: Path, name: str) -> Path:
    """A network as it was last trained, or else as it is bundled."""
    return work / name if (work / name).exists() else store.BUNDLED / name
