"""Backpropagation. Arrays here have a row per unit and a column per example."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.layer import Layer


def backward(layers: Sequence[Layer], fed: Sequence[Array], delta: Array, slopes: Sequence[Array]) -> Array:
    """The loss's slope along each weight, as one long vector.

    Args:
        fed: What each layer was fed.
        delta: The loss's slope along each z of the last layer.
        slopes: g′(z) of each hidden layer.
    """
    parts = []
    for j in reversed(range(len(layers))):
        parts.append(np.column_stack([delta.sum(axis=1), delta @ fed[j].T]).ravel())
        if j:
            delta = (layers[j].weight.T @ delta) * slopes[j - 1]
    return np.concatenate(parts[::-1])


def matrices(flat: Array, shapes: Sequence[tuple[int, ...]]) -> list[Array]:
    """Views of one long vector, as an optimiser wants it."""
    ends = accumulate((h * w for h, w in shapes), initial=0)
    return [flat[a:b].reshape(shape) for (a, b), shape in zip(pairwise(ends), shapes, strict=True)]
