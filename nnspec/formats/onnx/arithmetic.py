"""The operators that compute. A function's keyword parameters are the attributes that it honours."""

from collections.abc import Callable
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from nnspec.engine.activations import RELU, SIGMOID, SOFTMAX, STEP, TANH, Activation, Array
from nnspec.formats.onnx.values import Refused, Signal, Value, numbers, signal_of


def matmul(x: Value, kernel: Value) -> Signal:
    signal, matrix = signal_of(x), numbers(kernel)
    if not signal.spans(-1) or matrix.ndim > 2:
        raise Refused("multiplies part of an example at a time; flatten the input before the first layer")
    return signal.dense(np.atleast_2d(matrix.T), signal.shape[:-1] + matrix.shape[1:])


def gemm(
    x: Value,
    kernel: Value,
    bias: Value = None,
    *,
    alpha: float = 1.0,
    beta: float = 1.0,
    transA: int = 0,
    transB: int = 0,
    broadcast: int = 1,
) -> Signal:
    if transA:
        raise Refused("has transA=1, which is not honoured; export the model with a row per example")
    matrix = numbers(kernel) * float(alpha)
    signal = matmul(x, matrix.T if transB else matrix)
    return signal if bias is None else add(signal, np.asarray(numbers(bias) * float(beta)))


def conv(
    x: Value,
    kernel: Value,
    bias: Value = None,
    *,
    auto_pad: str = "NOTSET",
    dilations: tuple[int, ...] = (),
    group: int = 1,
    kernel_shape: tuple[int, ...] = (),
    pads: tuple[int, ...] = (),
    strides: tuple[int, ...] = (),
) -> Signal:
    """MATLAB writes a dense layer as a convolution whose kernel covers the whole input."""
    signal, weight = signal_of(x), numbers(kernel)
    plain = auto_pad in ("NOTSET", "VALID") and group == 1 and not any(pads) and set(dilations) <= {1}
    if not plain or weight.shape[1:] != signal.shape[1:]:
        raise Refused("is a convolution, and nnspec reads dense layers only")
    shape = (signal.shape[0], len(weight), *(1 for _ in weight.shape[2:]))
    signal = signal.dense(weight.reshape(len(weight), -1), shape)
    return signal if bias is None else signal.scaled(1.0, _per_channel(signal, bias))


def _elementwise(
    compute: Callable[[Array, Array], Array], affine: Callable[[Array, bool], tuple[Any, Any]]
) -> Callable[..., Value]:
    """`affine` gives the scale and the shift, from the constant and whether the signal comes first."""

    def operator(a: Value, b: Value, *, broadcast: int = 1) -> Value:
        if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
            return _folded(compute, a, b)
        first = not isinstance(a, np.ndarray)
        signal, other = (signal_of(a), b) if first else (signal_of(b), a)
        scaled = signal.scaled(*affine(signal.per_unit(other), first))
        return replace(scaled, shape=(1,) * (other.ndim - len(signal.shape)) + signal.shape)

    return operator


def _folded(compute: Callable[..., Any], *constants: Value) -> Array:
    arrays = [numbers(value) for value in constants]
    if np.broadcast(*arrays).size > max(array.size for array in arrays):
        raise Refused("builds a weight from smaller ones; export the model with constant folding")
    return np.asarray(compute(*arrays))


def _on_constants(compute: Callable[..., Any], count: int) -> Callable[..., Array]:
    def operator(*values: Value) -> Array:
        if len(values) != count or not all(isinstance(value, np.ndarray) for value in values):
            raise Refused("is read on constants only, and not as a step of the network")
        return _folded(compute, *values)

    return operator


def _quotient(divisor: Array, signal_first: bool) -> tuple[Array, float]:
    if not signal_first:
        raise Refused("divides by a computed value, which no dense layer does")
    if not divisor.all():
        raise Refused("divides by zero; give a constant input the scale 1, and export again")
    return 1 / divisor, 0.0


add = _elementwise(np.add, lambda c, first: (1.0, c))


def scaler(x: Value, *, offset: tuple[float, ...] = (0.0,), scale: tuple[float, ...] = (1.0,)) -> Signal:
    signal = signal_of(x)
    shift, factor = (_per_channel(signal, np.array(part)) for part in (offset, scale))
    return signal.scaled(factor, -shift * factor)


def batch_normalization(
    x: Value,
    scale: Value,
    bias: Value,
    mean: Value,
    variance: Value,
    *,
    epsilon: float = 1e-5,
    momentum: float = 0.9,
    training_mode: int = 0,
    spatial: int = 1,
) -> Signal:
    if training_mode or not spatial:
        raise Refused("is in training mode; call model.eval() before the export")
    signal = signal_of(x)
    scale, bias, mean, variance = (_per_channel(signal, part) for part in (scale, bias, mean, variance))
    factor = scale / np.sqrt(variance + float(epsilon))
    return signal.scaled(factor, bias - mean * factor)


def _per_channel(signal: Signal, value: Value) -> Array:
    """A constant that runs along axis 1."""
    return signal.per_unit(numbers(value).reshape(-1, *(1 for _ in signal.shape[2:])))


def _activation(g: Activation) -> Callable[[Value], Signal]:
    return lambda x: signal_of(x).activated(g)


def greater_or_equal(x: Value, threshold: Value) -> Signal:
    return signal_of(add(signal_of(x), np.asarray(-numbers(threshold)))).activated(STEP)


def softmax(x: Value, *, axis: int = -1) -> Signal:
    signal = signal_of(x)
    if signal.width == 1:
        raise Refused("is a softmax over one unit, which is always 1; use a sigmoid")
    if not signal.spans(axis):
        raise Refused(f"has axis={axis}, which does not run over the units; use the last axis")
    return signal.activated(SOFTMAX)


def flattening_softmax(x: Value, *, axis: int = 1) -> Signal:
    """Before opset 13, a softmax ran over its axis and all the later ones together."""
    signal = signal_of(x)
    merged = replace(signal, shape=(*signal.shape[:axis], prod(signal.shape[axis:])))
    return replace(softmax(merged, axis=len(merged.shape) - 1), shape=signal.shape)


OPERATORS: dict[str, Callable[..., Value]] = {
    "Gemm": gemm,
    "MatMul": matmul,
    "Conv": conv,
    "Add": add,
    "Sub": _elementwise(np.subtract, lambda c, first: (1.0, -c) if first else (-1.0, c)),
    "Mul": _elementwise(np.multiply, lambda c, first: (c, 0.0)),
    "Div": _elementwise(np.divide, _quotient),
    "Sqrt": _on_constants(np.sqrt, 1),
    "Reciprocal": _on_constants(np.reciprocal, 1),
    "Max": _on_constants(np.maximum, 2),
    "ai.onnx.ml.Scaler": scaler,
    "BatchNormalization": batch_normalization,
    "Sigmoid": _activation(SIGMOID),
    "Tanh": _activation(TANH),
    "Relu": _activation(RELU),
    "GreaterOrEqual": greater_or_equal,
    "Softmax": softmax,
}
