"""The inputs of a model in ONNX Runtime: the shape and the type that each must be fed."""

from math import prod
from typing import Any, NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.formats.limits import MAX_INPUTS
from nnspec.formats.refusal import Refused
from nnspec.words import number, quoted

FLOAT_TENSORS = {"tensor(float)": "f4", "tensor(double)": "f8", "tensor(float16)": "f2"}
WHOLE_TENSORS = {
    "tensor(int8)": "i1",
    "tensor(int16)": "i2",
    "tensor(int32)": "i4",
    "tensor(int64)": "i8",
    "tensor(uint8)": "u1",
    "tensor(uint16)": "u2",
    "tensor(uint32)": "u4",
    "tensor(uint64)": "u8",
}
_TYPES = FLOAT_TENSORS | WHOLE_TENSORS | {"tensor(bool)": "?"}
_MAX_BATCH_NUMBERS = 100 * MAX_INPUTS  # in an input whose number of rows is fixed


class Feed(NamedTuple):
    """One input. `rows` is how many examples it takes at once, or 0 for any number."""

    name: str
    dtype: str
    shape: tuple[int, ...]
    rows: int
    width: int


def feed_of(given: Any) -> Feed:
    subject = f"its input {quoted(given.name)}"
    if given.type not in _TYPES:
        remedy = "encode its words as numbers before the model, and export it again"
        raise Refused(f"{subject} is a {given.type}, but a spec gives numbers; {remedy}")
    dtype = _TYPES[given.type]
    if not given.shape:  # one number
        return Feed(given.name, dtype, shape=(), rows=1, width=1)
    first, *example = map(_fixed_size, given.shape)
    if first and not example:  # one example, with no axis for examples
        return Feed(given.name, dtype, shape=(first,), rows=1, width=first)
    width = prod(example)
    if width == 0 or first * width > _MAX_BATCH_NUMBERS:
        raise Refused(f"{subject} needs a fixed size; leave only the first axis dynamic")
    return Feed(given.name, dtype, shape=(-1, *example), rows=first, width=width)


def _fixed_size(size: int | str | None) -> int:
    """The size of an axis, or 0 if the model leaves it open."""
    return size if isinstance(size, int) and size > 0 else 0


def cast_for(columns: Array, given: Feed) -> Any:
    """Floats may be rounded, but a number for any other type must fit it exactly."""
    with np.errstate(all="ignore"):
        cast = columns.astype(given.dtype)
    if cast.dtype.kind == "f":
        return cast
    changed = columns[cast != columns]
    if changed.size:
        cause = f"its input {quoted(given.name)} is {cast.dtype}"
        raise Refused(f"{cause}, which cannot hold {number(changed[0])}")
    return cast
