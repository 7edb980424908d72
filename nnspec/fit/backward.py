"""Backpropagation. Arrays here have a row per unit and a column per example."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from nnspec.engine.activations import Array
from nnspec.engine.layer import Layer


def add_gradient(
    gradient: Sequence[Array],
    layers: Sequence[Layer],
    fed: Sequence[Array],
    delta: Array,
    slope: Callable[[int], Array],
) -> None:
    """Adds the loss's slope along each weight to `gradient`, which has a matrix like each layer's theta.

    Args:
        fed: What each layer was fed.
        delta: The loss's slope along each z of the last layer.
        slope: g′(z) of the hidden layer with this index.
    """
    for j in reversed(range(len(layers))):
        gradient[j][:, 0] += delta.sum(axis=1)
        gradient[j][:, 1:] += delta @ fed[j].T
        if j:
            delta = (layers[j].weight.T @ delta) * slope(j - 1)


def matrices(flat: Array, shapes: Sequence[tuple[int, ...]]) -> list[Array]:
    """Views of one long vector, as an optimiser wants it."""
    ends = accumulate((h * w for h, w in shapes), initial=0)
    return [flat[a:b].reshape(shape) for (a, b), shape in zip(pairwise(ends), shapes, strict=True)]
