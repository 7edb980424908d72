"""The bytes of an ONNX file, to its messages and its tensors."""

from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from math import prod
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from nnspec.errors import Place, SpecError, require
from nnspec.formats.arrays.stored import Stored, from_bfloat16
from nnspec.formats.files import Files
from nnspec.formats.limits import check_size, too_large, unpacked_limit
from nnspec.formats.refusal import Refused
from nnspec.models.onnx.graph_values import DAMAGED, RUNTIME
from nnspec.words import quoted

# The values of TensorProto.DataType that are read.
FLOAT32 = 1
INT32 = 6
INT64 = 7
STRING = 8
BOOL = 9
FLOAT16 = 10
FLOAT64 = 11
BFLOAT16 = 16
FLOAT_TYPES = (FLOAT32, FLOAT64, FLOAT16, BFLOAT16)
INTEGER_TYPES = (INT32, INT64)


class _Storage(NamedTuple):
    """How a type is stored, and the field that holds it when raw_data does not."""

    dtype: str
    field: str


_STORAGE = {
    FLOAT32: _Storage("<f4", "float_data"),
    INT32: _Storage("<i4", "int32_data"),
    INT64: _Storage("<i8", "int64_data"),
    BOOL: _Storage("?", "int32_data"),
    FLOAT64: _Storage("<f8", "double_data"),
    FLOAT16: _Storage("<u2", "int32_data"),
    BFLOAT16: _Storage("<u2", "int32_data"),
}


@cache
def _schema() -> ModuleType | None:
    """Only the messages of the onnx package. They load in a twentieth of the package's time."""
    package = find_spec("onnx")
    if not package:
        return None
    spec = PathFinder.find_spec("onnx.onnx_ml_pb2", package.submodule_search_locations)
    if not spec or not spec.loader:
        return None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def parse_model(path: Path, place: Place) -> Any:
    check_size(path)
    schema = _schema() or require("onnx", "files", place)
    messages = require("google.protobuf.message", "files", place)
    model = schema.ModelProto()
    try:
        model.ParseFromString(path.read_bytes())
    except (messages.DecodeError, UnicodeDecodeError):
        model.Clear()  # so that it is refused below
    if not model.graph.node or not model.opset_import:
        remedy = "name a whole ONNX, Keras or PyTorch file here, or arrays under 'layers'"
        raise Refused(f"it is not an ONNX model, or it is cut short; {remedy}")
    return model


@dataclass
class Tensors:
    """Decodes the tensors of one model, whose external data lies in `folder`."""

    folder: Path
    files: Files
    place: Place
    _bytes_read: int = 0
    _file_sizes: dict[Path, int] = field(default_factory=dict)

    @property
    def external_size(self) -> int:
        """The size of the second files that have been read."""
        return sum(self._file_sizes.values())

    def read(self, tensor: Any) -> Stored:
        name = quoted(str(tensor.name))
        if tensor.data_type not in (STRING, *_STORAGE):
            cause = f"the tensor {name} is quantized, or of another type that is not read"
            raise Refused(f"{cause}. {RUNTIME}")
        try:
            if min(tensor.dims, default=0) < 0:
                raise ValueError("a negative size")
            return self._flat(tensor).reshape(tuple(tensor.dims))
        except (ValueError, OverflowError, TypeError):
            raise Refused(f"the tensor {name} does not match its shape, so {DAMAGED}") from None

    def _flat(self, tensor: Any) -> Stored:
        if tensor.data_type == STRING:
            return np.array([text.decode("utf-8") for text in tensor.string_data], dtype=object)
        storage = _STORAGE[tensor.data_type]
        raw = self.external(tensor) if tensor.data_location == tensor.EXTERNAL else tensor.raw_data
        if raw:
            flat = np.frombuffer(raw, storage.dtype)
        else:
            flat = np.array(getattr(tensor, storage.field), storage.dtype)
        if tensor.data_type == BFLOAT16:
            return from_bfloat16(flat)
        if tensor.data_type == FLOAT16:
            return flat.view("<f2")
        return flat

    def external(self, tensor: Any) -> bytes:
        """The bytes of a tensor that is kept in a second file."""
        where = {entry.key: entry.value for entry in tensor.external_data}
        location = Path(where.get("location", ""))
        offset = int(where.get("offset", 0))
        path = self._second_file(location)
        file_size = path.stat().st_size
        bytes_left = file_size - offset
        if "length" in where:
            size = int(where["length"])
        elif tensor.data_type in _STORAGE:
            item_size = np.dtype(_STORAGE[tensor.data_type].dtype).itemsize
            size = prod(tensor.dims) * item_size
        else:
            size = bytes_left
        if offset < 0 or not 0 <= size <= bytes_left:
            cause = f"its weights in {quoted(str(location))} are cut short"
            raise Refused(f"{cause}; copy that file again")

        self._bytes_read += size
        self._file_sizes[path.resolve()] = file_size
        limit = unpacked_limit(self.external_size)  # many tensors may name the same bytes
        if self._bytes_read > limit:
            raise too_large(limit)
        with path.open("rb") as file:
            file.seek(offset)
            return file.read(size)

    def _second_file(self, location: Path) -> Path:
        if location.anchor or ".." in location.parts:
            cause = f"its weights are in {quoted(str(location))}, outside its folder"
            raise Refused(f"{cause}; export it again with its weights beside it")
        try:
            return self.files.admit(self.folder / location, self.place)
        except SpecError as error:
            cause = error.problems[0].message
            raise Refused(f"it keeps its weights in a second file, but {cause}") from None
