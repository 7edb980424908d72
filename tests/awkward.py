"""Small random networks whose sums often tie, cancel or swamp each other."""

from itertools import pairwise

import numpy as np

from nnspec.engine.activations import LINEAR, RELU, SIGMOID, STEP, TANH
from nnspec.engine.layer import Layer
from nnspec.engine.network import Network

POOLS = [
    [-2, -1, 0, 1, 2],
    [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.7],
    [-0.3, -0.2, -0.1, 0.1, 0.2, 0.3],
    [-1.7e15, -1, -0.1, 0, 0.3, 0.30000000000000004, 1.7e15],
]
ACTIVATIONS = [LINEAR, LINEAR, RELU, RELU, SIGMOID, TANH, STEP]


def network_and_rows(rng, rows):
    """A network with three inputs and at most three outputs, and some rows for it."""
    pool = np.array(POOLS[rng.integers(len(POOLS))], dtype=float)
    sizes = [3, *rng.integers(1, 4, size=rng.integers(1, 5))]
    layers = [
        Layer(rng.choice(pool, (units, inputs + 1)), rng.choice(ACTIVATIONS))
        for inputs, units in pairwise(sizes)
    ]
    return Network(tuple(layers)), rng.choice(pool, (rows, 3))
