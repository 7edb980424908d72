"""Builds a Network from a model file's steps: dense layers, scalings and activations."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from inspect import getfullargspec
from math import inf, prod
from typing import Any, Self

import numpy as np

from nnspec.engine.activations import LINEAR, RELU, Activation, Array, activation
from nnspec.engine.layer import Layer, Scaling
from nnspec.formats.limits import MAX_LAYERS, MAX_WEIGHTS
from nnspec.formats.refusal import Refused

Shape = tuple[int, ...]

# Refusals that several kinds of step share.
PART_OF_EXAMPLE = (
    "multiplies part of an example at a time; flatten the input before the first layer"
)


def wrong_axis(axis: int) -> Refused:
    return Refused(f"has axis={axis}, which does not run over the units; use the last axis")


@dataclass(frozen=True, eq=False)
class Signal:
    """The network so far. Each step of a model file takes a Signal and gives the next one.

    A refusal is worded to follow the name of the step, as in "layer 'dense' takes 3 numbers".

    Attributes:
        shape: The tensor's shape. In row-major order it holds one example after another, each
            `width` numbers long, so a reshape changes nothing else.
        weights: How many weights the layers have.
        pending: A scale and a shift for each unit, which come after the layers. They wait here
            until a layer can take them in.
    """

    shape: Shape
    width: int
    max_weights: int
    layers: tuple[Layer, ...] = ()
    weights: int = 0
    pending: tuple[Array, Array] | None = None

    @property
    def example(self) -> Shape:
        """The last axes, which hold one example."""
        for start in reversed(range(len(self.shape) + 1)):
            if prod(self.shape[start:]) == self.width:
                return self.shape[start:]
        cause = "mixes the numbers of different examples"
        raise Refused(f"{cause}; export the model with a row per example")

    @property
    def last_activation(self) -> Activation:
        """The activation that gave these very numbers."""
        if self.pending or not self.layers:
            return LINEAR
        return self.layers[-1].activation

    def spans(self, axis: int) -> bool:
        """Whether this one axis runs over exactly one example."""
        return self.shape[axis] == self.width and prod(self.shape[axis:]) == self.width

    def per_unit(self, constant: Array) -> Array:
        """A constant that is broadcast against this tensor, as a number for each unit."""
        example = self.example
        extra_axes = max(0, constant.ndim - len(example))
        if prod(constant.shape[:extra_axes]) != 1:
            cause = f"has a constant of shape {constant.shape}"
            raise Refused(f"{cause}, which is not one number per unit")
        for_one_example = constant.reshape(constant.shape[extra_axes:])
        return np.broadcast_to(for_one_example, example).reshape(-1)

    def scaled(self, scale: Array | float, shift: Array | float) -> Self:
        """These numbers times `scale`, plus `shift`."""
        old_scale, old_shift = self.pending or (np.ones(self.width), np.zeros(self.width))
        new_scale = old_scale * scale
        new_shift = old_shift * scale + shift
        if (new_scale == 1).all() and not new_shift.any():
            return replace(self, pending=None)
        return replace(self, pending=(new_scale, new_shift))

    def normalized(
        self, mean: Array, variance: Array, scale: Array, bias: Array, epsilon: float
    ) -> Self:
        """Batch normalization, as it works after training."""
        factor = scale / np.sqrt(variance + epsilon)
        return self.scaled(factor, bias - mean * factor)

    def dense(self, weight: Array) -> "Signal":
        """One more layer, with `weight` as units × inputs. Its bias and activation follow."""
        before = self._folded()
        if not self.spans(-1):
            raise Refused(PART_OF_EXAMPLE)
        if weight.ndim != 2 or weight.shape[1] != self.width or not weight.size:
            sizes = f"takes {weight.shape[-1]} numbers at a time, but gets {self.width}"
            raise Refused(f"{sizes}; a dense layer takes the whole of the layer before")
        units = len(weight)
        before._check_room(units)
        layer = _finite(before._next_layer(weight))
        return Signal(
            shape=(*self.shape[:-1], units),
            width=units,
            max_weights=self.max_weights,
            layers=(*before.layers, layer),
            weights=self.weights + layer.theta.size,
        )

    def flat(self) -> Self:
        """With a row for each example."""
        examples = prod(self.shape) // self.width
        return replace(self, shape=(examples, self.width))

    def activated(self, g: Activation, axis: int = -1) -> "Signal":
        """`axis` is the one that a softmax runs over."""
        if g.is_identity:
            return self
        if g.couples and self.width == 1:
            raise Refused("is a softmax over one unit, which never changes; use a sigmoid")
        if g.couples and not self.spans(axis):
            raise wrong_axis(axis)
        return self._ending_linear().with_activation(g)

    def clipped(self, low: float, high: float) -> "Signal":
        """Exporters write one clip as several, so these are joined."""
        before = self.last_activation
        if before.word in ("relu", "clip"):
            joined_low = max(low, before.low)
            joined_high = min(high, before.high)
            if joined_low < joined_high:
                return self.with_activation(_clip(joined_low, joined_high))
        return self.activated(_clip(low, high))

    def with_activation(self, g: Activation) -> Self:
        """With `g` in place of the last layer's activation."""
        last = replace(self.layers[-1], activation=g)
        return replace(self, layers=(*self.layers[:-1], last))

    def finished(self) -> tuple[Layer, ...]:
        """At least one layer, with nothing left pending."""
        if self.pending or not self.layers:
            return self._ending_linear().layers
        return self.layers

    @property
    def _ends_linear(self) -> bool:
        return bool(self.layers) and self.layers[-1].activation.is_identity

    def _next_layer(self, weight: Array) -> Layer:
        """A linear layer that takes in what is pending."""
        bias = np.zeros(len(weight))
        scaling = None
        if self.pending:
            scale, shift = self.pending
            if not self.layers and (scale > 0).all():  # it stays visible, as the inputs' scaling
                mean = -shift / scale + 0.0  # adding 0.0 turns -0.0 into 0.0
                scaling = Scaling(mean, 1 / scale)
            else:
                bias = weight @ shift
                weight = weight * scale
        return Layer(np.column_stack([bias, weight]), LINEAR, scaling)

    def _ending_linear(self) -> "Signal":
        """The same numbers, from a last layer that has no activation yet."""
        if self._ends_linear:
            return self._folded()
        self._check_room(self.width)  # before the identity matrix is allocated
        copied = self.flat().dense(np.eye(self.width))
        return replace(copied, shape=self.shape)

    def _folded(self) -> Self:
        """With the scale and shift inside the last layer, if that is linear."""
        if not self.pending or not self._ends_linear:
            return self
        scale, shift = self.pending
        theta = self.layers[-1].theta * scale[:, None]
        theta[:, 0] += shift
        last = _finite(replace(self.layers[-1], theta=theta))
        return replace(self, layers=(*self.layers[:-1], last), pending=None)

    def _check_room(self, units: int) -> None:
        """Refuses one more layer of so many units, if it may not follow."""
        if self.layers and self.layers[-1].activation.couples:
            raise Refused("follows a softmax, which must come last; end the model at the softmax")
        weights = self.weights + units * (self.width + 1)
        if len(self.layers) >= MAX_LAYERS or weights > self.max_weights:
            limits = f"{MAX_LAYERS:,} layers or {self.max_weights:,} weights"
            raise Refused(f"takes the network past {limits}, the limit for this file")


