"""What a value in the graph can be, as the nodes are read in order.

A constant is a plain array. Everything that depends on the input is one of the classes here.
"""

from dataclasses import dataclass, replace
from math import prod
from typing import Any, NamedTuple, Self

import numpy as np

from nnspec.engine.activations import LINEAR, SOFTMAX, Activation, Array
from nnspec.engine.layer import Layer, Scaling
from nnspec.formats.limits import MAX_LAYERS, MAX_WEIGHTS

Shape = tuple[int, ...]
Value = Any

DAMAGED = "the file is damaged; export it again"
BRANCH = "nnspec reads one chain of dense layers, without branches"


class Refused(Exception):
    """Why a model is not read. Operators word it to follow the name of their node."""


@dataclass(frozen=True, eq=False)
class Signal:
    """The input after `layers`, then times a scale plus a shift, where those are `pending`.

    Attributes:
        shape: The tensor's shape. In row-major order it holds one example after another, each
            `width` numbers long, so a reshape changes nothing else.
    """

    shape: Shape
    width: int
    layers: tuple[Layer, ...] = ()
    weights: int = 0
    pending: tuple[Array, Array] | None = None

    @property
    def example(self) -> Shape:
        """The last axes, which hold one example."""
        for start in range(len(self.shape), -1, -1):
            if prod(self.shape[start:]) == self.width:
                return self.shape[start:]
        raise Refused("mixes the numbers of different examples; export the model with a row per example")

    def spans(self, axis: int) -> bool:
        """Whether this one axis runs over exactly one example."""
        return self.shape[axis] == self.width and prod(self.shape[axis:]) == self.width

    def per_unit(self, value: Value) -> Array:
        """A constant that is broadcast against this tensor, as a number for each unit."""
        array, example = numbers(value), self.example
        extra = max(0, array.ndim - len(example))
        if prod(array.shape[:extra]) != 1:
            raise Refused(f"has a constant of shape {array.shape}, which is not one number per unit")
        return np.broadcast_to(array.reshape(array.shape[extra:]), example).reshape(-1)

    def scaled(self, scale: Array | float, shift: Array | float) -> Self:
        old_scale, old_shift = self.pending or (np.ones(self.width), np.zeros(self.width))
        return replace(self, pending=(old_scale * scale, old_shift * scale + shift))

    def dense(self, weight: Array, shape: Shape) -> "Signal":
        """One more layer, with `weight` as units × inputs. Its bias and activation follow."""
        before = self._folded()
        if weight.ndim != 2 or weight.shape[1] != self.width or not weight.size:
            sizes = f"takes {weight.shape[-1]} numbers at a time, but an example has {self.width}"
            raise Refused(f"{sizes}; a dense layer takes the whole of the layer before")
        before._check_room(len(weight))
        bias, scaling = np.zeros(len(weight)), None
        if before.pending:
            scale, shift = before.pending
            if not before.layers and (scale > 0).all():
                scaling = Scaling(-shift / scale + 0.0, 1 / scale)
            else:
                weight, bias = weight * scale, weight @ shift
        layer = _finite(Layer(np.column_stack([bias, weight]), LINEAR, scaling))
        return Signal(shape, len(weight), (*before.layers, layer), self.weights + layer.theta.size)

    def activated(self, g: Activation) -> "Signal":
        signal = self._ending_linear()
        return replace(signal, layers=(*signal.layers[:-1], replace(signal.layers[-1], activation=g)))

    def finished(self) -> tuple[Layer, ...]:
        return self._ending_linear().layers if self.pending or not self.layers else self.layers

    def _ending_linear(self) -> "Signal":
        if self.layers and self.layers[-1].activation is LINEAR:
            return self._folded()
        self._check_room(self.width)
        return self.dense(np.eye(self.width), self.shape)

    def _folded(self) -> Self:
        """With the scale and shift inside the last layer, if that is linear."""
        if not (self.pending and self.layers and self.layers[-1].activation is LINEAR):
            return self
        scale, shift = self.pending
        theta = self.layers[-1].theta * scale[:, None]
        theta[:, 0] += shift
        last = _finite(replace(self.layers[-1], theta=theta))
        return replace(self, layers=(*self.layers[:-1], last), pending=None)

    def _check_room(self, units: int) -> None:
        if self.layers and self.layers[-1].activation is SOFTMAX:
            raise Refused("follows a softmax, which must come last; export the model up to the softmax")
        if len(self.layers) >= MAX_LAYERS or self.weights + units * (self.width + 1) > MAX_WEIGHTS:
            raise Refused(f"takes the network past {MAX_LAYERS:,} layers or {MAX_WEIGHTS:,} weights")


class Sizes(NamedTuple):
    """Part of a Signal's shape. It depends on the number of examples, so only a reshape may use it."""

    array: Any


class Verdicts(NamedTuple):
    """What a classifier's tail makes of the network's outputs.

    Attributes:
        form: "both" for (1 − y, y), "index" or "label" for the winner, "map" for scores by label.
    """

    form: str
    source: Signal
    classes: tuple[str, ...] = ()


def signal_of(value: Value) -> Signal:
    if not isinstance(value, Signal):
        raise Refused(f"is not fed by the layer before it; {BRANCH}")
    return value


def constant(value: Value) -> Any:
    if not isinstance(value, np.ndarray):
        raise Refused(f"takes a computed value where a constant belongs; {BRANCH}")
    return value


def numbers(value: Value) -> Array:
    if constant(value).dtype.kind != "f":
        raise Refused("computes with integers; export the model in float32")
    if not np.isfinite(value).all():
        raise Refused("has a weight that is NaN or infinite; train the network again")
    return np.asarray(value, dtype=np.float64)


def _finite(layer: Layer) -> Layer:
    if not all(np.isfinite(part).all() for part in (layer.theta, *(layer.scaling or ()))):
        raise Refused("makes a weight infinite; check the scaling before it")
    return layer
