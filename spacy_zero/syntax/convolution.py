"""GiNZA's token vectors, about twice as fast as thinc makes them, and equal but for rounding.

Its encoder is a stack of convolutions of width 3, which is most of the parser's time. Winograd's
minimal filtering (Lavin and Gray, 2016) gives four outputs for six products in place of twelve.
"""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from spacy.tokens import Doc

_BLOCK = "residual(expand_window>>maxout>>layernorm>>dropout)"
# For fewer rows the time goes to reading the weights, and Winograd's are twice as large.
_FEWEST_TO_TILE = 160
_EPSILON = 1e-8


class _Filter(NamedTuple):
    """A tile's outputs are `outputs @ ((inputs @ tile) * (weights @ kernel))`."""

    inputs: Any
    weights: Any
    outputs: Any


_FILTERS = {
    1: _Filter(np.eye(3), np.eye(3), [[1, 1, 1]]),
    4: _Filter(
        [[4, 0, -5, 0, 1, 0], [0, -4, -4, 1, 1, 0], [0, 4, -4, -1, 1, 0],
         [0, -2, -1, 2, 1, 0], [0, 2, -1, -2, 1, 0], [0, 4, 0, -5, 0, 1]],
        np.divide([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]], 24),
        [[1, 1, 1, 1, 1, 0], [0, 1, -1, 2, -2, 0], [0, 1, 1, 4, 4, 0], [0, 1, -1, 8, -8, 1]],
    ),
}  # fmt: skip


class _Block(NamedTuple):
    kernel: np.ndarray
    bias: np.ndarray
    gain: np.ndarray
    shift: np.ndarray


_prepared: WeakKeyDictionary[Any, dict[int, list[_Block]]] = WeakKeyDictionary()


def token_vectors(tok2vec: Any, docs: list[Doc]) -> list[np.ndarray]:
    """What `tok2vec.predict` gives. That is used for any encoder but GiNZA's kind on a CPU."""
    model = tok2vec.model
    encoder = model.get_ref("encode") if model.has_ref("encode") else model
    depth = encoder.attrs.get("pad", 0)
    if model.ops.xp is not np or encoder.name != f"with_array({'>>'.join([_BLOCK] * depth)})":
        return tok2vec.predict(docs)
    rows = model.ops.flatten(model.get_ref("embed").predict(docs), pad=depth)
    size = 4 if len(rows) >= _FEWEST_TO_TILE else 1
    blocks = _blocks(encoder, size, _prepared.setdefault(tok2vec, {}))
    states = _convolve(rows, blocks, size)
    return model.ops.unflatten(states, np.array([len(doc) for doc in docs], "i"), pad=depth)


def _blocks(encoder: Any, size: int, kept: dict[int, list[_Block]]) -> list[_Block]:
    residuals = encoder.layers[0].layers
    layers = [{layer.name: layer for layer in residual.walk()} for residual in residuals]
    biases = [named["maxout"].get_param("b").T.flatten() for named in layers]
    # A change in the biases shows that the encoder has been trained since.
    if size not in kept or not np.array_equal(kept[size][-1].bias, biases[-1]):
        kept[size] = []
        for named, bias in zip(layers, biases, strict=True):
            taps = named["maxout"].get_param("W").T.reshape(3, -1)
            kernel = np.array(_FILTERS[size].weights, "f") @ taps
            norm = (named["layernorm"].get_param(name) for name in ("G", "b"))
            kept[size].append(_Block(kernel.reshape(size + 2, -1, len(bias)), bias, *norm))
    return kept[size]


def _convolve(rows: np.ndarray, blocks: list[_Block], size: int) -> np.ndarray:
    inputs, _, outputs = (np.array(matrix, "f") for matrix in _FILTERS[size])
    (count, width), tiles = rows.shape, -(-len(rows) // size)
    states = np.zeros((tiles * size + 2, width), "f")
    states[1 : count + 1] = rows
    # Both are views of `states`, by place in the tile and then by tile.
    read = sliding_window_view(states, size + 2, 0)[::size].transpose(2, 0, 1)
    written = states[1:-1].reshape(tiles, size, width).transpose(1, 0, 2)
    for kernel, bias, gain, shift in blocks:
        products = (inputs @ read.reshape(size + 2, -1)).reshape(read.shape) @ kernel
        pieces = (outputs @ products.reshape(size + 2, -1)).reshape(size, tiles, -1)
        pieces += bias
        best = pieces.reshape(size, tiles, -1, width).max(2)
        best -= best.mean(-1, keepdims=True)
        best /= np.sqrt(np.einsum("...i,...i", best, best) / width + _EPSILON)[..., None]
        best *= gain
        best += shift
        written += best
    return states[1 : count + 1]
