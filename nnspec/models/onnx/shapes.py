"""The operators that only rearrange. A function's keyword parameters are the attributes that it honours."""

from collections.abc import Callable
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from nnspec.formats.refusal import Refused
from nnspec.models.chain import Signal
from nnspec.models.onnx import labels
from nnspec.models.onnx.graph_values import Sizes, Value, Verdicts, constant, signal_of
from nnspec.models.onnx.proto import FLOAT16, FLOAT_TYPES, TYPES

_MAX_AXES = 64
_INTEGER_TYPES = (6, 7)


def _rearranged(x: Value, change: Callable[[Any], Any]) -> Value:
    """Apply a NumPy function that keeps the numbers in their order."""
    if isinstance(x, Sizes):
        return Sizes(change(x.array))
    if isinstance(x, Verdicts) and x.form in ("index", "label"):
        return x
    if isinstance(x, np.ndarray):
        return change(x)
    # Items of no bytes give NumPy's own rules for shapes, at no cost in memory.
    return replace(signal_of(x), shape=change(np.empty(x.shape, dtype=[])).shape)


def _integers(value: Value) -> Any:
    array = value.array if isinstance(value, Sizes) else constant(value)
    if array.dtype.kind != "i" or array.size > _MAX_AXES:
        raise Refused("is read only where it works out the shape for a reshape")
    return array


def reshape(x: Value, shape: Value, *, allowzero: int = 0) -> Value:
    def change(array: Any) -> Any:
        sizes = enumerate(_integers(shape).tolist())
        return array.reshape([size if size or allowzero else array.shape[i] for i, size in sizes])

    return _rearranged(x, change)


def flatten(x: Value, *, axis: int = 1) -> Value:
    return _rearranged(x, lambda array: array.reshape(prod(array.shape[:axis]), -1))


def squeeze(x: Value, given: Value = None, *, axes: tuple[int, ...] | None = None) -> Value:
    axes = axes if given is None else tuple(np.ravel(constant(given)))
    return _rearranged(x, lambda array: np.squeeze(array, axes))


def unsqueeze(x: Value, given: Value = None, *, axes: tuple[int, ...] = ()) -> Value:
    axes = axes if given is None else tuple(np.ravel(constant(given)))
    return _rearranged(x, lambda array: np.expand_dims(array, axes))


def transpose(x: Value, *, perm: tuple[int, ...] | None = None) -> Value:
    if isinstance(x, np.ndarray):
        return x.transpose(perm)
    shape = signal_of(x).shape
    moved = [axis for axis in perm or reversed(range(len(shape))) if shape[axis] > 1]
    if moved != sorted(moved) or min(perm or (0,)) < 0:
        raise Refused("changes the order of the numbers; export the model with a flat input")
    return _rearranged(x, lambda array: array.transpose(perm))


def cast(x: Value, *, to: int, saturate: int = 1) -> Value:
    if isinstance(x, Verdicts):
        return labels.cast(x, to)
    if isinstance(x, Sizes) and to in _INTEGER_TYPES:
        return x
    if isinstance(x, Signal) and to in FLOAT_TYPES:
        return x
    if isinstance(x, np.ndarray) and to in (1, 11, FLOAT16, *_INTEGER_TYPES):
        return x.astype("<f2" if to == FLOAT16 else TYPES[to][0], copy=False)
    raise Refused("casts to a type that would change the numbers; export the model in float32")


def cast_like(x: Value, other: Value, *, saturate: int = 1) -> Value:
    if not isinstance(other, Signal):
        raise Refused("is read only where it gives a constant the type of the network's values")
    return x.astype(np.float64) if isinstance(x, np.ndarray) else signal_of(x)


def dropout(
    x: Value, rate: Value = None, training: Value = None, *, ratio: float = 0, seed: int = 0
) -> Signal:
    if training is not None and constant(training).any():
        raise Refused("is in training mode; call model.eval() before the export")
    return signal_of(x)


def shape_of(x: Value, *, start: int = 0, end: int | None = None) -> Sizes:
    shape = x.shape if isinstance(x, np.ndarray) else signal_of(x).shape
    return Sizes(np.array(shape[start:end], dtype=np.int64))


def gather(x: Value, indices: Value, *, axis: int = 0) -> Value:
    if isinstance(indices, Verdicts) and axis == 0:
        return labels.look_up(x, indices)
    return Sizes(np.asarray(np.take(_sizes(x), _integers(constant(indices)), axis)))


def slice_(x: Value, starts: Value, ends: Value, axes: Value = None, steps: Value = None) -> Sizes:
    start, end, step = (1 if part is None else constant(part).item() for part in (starts, ends, steps))
    return Sizes(_sizes(x)[start:end:step])


def concat(*parts: Value, axis: int) -> Value:
    if len(parts) == 1:
        return parts[0]
    if any(isinstance(part, Signal | Verdicts) for part in parts):
        return labels.both_classes(parts, axis)
    return Sizes(np.concatenate([_integers(part) for part in parts], axis))


def _sizes(x: Value) -> Any:
    if isinstance(x, Signal | Verdicts):
        raise Refused("picks out some of the numbers; export the model with all of its inputs and outputs")
    return _integers(x)


def literal(
    *,
    value: Value = None,
    value_float: Value = None,
    value_floats: Value = None,
    value_int: Value = None,
    value_ints: Value = None,
) -> Any:
    (given,) = (
        part for part in (value, value_float, value_floats, value_int, value_ints) if part is not None
    )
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
