"""A file of arrays as a table: each array has a row per example."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.errors import Place, SpecError
from nnspec.formats.arrays.opening import Contents
from nnspec.formats.arrays.stored import Stored, holds_text, size_text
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
    """Some columns of an array, whose first axis counts the examples."""

    name: str
    array: Stored
    columns: range

    def cut(self, rows: slice) -> Stored:
        """These rows, as a matrix. Cutting a batch at a time avoids a copy of the whole array."""
        block = self.array[rows]
        return block.reshape(len(block), -1)[:, self.columns.start : self.columns.stop]


def read_array_rows(contents: Contents, request: Request) -> Iterator[Batch]:
    place = Place(contents.path)
    numbers: list[_Part] = []
    with_digits: list[_Part] = []
    for wanted in request.numbers:
        parts = _parts(contents, wanted)
        numbers += parts
        if wanted.digits:
            with_digits += parts
    labels = [part for wanted in request.texts for part in _parts(contents, wanted)]
    _check_parts(numbers, labels, place)

    halves = np.array([half for part in with_digits for half in _half_digits(part)])
    text_parts = _others(contents, numbers) if request.others else labels
    first, last = _first_and_last(request, contents.path.name, len(numbers[0].array))
    width = sum(len(part.columns) for part in numbers)
    rows_per_batch = 1 + _BATCH_NUMBERS // width
    for start in range(first - 1, last, rows_per_batch):
        end = min(last, start + rows_per_batch)
        rows = slice(start, end)
        yield Batch(
            numbers=np.hstack([_as_float64(part, rows, place) for part in numbers]),
            texts=[_texts(part, rows) for part in text_parts],
            rows=np.arange(start, end) + 1,
            share=end / last,
            half_digits=np.tile(halves, (end - start, 1)),
        )


def _check_parts(numbers: list[_Part], labels: list[_Part], place: Place) -> None:
    first = numbers[0]
    total = len(first.array)
    for part in numbers + labels:
        if len(part.array) != total:
            expected = f"{quoted(first.name)} has {count(total, 'row')}"
            found = f"{quoted(part.name)} has {len(part.array):,}"
            raise SpecError.at(place, f"{expected}, but {found}; give each array a row per example")
    for part in numbers:
        if holds_text(part.array):
            cause = f"{quoted(part.name)} holds text, where numbers belong"
            raise SpecError.at(place, f"{cause}; name another array")
    if not total:
        raise no_rows(place.file)


def _first_and_last(request: Request, file: str, total: int) -> tuple[int, int]:
    """The rows to read, counted from 1."""
    span = request.rows
    if span is None:
        return 1, total
    span.check_within(file, total, "row")
    return span.first, span.last or total


def _parts(contents: Contents, wanted: Wanted) -> list[_Part]:
    """Each item is the name of an array, or numbers some columns of the file's only array."""
    if not wanted.typed and contents.find(wanted.items[0]) is None:
        return [_only_array(contents, wanted)]
    parts = []
    for item in wanted.items:
        if positions(item) is not None and len(contents.arrays) == 1:
            parts.append(_numbered_columns(contents, wanted, item))
        else:
            parts.append(_named_array(contents, wanted, item))
    wanted.check_width(sum(len(part.columns) for part in parts))
    return parts


def _only_array(contents: Contents, wanted: Wanted) -> _Part:
    """The user chose no inputs. That is fine if the file has one array, of the right width."""
    example = "NAME"
    if len(contents.arrays) == 1:
        name, array = contents.pick(None, wanted.place)
        part = _whole(name, array, is_one_column=wanted.width == 1)
        if len(part.columns) == wanted.width:
            return part
        example = f"1..{wanted.width}"
    cause = f"{contents.path.name} holds {contents.listing()}"
    raise wanted.error(f"{cause}; say which are the inputs, as in {wanted.key} {example}")


def _numbered_columns(contents: Contents, wanted: Wanted, item: str) -> _Part:
    name, array = contents.pick(None, wanted.place)
    part = _whole(name, array, is_one_column=False)
    indices = by_position(wanted, item, len(part.columns))
    return part._replace(columns=range(indices[0], indices[-1] + 1))


def _named_array(contents: Contents, wanted: Wanted, item: str) -> _Part:
    name, array = contents.pick(item, wanted.place)
    if len(wanted.items) > 1:
        return _whole(name, array, is_one_column=True)
    part = _whole(name, array, is_one_column=wanted.width == 1)
    if len(part.columns) != wanted.width:
        raise _wrong_shape(wanted, name, array.shape)
    return part


def _whole(name: str, array: Stored, is_one_column: bool) -> _Part:
    """All of an array. A flat one is a column if `is_one_column`, and otherwise one example."""
    is_flat = array.ndim < 2 or (array.ndim == 2 and len(array) == 1)
    if is_flat:
        array = array.reshape((array.size, 1) if is_one_column else (1, array.size))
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
    """The unused columns of a file's only array, or else the other arrays with a value per row."""
    first = used[0]
    others = []
    if len(contents.arrays) == 1:
        taken = {index for part in used for index in part.columns}
        for index in range(prod(first.array.shape[1:])):
            if index not in taken:
                others.append(_Part(f"column {index + 1}", first.array, range(index, index + 1)))
        return others

    used_names = {part.name for part in used}
    for name, array in contents.arrays.items():
        if name not in used_names and isinstance(array, np.ndarray):
            part = _whole(name, array, is_one_column=True)
            if len(part.array) == len(first.array) and len(part.columns) == 1:
                others.append(part)
    return others


@np.errstate(all="ignore")
def _as_float64(part: _Part, rows: slice, place: Place) -> Array:
    """Refuses a number that is not finite, or a whole one that float64 would round."""
    stored = part.cut(rows)
    block = stored.astype(np.float64)
    if stored.dtype.kind in "iu":
        is_bad = block.astype(stored.dtype) != stored
        ending = TOO_MANY_DIGITS
    else:
        is_bad = ~np.isfinite(block)
        ending = "; fill in a number, or delete the row"
    if is_bad.any():
        row, column = np.argwhere(is_bad)[0]
        where = f"row {rows.start + row + 1}, column {part.columns[column] + 1}"
        if part.name:
            where += f" of {quoted(part.name)}"
        raise SpecError.at(place, f"{where} is {stored[row, column]}{ending}")
    return block


@np.errstate(all="ignore")
def _half_digits(part: _Part) -> Array:
    """Nobody typed these digits, so only a column of whole numbers counts as rounded."""
    stored = part.cut(slice(None))
    if stored.dtype.kind == "b":
        return np.full(len(part.columns), np.inf)
    is_whole = (stored == stored.round()).all(axis=0)
    return np.where(is_whole, 0.5, 0.0)


@np.errstate(all="ignore")
def _texts(part: _Part, rows: slice) -> Texts:
    values, codes = np.unique(part.cut(rows)[:, 0], return_inverse=True)
    title = part.name or f"column {part.columns[0] + 1}"
    words = [str(value) for value in values]
    if values.dtype.kind == "f":  # the label 2.0 is the class 2
        words = [word.removesuffix(".0") for word in words]
    return Texts(title, words, codes)