def _clip(low: float, high: float) -> Activation:
    if low == 0 and high == inf:
        return RELU
    if low == -inf and high == inf:
        return LINEAR
    return stored_activation("clip", low, high)


def _finite(layer: Layer) -> Layer:
    arrays = [layer.theta]
    if layer.scaling:
        arrays += layer.scaling
    if not all(np.isfinite(array).all() for array in arrays):
        raise Refused("makes a weight infinite; check the scaling before it")
    return layer


def stored_activation(word: str, *parameters: float) -> Activation:
    """An activation with parameters from a file."""
    try:
        return activation(word, *map(_as_typed, parameters))
    except ValueError as error:
        raise Refused(f"is not supported: {error}") from None


def _as_typed(number: float) -> float:
    """A number that was stored as float32, as it was typed: 0.01, not 0.009999999776."""
    as_float32 = np.float32(number)
    if float(as_float32) != number:
        return number
    return float(str(as_float32))


def numbers(array: Any) -> Array:
    """Weights from a file, checked and as float64."""
    if not isinstance(array, np.ndarray) or array.dtype.kind != "f":
        cause = "computes with integers or another type that is not read"
        raise Refused(f"{cause}; save the model in float32")
    if array.size > MAX_WEIGHTS:
        raise Refused(f"takes the network past {MAX_WEIGHTS:,} weights; make it smaller")
    if not np.isfinite(array).all():
        raise Refused("has a weight that is NaN or infinite; train the network again")
    return np.asarray(array, dtype=np.float64)


def reshaped(x: Signal, change: Callable[[Any], Any]) -> Signal:
    """With the shape that a NumPy function gives. It must keep the numbers in their order."""
    # An array whose items have no bytes follows NumPy's rules for shapes, and takes no memory.
    stand_in = np.empty(x.shape, dtype=[])
    return replace(x, shape=change(stand_in).shape)


@cache
def honoured_settings(step: Callable[..., Any]) -> list[str]:
    """The function for a step of a model takes the settings it honours as keyword-only ones."""
    return getfullargspec(step).kwonlyargs
