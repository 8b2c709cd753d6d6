"""GiNZA's token vectors, over twice as fast as thinc makes them, and equal but for rounding.

Its encoder is a stack of convolutions of width 3, which is most of the parser's time. Winograd's
minimal filtering (Lavin and Gray, 2016) gives six outputs for eight products in place of 18.
"""

from functools import cache
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from spacy.tokens import Doc

_BLOCK = "residual(expand_window>>maxout>>layernorm>>dropout)"
_EMBEDDED = ["ORTH", "SHAPE"]
_TILE = 6
# For fewer rows the time goes to reading the weights, and those for a tile are far larger.
_FEWEST_TO_TILE = 200
# The first must be 1, whose product counts once toward every output, and so can carry the bias.
_POINTS = (1, 0, -1, 2, -2, 0.5, -0.5)
_EPSILON = 1e-8


class _Filter(NamedTuple):
    """A tile's outputs are `outputs @ ((inputs @ tile) * (weights @ kernel))`."""

    inputs: np.ndarray
    weights: np.ndarray
    outputs: np.ndarray


@cache
def _filter(size: int) -> _Filter:
    """By Toom and Cook's construction: evaluate polynomials at some points, and at infinity."""

    def evaluating(terms: int) -> np.ndarray:
        return np.vstack([np.vander(_POINTS[: size + 1], terms, True), np.eye(terms)[-1]])

    matrices = np.linalg.inv(evaluating(size + 2)).T, evaluating(3), evaluating(size).T
    return _Filter(*(np.ascontiguousarray(matrix, "f") for matrix in matrices))


class _Block(NamedTuple):
    kernel: np.ndarray
    bias: np.ndarray
    gain: np.ndarray
    shift: np.ndarray


_prepared: WeakKeyDictionary[Any, dict[int, list[_Block]]] = WeakKeyDictionary()


def token_vectors(tok2vec: Any, docs: list[Doc]) -> list[np.ndarray]:
    """What `tok2vec.predict` gives. That is used for any model but GiNZA's kind on a CPU."""
    model = tok2vec.model
    if not _is_ginzas_kind(model):
        return tok2vec.predict(docs)
    encoder = model.get_ref("encode")
    depth = encoder.attrs["pad"]
    rows = model.ops.flatten(_embedded(model.get_ref("embed"), docs), pad=depth)
    size = _TILE if len(rows) >= _FEWEST_TO_TILE else 1
    blocks = _blocks(encoder, size, _prepared.setdefault(tok2vec, {}))
    states = _convolve(rows, blocks, size)
    return model.ops.unflatten(states, np.array([len(doc) for doc in docs], "i"), pad=depth)


def _is_ginzas_kind(model: Any) -> bool:
    if model.ops.xp is not np or not (model.has_ref("embed") and model.has_ref("encode")):
        return False
    encoder = model.get_ref("encode")
    convolutions = ">>".join([_BLOCK] * encoder.attrs.get("pad", 0))
    columns = [n.attrs["columns"] for n in model.get_ref("embed").walk() if "columns" in n.attrs]
    return columns == [_EMBEDDED] and encoder.name == f"with_array({convolutions})"


def _embedded(embed: Any, docs: list[Doc]) -> list[np.ndarray]:
    """Each spelling is embedded once."""
    spellings = [doc.to_array("ORTH") for doc in docs]
    distinct = np.unique(np.concatenate(spellings))
    (table,) = embed.predict([Doc(docs[0].vocab, distinct.tolist())])
    return [table[distinct.searchsorted(words)] for words in spellings]


def _blocks(encoder: Any, size: int, kept: dict[int, list[_Block]]) -> list[_Block]:
    residuals = encoder.layers[0].layers
    # A change in the last biases shows that the encoder has been trained since.
    if size not in kept or not np.array_equal(kept[size][-1].bias, _bias(residuals[-1])):
        kept[size] = [_block(residual, size) for residual in residuals]
    return kept[size]


def _block(residual: Any, size: int) -> _Block:
    bias = _bias(residual)
    kernel = _filter(size).weights @ _parameter(residual, "maxout", "W").T.reshape(3, -1)
    gain, shift = (_parameter(residual, "layernorm", name) for name in ("G", "b"))
    return _Block(kernel.reshape(size + 2, -1, len(bias)), bias, gain, shift)


def _bias(residual: Any) -> np.ndarray:
    return _parameter(residual, "maxout", "b").T.flatten()


def _parameter(residual: Any, layer: str, name: str) -> np.ndarray:
    return next(node for node in residual.walk() if node.name == layer).get_param(name)


def _convolve(rows: np.ndarray, blocks: list[_Block], size: int) -> np.ndarray:
    inputs, _, outputs = _filter(size)
    (count, width), tiles = rows.shape, -(-len(rows) // size)
    states = np.zeros((tiles * size + 2, width), "f")
    states[1 : count + 1] = rows
    # Both are views of `states`, by tile and then by place in the tile.
    read = sliding_window_view(states, size + 2, 0)[::size].transpose(0, 2, 1)
    written = states[1:-1].reshape(tiles, size, width)
    products = np.empty((tiles, size + 2, len(blocks[0].bias)), "f")
    pieces = products.reshape(tiles, size + 2, -1, width).transpose(2, 0, 1, 3)
    averaging = np.full((width, 1), 1 / width, "f")
    for kernel, bias, gain, shift in blocks:
        np.matmul((inputs @ read).transpose(1, 0, 2), kernel, out=products.transpose(1, 0, 2))
        products[:, 0] += bias
        best = (outputs @ pieces).max(0)
        best -= best @ averaging
        best *= (np.einsum("...i,...i", best, best) / width + _EPSILON)[..., None] ** -0.5
        best *= gain
        best += shift
        written += best
    return states[1 : count + 1]
