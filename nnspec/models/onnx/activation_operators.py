"""The operators that are activations. Keyword parameters are the attributes that are honoured."""

from collections.abc import Callable
from dataclasses import replace
from math import copysign, inf, isclose, prod

import numpy as np

from nnspec.engine.activations import SOFTMAX, STEP
from nnspec.formats.refusal import Refused
from nnspec.models.onnx import arithmetic
from nnspec.models.onnx.graph_values import Value, constant, is_constant, signal_of, weights
from nnspec.models.signals import Signal, stored_activation

_SELU_ALPHA = 1.6732632423543772
_SELU_GAMMA = 1.0507009873554805
_SELU_TOLERANCE = 1e-5  # exporters round these two
_LARGEST_FLOAT32 = 3.4e38  # rounded down
_GELU_WORDS = {"none": "gelu", "tanh": "gelu_tanh"}


def _apply(x: Value, word: str, *parameters: float, axis: int = -1) -> Signal:
    return signal_of(x).activated(stored_activation(word, *parameters), axis)


def _one_number(value: Value) -> float:
    found = np.unique(constant(value))
    if len(found) != 1:
        raise Refused("has a number of its own for each unit, and nnspec reads one for the layer")
    return float(found[0])


def selu(x: Value, *, alpha: float = _SELU_ALPHA, gamma: float = _SELU_GAMMA) -> Signal:
    has_usual_alpha = isclose(alpha, _SELU_ALPHA, rel_tol=_SELU_TOLERANCE)
    has_usual_gamma = isclose(gamma, _SELU_GAMMA, rel_tol=_SELU_TOLERANCE)
    if has_usual_alpha and has_usual_gamma:
        return _apply(x, "selu")
    return _apply(x, "elu", alpha).scaled(gamma, 0.0)


def swish(x: Value, *, alpha: float = 1.0) -> Signal:
    """x · sigmoid(αx), which is silu(αx) / α."""
    stretched = signal_of(x).scaled(alpha, 0.0)
    return _apply(stretched, "silu").scaled(1 / alpha, 0.0)


def clip(
    x: Value, low: Value = None, high: Value = None, *, min: float = -inf, max: float = inf
) -> Signal:
    """The ends are inputs since opset 11, and were attributes before."""
    signal = signal_of(x)
    return signal.clipped(_end_of_clip(low, min), _end_of_clip(high, max))


def _end_of_clip(as_input: Value, as_attribute: float) -> float:
    end = as_attribute if as_input is None else _one_number(as_input)
    if abs(end) > _LARGEST_FLOAT32:  # it stands for no end
        return copysign(inf, end)
    return end


def maximum(a: Value, b: Value) -> Value:
    if is_constant(a) and is_constant(b):
        return arithmetic.folded(np.maximum, a, b)
    x, bound = _signal_and_bound(a, b)
    return clip(x, low=bound)


def minimum(a: Value, b: Value) -> Value:
    if is_constant(a) and is_constant(b):
        return arithmetic.folded(np.minimum, a, b)
    x, bound = _signal_and_bound(a, b)
    return clip(x, high=bound)


def _signal_and_bound(a: Value, b: Value) -> tuple[Value, Value]:
    """The two inputs of Max or Min, which may come in either order."""
    x, bound = (b, a) if is_constant(a) else (a, b)
    zeros = np.zeros(constant(bound).shape)
    return arithmetic.add(x, zeros), bound  # adding zeros gives x any axes that the bound adds


def log(x: Value) -> Signal:
    if signal_of(x).last_activation != SOFTMAX:
        raise Refused("is read only after a softmax")
    return signal_of(x).with_activation(stored_activation("log_softmax"))


def greater_or_equal(x: Value, threshold: Value) -> Signal:
    difference = arithmetic.subtract(signal_of(x), weights(threshold))
    return signal_of(difference).activated(STEP)


def _over_later_axes(x: Value, word: str, axis: int) -> Signal:
    """A softmax that runs over its axis and all the later ones together."""
    shape = signal_of(x).shape
    merged = replace(x, shape=(*shape[:axis], prod(shape[axis:])))
    activated = _apply(merged, word, axis=len(merged.shape) - 1)
    return replace(activated, shape=shape)


OPERATORS: dict[str, Callable[..., Value]] = {
    "Sigmoid": lambda x: _apply(x, "sigmoid"),
    "Tanh": lambda x: _apply(x, "tanh"),
    "Relu": lambda x: _apply(x, "relu"),
    "Softplus": lambda x: _apply(x, "softplus"),
    "Swish": swish,
    "LeakyRelu": lambda x, *, alpha=0.01: _apply(x, "leaky_relu", alpha),
    "PRelu": lambda x, slope: _apply(x, "leaky_relu", _one_number(slope)),
    "Elu": lambda x, *, alpha=1.0: _apply(x, "elu", alpha),
    "Selu": selu,
    "Gelu": lambda x, *, approximate="none": _apply(x, _GELU_WORDS[approximate]),
    "Clip": clip,
    "Max": maximum,
    "Min": minimum,
    "GreaterOrEqual": greater_or_equal,
    "Softmax": lambda x, *, axis=-1: _apply(x, "softmax", axis=axis),
    "LogSoftmax": lambda x, *, axis=-1: _apply(x, "log_softmax", axis=axis),
    "Log": log,
}
BEFORE_OPSET_13: dict[str, Callable[..., Value]] = {
    "Softmax": lambda x, *, axis=1: _over_later_axes(x, "softmax", axis),
    "LogSoftmax": lambda x, *, axis=1: _over_later_axes(x, "log_softmax", axis),
}
