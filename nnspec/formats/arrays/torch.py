"""The tensors in a file from `torch.save`. One in a nested dict is named like `model/fc.weight`."""

import re
from collections.abc import Iterator, Mapping
from io import BytesIO
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nnspec.formats.arrays.pickles import Call, unpickled
from nnspec.formats.arrays.stored import (
    Arrays,
    Stored,
    Unusable,
    from_bfloat16,
    unzipped,
)
from nnspec.formats.limits import MAX_DEPTH, Budget
from nnspec.formats.recognize import SAVE_STATE_DICT
from nnspec.formats.refusal import Refused
from nnspec.words import quoted

_MAX_AXES = 32
_MAX_NAME_CHARACTERS = 1000
_TYPES: dict[str, np.dtype[Any]] = {
    "torch.HalfStorage": np.dtype("f2"),
    "torch.FloatStorage": np.dtype("f4"),
    "torch.DoubleStorage": np.dtype("f8"),
    "torch.BFloat16Storage": np.dtype("u2"),
    "torch.BoolStorage": np.dtype("u1"),
    "torch.ByteStorage": np.dtype("u1"),
    "torch.CharStorage": np.dtype("i1"),
    "torch.ShortStorage": np.dtype("i2"),
    "torch.IntStorage": np.dtype("i4"),
    "torch.LongStorage": np.dtype("i8"),
}
_TENSORS = ("torch._utils._rebuild_tensor", "torch._utils._rebuild_tensor_v2")
_PARAMETER = "torch._utils._rebuild_parameter"
# What checkpoints often keep beside the weights. These hold no tensors, so they are not listed.
_EXTRAS = re.compile(
    r"collections\.(OrderedDict|Counter|defaultdict)|argparse\.Namespace|_codecs\.encode"
    r"|(__builtin__|builtins)\.(set|bytes|dict|list)|pathlib\.(_local\.)?(Posix|Windows)Path"
    r"|numpy\.(dtype|ndarray|_?core\.multiarray\.(scalar|_reconstruct))"
    r"|torch\.(Size|device|b?float\d+|u?int\d+|bool|torch_version\.TorchVersion)"
)


class _Saved(NamedTuple):
    """The object that was saved, and the bytes that its tensors refer to."""

    value: Any
    storages: Mapping[str, bytes | memoryview]
    is_big_endian: bool = False


def read(path: Path, limit: int) -> Arrays:
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    saved = _from_zip(path, limit) if is_zip else _from_pickles(path)
    budget = Budget(limit)
    arrays: Arrays = {}
    objects = []
    for name, call in _calls(saved.value, name="", seen=set(), depth=0):
        if call.name in _TENSORS:
            arrays[name] = _array(call, saved, budget)
        else:
            # It may stand in a state_dict, as a quantized tensor does, so it must not vanish.
            budget.spend(0)
            arrays[name] = Unusable(f"a pickled {_title(call)}")
            objects.append(call)
    has_tensors = any(isinstance(array, np.ndarray) for array in arrays.values())
    if objects and not has_tensors:
        what = f"a whole pickled model or another object ({_title(objects[0])})"
        cause = f"it holds {what}, which can run code and is never opened"
        raise Refused(f"{cause}; {SAVE_STATE_DICT}")
    return arrays


def _title(call: Call) -> str:
    return quoted(ascii(call.name)[1:-1])  # without the quotes that ascii() adds


def _from_zip(path: Path, limit: int) -> _Saved:
    # All members lie in one folder, whose name varies.
    members = {name.partition("/")[2]: content for name, content in unzipped(path, limit)}
    storages = {name.removeprefix("data/"): content for name, content in members.items()}
    is_big_endian = bytes(members.get("byteorder", b"")) == b"big"
    value = unpickled(BytesIO(members["data.pkl"]))
    return _Saved(value, storages, is_big_endian)


def _from_pickles(path: Path) -> _Saved:
    """Before PyTorch 1.6, a file was five pickles and then the bytes of each storage."""
    file = BytesIO(path.read_bytes())
    types = {}

    def note_type(reference: Any) -> None:
        if reference[0] == "storage":
            _, kind, key = reference[:3]
            if kind.name not in _TYPES:  # then nothing says where the next storage starts
                cause = f"it holds a tensor of the type {_title(kind)}"
                raise Refused(f"{cause}; save it again with PyTorch 1.6 or later")
            types[key] = _TYPES[kind.name]

    for _ in ("magic number", "version", "facts about the machine"):
        unpickled(file)
    value = unpickled(file, note_type)
    keys = unpickled(file)

    storages = {}
    for key in keys:
        length = int.from_bytes(file.read(8), "little")
        size = length * types[key].itemsize
        storages[key] = file.read(size)
        if len(storages[key]) < size:
            raise ValueError("cut short")
    return _Saved(value, storages)


def _calls(value: Any, name: str, seen: set[int], depth: int) -> Iterator[tuple[str, Call]]:
    """Each tensor or other object in `value`, by name. `seen` stops a list that holds itself."""
    if isinstance(value, Call) and value.name == _PARAMETER:
        value = value.arguments[0]
    if isinstance(value, Call) and not _EXTRAS.fullmatch(value.name):
        yield name, value
        return
    if not isinstance(value, dict | list) or id(value) in seen:
        return
    if depth > MAX_DEPTH:
        raise ValueError("nested too deep")
    seen.add(id(value))
    entries = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in entries:
        if isinstance(part, dict | list | Call):
            inner_name = f"{name}/{key}" if name else str(key)
            if len(inner_name) > _MAX_NAME_CHARACTERS:
                raise ValueError("no name is so long")
            yield from _calls(part, inner_name, seen, depth + 1)


def _array(tensor: Call, saved: _Saved, budget: Budget) -> Stored | Unusable:
    storage, offset, shape, strides = tensor.arguments[:4]
    _, kind, key, _device, _length = storage.arguments[:5]
    # Each of these is a list of one item or none.
    sign_flags = tensor.arguments[6:7]
    storage_view = storage.arguments[5:6]
    if any(storage_view) or any(sign_flags):
        budget.spend(0)
        return Unusable("a view with a sign or an offset of its own")
    if kind.name not in _TYPES:
        budget.spend(0)
        return Unusable(f"of type {_title(kind)}")
    if len(shape) > _MAX_AXES or not all(map(_is_size, [offset, *shape, *strides])):
        raise ValueError("sizes and strides are whole numbers from 0")

    dtype = _TYPES[kind.name].newbyteorder(">" if saved.is_big_endian else "<")
    budget.spend(prod(shape) * dtype.itemsize)  # an expanded tensor is larger than its storage
    reaches = [(size - 1) * stride for size, stride in zip(shape, strides, strict=True)]
    last_index = offset + sum(reaches)
    if not prod(shape):
        return np.zeros(0)
    data = saved.storages[key]
    if (last_index + 1) * dtype.itemsize > len(data):
        raise ValueError("the tensor runs past its storage")
    byte_strides = [stride * dtype.itemsize for stride in strides]
    array = np.ndarray(shape, dtype, data, offset * dtype.itemsize, byte_strides)
    return from_bfloat16(array) if "BFloat16" in kind.name else array


def _is_size(value: Any) -> bool:
    """Whether it is a whole number from 0 that int64 can hold."""
    return type(value) is int and 0 <= value < 2**63
