"""NumPy's `.npy` and `.npz`. A header is believed only as far as the bytes bear it out."""

from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.lib import format as npy

from nnspec.formats.arrays.formats import Arrays, Stored, Unusable, shaped, unzipped

_MAX_HEADER_BYTES = 1 << 16  # NumPy itself refuses a header of 10,000


def read(path: Path, limit: int) -> Arrays:
    content = path.read_bytes()
    if not content.startswith(b"PK"):
        return {"": _array(memoryview(content))}
    return {name.removesuffix(".npy"): _array(member) for name, member in unzipped(path, limit)}


def _array(content: memoryview) -> Stored | Unusable:
    file = BytesIO(content[:_MAX_HEADER_BYTES])
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    shape, by_column, dtype = read_header(file)
    if dtype.hasobject:
        return Unusable("pickled objects")
    if dtype.kind not in "biufUS":
        return Unusable(f"of type {dtype}"[:60])
    array = shaped(content[file.tell() :], dtype, shape, by_column)
    try:
        if dtype.kind == "U":
            array.astype(dtype.newbyteorder("<")).tobytes().decode("utf-32-le")  # raises unless it is text
        return np.asarray(np.char.decode(array, "utf-8"), dtype=str) if dtype.kind == "S" else array
    except UnicodeDecodeError:
        return Unusable("bytes that are not UTF-8 text")
