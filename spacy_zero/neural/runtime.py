"""Running the exported network with ONNX Runtime, which needs no PyTorch."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from onnxruntime.capi import onnxruntime_pybind11_state as errors
from spacy.vocab import Vocab

from spacy_zero import store
from spacy_zero.neural.inputs import Inputs, word_vectors
from spacy_zero.neural.method import Beliefs
from spacy_zero.zeros.readings import Tuning

_DAMAGED = (errors.InvalidProtobuf, errors.InvalidGraph, errors.InvalidArgument, errors.Fail)
# This fused operator takes longer than the two that it replaces.
_SLOWER = ["SkipLayerNormFusion"]


class OnnxRunner:
    """One window a run and one thread, so that no result depends on the batch or the load."""

    def __init__(self, path: Path, vocab: Vocab) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        with store.reading(path, *_DAMAGED):
            self.session = onnxruntime.InferenceSession(
                path.read_bytes(), options, ["CPUExecutionProvider"], disabled_optimizers=_SLOWER
            )
            metadata = self.session.get_modelmeta().custom_metadata_map[store.METADATA]
            self.tuning = Tuning(**store.checked(path, json.loads(metadata))["tuning"])
        self.vocab = vocab

    def __call__(self, windows: Sequence[Inputs]) -> list[Beliefs]:
        runs = (self.session.run(None, feed(window, self.vocab)) for window in windows)
        return [Beliefs(*(output[0] for output in outputs)) for outputs in runs]


def feed(inputs: Inputs, vocab: Vocab) -> dict[str, np.ndarray]:
    """The network's arguments, in order, for a batch of one."""
    return {
        "features": inputs.features[None].astype(np.int64),
        "vectors": word_vectors(vocab, inputs.rows)[None],
        "predicates": inputs.predicates[None].astype(np.int64),
        "mentions": inputs.mentions[None].astype(np.int64),
        "pairs": inputs.pairs[None].astype(np.int64),
    }
