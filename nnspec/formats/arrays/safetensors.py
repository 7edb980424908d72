"""safetensors. The library's NumPy loader fails on bfloat16, so we take its checked bytes."""

from pathlib import Path
from typing import Any

from safetensors import deserialize

from nnspec.formats.arrays.stored import Arrays, Stored, Unusable, from_bfloat16, shaped

_TYPES = {
    "F16": "<f2",
    "F32": "<f4",
    "F64": "<f8",
    "I8": "<i1",
    "I16": "<i2",
    "I32": "<i4",
    "I64": "<i8",
    "U8": "<u1",
    "U16": "<u2",
    "U32": "<u4",
    "U64": "<u8",
    "BF16": "<u2",
    "BOOL": "u1",
}


def read(path: Path, limit: int) -> Arrays:
    """The format neither compresses nor shares bytes, so it cannot reach `limit`."""
    tensors = dict(deserialize(path.read_bytes()))  # type: ignore[no-untyped-call]
    return {name: _array(tensors[name]) for name in sorted(tensors)}  # their order is random


def _array(tensor: dict[str, Any]) -> Stored | Unusable:
    kind = tensor["dtype"]
    if kind not in _TYPES:
        return Unusable(f"of type {kind}")
    array = shaped(tensor["data"], _TYPES[kind], tuple(tensor["shape"]))
    return from_bfloat16(array) if kind == "BF16" else array
