"""The bytes of an ONNX file, to its messages and its tensors."""

from dataclasses import dataclass, field
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from math import prod
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from nnspec.errors import Place, SpecError, require
from nnspec.formats.arrays.stored import Stored, from_bfloat16
from nnspec.formats.files import Files
from nnspec.formats.limits import check_size, too_large, unpacked_limit
from nnspec.formats.refusal import Refused
from nnspec.models.onnx.graph_values import DAMAGED, RUNTIME
from nnspec.words import quoted

STRING, FLOAT16, BFLOAT16 = 8, 10, 16
# For each TensorProto.DataType: how it is stored, and the field that holds it when raw_data does not.
TYPES = {
    1: ("<f4", "float_data"),
    6: ("<i4", "int32_data"),
    7: ("<i8", "int64_data"),
    9: ("?", "int32_data"),
    11: ("<f8", "double_data"),
    FLOAT16: ("<u2", "int32_data"),
    BFLOAT16: ("<u2", "int32_data"),
}
FLOAT_TYPES = (1, 11, FLOAT16, BFLOAT16)


@cache
def _schema() -> ModuleType | None:
    """The onnx package's generated messages alone, which load in a twentieth of the time of it all."""
    package = find_spec("onnx")
    spec = package and PathFinder.find_spec("onnx.onnx_ml_pb2", package.submodule_search_locations)
    if not spec or not spec.loader:
        return None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def parse_model(path: Path, place: Place) -> Any:
    check_size(path)
    model = (_schema() or require("onnx", "files", place)).ModelProto()
    try:
        model.ParseFromString(path.read_bytes())
    except (require("google.protobuf.message", "files", place).DecodeError, UnicodeDecodeError):
        model.Clear()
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
    _bytes: int = 0
    _sizes: dict[Path, int] = field(default_factory=dict)

    @property
    def external_size(self) -> int:
        """The size of the second files that have been read."""
        return sum(self._sizes.values())

    def read(self, tensor: Any) -> Stored:
        name = quoted(str(tensor.name))
        if tensor.data_type not in (STRING, *TYPES):
            raise Refused(f"the tensor {name} is quantized, or of another type that is not read. {RUNTIME}")
        try:
            if min(tensor.dims, default=0) < 0:
                raise ValueError("a negative size")
            return self._flat(tensor).reshape(tuple(tensor.dims))
        except (ValueError, OverflowError, TypeError):
            raise Refused(f"the tensor {name} does not match its shape, so {DAMAGED}") from None

    def _flat(self, tensor: Any) -> Stored:
        if tensor.data_type == STRING:
            return np.array([text.decode("utf-8") for text in tensor.string_data], dtype=object)
        dtype, holder = TYPES[tensor.data_type]
        raw = self.external(tensor) if tensor.data_location == tensor.EXTERNAL else tensor.raw_data
        flat = np.frombuffer(raw, dtype) if raw else np.array(getattr(tensor, holder), dtype)
        if tensor.data_type == BFLOAT16:
            return from_bfloat16(flat)
        return flat.view("<f2") if tensor.data_type == FLOAT16 else flat

    def external(self, tensor: Any) -> bytes:
        """The bytes of a tensor that is kept in a second file."""
        where = {entry.key: entry.value for entry in tensor.external_data}
        location, offset = Path(where.get("location", "")), int(where.get("offset", 0))
        if location.anchor or ".." in location.parts:
            remedy = "export it again with its weights beside it"
            raise Refused(f"its weights are in {quoted(str(location))}, outside its folder; {remedy}")
        try:
            path = self.files.admit(self.folder / location, self.place)
        except SpecError as error:
            cause = error.problems[0].message
            raise Refused(f"it keeps its weights in a second file, but {cause}") from None
        left = path.stat().st_size - offset
        size = int(where.get("length", left))
        if "length" not in where and tensor.data_type in TYPES:
            size = prod(tensor.dims) * np.dtype(TYPES[tensor.data_type][0]).itemsize
        if offset < 0 or not 0 <= size <= left:
            raise Refused(f"its weights in {quoted(str(location))} are cut short; copy that file again")
        self._bytes += size
        self._sizes[path.resolve()] = path.stat().st_size
        limit = unpacked_limit(self.external_size)  # many tensors may name the same bytes
        if self._bytes > limit:
            raise too_large(limit)
        with path.open("rb") as file:
            file.seek(offset)
            return file.read(size)
