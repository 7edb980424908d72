"""Forward propagation. Arrays here have a row per unit and a column per example."""

from collections.abc import Iterator, Sequence

from nnspec.engine.activations import Array
from nnspec.engine.layer import Layer


def forward(
    layers: Sequence[Layer], a: Array, keep_z: bool = True
) -> Iterator[tuple[Array, Array]]:
    """z and a of each layer in turn, from the inputs `a`.

    Without `keep_z`, a overwrites z, which saves time.
    """
    for layer in layers:
        if layer.scaling is not None:
            a = layer.scaling.apply(a)

        z = layer.weight @ a  # z = Θ · [1, a]
        z += layer.bias
        a = layer.activation.apply(z.copy() if keep_z else z)  # a = g(z)

        yield z, a


def outputs(layers: Sequence[Layer], x: Array) -> Array:
    """The last layer's a."""
    last = x
    for _, a in forward(layers, x, keep_z=False):
        last = a
    return last
