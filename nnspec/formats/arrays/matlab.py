"""MATLAB's `.mat`, v5 to v7: tagged elements, each of which may be compressed.

SciPy's reader can crash the interpreter on a damaged file, and unpacks any size that a file asks
for. Here every length is checked against the bytes that are present.
"""

import struct
import zlib
from collections.abc import Iterator
from math import prod
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nnspec.formats.arrays.stored import Arrays, Stored, Unusable, cell_array, shaped
from nnspec.formats.limits import CHARACTER_BYTES, MAX_DEPTH, Budget

_HEADER_BYTES = 128
_BYTE_ORDERS = {b"IM": "<", b"MI": ">"}  # by the last two bytes of the header
_TAG_BYTES = 8  # an element's kind and size; its data is padded to a multiple of this
_COMPRESSED_TAG_BYTES = 4096  # more than enough to unpack a tag from
_MAX_AXES = 64  # NumPy's limit

# The kinds of elements.
_INT32 = 5
_UINT32 = 6
_MATRIX = 14
_COMPRESSED = 15
_NUMBERS = {
    1: "i1",
    2: "u1",
    3: "i2",
    4: "u2",
    _INT32: "i4",
    _UINT32: "u4",
    7: "f4",
    9: "f8",
    12: "i8",
    13: "u8",
}
_ENCODINGS = {1: "latin-1", 2: "latin-1", 4: "utf-16", 16: "utf-8", 17: "utf-16", 18: "utf-32"}

# The classes of matrices. A matrix has its class in the lowest byte of its flags.
_CELL = 1
_STRUCT = 2
_CHAR = 4
_SPARSE = 5
_NUMERIC = range(6, 16)
_OPAQUE = 17
_COMPLEX_FLAG = 0x800
_UNUSABLE_CLASSES = {_STRUCT: "an array of structs", _SPARSE: "sparse"}


class _Element(NamedTuple):
    kind: int
    data: memoryview


def read(path: Path, limit: int) -> Arrays:
    content = memoryview(path.read_bytes())
    mark = bytes(content[_HEADER_BYTES - 2 : _HEADER_BYTES])
    reader = _Reader(_BYTE_ORDERS[mark], limit)
    arrays: Arrays = {}
    for element in reader.elements(content[_HEADER_BYTES:]):
        arrays |= reader.matrix(reader.unpacked(element), name="", depth=0)
    return arrays


class _Reader:
    def __init__(self, byte_order: str, limit: int) -> None:
        self.order = byte_order
        self.budget = Budget(limit)

    def elements(self, data: memoryview) -> Iterator[_Element]:
        while data:
            kind, size = self._tag(data)
            is_small = kind > 0xFFFF
            if is_small:  # its kind and size share half of the tag, and its data is the other half
                size = kind >> 16
                kind &= 0xFFFF
                start = _TAG_BYTES // 2
                end = _TAG_BYTES
            else:
                padding = 0 if kind == _COMPRESSED else -size % _TAG_BYTES
                start = _TAG_BYTES
                end = start + size + padding
            if start + size > min(end, len(data)):
                raise ValueError("an element runs past its end")
            yield _Element(kind, data[start : start + size])
            data = data[end:]

    def unpacked(self, element: _Element) -> _Element:
        """The element within a compressed one. It is measured before it is unpacked."""
        if element.kind != _COMPRESSED:
            return element
        tag = zlib.decompressobj().decompress(element.data[:_COMPRESSED_TAG_BYTES], _TAG_BYTES)
        _, size = self._tag(tag)
        self.budget.spend(size)
        with_tag_and_padding = size + 2 * _TAG_BYTES
        stream = zlib.decompressobj()
        content = stream.decompress(element.data, with_tag_and_padding)
        if not stream.eof:  # only the end has the checksum
            raise ValueError("the stream does not end with its element")
        return next(self.elements(memoryview(content)))

    def matrix(self, element: _Element, name: str, depth: int) -> Arrays:
        """A variable or, for a struct or a cell array, its parts: `net.W`, `W{1}`."""
        self.budget.spend(0)
        if element.kind != _MATRIX or depth > MAX_DEPTH:
            raise ValueError("not a matrix")
        if not element.data:
            return {name: np.empty((0, 0))}

        # The parts are the flags, the shape, the name, and then the content.
        parts = self.elements(element.data)
        flags = int(self._integers(next(parts))[0])
        matrix_class = flags & 0xFF
        shape = () if matrix_class == _OPAQUE else self._shape(next(parts))
        own_name = bytes(next(parts).data).decode("utf-8")
        name = name or own_name
        if not name:
            return {}  # MATLAB's own notes on the objects in the file

        if matrix_class == _CELL:
            return self._cells(parts, name, shape, depth)
        if matrix_class == _STRUCT and prod(shape) == 1:
            return self._struct(parts, name, depth)
        if matrix_class == _CHAR:
            return {name: self._text(next(parts), shape)}
        if matrix_class not in _NUMERIC:
            return {name: Unusable(_UNUSABLE_CLASSES.get(matrix_class, "an object"))}
        if flags & _COMPLEX_FLAG:
            return {name: Unusable("complex")}
        numbers = next(parts)
        return {name: shaped(numbers.data, self._dtype(numbers), shape, by_column=True)}

    def _tag(self, data: bytes | memoryview) -> tuple[int, int]:
        """The kind and the size of the element that starts here."""
        return struct.unpack_from(f"{self.order}II", data)

    def _dtype(self, element: _Element) -> str:
        return self.order + _NUMBERS[element.kind]

    def _integers(self, element: _Element) -> Stored:
        if element.kind not in (_INT32, _UINT32):
            raise ValueError("flags and sizes are 32-bit integers")
        return np.frombuffer(element.data, self._dtype(element))

    def _shape(self, element: _Element) -> tuple[int, ...]:
        sizes = self._integers(element)[: _MAX_AXES + 1]  # one too many is enough to be refused
        return tuple(map(int, sizes))

    def _cells(
        self, parts: Iterator[_Element], name: str, shape: tuple[int, ...], depth: int
    ) -> Arrays:
        cells = []
        for number, part in enumerate(parts, 1):
            cells.append(self.matrix(part, f"{name}{{{number}}}", depth + 1))
        return cell_array(name, shape, cells)

    def _struct(self, parts: Iterator[_Element], name: str, depth: int) -> Arrays:
        """The parts are the length of a name, all the names padded to it, and then the values."""
        length = int(self._integers(next(parts))[0])
        names = next(parts).data
        starts = range(0, len(names), length or 1)
        arrays: Arrays = {}
        for start, part in zip(starts, parts, strict=True):
            padded = bytes(names[start : start + length])
            field = padded.rstrip(b"\0").decode("utf-8")
            arrays |= self.matrix(part, f"{name}.{field}", depth + 1)
        return arrays

    def _text(self, element: _Element, shape: tuple[int, ...]) -> Stored | Unusable:
        """A matrix of characters, as a text for each row. It is stored column by column."""
        encoding = _ENCODINGS[element.kind]
        if encoding in ("utf-16", "utf-32"):
            encoding += "-le" if self.order == "<" else "-be"
        text = bytes(element.data).decode(encoding, "replace")
        rows = shape[0]
        is_uneven = rows > 1 and len(text) != prod(shape)
        if len(shape) != 2 or is_uneven or not 0 < rows <= len(text):
            return Unusable("text that is empty or not in rows")
        self.budget.spend(CHARACTER_BYTES * len(text))
        return np.array([text[row::rows].rstrip() for row in range(rows)])
