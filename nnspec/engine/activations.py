"""The activation functions. Arrays here have a row per unit and a column per example."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Activation:
    """The g of a = g(z).

    Attributes:
        apply: Turns z into a, in place. Callers silence NumPy's overflow warnings.
        slope: da/dz, given a.
        low: The least that a can be.
        high: The most that a can be.
    """

    name: str
    apply: Callable[[Array], Array] = field(repr=False)
    slope: Callable[[Array], Array] = field(repr=False)
    low: float = field(default=-inf, repr=False)
    high: float = field(default=inf, repr=False)


def _sigmoid(z: Array) -> Array:
    # exp may overflow to infinity, and 1/infinity is the right answer.
    np.exp(np.negative(z, z), z)
    z += 1.0
    return np.divide(1.0, z, z)


def _softmax(z: Array) -> Array:
    z -= z.max(axis=0)
    np.exp(z, z)
    z /= z.sum(axis=0)
    return z


SIGMOID = Activation("sigmoid", _sigmoid, lambda a: a * (1 - a), 0, 1)
TANH = Activation("tanh", lambda z: np.tanh(z, z), lambda a: 1 - a * a, -1, 1)
RELU = Activation("relu", lambda z: np.maximum(z, 0.0, out=z), np.sign, 0)
SOFTMAX = Activation("softmax", _softmax, SIGMOID.slope, 0, 1)
STEP = Activation("step", lambda z: np.heaviside(z, 1.0, z), np.zeros_like, 0, 1)
LINEAR = Activation("linear", lambda z: z, np.ones_like)

ACTIVATIONS = {g.name: g for g in (SIGMOID, TANH, RELU, SOFTMAX, STEP, LINEAR)}
