"""Backpropagation. Arrays here have a row per unit and a column per example."""

from collections.abc import Sequence

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.layer import Layer


def backward(
    layers: Sequence[Layer], fed: Sequence[Array], delta: Array, slopes: Sequence[Array]
) -> Array:
    """The loss's slope along each weight, as one long vector.

    Args:
        fed: What each layer was fed.
        delta: The loss's slope along each z of the last layer.
        slopes: g′(z) of each hidden layer.
    """
    gradients = []
    for k in reversed(range(len(layers))):
        of_biases = delta.sum(axis=1)
        of_weights = delta @ fed[k].T
        gradients.append(np.column_stack([of_biases, of_weights]).ravel())
        if k > 0:
            delta = (layers[k].weight.T @ delta) * slopes[k - 1]
    return np.concatenate(gradients[::-1])


def matrices(flat: Array, shapes: Sequence[tuple[int, ...]]) -> list[Array]:
    """Each layer's theta, as a view of the one long vector that an optimiser wants."""
    thetas = []
    start = 0
    for rows, columns in shapes:
        end = start + rows * columns
        thetas.append(flat[start:end].reshape(rows, columns))
        start = end
    return thetas
