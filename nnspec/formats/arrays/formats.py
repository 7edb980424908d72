"""What the readers of array files share."""

from collections.abc import Iterator
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.formats.refusal import Refused

MAX_BYTES = 1 << 30
MAX_ARRAYS = 200_000
TOO_LARGE = "it holds more than 1 GB, which is the limit; save only what the spec needs, and long data as CSV"

Stored = NDArray[Any]  # numbers or text, in the type that the file has


class Unusable(NamedTuple):
    """Something in a file that is not a plain array. It is an error only once a spec names it."""

    what: str


Arrays = dict[str, Stored | Unusable]


class Budget:
    """Counts what a file unpacks to, before any of it is allocated."""

    def __init__(self) -> None:
        self.bytes, self._arrays = MAX_BYTES, MAX_ARRAYS

    def spend(self, size: int) -> None:
        self.bytes -= size
        self._arrays -= 1
        if self.bytes < 0:
            raise Refused(TOO_LARGE)
        if self._arrays < 0:
            raise Refused(f"it holds more than {MAX_ARRAYS:,} arrays; save only what the spec needs")


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise Refused(TOO_LARGE)


def unzipped(path: Path) -> Iterator[tuple[str, bytes]]:
    """The members of a zip archive, which is measured before any is unpacked."""
    import zipfile

    budget = Budget()
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            budget.spend(member.file_size)
        for member in archive.infolist():
            with archive.open(member) as file:
                yield member.filename, file.read(member.file_size)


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
