"""safetensors: a length, that much JSON, and the bytes that the JSON describes."""

import json
from pathlib import Path
from typing import Any

from nnspec.formats.arrays.formats import (
    DAMAGED,
    Arrays,
    Stored,
    Unreadable,
    Unusable,
    from_bfloat16,
    shaped,
)

_MAX_HEADER_BYTES = 16 << 20
_TYPES = {
    **{f"F{8 * size}": f"<f{size}" for size in (2, 4, 8)},
    **{f"{kind}{8 * size}": f"<{kind.lower()}{size}" for kind in "IU" for size in (1, 2, 4, 8)},
    "BF16": "<u2",
    "BOOL": "u1",
}


def read(path: Path) -> Arrays:
    content = memoryview(path.read_bytes())
    length = int.from_bytes(content[:8], "little")
    try:
        header = json.loads(bytes(content[8 : 8 + min(length, _MAX_HEADER_BYTES)]).decode("utf-8"))
        header.pop("__metadata__", None)
        data, end = content[8 + length :], 0
        for start, stop in sorted(entry["data_offsets"] for entry in header.values()):
            if start != end:
                raise ValueError("tensors lie end to end")
            end = stop
        if end != len(data):
            raise ValueError("tensors fill the file")
        return {name: _tensor(entry, data) for name, entry in header.items()}
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise Unreadable(DAMAGED) from None


def _tensor(entry: dict[str, Any], data: memoryview) -> Stored | Unusable:
    kind, (start, stop) = entry["dtype"], entry["data_offsets"]
    if kind not in _TYPES:
        return Unusable(f"of type {kind}"[:60])
    array = shaped(data[start:stop], _TYPES[kind], tuple(entry["shape"]))
    return from_bfloat16(array) if kind == "BF16" else array
