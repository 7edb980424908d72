"""Builds a Network from a model file's steps: dense layers, scalings and activations, in any order."""

from dataclasses import dataclass, replace
from math import inf, prod
from typing import Any, Self

import numpy as np

from nnspec.engine.activations import LINEAR, RELU, Activation, Array, activation
from nnspec.engine.layer import Layer, Scaling
from nnspec.formats.limits import MAX_LAYERS, MAX_WEIGHTS
from nnspec.formats.refusal import Refused

Shape = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Signal:
    """The input after `layers`, then times a scale plus a shift, where those are `pending`.

    A refusal is worded to follow the name of the step, as in "layer 'dense' takes 3 numbers".

    Attributes:
        shape: The tensor's shape. In row-major order it holds one example after another, each
            `width` numbers long, so a reshape changes nothing else.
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
        for start in range(len(self.shape), -1, -1):
            if prod(self.shape[start:]) == self.width:
                return self.shape[start:]
        raise Refused("mixes the numbers of different examples; export the model with a row per example")

    @property
    def last_activation(self) -> Activation:
        """The activation that gave these very numbers."""
        return self.layers[-1].activation if self.layers and not self.pending else LINEAR

    def spans(self, axis: int) -> bool:
        """Whether this one axis runs over exactly one example."""
        return self.shape[axis] == self.width and prod(self.shape[axis:]) == self.width

    def per_unit(self, constant: Array) -> Array:
        """A constant that is broadcast against this tensor, as a number for each unit."""
        example = self.example
        extra = max(0, constant.ndim - len(example))
        if prod(constant.shape[:extra]) != 1:
            raise Refused(f"has a constant of shape {constant.shape}, which is not one number per unit")
        return np.broadcast_to(constant.reshape(constant.shape[extra:]), example).reshape(-1)

    def scaled(self, scale: Array | float, shift: Array | float) -> Self:
        old_scale, old_shift = self.pending or (np.ones(self.width), np.zeros(self.width))
        scale, shift = old_scale * scale, old_shift * scale + shift
        return replace(self, pending=(scale, shift) if (scale != 1).any() or shift.any() else None)

    def normalized(self, mean: Array, variance: Array, scale: Array, bias: Array, epsilon: float) -> Self:
        """Batch normalization, as it works after training."""
        factor = scale / np.sqrt(variance + epsilon)
        return self.scaled(factor, bias - mean * factor)

    def dense(self, weight: Array) -> "Signal":
        """One more layer, with `weight` as units × inputs. Its bias and activation follow."""
        before = self._folded()
        if not self.spans(-1):
            raise Refused("multiplies part of an example at a time; flatten the input before the first layer")
        if weight.ndim != 2 or weight.shape[1] != self.width or not weight.size:
            sizes = f"takes {weight.shape[-1]} numbers at a time, but gets {self.width}"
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
        shape = (*self.shape[:-1], len(weight))
        weights = self.weights + layer.theta.size
        return Signal(shape, len(weight), self.max_weights, (*before.layers, layer), weights)

    def flat(self) -> Self:
        return replace(self, shape=(prod(self.shape) // self.width, self.width))

    def activated(self, g: Activation, axis: int = -1) -> "Signal":
        """`axis` is the one that a softmax runs over."""
        if g.is_identity:
            return self
        if g.couples and self.width == 1:
            raise Refused("is a softmax over one unit, which never changes; use a sigmoid")
        if g.couples and not self.spans(axis):
            raise Refused(f"has axis={axis}, which does not run over the units; use the last axis")
        return self._ending_linear().with_activation(g)

    def clipped(self, low: float, high: float) -> "Signal":
        """Exporters write one clip as several, so these are joined."""
        before = self.last_activation
        follows_clip = before.word in ("relu", "clip") and max(low, before.low) < min(high, before.high)
        if follows_clip:
            low, high = max(low, before.low), min(high, before.high)
        g = {(0.0, inf): RELU, (-inf, inf): LINEAR}.get((low, high)) or stored_activation("clip", low, high)
        return self.with_activation(g) if follows_clip else self.activated(g)

    def with_activation(self, g: Activation) -> Self:
        return replace(self, layers=(*self.layers[:-1], replace(self.layers[-1], activation=g)))

    def finished(self) -> tuple[Layer, ...]:
        return self._ending_linear().layers if self.pending or not self.layers else self.layers

    def _ending_linear(self) -> "Signal":
        if self.layers and self.layers[-1].activation.is_identity:
            return self._folded()
        self._check_room(self.width)
        return replace(self.flat().dense(np.eye(self.width)), shape=self.shape)

    def _folded(self) -> Self:
        """With the scale and shift inside the last layer, if that is linear."""
        if not (self.pending and self.layers and self.layers[-1].activation.is_identity):
            return self
        scale, shift = self.pending
        theta = self.layers[-1].theta * scale[:, None]
        theta[:, 0] += shift
        last = _finite(replace(self.layers[-1], theta=theta))
        return replace(self, layers=(*self.layers[:-1], last), pending=None)

    def _check_room(self, units: int) -> None:
        if self.layers and self.layers[-1].activation.couples:
            raise Refused("follows a softmax, which must come last; end the model at the softmax")
        if len(self.layers) >= MAX_LAYERS or self.weights + units * (self.width + 1) > self.max_weights:
            limits = f"{MAX_LAYERS:,} layers or {self.max_weights:,} weights"
            raise Refused(f"takes the network past {limits}, the limit for this file")


def stored_activation(word: str, *parameters: float) -> Activation:
    """A parameter that was stored as float32 is read as it was typed: 0.01, not 0.009999999776."""
    typed = (float(str(np.float32(p))) if float(np.float32(p)) == p else p for p in parameters)
    try:
        return activation(word, *typed)
    except ValueError as error:
        raise Refused(f"is not supported: {error}") from None


def numbers(array: Any) -> Array:
    if not isinstance(array, np.ndarray) or array.dtype.kind != "f":
        raise Refused("computes with integers or another type that is not read; save the model in float32")
    if array.size > MAX_WEIGHTS:
        raise Refused(f"takes the network past {MAX_WEIGHTS:,} weights; make it smaller")
    if not np.isfinite(array).all():
        raise Refused("has a weight that is NaN or infinite; train the network again")
    return np.asarray(array, dtype=np.float64)


def _finite(layer: Layer) -> Layer:
    if not all(np.isfinite(part).all() for part in (layer.theta, *(layer.scaling or ()))):
        raise Refused("makes a weight infinite; check the scaling before it")
    return layer
