"""What the readers of array files share."""

from collections.abc import Container, Iterator
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.formats.refusal import Refused

MAX_BYTES = 1 << 30
MAX_ARRAYS = 200_000
# Trained weights hardly compress, so a small file that holds far more is padded or repeats itself.
_MAX_GROWTH = 50
_ALWAYS_ALLOWED_BYTES = 64 << 20
_CHUNK_BYTES = 1 << 20
_FLOAT64_BYTES = 8
TOO_LARGE = "it holds more than 1 GB, which is the limit; save only what the spec needs, and long data as CSV"

Stored = NDArray[Any]  # numbers or text, in the type that the file has


class Unusable(NamedTuple):
    """Something in a file that is not a plain array. It is an error only once a spec names it."""

    what: str


Arrays = dict[str, Stored | Unusable]


def unpacked_limit(file_size: int) -> int:
    """The most bytes that a file of weights may unpack to."""
    return min(MAX_BYTES, max(_ALWAYS_ALLOWED_BYTES, _MAX_GROWTH * file_size))


def weights_limit(file_size: int, max_weights: int) -> int:
    """The most weights that may come from a file of this size."""
    return min(max_weights, unpacked_limit(file_size) // _FLOAT64_BYTES)


def too_large(limit: int) -> Refused:
    if limit >= MAX_BYTES:
        return Refused(TOO_LARGE)
    rule = f"A file may hold {_MAX_GROWTH} times its own size, and never more than 1 GB"
    remedy = "save only the weights, in full and without compression"
    return Refused(f"it holds over {limit >> 20:,} MB once unpacked. {rule}; {remedy}")


class Budget:
    """Counts what a file unpacks to, before any of it is allocated."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._bytes, self._arrays = limit, MAX_ARRAYS

    def spend(self, size: int) -> None:
        self._bytes -= size
        self._arrays -= 1
        if self._bytes < 0:
            raise too_large(self._limit)
        if self._arrays < 0:
            raise Refused(f"it holds more than {MAX_ARRAYS:,} arrays; save only what the spec needs")


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise Refused(TOO_LARGE)


def unzipped(
    path: Path,
    limit: int,
    only: Container[str] | None = None,
) -> Iterator[tuple[str, memoryview]]:
    """The members of a zip archive, which are measured before any is unpacked."""
    import zipfile

    budget = Budget(limit)
    with zipfile.ZipFile(path) as archive:
        members = [each for each in archive.infolist() if only is None or each.filename in only]
        for member in members:
            budget.spend(member.file_size)
        for member in members:
            content = bytearray()
            with archive.open(member) as file:
                while chunk := file.read(_CHUNK_BYTES):  # a single read would hold it all twice
                    content += chunk
            yield member.filename, memoryview(content)


def shaped(raw: bytes | memoryview, dtype: Any, shape: tuple[int, ...], by_column: bool = False) -> Stored:
    """Bytes as an array, without a copy. Raises ValueError unless they fill the shape exactly."""
    if min(shape, default=0) < 0 or len(raw) != prod(shape) * np.dtype(dtype).itemsize:
        raise ValueError("the data does not match its shape")
    return np.frombuffer(raw, dtype).reshape(shape, order="F" if by_column else "C")


def from_bfloat16(bits: Stored) -> Stored:
    """A bfloat16 is the upper half of a float32."""
    return np.asarray(bits.astype(np.uint32) << 16).view(np.float32)


def size_text(shape: tuple[int, ...]) -> str:
    return " × ".join(map(str, shape)) or "one number"


def described(array: Stored | Unusable) -> str:
    return array.what if isinstance(array, Unusable) else size_text(array.shape)


def cell_array(name: str, shape: tuple[int, ...], cells: list[Arrays]) -> Arrays:
    """A cell array of MATLAB or Octave: one array if each cell is a word, or else an array per cell."""
    if len(cells) != prod(shape):
        raise ValueError("the cells do not match their shape")
    arrays = {key: array for cell in cells for key, array in cell.items()}
    words = [
        a.item() for a in arrays.values() if isinstance(a, np.ndarray) and a.dtype.kind == "U" and a.size == 1
    ]
    if words and len(words) == len(arrays) == len(cells):
        return {name: np.array(words, dtype=object).reshape(shape, order="F")}
    return arrays
