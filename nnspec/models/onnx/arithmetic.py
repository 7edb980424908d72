"""The operators that compute. Keyword parameters are the attributes that are honoured."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from nnspec.engine.activations import Array
from nnspec.formats.arrays.stored import clipped
from nnspec.formats.refusal import Refused
from nnspec.models.onnx.graph_values import IN_TRAINING, Value, is_constant, signal_of, weights
from nnspec.models.signals import PART_OF_EXAMPLE, Signal


def matmul(x: Value, kernel: Value) -> Signal:
    signal = signal_of(x)
    matrix = weights(kernel)
    if matrix.ndim > 2:
        raise Refused(PART_OF_EXAMPLE)
    product = signal.dense(np.atleast_2d(matrix.T))
    # A flat kernel gives one unit, and no axis for it.
    return replace(product, shape=signal.shape[:-1] + matrix.shape[1:])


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
        cause = "has transA=1, which is not honoured"
        raise Refused(f"{cause}; export the model with a row per example")
    matrix = weights(kernel) * float(alpha)
    signal = matmul(x, matrix.T if transB else matrix)
    if bias is None:
        return signal
    shift = np.asarray(weights(bias) * float(beta))
    return signal_of(add(signal, shift))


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
    signal = signal_of(x)
    weight = weights(kernel)
    is_padded = auto_pad not in ("NOTSET", "VALID") or any(pads)
    is_dilated = any(dilation != 1 for dilation in dilations)
    covers_input = weight.shape[1:] == signal.shape[1:]
    if is_padded or is_dilated or group != 1 or not covers_input:
        raise Refused("is a convolution, and nnspec reads dense layers only")
    units = len(weight)
    sums = signal.flat().dense(weight.reshape(units, -1))
    one_position = [1] * (weight.ndim - 2)
    sums = replace(sums, shape=(signal.shape[0], units, *one_position))
    if bias is None:
        return sums
    return sums.scaled(1.0, _per_channel(sums, bias))


def add(a: Value, b: Value, *, broadcast: int = 1) -> Value:
    if is_constant(a) and is_constant(b):
        return folded(np.add, a, b)
    signal, addend = _operands(a, b)
    return signal.scaled(1.0, addend)


def subtract(a: Value, b: Value, *, broadcast: int = 1) -> Value:
    if is_constant(a) and is_constant(b):
        return folded(np.subtract, a, b)
    signal, other = _operands(a, b)
    if is_constant(a):
        return signal.scaled(-1.0, other)
    return signal.scaled(1.0, -other)


def multiply(a: Value, b: Value, *, broadcast: int = 1) -> Value:
    if is_constant(a) and is_constant(b):
        return folded(np.multiply, a, b)
    signal, factor = _operands(a, b)
    return signal.scaled(factor, 0.0)


def divide(a: Value, b: Value, *, broadcast: int = 1) -> Value:
    if is_constant(a) and is_constant(b):
        return folded(np.divide, a, b)
    signal, divisor = _operands(a, b)
    if is_constant(a):
        raise Refused("divides by a computed value, which no dense layer does")
    if not divisor.all():
        raise Refused("divides by zero; give a constant input the scale 1, and export again")
    return signal.scaled(1 / divisor, 0.0)


def _operands(a: Value, b: Value) -> tuple[Signal, Array]:
    """The signal and the constant, in whichever order they came, broadcast against each other."""
    computed, other = (b, a) if is_constant(a) else (a, b)
    signal = signal_of(computed)
    per_unit = signal.per_unit(weights(other))
    added_axes = (1,) * (other.ndim - len(signal.shape))
    return replace(signal, shape=added_axes + signal.shape), per_unit


def folded(compute: Callable[..., Any], *constants: Value) -> Array:
    """An operator on constants alone. Broadcasting could make a small file's result huge."""
    arrays = [weights(value) for value in constants]
    if np.broadcast(*arrays).size > max(array.size for array in arrays):
        raise Refused("builds a weight from smaller ones; export the model with constant folding")
    return np.asarray(compute(*arrays))


def scaler(
    x: Value, *, offset: tuple[float, ...] = (0.0,), scale: tuple[float, ...] = (1.0,)
) -> Signal:
    signal = signal_of(x)
    # ONNX Runtime counts the features on axis 1, but steps through them on the last axis.
    is_per_feature = max(len(offset), len(scale)) > 1
    axes_differ = len(signal.shape) > 1 and signal.shape[1] != signal.shape[-1]
    if is_per_feature and axes_differ:
        cause = "has several axes that could hold its features"
        raise Refused(f"{cause}; flatten the input before it")
    shift = signal.per_unit(weights(np.array(offset)))
    factor = signal.per_unit(weights(np.array(scale)))
    return signal.scaled(factor, -shift * factor)


def linear_regressor(
    x: Value,
    *,
    coefficients: tuple[float, ...],
    intercepts: tuple[float, ...] = (0.0,),
    targets: int = 1,
    post_transform: str = "NONE",
) -> Signal:
    if post_transform != "NONE":
        raise Refused(f"has post_transform={clipped(post_transform)}, which is not honoured")
    kernel = np.reshape(coefficients, (targets, -1))
    return gemm(x, kernel, np.array(intercepts), transB=1)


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
        raise Refused(IN_TRAINING)
    signal = signal_of(x)
    return signal.normalized(
        scale=_per_channel(signal, scale),
        bias=_per_channel(signal, bias),
        mean=_per_channel(signal, mean),
        variance=_per_channel(signal, variance),
        epsilon=float(epsilon),
    )


def _per_channel(signal: Signal, value: Value) -> Array:
    """A constant that runs along axis 1."""
    later_axes = [1] * (len(signal.shape) - 2)
    return signal.per_unit(weights(value).reshape(-1, *later_axes))


OPERATORS: dict[str, Callable[..., Value]] = {
    "Gemm": gemm,
    "MatMul": matmul,
    "Conv": conv,
    "Add": add,
    "Sub": subtract,
    "Mul": multiply,
    "Div": divide,
    "Neg": lambda x: multiply(x, np.array(-1.0)),
    "Sqrt": lambda x: folded(np.sqrt, x),
    "Reciprocal": lambda x: folded(np.reciprocal, x),
    "BatchNormalization": batch_normalization,
    "ai.onnx.ml.Scaler": scaler,
    "ai.onnx.ml.LinearRegressor": linear_regressor,
}
