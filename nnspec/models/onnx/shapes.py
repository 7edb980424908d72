"""The operators that only rearrange. Keyword parameters are the attributes that are honoured."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from nnspec.formats.refusal import Refused
from nnspec.models.onnx import labels
from nnspec.models.onnx.graph_values import (
    IN_TRAINING,
    PICKS_OUT,
    Sizes,
    Value,
    Verdicts,
    constant,
    signal_of,
)
from nnspec.models.onnx.proto import (
    FLOAT16,
    FLOAT32,
    FLOAT64,
    FLOAT_TYPES,
    INT32,
    INT64,
    INTEGER_TYPES,
)
from nnspec.models.signals import Signal, reshaped

_MAX_AXES = 64  # NumPy's limit
# The types that a constant may be cast to.
_NUMPY_TYPES = {FLOAT16: "<f2", FLOAT32: "<f4", FLOAT64: "<f8", INT32: "<i4", INT64: "<i8"}


def _rearranged(x: Value, change: Callable[[Any], Any]) -> Value:
    """Apply a NumPy function that keeps the numbers in their order."""
    if isinstance(x, Sizes):
        return Sizes(change(x.array))
    if isinstance(x, Verdicts) and x.is_winner:
        return x
    if isinstance(x, np.ndarray):
        return change(x)
    return reshaped(signal_of(x), change)


def _integers(value: Value) -> Any:
    array = value.array if isinstance(value, Sizes) else constant(value)
    if array.dtype.kind != "i" or array.size > _MAX_AXES:
        raise Refused("is read only where it works out the shape for a reshape")
    return array


def reshape(x: Value, shape: Value, *, allowzero: int = 0) -> Value:
    def change(array: Any) -> Any:
        sizes = []
        for axis, size in enumerate(_integers(shape).tolist()):
            keeps_its_size = size == 0 and not allowzero
            sizes.append(array.shape[axis] if keeps_its_size else size)
        return array.reshape(sizes)

    return _rearranged(x, change)


def flatten(x: Value, *, axis: int = 1) -> Value:
    return _rearranged(x, lambda array: array.reshape(prod(array.shape[:axis]), -1))


def squeeze(x: Value, given: Value = None, *, axes: tuple[int, ...] | None = None) -> Value:
    """The axes are an input since opset 13, and were an attribute before."""
    if given is not None:
        axes = tuple(constant(given).ravel())
    return _rearranged(x, lambda array: np.squeeze(array, axes))


def unsqueeze(x: Value, given: Value = None, *, axes: tuple[int, ...] = ()) -> Value:
    if given is not None:
        axes = tuple(constant(given).ravel())
    return _rearranged(x, lambda array: np.expand_dims(array, axes))


def transpose(x: Value, *, perm: tuple[int, ...] | None = None) -> Value:
    if isinstance(x, np.ndarray):
        return x.transpose(perm)
    shape = signal_of(x).shape
    order = perm or tuple(reversed(range(len(shape))))
    long_axes = [axis for axis in order if shape[axis] > 1]  # moving any other changes no order
    if long_axes != sorted(long_axes) or any(axis < 0 for axis in order):
        raise Refused("changes the order of the numbers; export the model with a flat input")
    return _rearranged(x, lambda array: array.transpose(perm))


def cast(x: Value, *, to: int, saturate: int = 1) -> Value:
    if isinstance(x, Verdicts):
        return labels.cast(x, to)
    if isinstance(x, Sizes) and to in INTEGER_TYPES:
        return x
    if isinstance(x, Signal) and to in FLOAT_TYPES:
        return x
    if isinstance(x, np.ndarray) and to in _NUMPY_TYPES:
        return x.astype(_NUMPY_TYPES[to], copy=False)
    raise Refused("casts to a type that would change the numbers; export the model in float32")


def cast_like(x: Value, other: Value, *, saturate: int = 1) -> Value:
    if not isinstance(other, Signal):
        raise Refused("is read only where it gives a constant the type of the network's values")
    return x.astype(np.float64) if isinstance(x, np.ndarray) else signal_of(x)


def dropout(
    x: Value, rate: Value = None, training: Value = None, *, ratio: float = 0, seed: int = 0
) -> Signal:
    if training is not None and constant(training).any():
        raise Refused(IN_TRAINING)
    return signal_of(x)


def shape_of(x: Value, *, start: int = 0, end: int | None = None) -> Sizes:
    shape = x.shape if isinstance(x, np.ndarray) else signal_of(x).shape
    return Sizes(np.array(shape[start:end], dtype=np.int64))


def gather(x: Value, indices: Value, *, axis: int = 0) -> Value:
    if isinstance(indices, Verdicts) and axis == 0:
        return labels.look_up(x, indices)
    picked = np.take(_sizes(x), _integers(constant(indices)), axis)
    return Sizes(np.asarray(picked))


def slice_(x: Value, starts: Value, ends: Value, axes: Value = None, steps: Value = None) -> Sizes:
    start = constant(starts).item()
    end = constant(ends).item()
    step = 1 if steps is None else constant(steps).item()
    return Sizes(_sizes(x)[start:end:step])


def concat(*parts: Value, axis: int) -> Value:
    if len(parts) == 1:
        return parts[0]
    if any(isinstance(part, Signal | Verdicts) for part in parts):
        return labels.both_classes(parts, axis)
    return Sizes(np.concatenate([_integers(part) for part in parts], axis))


def _sizes(x: Value) -> Any:
    if isinstance(x, Signal | Verdicts):
        raise Refused(PICKS_OUT)
    return _integers(x)


def literal(
    *,
    value: Value = None,
    value_float: Value = None,
    value_floats: Value = None,
    value_int: Value = None,
    value_ints: Value = None,
) -> Any:
    forms = (value, value_float, value_floats, value_int, value_ints)
    (given,) = [form for form in forms if form is not None]  # a sound node has exactly one
    return np.asarray(given)


OPERATORS: dict[str, Callable[..., Value]] = {
    "Constant": literal,
    "Identity": lambda x: x,
    "Dropout": dropout,
    "Cast": cast,
    "CastLike": cast_like,
    "Reshape": reshape,
    "Flatten": flatten,
    "Squeeze": squeeze,
    "Unsqueeze": unsqueeze,
    "Transpose": transpose,
    "Shape": shape_of,
    "Gather": gather,
    "Slice": slice_,
    "Concat": concat,
}
