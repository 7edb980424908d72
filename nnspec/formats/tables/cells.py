"""Rows of cells to a Batch. Every rule on what a row may hold is here."""

from itertools import chain
from operator import itemgetter

import numpy as np

from nnspec.errors import Place, SpecError
from nnspec.formats.tables.chunks import SPACES, is_empty
from nnspec.formats.tables.layout import Layout
from nnspec.formats.tables.numbers import is_number
from nnspec.formats.tables.request import Batch, Texts
from nnspec.numerals import half_last_digit
from nnspec.words import count, quoted


def to_batch(layout: Layout, rows: list[list[str]], lines: list[int], share: float) -> Batch:
    for row, line in zip(rows, lines, strict=True):
        if len(row) != layout.width:
            _fit(layout, row, line)
    picked = map(itemgetter(*layout.numbers), rows)
    cells = list(chain.from_iterable(picked) if len(layout.numbers) > 1 else picked)
    numbers = layout.notation.plain(cells)
    if numbers is None:
        numbers = np.array([_numbers(layout, row, line) for row, line in zip(rows, lines, strict=True)])
    texts = [Texts.of(layout.title(i), [row[i] for row in rows]) for i in layout.texts]
    halves = [
        [half_last_digit(row[i].replace(layout.notation.mark, ".")) for i in layout.digits] for row in rows
    ]
    return Batch(numbers.reshape(len(rows), -1), texts, np.array(lines), share, np.array(halves))


def _fit(layout: Layout, row: list[str], line: int) -> None:
    """Empty cells at the end may be left out, except where spaces separate: there a gap cannot be seen."""
    if not is_empty(row[layout.width :]) or layout.separator == SPACES:
        first = "the header" if layout.titles else "the first row"
        sizes = f"row {line} has {count(len(row), 'cell')}, but {first} has {layout.width:,}"
        remedy = "give each row as many, and put quotes round a cell that holds the separator"
        raise SpecError.at(Place(layout.path, line), f"{sizes}; {remedy}")
    row += [""] * (layout.width - len(row))


def _numbers(layout: Layout, row: list[str], line: int) -> list[float]:
    numbers = []
    for index in layout.numbers:
        try:
            numbers.append(layout.notation.number(row[index]))
        except ValueError as error:
            title = f" ({quoted(layout.titles[index])})" if layout.titles else ""
            message = f"row {line}, column {index + 1}{title} {error}"
            if not layout.titles and line == layout.skip + 1 and not any(map(is_number, row)):
                message += ". If this is a header, give the columns by name: numbers skip no row"
            raise SpecError.at(Place(layout.path, line), message) from None
    return numbers
