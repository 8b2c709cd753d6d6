"""A teacher's probabilities on unlabelled text, kept on disk one shard at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from sys import intern

import numpy as np
import srsly
from thinc.api import Config

from spacy_zero import store
from spacy_zero.errors import CorpusError, WeightsError
from spacy_zero.files import replacing
from spacy_zero.lexicon.lexicon import Lexicon
from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.neural.blending import blend
from spacy_zero.neural.inputs import Inputs, encode, spans, window
from spacy_zero.neural.method import Beliefs, Runner
from spacy_zero.neural.transformer import TorchRunner, load_runner
from spacy_zero.syntax.parse import Parse
from spacy_zero.training.corpora import find_corpora, read_split
from spacy_zero.training.examples import STATE_SCALE, Example
from spacy_zero.training.parsed import ginza, parse_texts
from spacy_zero.training.progress import progress
from spacy_zero.training.unlabelled import Text, shards
from spacy_zero.training.workspace import LARGE, latest

_ARRAYS = ("features", "rows", "predicates", "mentions", "pairs")
_HELPERS_SHARE = 0.25


@dataclass(frozen=True)
class Teacher:
    """A network whose beliefs and states are learned. A `helper` has a share in the beliefs."""

    runner: TorchRunner
    helper: Runner | None = None

    def read(self, windows: Sequence[Inputs]) -> list[tuple[Beliefs, np.ndarray]]:
        results = self.runner.with_states(windows)
        if self.helper is None:
            return results
        return [
            (blend(beliefs, other, _HELPERS_SHARE), states)
            for (beliefs, states), other in zip(results, self.helper(windows), strict=True)
        ]


def label(config: Config, unlabelled: Path, work: Path) -> None:
    """The transformer's labels."""
    texts = shards(unlabelled, config["unlabelled_shares"])
    _write_labels(Teacher(_runner(latest(work, store.TRANSFORMER))), texts, work)


def relabel(config: Config, unlabelled: Path, corpora: Path, work: Path) -> None:
    """The large teacher's labels, with the transformer's help, on the corpora's text as well."""
    large = work / LARGE / store.TRANSFORMER
    if not large.exists():
        raise WeightsError(f"{work} has no large teacher. Run `spacy project run large-teacher`.")
    golds = (gold for path in find_corpora(corpora).values() for gold in read_split(path, "train"))
    texts = shards(unlabelled, config["unlabelled_shares"], ((g.text, g.turns) for g in golds))
    teacher = Teacher(_runner(large), _runner(latest(work, store.TRANSFORMER)))
    _write_labels(teacher, texts, work / LARGE)


def _runner(weights: Path) -> TorchRunner:
    return load_runner(weights, None, ginza().vocab)[0]


def _write_labels(teacher: Teacher, sharded: Sequence[list[Text]], work: Path) -> None:
    """Finished shards are skipped, so a run resumes where it stopped."""
    nouns, folder = Lexicon.load(store.BUNDLED).nouns, work / "labels"
    folder.mkdir(parents=True, exist_ok=True)
    for number, texts in enumerate(progress(sharded, "Labelling")):
        path = folder / f"{number:04}.msgpack"
        if not path.exists():
            rows = list(map(_as_row, soft_examples(teacher, nouns, parse_texts(texts, work))))
            with replacing(path) as partial:
                srsly.write_msgpack(partial, rows)


def soft_examples(teacher: Teacher, nouns: NounClasses, parses: list[Parse]) -> Iterator[Example]:
    """Windows do not overlap here: reading a word twice would only cost time."""
    views = [(parse, window(parse, span)) for parse in parses for span in spans(parse, context=0)]
    views = [(parse, view) for parse, view in views if view.predicates and view.mentions]
    encoded = [encode(parse, view, nouns) for parse, view in views]
    results = teacher.read(encoded)
    for (parse, view), inputs, (beliefs, states) in zip(views, encoded, results, strict=True):
        # The teacher learned arguments only of predicates, and gaps only of relative clauses.
        real = beliefs.predicates
        adnominal = np.array([bool(parse.modified_nouns(p)) for p in view.predicates])
        weighted = (
            beliefs.arguments * real[:, None, None],
            real,
            beliefs.gaps * (real * adnominal)[:, None],
        )
        targets = Beliefs(*(array.astype(np.float16) for array in weighted))
        rounded = (states * STATE_SCALE).round().clip(-127, 127).astype(np.int8)
        yield Example(inputs, targets, rounded)


def _as_row(example: Example) -> list:
    arrays = (getattr(example.inputs, name) for name in _ARRAYS)
    return [*arrays, example.states, *example.targets, *example.inputs.texts]


def _from_row(row: list) -> Example:
    features, rows, predicates, mentions, pairs, states, arguments, real, gaps, *texts = row
    inputs = Inputs(features, rows, predicates, mentions, pairs, list(map(intern, texts)))
    return Example(inputs, Beliefs(arguments, real, gaps), states)


def read_labels(work: Path) -> list[Example]:
    shard_files = sorted((work / "labels").glob("[0-9]*.msgpack"))
    if not shard_files:
        raise CorpusError(
            f"{work} has no labelled text. Run `spacy project run label` before `distil`, and "
            "both `label` and `relabel` before `refine`."
        )
    return [_from_row(row) for path in shard_files for row in srsly.read_msgpack(path)]
