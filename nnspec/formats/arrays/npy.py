"""NumPy's `.npy` and `.npz`. A header is believed only as far as the bytes bear it out."""

import warnings
from io import BytesIO
from pathlib import Path

from numpy.lib import format as npy

from nnspec.formats.arrays.formats import DAMAGED, Arrays, Budget, Stored, Unreadable, Unusable, shaped

_OTHER_ARCHIVES = {
    "data.pkl": "it is a PyTorch pickle, which can run code; save the state_dict with safetensors",
    "model.weights.h5": "it is a Keras archive; export it to ONNX, or save get_weights() with numpy.savez",
    "workbook.xml": "it is an Excel workbook; save the sheet as 'CSV UTF-8'",
}


def read(path: Path) -> Arrays:
    content = path.read_bytes()
    try:
        return _archive(content) if content.startswith(b"PK") else {"": _array(content)}
    except Unreadable:
        raise
    except Exception:  # zipfile, zlib and the parser of headers raise a dozen kinds between them
        raise Unreadable(DAMAGED) from None


def _archive(content: bytes) -> Arrays:
    import zipfile

    budget, archive = Budget(), zipfile.ZipFile(BytesIO(content))
    members = archive.infolist()
    for member in members:
        if cause := _OTHER_ARCHIVES.get(member.filename.rpartition("/")[2]):
            raise Unreadable(cause)
        budget.spend(member.file_size)
    if not all(member.filename.endswith(".npy") for member in members):
        raise Unreadable("it is a zip archive, but not one from numpy.savez; unpack it")
    arrays: Arrays = {}
    for member in members:
        with archive.open(member) as file:
            arrays[member.filename.removesuffix(".npy")] = _array(file.read(member.file_size))
    return arrays


def _array(content: bytes) -> Stored | Unusable:
    file = BytesIO(content)
    read_header = npy.read_array_header_1_0 if npy.read_magic(file) == (1, 0) else npy.read_array_header_2_0
    with warnings.catch_warnings(action="ignore"):  # a header is parsed as Python, which may warn
        shape, by_column, dtype = read_header(file)
    if dtype.hasobject:
        return Unusable("pickled objects")
    if dtype.kind not in "biufUS":
        return Unusable(f"of type {dtype}"[:60])
    array = shaped(memoryview(content)[file.tell() :], dtype, shape, by_column)
    if dtype.kind == "U":
        array.astype(dtype.newbyteorder("<")).tobytes().decode("utf-32-le")  # raises unless it is text
    return array.astype(str) if dtype.kind == "S" else array
