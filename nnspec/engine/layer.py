"""One weight matrix and its activation. Arrays here have a row per unit and a column per example."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array

EPS = float(np.finfo(np.float64).eps)


class Scaling(NamedTuple):
    """(x − mean) / std, with a mean and a std per input."""

    mean: Array
    std: Array

    def apply(self, x: Array) -> Array:
        return (x - self.mean[:, None]) / self.std[:, None]

    def then(self, later: "Scaling | None") -> "Scaling":
        if later is None:
            return self
        return Scaling(self.mean + later.mean * self.std, self.std * later.std)


@dataclass(frozen=True, eq=False)
class Layer:
    """a = g(weight · x + bias).

    Attributes:
        theta: units × (1 + inputs), bias first.
        activation: The function g.
        scaling: Applied to x first, if there is one.
    """

    theta: Array
    activation: Activation
    scaling: Scaling | None = None
    weight: Array = field(init=False, repr=False)
    bias: Array = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "weight", self.theta[:, 1:])
        object.__setattr__(self, "bias", self.theta[:, :1])

    @property
    def inputs(self) -> int:
        return int(self.theta.shape[1]) - 1

    @property
    def units(self) -> int:
        return len(self.theta)

    def sums(self, x: Array) -> Array:
        z = self.weight @ (x if self.scaling is None else self.scaling.apply(x))
        z += self.bias
        return z

    def rounding(self, x: Array, x_error: Array | float) -> Array:
        """How far `sums(x)` may lie from its value on paper, when x is off by `x_error`."""
        size = np.abs(x)
        if self.scaling is not None:
            mean, std = np.abs(self.scaling)[:, :, None]
            x_error = (x_error + EPS * (size + mean)) / std
            size = np.abs(self.scaling.apply(x))
        relative = EPS * self.theta.shape[1]
        error: Array = np.abs(self.weight) @ (relative * size + x_error) + relative * np.abs(self.bias)
        return error

    def unscaled(self) -> "Layer":
        """The same function, with the scaling folded into the weights."""
        if self.scaling is None:
            return self
        weight = self.weight / self.scaling.std
        return Layer(np.hstack([self.bias - weight @ self.scaling.mean[:, None], weight]), self.activation)
