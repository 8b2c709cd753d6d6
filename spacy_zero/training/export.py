"""Exporting the small network for ONNX Runtime."""

import json
import warnings
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic

from spacy_zero import store
from spacy_zero.files import replacing
from spacy_zero.neural.network import Network
from spacy_zero.neural.transformer import probabilities
from spacy_zero.zeros.readings import Tuning

_AXES = {
    "features": {1: "words"},
    "vectors": {1: "words"},
    "predicates": {1: "predicate_count"},
    "mentions": {1: "mention_count"},
    "pairs": {1: "predicate_count", 2: "mention_count"},
}


class _WithProbabilities(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return probabilities(*self.network(*inputs)[:3])


def export(network: Network, tuning: Tuning, path: Path, *, quantize: bool = True) -> None:
    """Quantized, the large matrices are 8-bit integers: smaller, and about twice as fast."""
    shapes = [(1, 7, 11), (1, 7, 300), (1, 2, 2), (1, 3, 2), (1, 2, 3, 3)]
    device = network.mix.weight.device
    example = [torch.ones(shape, dtype=torch.long, device=device) for shape in shapes]
    example[1] = example[1].float()
    exported = BytesIO()
    with warnings.catch_warnings(action="ignore"):
        # The tracing exporter is the one that keeps an LSTM as a single operator of any length.
        torch.onnx.export(
            _WithProbabilities(network).eval(), tuple(example), exported,  # type: ignore[arg-type]
            input_names=list(_AXES), dynamic_axes=_AXES, opset_version=17, dynamo=False,
        )  # fmt: skip
    model = onnx.load_from_string(exported.getvalue())
    if quantize:
        with TemporaryDirectory() as folder:
            target = Path(folder) / store.NEURAL
            # Seven-bit weights do not overflow on processors that lack VNNI.
            quantize_dynamic(model, target, ["MatMul", "LSTM"], per_channel=True, reduce_range=True)
            model = onnx.load(target)
    described = {"format": store.FORMAT, "tuning": asdict(tuning)}
    onnx.helper.set_model_props(model, {store.METADATA: json.dumps(described)})
    with replacing(path) as partial:
        partial.write_bytes(model.SerializeToString())
