"""MATLAB's `.mat`, v5 to v7: tagged elements, each of which may be compressed.

SciPy's reader can crash the interpreter on a damaged file, and unpacks any size that a file asks for.
Here every length is checked against the bytes that are present.
"""

import struct
import zlib
from collections.abc import Iterator
from math import prod
from pathlib import Path

import numpy as np

from nnspec.formats.arrays.formats import Arrays, Budget, Stored, Unusable, cell_array, shaped

Element = tuple[int, memoryview]

_HEADER_BYTES = 128
_MAX_DEPTH = 32
# The types of elements.
_MATRIX, _COMPRESSED = 14, 15
_NUMBERS = {1: "i1", 2: "u1", 3: "i2", 4: "u2", 5: "i4", 6: "u4", 7: "f4", 9: "f8", 12: "i8", 13: "u8"}
_ENCODINGS = {1: "latin-1", 2: "latin-1", 4: "utf-16", 16: "utf-8", 17: "utf-16", 18: "utf-32"}
# The classes of matrices.
_CELL, _STRUCT, _CHAR, _SPARSE, _OPAQUE = 1, 2, 4, 5, 17
_NUMERIC = range(6, 16)
_COMPLEX_FLAG = 0x800


def read(path: Path, limit: int) -> Arrays:
    content = memoryview(path.read_bytes())
    mark = bytes(content[_HEADER_BYTES - 2 : _HEADER_BYTES])
    reader = _Reader({b"IM": "<", b"MI": ">"}[mark], limit)
    arrays: Arrays = {}
    for element in reader.elements(content[_HEADER_BYTES:]):
        arrays |= reader.matrix(reader.unpacked(element), "", 0)
    return arrays


class _Reader:
    def __init__(self, byte_order: str, limit: int) -> None:
        self.order, self.budget = byte_order, Budget(limit)

    def elements(self, data: memoryview) -> Iterator[Element]:
        while data:
            kind, size = struct.unpack_from(f"{self.order}II", data)
            if kind >> 16:  # up to four bytes share the tag's eight
                kind, size, start, end = kind & 0xFFFF, kind >> 16, 4, 8
            else:
                start, end = 8, 8 + size + (0 if kind == _COMPRESSED else -size % 8)
            if start + size > min(end, len(data)):
                raise ValueError("an element runs past its end")
            yield kind, data[start : start + size]
            data = data[end:]

    def unpacked(self, element: Element) -> Element:
        kind, data = element
        if kind != _COMPRESSED:
            return element
        _, size = struct.unpack(f"{self.order}II", zlib.decompressobj().decompress(data[:4096], 8))
        self.budget.spend(size)
        stream = zlib.decompressobj()
        content = stream.decompress(data, size + 16)
        if not stream.eof:  # only the end has the checksum
            raise ValueError("the stream does not end with its element")
        return next(self.elements(memoryview(content)))

    def matrix(self, element: Element, name: str, depth: int) -> Arrays:
        """A variable or, for a struct or a cell array, its parts: `net.W`, `W{1}`."""
        kind, data = element
        self.budget.spend(0)
        if kind != _MATRIX or depth > _MAX_DEPTH:
            raise ValueError("not a matrix")
        if not data:
            return {name: np.empty((0, 0))}
        parts = self.elements(data)
        flags = int(self._numbers(next(parts))[0])
        group = flags & 0xFF
        shape = () if group == _OPAQUE else tuple(map(int, self._numbers(next(parts))[:65]))
        own_name = bytes(next(parts)[1]).decode("utf-8")
        if not (name := name or own_name):
            return {}  # MATLAB's own notes on the objects in the file
        if group == _CELL:
            cells = [self.matrix(part, f"{name}{{{i}}}", depth + 1) for i, part in enumerate(parts, 1)]
            return cell_array(name, shape, cells)
        if group == _STRUCT and prod(shape) == 1:
            arrays: Arrays = {}
            for field, part in zip(self._fields(next(parts), next(parts)), parts, strict=True):
                arrays |= self.matrix(part, f"{name}.{field}", depth + 1)
            return arrays
        if group == _CHAR:
            return {name: self._text(next(parts), shape)}
        if group in _NUMERIC and not flags & _COMPLEX_FLAG:
            kind, data = next(parts)
            return {name: shaped(data, self.order + _NUMBERS[kind], shape, by_column=True)}
        what = "complex" if group in _NUMERIC else "sparse" if group == _SPARSE else "an object"
        return {name: Unusable("an array of structs" if group == _STRUCT else what)}

    def _numbers(self, element: Element) -> Stored:
        if element[0] not in (5, 6):
            raise ValueError("flags and sizes are 32-bit integers")
        return np.frombuffer(element[1], self.order + _NUMBERS[element[0]])

    def _fields(self, length: Element, names: Element) -> Iterator[str]:
        step, data = int(self._numbers(length)[0]), names[1]
        return (
            bytes(data[i : i + step]).rstrip(b"\0").decode("utf-8") for i in range(0, len(data), step or 1)
        )

    def _text(self, element: Element, shape: tuple[int, ...]) -> Stored | Unusable:
        """A matrix of characters, as a text for each row."""
        encoding = _ENCODINGS[element[0]]
        if encoding in ("utf-16", "utf-32"):
            encoding += "-le" if self.order == "<" else "-be"
        text, rows = bytes(element[1]).decode(encoding, "replace"), shape[0]
        if len(shape) != 2 or (rows > 1 and len(text) != prod(shape)) or not 0 < rows <= len(text):
            return Unusable("text that is empty or not in rows")
        self.budget.spend(4 * len(text))
        return np.array([text[row::rows].rstrip() for row in range(rows)])
