"""Arrays as a file stores them, and the steps that the readers of such files share."""

from collections.abc import Container, Iterator
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.formats.limits import Budget

_CHUNK_BYTES = 1 << 20

Stored = NDArray[Any]  # numbers or text, in the type that the file has


class Unusable(NamedTuple):
    """Something in a file that is no plain array. It is an error only once a spec names it."""

    what: str


Arrays = dict[str, Stored | Unusable]


def of_type(name: object) -> Unusable:
    """Something of a type that is not read."""
    return Unusable(clipped(f"of type {name}"))


def clipped(text: str) -> str:
    """The start of a name from a file, which could be long enough to flood a message."""
    return text[:60]


def shape_or_empty(array: object) -> tuple[int, ...]:
    """The shape of an array. Anything else, such as None or an Unusable, has the shape ()."""
    return array.shape if isinstance(array, np.ndarray) else ()


def unzipped(
    path: Path,
    limit: int,
    only: Container[str] | None = None,
) -> Iterator[tuple[str, memoryview]]:
    """The members of a zip archive, which are measured before any is unpacked."""
    import zipfile

    budget = Budget(limit)
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        if only is not None:
            members = [member for member in members if member.filename in only]
        for member in members:
            budget.spend(member.file_size)
        for member in members:
            content = bytearray()
            with archive.open(member) as file:
                while chunk := file.read(_CHUNK_BYTES):  # a single read would hold it all twice
                    content += chunk
            yield member.filename, memoryview(content)


def shaped(
    raw: bytes | memoryview, dtype: Any, shape: tuple[int, ...], by_column: bool = False
) -> Stored:
    """Bytes as an array, without a copy. Raises ValueError unless they fill the shape exactly."""
    expected_bytes = prod(shape) * np.dtype(dtype).itemsize
    if any(size < 0 for size in shape) or len(raw) != expected_bytes:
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
    """A cell array of MATLAB or Octave: one array if each cell is a word, else one per cell."""
    if len(cells) != prod(shape):
        raise ValueError("the cells do not match their shape")
    arrays: Arrays = {}
    for cell in cells:
        arrays |= cell
    words = []
    for array in arrays.values():
        if isinstance(array, np.ndarray) and array.dtype.kind == "U" and array.size == 1:
            words.append(array.item())
    if words and len(words) == len(arrays) == len(cells):
        return {name: np.array(words, dtype=object).reshape(shape, order="F")}
    return arrays


def holds_text(array: Stored) -> bool:
    return array.dtype.kind in "UO"
