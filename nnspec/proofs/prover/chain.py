"""A network as the prover uses it, and the count of the work done on it."""

from collections.abc import Callable

import numpy as np

from nnspec.engine.activations import Array
from nnspec.engine.network import Network

NO_UNIT = -1  # a unit whose z is always 0; as an index it picks the padding at the end
CALL_COST = 2000  # what a call of NumPy costs, counted in numbers
PRODUCTS_PER_NUMBER = 100  # a matrix product does so many multiplications for the cost of a number

_BATCH_NUMBERS = 1 << 20
_MIN_ROWS = 16
_MAX_ROWS = 256


class Chain:
    """A network's weights, with any scaling folded in.

    Attributes:
        weights: For each layer, units × inputs, and a last row of zeros for NO_UNIT.
        biases: For each layer, with a last zero for NO_UNIT.
        magnitudes: The sizes of the weights, without that last row.
        errors_in_slack: For each layer, how many times its `sum_error` a proof must allow.
        work: A measure of the work done so far, which is the same on every machine.
        rows: How many sums to work on at once.
    """

    def __init__(self, network: Network, tick: Callable[[], object]) -> None:
        self.network = network
        self.layers = network.layers
        self.tick = tick
        self.work = 0.0
        self.jumps = any(layer.activation.jumps for layer in network.layers)
        plain = [layer.unscaled() for layer in network.layers]
        self.weights = [np.vstack([layer.weight, np.zeros(layer.inputs)]) for layer in plain]
        self.biases = [np.append(layer.bias, 0.0) for layer in plain]
        self.magnitudes = [np.abs(weight[:-1]) for weight in self.weights]
        rows_that_fit = _BATCH_NUMBERS // sum(network.sizes)
        self.rows = min(max(rows_that_fit, _MIN_ROWS), _MAX_ROWS)
        # `sum_error` allows twice over for one sum of a layer's inputs and 5 more roundings. In a
        # proof, a term passes through four sums at most. None of them is longer than the widest
        # layer and the depth together, with a few more roundings for constants.
        longest = max(network.sizes) + len(plain) + 8
        self.errors_in_slack = [2 * longest / (layer.inputs + 5) for layer in plain]

    def spend(self, numbers: float) -> None:
        """Counts work on so many numbers. `tick` may raise, to end the proof.

        Callers give rough estimates, which serve only to share the time among searches.
        """
        self.work += numbers + CALL_COST
        self.tick()


def padded(z: Array) -> Array:
    """With a last column of zeros, for NO_UNIT."""
    return np.concatenate([z, np.zeros((len(z), 1))], axis=1)
