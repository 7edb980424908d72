"""safetensors. The library's NumPy loader fails on bfloat16, so we take the bytes that it has checked."""

from pathlib import Path
from typing import Any

from safetensors import deserialize

from nnspec.formats.arrays.formats import Arrays, Stored, Unusable, from_bfloat16, shaped

_TYPES = {
    **{f"F{8 * size}": f"<f{size}" for size in (2, 4, 8)},
    **{f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "IU" for size in (1, 2, 4, 8)},
    "BF16": "<u2",
    "BOOL": "u1",
}


def read(path: Path, limit: int) -> Arrays:
    """The format neither compresses nor shares bytes, so it cannot reach `limit`."""
    tensors = dict(deserialize(path.read_bytes()))  # type: ignore[no-untyped-call]
    return {name: _array(tensors[name]) for name in sorted(tensors)}  # their order is random


def _array(tensor: dict[str, Any]) -> Stored | Unusable:
    if (kind := tensor["dtype"]) not in _TYPES:
        return Unusable(f"of type {kind}")
    array = shaped(tensor["data"], _TYPES[kind], tuple(tensor["shape"]))
    return from_bfloat16(array) if kind == "BF16" else array
