"""The operators that are activations. A function's keyword parameters are the attributes that it honours."""

from collections.abc import Callable
from dataclasses import replace
from math import inf, isclose, prod
from typing import Any

import numpy as np

from nnspec.engine.activations import SOFTMAX, STEP
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal, stored_activation
from nnspec.models.onnx import arithmetic
from nnspec.models.onnx.graph_values import Value, constant, signal_of, weights

_SELU_ALPHA, _SELU_GAMMA = 1.6732632423543772, 1.0507009873554805


def _apply(x: Value, word: str, *parameters: float, axis: int = -1) -> Signal:
    return signal_of(x).activated(stored_activation(word, *parameters), axis)


def _one_number(value: Value) -> float:
    if len(found := np.unique(constant(value))) != 1:
        raise Refused("has a number of its own for each unit, and nnspec reads one for the layer")
    return float(found[0])


def selu(x: Value, *, alpha: float = _SELU_ALPHA, gamma: float = _SELU_GAMMA) -> Signal:
    if isclose(alpha, _SELU_ALPHA, rel_tol=1e-5) and isclose(gamma, _SELU_GAMMA, rel_tol=1e-5):
        return _apply(x, "selu")
    return _apply(x, "elu", alpha).scaled(gamma, 0.0)


def clip(x: Value, low: Value = None, high: Value = None, *, min: float = -inf, max: float = inf) -> Signal:
    ends = (end if given is None else _one_number(given) for given, end in ((low, min), (high, max)))
    # The largest float32 stands for no end.
    return signal_of(x).clipped(*(end * inf if abs(end) > 3.4e38 else end for end in ends))


def _extreme(compute: Callable[..., Any], is_floor: bool) -> Callable[[Value, Value], Value]:
    def operator(a: Value, b: Value) -> Value:
        if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
            return arithmetic.folded(compute, a, b)
        x, bound = (b, a) if isinstance(a, np.ndarray) else (a, b)
        x = arithmetic.add(x, np.zeros(constant(bound).shape))  # the bound may add axes
        return clip(x, bound) if is_floor else clip(x, None, bound)

    return operator


def log(x: Value) -> Signal:
    if signal_of(x).last_activation != SOFTMAX:
        raise Refused("is read only after a softmax")
    return signal_of(x).with_activation(stored_activation("log_softmax"))


def greater_or_equal(x: Value, threshold: Value) -> Signal:
    return signal_of(arithmetic.add(signal_of(x), np.asarray(-weights(threshold)))).activated(STEP)


def _flattening(word: str) -> Callable[..., Signal]:
    def operator(x: Value, *, axis: int = 1) -> Signal:
        shape = signal_of(x).shape
        merged = replace(x, shape=(*shape[:axis], prod(shape[axis:])))
        return replace(_apply(merged, word, axis=len(merged.shape) - 1), shape=shape)

    return operator


OPERATORS: dict[str, Callable[..., Value]] = {
    "Sigmoid": lambda x: _apply(x, "sigmoid"),
    "Tanh": lambda x: _apply(x, "tanh"),
    "Relu": lambda x: _apply(x, "relu"),
    "Softplus": lambda x: _apply(x, "softplus"),
    "Swish": lambda x, *, alpha=1.0: _apply(signal_of(x).scaled(alpha, 0.0), "silu").scaled(1 / alpha, 0.0),
    "LeakyRelu": lambda x, *, alpha=0.01: _apply(x, "leaky_relu", alpha),
    "PRelu": lambda x, slope: _apply(x, "leaky_relu", _one_number(slope)),
    "Elu": lambda x, *, alpha=1.0: _apply(x, "elu", alpha),
    "Selu": selu,
    "Gelu": lambda x, *, approximate="none": _apply(x, {"none": "gelu", "tanh": "gelu_tanh"}[approximate]),
    "Clip": clip,
    "Max": _extreme(np.maximum, is_floor=True),
    "Min": _extreme(np.minimum, is_floor=False),
    "GreaterOrEqual": greater_or_equal,
    "Softmax": lambda x, *, axis=-1: _apply(x, "softmax", axis=axis),
    "LogSoftmax": lambda x, *, axis=-1: _apply(x, "log_softmax", axis=axis),
    "Log": log,
}
# These ran over their axis and all the later ones together.
BEFORE_OPSET_13 = {"Softmax": _flattening("softmax"), "LogSoftmax": _flattening("log_softmax")}
