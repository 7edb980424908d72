"""The operators that compute. A function's keyword parameters are the attributes that it honours."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from nnspec.engine.activations import Array
from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal
from nnspec.models.onnx.graph_values import Value, signal_of, weights


def matmul(x: Value, kernel: Value) -> Signal:
    signal, matrix = signal_of(x), weights(kernel)
    if matrix.ndim > 2:
        raise Refused("multiplies part of an example at a time; flatten the input before the first layer")
    return replace(signal.dense(np.atleast_2d(matrix.T)), shape=signal.shape[:-1] + matrix.shape[1:])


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
    matrix = weights(kernel) * float(alpha)
    signal = matmul(x, matrix.T if transB else matrix)
    return signal if bias is None else add(signal, np.asarray(weights(bias) * float(beta)))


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
    signal, weight = signal_of(x), weights(kernel)
    plain = auto_pad in ("NOTSET", "VALID") and group == 1 and not any(pads) and set(dilations) <= {1}
    if not plain or weight.shape[1:] != signal.shape[1:]:
        raise Refused("is a convolution, and nnspec reads dense layers only")
    shape = (signal.shape[0], len(weight), *(1 for _ in weight.shape[2:]))
    signal = replace(signal.flat().dense(weight.reshape(len(weight), -1)), shape=shape)
    return signal if bias is None else signal.scaled(1.0, _per_channel(signal, bias))


def _elementwise(
    compute: Callable[[Array, Array], Array], affine: Callable[[Array, bool], tuple[Any, Any]]
) -> Callable[..., Value]:
    """`affine` gives the scale and the shift, from the constant and whether the signal comes first."""

    def operator(a: Value, b: Value, *, broadcast: int = 1) -> Value:
        if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
            return folded(compute, a, b)
        first = not isinstance(a, np.ndarray)
        signal, other = (signal_of(a), b) if first else (signal_of(b), a)
        scaled = signal.scaled(*affine(signal.per_unit(weights(other)), first))
        return replace(scaled, shape=(1,) * (other.ndim - len(signal.shape)) + signal.shape)

    return operator


def folded(compute: Callable[..., Any], *constants: Value) -> Array:
    arrays = [weights(value) for value in constants]
    if np.broadcast(*arrays).size > max(array.size for array in arrays):
        raise Refused("builds a weight from smaller ones; export the model with constant folding")
    return np.asarray(compute(*arrays))


def _quotient(divisor: Array, signal_first: bool) -> tuple[Array, float]:
    if not signal_first:
        raise Refused("divides by a computed value, which no dense layer does")
    if not divisor.all():
        raise Refused("divides by zero; give a constant input the scale 1, and export again")
    return 1 / divisor, 0.0


add = _elementwise(np.add, lambda c, first: (1.0, c))
multiply = _elementwise(np.multiply, lambda c, first: (c, 0.0))


def scaler(x: Value, *, offset: tuple[float, ...] = (0.0,), scale: tuple[float, ...] = (1.0,)) -> Signal:
    signal = signal_of(x)
    # ONNX Runtime counts the features on axis 1, but steps through them on the last axis.
    if max(len(offset), len(scale)) > 1 and signal.shape[1:] and signal.shape[1] != signal.shape[-1]:
        raise Refused("has several axes that could hold its features; flatten the input before it")
    shift, factor = (signal.per_unit(weights(np.array(part))) for part in (offset, scale))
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
        raise Refused(f"has post_transform={post_transform[:60]}, which is not honoured")
    return gemm(x, np.reshape(coefficients, (targets, -1)), np.array(intercepts), transB=1)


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
    return signal.normalized(mean, variance, scale, bias, float(epsilon))


def _per_channel(signal: Signal, value: Value) -> Array:
    """A constant that runs along axis 1."""
    return signal.per_unit(weights(value).reshape(-1, *(1 for _ in signal.shape[2:])))


OPERATORS: dict[str, Callable[..., Value]] = {
    "Gemm": gemm,
    "MatMul": matmul,
    "Conv": conv,
    "Add": add,
    "Sub": _elementwise(np.subtract, lambda c, first: (1.0, -c) if first else (-1.0, c)),
    "Mul": multiply,
    "Div": _elementwise(np.divide, _quotient),
    "Neg": lambda x: multiply(x, np.array(-1.0)),
    "Sqrt": lambda x: folded(np.sqrt, x),
    "Reciprocal": lambda x: folded(np.reciprocal, x),
    "BatchNormalization": batch_normalization,
    "ai.onnx.ml.Scaler": scaler,
    "ai.onnx.ml.LinearRegressor": linear_regressor,
}
