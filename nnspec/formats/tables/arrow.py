"""A shortcut through pyarrow, for chunks in which every line is a clean row or an empty one.

It judges nothing. At anything else it declines, and the csv module reads the chunk.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from nnspec.engine.activations import Array
from nnspec.formats.tables.chunks import Chunk
from nnspec.formats.tables.layout import Layout
from nnspec.formats.tables.number_cells import MAX_EXACT
from nnspec.formats.tables.request import Batch, Texts
from nnspec.formats.tables.totals import CAPTION_PATTERN
from nnspec.numerals import TRUTH_VALUES


class Clean(NamedTuple):
    """The rows of a chunk of so many lines, numbered from 1 and read with this decimal mark."""

    batch: Batch
    lines: int
    mark: str


def read_clean(layout: Layout, chunk: Chunk) -> Clean | None:
    """Mostly runs without the GIL, so that threads can share the work."""
    mark = layout.notation.mark
    if batch := _batch(layout, chunk, mark):
        return Clean(batch, len(batch.rows), mark)
    lines = chunk.text.removesuffix("\n").split("\n")
    filled = [number for number, line in enumerate(lines, 1) if line.strip(layout.separator)]
    chunk = chunk._replace(text="\n".join([lines[number - 1] for number in filled]))
    if len(filled) < len(lines) and (batch := _batch(layout, chunk, mark)):
        return Clean(batch._replace(rows=np.array(filled)), len(lines), mark)
    return None


def _batch(layout: Layout, chunk: Chunk, mark: str) -> Batch | None:
    names, texts = list(map(str, range(layout.width))), layout.texts
    types = dict.fromkeys(layout.captions, pa.string())
    types |= dict.fromkeys(layout.numbers, pa.float64())
    types |= dict.fromkeys(texts + layout.truths, pa.dictionary(pa.int32(), pa.string()))
    types |= dict.fromkeys(set(layout.digits) - set(layout.truths) - set(texts), pa.string())
    try:
        data = chunk.text.encode()
        (table,) = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
            arrow_csv.ParseOptions(delimiter=layout.separator, ignore_empty_lines=False),
            arrow_csv.ConvertOptions(
                column_types={str(index): kind for index, kind in types.items()},
                include_columns=list(map(str, types)),
                null_values=[],
                decimal_point=mark,
            ),
        ).to_batches()
        columns = dict(zip(types, table.columns, strict=True))
        read = {i: _numbers(columns[i], i in layout.truths, mark) for i in layout.numbers}
    except (ValueError, KeyError):  # pyarrow's errors of content are ValueErrors
        return None
    numbers = np.array([read[i][0] for i in layout.numbers]).T
    is_ordinary = numbers.min() > -MAX_EXACT and numbers.max() < MAX_EXACT  # false for NaN too
    if 0 in data or not is_ordinary or not _quotes_are_plain(data, layout.separator, len(table)):
        return None
    halves = np.array([read[i][1] for i in layout.digits]).reshape(-1, len(table)).T
    words = [_texts(layout.title(i), columns[i]) for i in texts]
    captions = [
        _texts(layout.title(i), columns[i].dictionary_encode())
        for i in layout.captions
        if _holds_caption(columns[i])
    ]
    return Batch(numbers, words, np.arange(1, len(table) + 1), chunk.share, halves, captions)


def _holds_caption(column: pa.Array) -> bool:
    from pyarrow import compute

    cells = column.dictionary if isinstance(column, pa.DictionaryArray) else column
    return bool(compute.match_substring_regex(cells, CAPTION_PATTERN).true_count)


def _quotes_are_plain(data: bytes, separator: str, rows: int) -> bool:
    """Whether each line is one row, and quotes enclose whole cells. pyarrow itself is more lenient."""
    if b'"' not in data:
        return True
    codes = np.frombuffer(b"\n" + data.removesuffix(b"\n") + b"\n", np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    outside = np.concatenate([codes[quotes[::2] - 1], codes[quotes[1::2] + 1]]).tobytes()
    is_enclosed = not outside.translate(None, f'"\n{separator}'.encode())
    return is_enclosed and len(quotes) % 2 == 0 and np.count_nonzero(codes == ord("\n")) == rows + 1


def _numbers(column: pa.Array, is_truth: bool, mark: str) -> tuple[Array, Array | None]:
    """A column's numbers and, if it was read as text, half a unit in the last digit of each."""
    if column.type == pa.float64():
        return np.asarray(np.from_dlpack(column), np.float64), None
    if is_truth:
        _, values, codes = _texts("", column)
        return np.array([TRUTH_VALUES[value.lower()] for value in values])[codes], np.full(len(codes), np.inf)
    from pyarrow import compute

    column = compute.ascii_trim(column.cast(pa.string()), " ")
    if mark == ",":
        column = compute.replace_substring(compute.replace_substring(column, ".", "?"), ",", ".")
    numbers = np.asarray(np.from_dlpack(column.cast(pa.float64())), np.float64)
    _, tails, codes = _texts("", compute.ascii_ltrim(column, "+-.0123456789").dictionary_encode())
    exponents = np.array([float(tail[1:] or 0) for tail in tails])[codes]
    ends = np.from_dlpack(compute.binary_length(column)) - np.array(list(map(len, tails)))[codes]
    points = np.from_dlpack(compute.find_substring(column, "."))
    with np.errstate(all="ignore"):
        return numbers, 0.5 * 10.0 ** (exponents - np.where(points < 0, 0, ends - points - 1))


def _texts(title: str, column: pa.DictionaryArray) -> Texts:
    values = [value.lstrip(" ") for value in column.dictionary.to_pylist()]
    return Texts(title, values, np.asarray(np.from_dlpack(column.indices), np.intp))
