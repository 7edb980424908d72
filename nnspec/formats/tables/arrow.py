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
from nnspec.formats.tables.request import Batch, Texts
from nnspec.formats.tables.totals import CAPTION_PATTERN
from nnspec.numerals import MAX_WHOLE, TRUTH_VALUES


class Clean(NamedTuple):
    """The rows of a chunk of so many lines, numbered from 1 and read with this decimal mark."""

    batch: Batch
    lines: int
    mark: str


class _Numbers(NamedTuple):
    """A column's numbers and, if it was read as text, half a unit in the last digit of each."""

    values: Array
    half_digits: Array | None


def read_clean(layout: Layout, chunk: Chunk) -> Clean | None:
    """Mostly runs without the GIL, so that threads can share the work."""
    mark = layout.notation.mark
    if batch := _batch(layout, chunk, mark):
        return Clean(batch, len(batch.rows), mark)

    # Try again without the empty lines, if there are any.
    lines = chunk.text.removesuffix("\n").split("\n")
    filled = [number for number, line in enumerate(lines, 1) if line.strip(layout.separator)]
    if len(filled) == len(lines):
        return None
    text = "\n".join([lines[number - 1] for number in filled])
    if batch := _batch(layout, Chunk(text, chunk.share), mark):
        return Clean(batch._replace(rows=np.array(filled)), len(lines), mark)
    return None


def _batch(layout: Layout, chunk: Chunk, mark: str) -> Batch | None:
    try:
        data = chunk.text.encode()
        columns = _columns(layout, data, mark)
        read = {
            index: _numbers(columns[index], index in layout.truths, mark)
            for index in layout.numbers
        }
    except (ValueError, KeyError):  # pyarrow's errors of content are ValueErrors
        return None
    numbers = np.array([read[index].values for index in layout.numbers]).T
    rows = len(numbers)
    is_ordinary = numbers.min() > -MAX_WHOLE and numbers.max() < MAX_WHOLE  # false for NaN too
    if b"\0" in data or not is_ordinary or not _quotes_are_plain(data, layout.separator, rows):
        return None

    halves = np.array([read[index].half_digits for index in layout.digits])
    captions = []
    for index in layout.captions:
        if _holds_caption(columns[index]):
            captions.append(_texts(layout.title(index), columns[index].dictionary_encode()))
    return Batch(
        numbers=numbers,
        texts=[_texts(layout.title(index), columns[index]) for index in layout.texts],
        rows=np.arange(1, rows + 1),
        share=chunk.share,
        half_digits=halves.reshape(-1, rows).T,
        captions=captions,
    )


def _columns(layout: Layout, data: bytes, mark: str) -> dict[int, pa.Array]:
    """The columns that are needed, by index."""
    types = _column_types(layout)
    names = [str(index) for index in range(layout.width)]
    table = arrow_csv.read_csv(
        pa.BufferReader(data),
        arrow_csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
        arrow_csv.ParseOptions(delimiter=layout.separator, ignore_empty_lines=False),
        arrow_csv.ConvertOptions(
            column_types={str(index): kind for index, kind in types.items()},
            include_columns=[str(index) for index in types],
            null_values=[],
            decimal_point=mark,
        ),
    )
    (block,) = table.to_batches()  # just one, since block_size covers all the data
    return dict(zip(types, block.columns, strict=True))


def _column_types(layout: Layout) -> dict[int, pa.DataType]:
    """Where a column has several uses, the later line wins."""
    repeating_text = pa.dictionary(pa.int32(), pa.string())
    types = dict.fromkeys(layout.captions, pa.string())
    types |= dict.fromkeys(layout.numbers, pa.float64())
    types |= dict.fromkeys(layout.digits, pa.string())
    types |= dict.fromkeys(layout.texts + layout.truths, repeating_text)
    return types


def _holds_caption(column: pa.Array) -> bool:
    from pyarrow import compute

    cells = column.dictionary if isinstance(column, pa.DictionaryArray) else column
    return bool(compute.match_substring_regex(cells, CAPTION_PATTERN).true_count)


def _quotes_are_plain(data: bytes, separator: str, rows: int) -> bool:
    """Whether each line is one row, and quotes enclose whole cells. pyarrow is more lenient."""
    if b'"' not in data:
        return True
    # With a line break at each end, every quote has a byte on both sides.
    codes = np.frombuffer(b"\n" + data.removesuffix(b"\n") + b"\n", np.uint8)
    quotes = np.flatnonzero(codes == ord('"'))
    if len(quotes) % 2 == 1:
        return False
    before_opening = codes[quotes[::2] - 1].tobytes()
    after_closing = codes[quotes[1::2] + 1].tobytes()
    allowed = f'"\n{separator}'.encode()
    strays = (before_opening + after_closing).translate(None, delete=allowed)
    lines = int(np.count_nonzero(codes == ord("\n"))) - 1
    return not strays and lines == rows


def _numbers(column: pa.Array, is_truth: bool, mark: str) -> _Numbers:
    if column.type == pa.float64():
        return _Numbers(_floats(column), None)
    if is_truth:
        _, words, codes = _texts("", column)
        values = np.array([TRUTH_VALUES[word.lower()] for word in words])
        return _Numbers(values[codes], np.full(len(codes), np.inf))
    from pyarrow import compute

    column = compute.ascii_trim(column.cast(pa.string()), " ")
    if mark == ",":
        column = compute.replace_substring(column, ".", "?")  # so that a point makes the cast fail
        column = compute.replace_substring(column, ",", ".")
    return _Numbers(_floats(column.cast(pa.float64())), _half_digits(column))


def _floats(column: pa.Array) -> Array:
    return np.asarray(np.from_dlpack(column), np.float64)


def _half_digits(column: pa.Array) -> Array:
    """`half_last_digit` for a whole column of numbers as text."""
    from pyarrow import compute

    # A tail is what follows the digits: an exponent such as e-3, or nothing.
    tail_column = compute.ascii_ltrim(column, "+-.0123456789")
    _, tails, codes = _texts("", tail_column.dictionary_encode())
    exponents = np.array([float(tail[1:] or 0) for tail in tails])[codes]
    tail_lengths = np.array([len(tail) for tail in tails])[codes]
    ends = np.from_dlpack(compute.binary_length(column)) - tail_lengths
    points = np.from_dlpack(compute.find_substring(column, "."))
    decimals = np.where(points < 0, 0, ends - points - 1)
    with np.errstate(all="ignore"):
        halves: Array = 0.5 * 10.0 ** (exponents - decimals)
    return halves


def _texts(title: str, column: pa.DictionaryArray) -> Texts:
    values = [value.lstrip(" ") for value in column.dictionary.to_pylist()]
    return Texts(title, values, np.asarray(np.from_dlpack(column.indices), np.intp))
