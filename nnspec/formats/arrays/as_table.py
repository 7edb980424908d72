"""A file of arrays as a table: each array has a row per example."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.errors import Place, SpecError
from nnspec.formats.arrays.formats import Stored, size_text
from nnspec.formats.arrays.opening import Contents
from nnspec.formats.tables.number_cells import TOO_MANY_DIGITS
from nnspec.formats.tables.request import (
    Batch,
    Request,
    Texts,
    Wanted,
    by_position,
    no_rows,
    positions,
)
from nnspec.words import count, quoted

_BATCH_NUMBERS = 1 << 18


class _Part(NamedTuple):
    """Some columns of an array, whose first axis counts the examples. They are copied a batch at a time."""

    name: str
    array: Stored
    columns: range

    def cut(self, rows: slice) -> Stored:
        block = self.array[rows]
        return block.reshape(len(block), -1)[:, self.columns.start : self.columns.stop]


def read_array_rows(contents: Contents, request: Request) -> Iterator[Batch]:
    found = [_parts(contents, wanted) for wanted in request.numbers]
    numbers = [part for parts in found for part in parts]
    labels = [part for wanted in request.texts for part in _parts(contents, wanted)]
    total, place = len(numbers[0].array), Place(contents.path)
    for part in numbers + labels:
        if len(part.array) != total:
            sizes = f"{quoted(part.name)} has {len(part.array):,}"
            cause = f"{quoted(numbers[0].name)} has {count(total, 'row')}, but {sizes}"
            raise SpecError.at(place, f"{cause}; give each array a row per example")
    for part in numbers:
        if part.array.dtype.kind in "UO":
            cause = f"{quoted(part.name)} holds text, where numbers belong"
            raise SpecError.at(place, f"{cause}; name another array")
    if not total:
        raise no_rows(contents.path)
    with_digits = (p for wanted, ps in zip(request.numbers, found, strict=True) if wanted.digits for p in ps)
    halves = np.array([half for part in with_digits for half in _half_digits(part)])
    texts = _others(contents, numbers) if request.others else labels
    first, last = 1, total
    if span := request.rows:
        span.check_within(contents.path.name, total, "row")
        first, last = span.first, span.last or total
    step = 1 + _BATCH_NUMBERS // sum(len(part.columns) for part in numbers)
    for start in range(first - 1, last, step):
        rows = slice(start, end := min(last, start + step))
        block = np.hstack([_finite(part, rows, place) for part in numbers])
        words = [_texts(part, rows) for part in texts]
        half_digits = np.tile(halves, (end - start, 1))
        yield Batch(block, words, np.arange(start, end) + 1, end / last, half_digits)


def _parts(contents: Contents, wanted: Wanted) -> list[_Part]:
    if not wanted.typed and contents.find(wanted.items[0]) is None:
        only = _whole(*contents.pick(None, wanted.place), wanted.width) if len(contents.arrays) == 1 else None
        if only is None or len(only.columns) != wanted.width:
            cause = f"{contents.path.name} holds {contents.listing()}"
            example = f"1..{wanted.width}" if len(contents.arrays) == 1 else "NAME"
            raise wanted.error(f"{cause}; say which are the inputs, as in {wanted.key} {example}")
        return [only]
    parts = []
    for item in wanted.items:
        if positions(item) is not None and len(contents.arrays) == 1:
            part = _whole(*contents.pick(None, wanted.place), 0)
            indices = by_position(wanted, item, len(part.columns))
            parts.append(part._replace(columns=range(indices[0], indices[-1] + 1)))
            continue
        name, array = contents.pick(item, wanted.place)
        parts.append(_whole(name, array, wanted.width if len(wanted.items) == 1 else 1))
        if len(wanted.items) == 1 and len(parts[0].columns) != wanted.width:
            raise _wrong_shape(wanted, name, array.shape)
    wanted.check_width(sum(len(part.columns) for part in parts))
    return parts


def _whole(name: str, array: Stored, width: int) -> _Part:
    """A flat list or a single row is one column where one is wanted, and otherwise one example."""
    if array.ndim < 2 or (array.ndim == 2 and len(array) == 1):
        array = array.reshape((array.size, 1) if width == 1 else (1, array.size))
    return _Part(name, array, range(prod(array.shape[1:])))


def _wrong_shape(wanted: Wanted, name: str, shape: tuple[int, ...]) -> SpecError:
    remedy = "name another array"
    if len(shape) == 2 and shape[0] == wanted.width:
        remedy = "transpose it"
    elif wanted.key == "class:":
        remedy = "save one label per row or, for one-hot rows, their argmax"
    rule = f"{wanted.key} needs a row per example and {count(wanted.width, 'column')}"
    return wanted.error(f"{rule}, but {quoted(name)} is {size_text(shape)}; {remedy}")


def _others(contents: Contents, used: list[_Part]) -> list[_Part]:
    """The unused columns of a file's only array, or else the other arrays that have a value per row."""
    first = used[0]
    if len(contents.arrays) == 1:
        taken = {index for part in used for index in part.columns}
        spare = (i for i in range(prod(first.array.shape[1:])) if i not in taken)
        return [_Part(f"column {i + 1}", first.array, range(i, i + 1)) for i in spare]
    names = {part.name for part in used}
    arrays = {n: a for n, a in contents.arrays.items() if n not in names and isinstance(a, np.ndarray)}
    parts = (_whole(name, array, 1) for name, array in arrays.items())
    return [part for part in parts if len(part.array) == len(first.array) and len(part.columns) == 1]


@np.errstate(all="ignore")
def _finite(part: _Part, rows: slice, place: Place) -> Array:
    stored = part.cut(rows)
    block = stored.astype(np.float64)
    is_whole = stored.dtype.kind in "iu"
    if (lost := block.astype(stored.dtype) != stored if is_whole else ~np.isfinite(block)).any():
        row, column = np.argwhere(lost)[0]
        where = f"row {rows.start + row + 1}, column {part.columns[column] + 1}"
        where += f" of {quoted(part.name)}" if part.name else ""
        remedy = TOO_MANY_DIGITS if is_whole else "; fill in a number, or delete the row"
        raise SpecError.at(place, f"{where} is {stored[row, column]}{remedy}")
    return block


@np.errstate(all="ignore")
def _half_digits(part: _Part) -> Array:
    """Nobody typed these digits, so only a column of whole numbers counts as rounded."""
    stored = part.cut(slice(None))
    if stored.dtype.kind == "b":
        return np.full(len(part.columns), np.inf)
    return np.where((stored == stored.round()).all(axis=0), 0.5, 0.0)


@np.errstate(all="ignore")
def _texts(part: _Part, rows: slice) -> Texts:
    values, codes = np.unique(part.cut(rows)[:, 0], return_inverse=True)
    title = part.name or f"column {part.columns[0] + 1}"
    suffix = ".0" if values.dtype.kind == "f" else ""
    return Texts(title, [str(value).removesuffix(suffix) for value in values], codes)
