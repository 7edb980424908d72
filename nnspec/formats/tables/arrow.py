"""A shortcut through pyarrow, for chunks in which every line is a clean row or an empty one.

It judges nothing. At anything else it declines, and the chunk is read cell by cell.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from nnspec.engine.activations import Array, Indices
from nnspec.formats.tables.layout import Layout
from nnspec.formats.tables.request import Texts


class Clean(NamedTuple):
    """The rows of a chunk of so many `lines`. `offsets` says which line each row is on, from 0."""

    numbers: Array
    texts: list[Texts]
    offsets: Indices
    lines: int


class Shortcut:
    """Parses chunks without holding the GIL, so that threads can share the work."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.names = [str(index) for index in range(layout.width)]
        types = {str(index): pa.float64() for index in layout.numbers}
        types |= {str(index): pa.dictionary(pa.int32(), pa.string()) for index in layout.texts}
        self.parsing = arrow_csv.ParseOptions(delimiter=layout.separator, ignore_empty_lines=False)
        self.converting = arrow_csv.ConvertOptions(
            column_types=types,
            include_columns=list(types),
            null_values=[],
            decimal_point=layout.notation.mark,
        )

    def __call__(self, data: bytes) -> Clean | None:
        if clean := self._rows(data):
            return clean
        lines, filler = data.splitlines(), self.layout.separator.encode()
        filled = [offset for offset, line in enumerate(lines) if line.strip(filler)]
        if len(filled) < len(lines) and (clean := self._rows(b"\n".join([lines[i] for i in filled]))):
            return clean._replace(offsets=np.array(filled), lines=len(lines))
        return None

    def _rows(self, data: bytes) -> Clean | None:
        whole = arrow_csv.ReadOptions(column_names=self.names, use_threads=False, block_size=len(data) + 1)
        try:
            if not data.isascii():
                data.decode("utf-8")
            table = arrow_csv.read_csv(pa.BufferReader(data), whole, self.parsing, self.converting)
            (columns,) = table.to_batches()
            if 0 in data or (b'"' in data and not self._quotes_are_plain(data, len(table))):
                return None
        except ValueError:  # pyarrow's errors of content are ValueErrors
            return None
        numbers = np.array([np.from_dlpack(columns[str(index)]) for index in self.layout.numbers])
        if not np.isfinite(numbers).all():
            return None
        texts = [self._texts(index, columns[str(index)]) for index in self.layout.texts]
        return Clean(numbers.T, texts, np.arange(len(table)), len(table))

    def _quotes_are_plain(self, data: bytes, rows: int) -> bool:
        """Whether each line is one row, and quotes enclose whole cells. pyarrow itself is more lenient."""
        codes = np.frombuffer(b"\n" + data + b"\n", np.uint8)
        quotes = np.flatnonzero(codes == ord('"'))
        outside = np.concatenate([codes[quotes[::2] - 1], codes[quotes[1::2] + 1]]).tobytes()
        is_enclosed = not outside.translate(None, f'"\r\n{self.layout.separator}'.encode())
        return is_enclosed and len(quotes) % 2 == 0 and len(data.splitlines()) == rows

    def _texts(self, index: int, column: pa.DictionaryArray) -> Texts:
        values = [value.lstrip(" ") for value in column.dictionary.to_pylist()]
        return Texts(self.layout.title(index), values, np.asarray(np.from_dlpack(column.indices), np.intp))
