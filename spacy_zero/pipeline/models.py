"""A component's weights: checking the settings, loading, and travelling with a saved pipeline."""

from functools import cached_property
from pathlib import Path
from shutil import copyfile
from typing import TYPE_CHECKING, Any

from spacy.language import Language

from spacy_zero import store
from spacy_zero.errors import PipelineError
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.neural.blending import Blended, load_blend
from spacy_zero.neural.method import NeuralMethod, Runner
from spacy_zero.relative import classifier
from spacy_zero.relative.tree import Tree
from spacy_zero.zeros import paper
from spacy_zero.zeros.ranking import KEY_LETTERS
from spacy_zero.zeros.readings import Method, Tuning

if TYPE_CHECKING:
    from spacy_zero.neural.runtime import OnnxRunner

_SAVED = "spacy_zero_own_weights"


class Models:
    def __init__(
        self,
        nlp: Language,
        component: str,
        method: str,
        weights: str | None,
        encoder: str | None,
        order: str = KEY_LETTERS,
    ) -> None:
        if sorted(order) != sorted(KEY_LETTERS):
            raise PipelineError(
                f"The order {order!r} must have each letter of {KEY_LETTERS} once, as davrs has."
            )
        self.vocab, self.name, self.order, self.encoder = nlp.vocab, method, order, encoder
        self.folder = Path(weights).expanduser().resolve() if weights else store.BUNDLED
        # A saved pipeline has its own copy of a user's weights, which `restore` is about to find.
        if weights and nlp.meta.get(_SAVED, {}).get(component) == weights:
            return
        self._load()
        if weights:
            nlp.meta.setdefault(_SAVED, {})[component] = weights

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.folder)

    @cached_property
    def tree(self) -> Tree:
        return Tree.load(self.folder)

    @cached_property
    def method(self) -> Method:
        if self.name in paper.METHODS:
            return paper.PaperMethod.load(self.folder, self.name, self.order, self.lexicon)
        if self.name == "neural":
            small = self._small_network()
            return NeuralMethod(small, self.lexicon.nouns, small.tuning)
        run, tuning = self._large_network()
        if (self.folder / store.BLEND).is_file():
            share, tuning = load_blend(self.folder / store.BLEND)
            run = Blended(run, self._small_network(), share)
        return NeuralMethod(run, self.lexicon.nouns, tuning)

    def _small_network(self) -> OnnxRunner:
        from spacy_zero.neural.runtime import OnnxRunner

        return OnnxRunner(store.locate(self.folder, store.NEURAL), self.vocab)

    def _large_network(self) -> tuple[Runner, Tuning]:
        try:
            from spacy_zero.neural.transformer import load_runner
        except ImportError as error:
            raise PipelineError(
                f"The transformer method needs more packages ({error}). In spacy_zero's folder, "
                'run: pip install ".[transformer]"'
            ) from error
        return load_runner(store.locate(self.folder, store.TRANSFORMER), self.encoder, self.vocab)

    def _load(self) -> None:
        self.__dict__ = self.__getstate__()
        _ = (self.lexicon, self.tree) if self.name in classifier.METHODS else self.method

    def __getstate__(self) -> dict[str, Any]:
        """Another process loads the weights for itself."""
        return {
            name: getattr(self, name) for name in ("vocab", "name", "order", "encoder", "folder")
        }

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
