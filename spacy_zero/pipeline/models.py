"""A component's weights: checking the settings, loading, and travelling with a saved pipeline."""

from functools import cached_property
from pathlib import Path
from shutil import copyfile
from typing import Any

from spacy.language import Language

from spacy_zero import store
from spacy_zero.errors import PipelineError
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.zeros import paper
from spacy_zero.zeros.ranking import KEY_LETTERS
from spacy_zero.zeros.readings import Method

METHODS = paper.METHODS
_SAVED = "spacy_zero_own_weights"


class Models:
    def __init__(
        self, nlp: Language, name: str, method: str, weights: str | None, order: str = KEY_LETTERS
    ) -> None:
        if method not in METHODS:
            raise PipelineError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
        if sorted(order) != sorted(KEY_LETTERS):
            raise PipelineError(
                f"The order {order!r} must have each of the letters {KEY_LETTERS} once, as davrs has."
            )
        self.vocab, self.name, self.order = nlp.vocab, method, order
        self.folder = Path(weights).expanduser().resolve() if weights else store.BUNDLED
        # A saved pipeline has its own copy of a user's weights, which `restore` is about to find.
        if weights and nlp.meta.get(_SAVED, {}).get(name) == weights:
            return
        self._load()
        if weights:
            nlp.meta.setdefault(_SAVED, {})[name] = weights

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.folder)

    @cached_property
    def method(self) -> Method:
        return paper.PaperMethod.load(self.folder, self.name, self.order, self.lexicon)

    def _load(self) -> None:
        self.__dict__ = self.__getstate__()
        _ = self.method

    def __getstate__(self) -> dict[str, Any]:
        """Another process loads the weights for itself."""
        return {name: getattr(self, name) for name in ("vocab", "name", "order", "folder")}

    def save(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        if self.folder not in (store.BUNDLED, path.resolve()):
            for name in store.FILES:
                (path / name).unlink(missing_ok=True)
                if (self.folder / name).is_file():
                    copyfile(self.folder / name, path / name)

    def restore(self, path: Path) -> None:
        if self.folder != store.BUNDLED and any((path / name).is_file() for name in store.FILES):
            self.folder = path.resolve()
            self._load()
