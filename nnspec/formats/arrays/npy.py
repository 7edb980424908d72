"""NumPy's `.npy` and `.npz`. The size in a header is checked against the bytes that follow."""

from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.lib import format as npy

from nnspec.formats.arrays.stored import Arrays, Stored, Unusable, of_type, shaped, unzipped

_MAX_HEADER_BYTES = 1 << 16  # NumPy itself refuses a header of 10,000


def read(path: Path, limit: int) -> Arrays:
    content = path.read_bytes()
    if not content.startswith(b"PK"):
        return {"": _array(memoryview(content))}
    return {name.removesuffix(".npy"): _array(member) for name, member in unzipped(path, limit)}


def _array(content: memoryview) -> Stored | Unusable:
    file = BytesIO(content[:_MAX_HEADER_BYTES])
    if npy.read_magic(file) == (1, 0):
        shape, by_column, dtype = npy.read_array_header_1_0(file)
    else:
        shape, by_column, dtype = npy.read_array_header_2_0(file)
    if dtype.hasobject:
        return Unusable("pickled objects")
    if dtype.kind not in "biufUS":  # truth values, whole numbers, floats, text and bytes
        return of_type(dtype)
    array = shaped(content[file.tell() :], dtype, shape, by_column)
    try:
        if dtype.kind == "S":
            return np.asarray(np.char.decode(array, "utf-8"), dtype=str)
        if dtype.kind == "U":
            little_endian = array.astype(dtype.newbyteorder("<"))
            little_endian.tobytes().decode("utf-32-le")  # raises unless it is valid text
        return array
    except UnicodeDecodeError:
        return Unusable("bytes that are not UTF-8 text")
