"""The tensors in a file from `torch.save`. Those in nested dicts are named like `model/fc1.weight`."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from math import prod
from pathlib import Path
from typing import Any

import numpy as np

from nnspec.formats.arrays.formats import Arrays, Budget, Stored, Unusable, from_bfloat16, unzipped
from nnspec.formats.arrays.pickles import Call, unpickled
from nnspec.formats.recognize import SAVE_STATE_DICT
from nnspec.formats.refusal import Refused
from nnspec.words import quoted

Storages = Mapping[str, bytes | memoryview]

_MAX_DEPTH = 32
_TYPES = {
    f"torch.{name}Storage": np.dtype(code)
    for name, code in {
        **{"Half": "f2", "Float": "f4", "Double": "f8", "BFloat16": "u2", "Bool": "u1", "Byte": "u1"},
        **{"Char": "i1", "Short": "i2", "Int": "i4", "Long": "i8"},
    }.items()
}
_TENSORS = ("torch._utils._rebuild_tensor", "torch._utils._rebuild_tensor_v2")
_PARAMETER = "torch._utils._rebuild_parameter"
# What checkpoints often keep beside the weights. These are passed over.
_EXTRAS = re.compile(
    r"collections\.(OrderedDict|Counter|defaultdict)|argparse\.Namespace|_codecs\.encode"
    r"|(__builtin__|builtins)\.(set|bytes|dict|list)|pathlib\.(_local\.)?(Posix|Windows)Path"
    r"|numpy\.(dtype|ndarray|_?core\.multiarray\.(scalar|_reconstruct))"
    r"|torch\.(Size|device|b?float\d+|torch_version\.TorchVersion)"
)


def read(path: Path, limit: int) -> Arrays:
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    if is_zip:
        saved, storages, order = _from_zip(path, limit)
    else:
        saved, storages, order = _from_pickles(BytesIO(path.read_bytes()))
    budget = Budget(limit)
    return {name: _array(call, storages, order, budget) for name, call in _tensors(saved, "", set(), 0)}


def _admit(call: Call) -> None:
    if call.name not in ("", *_TYPES, *_TENSORS, _PARAMETER) and not _EXTRAS.fullmatch(call.name):
        what = f"a whole pickled model or another object ({quoted(ascii(call.name)[1:-1])})"
        raise Refused(f"it holds {what}, which can run code and is never opened; {SAVE_STATE_DICT}")


def _from_zip(path: Path, limit: int) -> tuple[Any, Storages, str]:
    members = {name.partition("/")[2]: content for name, content in unzipped(path, limit)}
    storages = {name.removeprefix("data/"): content for name, content in members.items()}
    order = ">" if bytes(members.get("byteorder", b"")) == b"big" else "<"
    return unpickled(BytesIO(members["data.pkl"]), _admit), storages, order


def _from_pickles(file: BytesIO) -> tuple[Any, Storages, str]:
    """Before PyTorch 1.6: three pickles of heading, the object, a list of storages, and then their bytes."""
    types = {}

    def admit(call: Call) -> None:
        _admit(call)
        if not call.name and call.arguments[0] == "storage":
            types[call.arguments[2]] = _TYPES[call.arguments[1].name]

    _, _, _, saved, keys = (unpickled(file, admit) for _ in range(5))
    storages = {}
    for key in keys:
        size = int.from_bytes(file.read(8), "little") * types[key].itemsize
        storages[key] = file.read(size)
        if len(storages[key]) < size:
            raise ValueError("cut short")
    return saved, storages, "<"


def _tensors(value: Any, name: str, seen: set[int], depth: int) -> Iterator[tuple[str, Call]]:
    """Each tensor within `value`, with its name."""
    if isinstance(value, Call) and value.name == _PARAMETER:
        value = value.arguments[0]
    if isinstance(value, Call) and value.name in _TENSORS:
        yield name, value
    elif isinstance(value, dict | list) and id(value) not in seen:  # a pickle may hold a list within itself
        if depth > _MAX_DEPTH:
            raise ValueError("nested too deep")
        seen.add(id(value))
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(part, dict | list | Call):
                inner = f"{name}/{key}" if name else str(key)
                if len(inner) > 1000:
                    raise ValueError("no name is so long")
                yield from _tensors(part, inner, seen, depth + 1)


def _array(tensor: Call, storages: Storages, order: Any, budget: Budget) -> Stored | Unusable:
    storage, offset, shape, strides, *more = tensor.arguments[:7]
    _, kind, key, _, _, *view = storage.arguments[:6]
    if any(view) or any(more[2:]):
        budget.spend(0)
        return Unusable("a view with a sign or an offset of its own")
    sizes = [offset, *shape, *strides]
    if len(shape) > 32 or not all(type(n) is int and 0 <= n < 2**63 for n in sizes):
        raise ValueError("sizes and strides are whole numbers from 0")
    dtype = _TYPES[kind.name].newbyteorder(order)
    budget.spend(prod(shape) * dtype.itemsize)  # an expanded tensor is larger than its storage
    last = offset + sum((size - 1) * stride for size, stride in zip(shape, strides, strict=True))
    if not prod(shape):
        return np.zeros(0)
    if (last + 1) * dtype.itemsize > len(storages[key]):
        raise ValueError("the tensor runs past its storage")
    steps = [stride * dtype.itemsize for stride in strides]
    array = np.ndarray(shape, dtype, storages[key], offset * dtype.itemsize, steps)
    return from_bfloat16(array) if "BFloat16" in kind.name else array
