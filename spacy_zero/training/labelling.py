"""A teacher's probabilities on unlabelled text, kept on disk one shard at a time."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import srsly

from spacy_zero.files import replacing
from spacy_zero.lexicon.nouns import NounClasses
from spacy_zero.neural.inputs import Inputs, encode, spans, window
from spacy_zero.neural.method import Beliefs
from spacy_zero.neural.transformer import TorchRunner
from spacy_zero.syntax.parse import Parse
from spacy_zero.training.examples import STATE_SCALE, Example
from spacy_zero.training.parsed import parse_texts
from spacy_zero.training.progress import progress
from spacy_zero.training.unlabelled import shards

_ARRAYS = ("features", "rows", "predicates", "mentions", "pairs")


def label(
    teacher: TorchRunner,
    nouns: NounClasses,
    unlabelled: Path,
    shares: Mapping[str, float],
    work: Path,
) -> None:
    """Finished shards are skipped, so a run resumes where it stopped."""
    folder = work / "labels"
    folder.mkdir(parents=True, exist_ok=True)
    for number, texts in enumerate(progress(shards(unlabelled, shares), "Labelling")):
        path = folder / f"{number:04}.msgpack"
        if not path.exists():
            examples = soft_examples(teacher, nouns, parse_texts(texts, work))
            rows = [
                [*(getattr(e.inputs, name) for name in _ARRAYS), e.states, *e.targets]
                for e in examples
            ]
            with replacing(path) as partial:
                srsly.write_msgpack(partial, rows)


def soft_examples(
    teacher: TorchRunner, nouns: NounClasses, parses: list[Parse]
) -> Iterator[Example]:
    """Windows do not overlap here: reading a word twice would only cost time."""
    views = [(parse, window(parse, span)) for parse in parses for span in spans(parse, context=0)]
    views = [(parse, view) for parse, view in views if view.predicates and view.mentions]
    encoded = [encode(parse, view, nouns) for parse, view in views]
    results = teacher.with_states(encoded)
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


def read_labels(work: Path) -> Iterator[Example]:
    for path in sorted((work / "labels").glob("[0-9]*.msgpack")):
        for features, rows, predicates, mentions, pairs, states, *targets in srsly.read_msgpack(
            path
        ):
            inputs = Inputs(features, rows, predicates, mentions, pairs, texts=[])
            yield Example(inputs, Beliefs(*targets), states)
