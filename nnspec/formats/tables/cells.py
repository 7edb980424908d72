"""Records to a Batch. Every rule on what a row may hold is here."""

from collections.abc import Iterable
from itertools import chain
from operator import itemgetter

import numpy as np

from nnspec.engine.activations import Array
from nnspec.errors import SpecError
from nnspec.formats.tables.chunks import SPACES, Record, Source
from nnspec.formats.tables.layout import Layout
from nnspec.formats.tables.number_cells import holds_number, is_number
from nnspec.formats.tables.request import Batch, Texts
from nnspec.formats.tables.totals import may_hold_caption
from nnspec.formats.tables.workbook import UNCALCULATED
from nnspec.words import count, quoted


def to_batch(source: Source, layout: Layout, records: list[Record], share: float) -> Batch:
    for record in records:
        if len(record.cells) != layout.width or record.line != record.end:
            _check_and_pad(source, layout, record)
    rows = [record.cells for record in records]
    if layout.notation.is_workbook:
        _refuse_uncalculated(source, layout, records)
    numbers = _numbers(source, layout, records, rows)
    halves = [layout.notation.half_digit(row[index]) for row in rows for index in layout.digits]
    texts = []
    for index in layout.texts:
        cells = [row[index] for row in rows]
        texts.append(Texts.of(layout.title(index), cells))
    return Batch(
        numbers=numbers.reshape(len(rows), -1),
        texts=texts,
        rows=np.array([record.line for record in records]),
        share=share,
        half_digits=np.array(halves).reshape(len(rows), -1),
        captions=_captions(layout, rows),
    )


def _numbers(source: Source, layout: Layout, records: list[Record], rows: list[list[str]]) -> Array:
    """The numbers of all rows, one row after another. Plain ones are read all at once."""
    picked: Iterable[str] = map(itemgetter(*layout.numbers), rows)
    if len(layout.numbers) > 1:  # itemgetter then gives a tuple for each row
        picked = chain.from_iterable(picked)
    plain = layout.notation.plain(list(picked))
    if plain is not None:
        return plain
    numbers = []
    for record in records:
        for index in layout.numbers:
            numbers.append(_number(source, layout, record, index, rows))
    return np.array(numbers)


def _captions(layout: Layout, rows: list[list[str]]) -> list[Texts]:
    columns = []
    for index in layout.captions:
        cells = [row[index] for row in rows]
        if may_hold_caption(cells):
            columns.append(Texts.of(layout.title(index), cells))
    return columns


def _refuse_uncalculated(source: Source, layout: Layout, records: list[Record]) -> None:
    for line, _, cells in records:
        for index in layout.numbers + layout.texts:
            if cells[index] == UNCALCULATED:
                cause = f"{_where(layout, line, index)} is a formula that was never calculated"
                remedy = "open the file in Excel and save it, or write values in place of formulas"
                raise source.error(f"{cause}; {remedy}", line)


def _where(layout: Layout, line: int, index: int) -> str:
    title = f" ({quoted(layout.titles[index])})" if layout.titles else ""
    return f"row {line}, column {index + 1}{title}"


def _if_no_row(source: Source, layout: Layout, record: Record) -> str:
    """The end of a message about a line that may be a header or a footer, and not a bad row."""
    request = source.request
    line = record.line
    first = layout.skip + 1
    if request.rows or layout.has_numbers(record.cells):
        return ""
    if line > first:
        return f"; if the table ends above it, write {request.offer_rows(first, line - 1)}"
    offer = request.offer_rows(record.end + 1)
    if request.names:  # names would make this line the header
        offer += " and give the columns by number"
    return f"; if the rows start below it, write {offer}"


def _check_and_pad(source: Source, layout: Layout, record: Record) -> None:
    """Gives a record the width of the table, or refuses it."""
    line, end, cells = record
    if line != end and layout.rows_within(cells) > 1:
        cause = f"a quote joins rows {line} to {end} into one"
        remedy = 'close it on its own line, and write "" for a quote inside a cell'
        raise source.error(f"{cause}; {remedy}", line)
    has_extra_cells = any(map(str.strip, cells[layout.width :]))
    # Empty cells at the end may be left out. But between spaces, nobody can see which is empty.
    has_hidden_gap = layout.separator == SPACES and len(cells) != layout.width
    if has_extra_cells or has_hidden_gap:
        raise _wrong_width(source, layout, record)
    cells += [""] * (layout.width - len(cells))


def _wrong_width(source: Source, layout: Layout, record: Record) -> SpecError:
    line, _, cells = record
    first = "the header" if layout.titles else "the first row"
    cause = f"row {line} has {count(len(cells), 'cell')}, but {first} has {layout.width:,}"
    remedy = "give each row as many, and put quotes round a cell that holds the separator"
    is_first_row = line == layout.skip + 1
    if layout.titles and is_first_row and len(cells) == layout.width + 1:
        remedy += " (from R, save with row.names=FALSE)"
    return source.error(f"{cause}; {remedy}{_if_no_row(source, layout, record)}", line)


def _number(
    source: Source, layout: Layout, record: Record, index: int, rows: list[list[str]]
) -> float:
    cell = record.cells[index]
    try:
        return layout.notation.number(cell)
    except ValueError as error:
        cause = str(error)
        has_number_in_column = any(holds_number(row[index]) for row in rows)
        if source.request.numbers and cell.strip() and not has_number_in_column:
            cause = _words_in_column(source, layout, index, cell)
        elif not is_number(cell):
            cause += _if_no_row(source, layout, record)
        raise source.error(f"{_where(layout, record.line, index)} {cause}", record.line) from None


def _words_in_column(source: Source, layout: Layout, index: int, cell: str) -> str:
    cause = f"holds words such as {quoted(cell.strip())}, but a network needs numbers"
    inputs = source.request.numbers[0]
    is_output = layout.numbers.index(index) >= inputs.width
    if is_output:
        return f"{cause}; if they are labels, name the column with class: in place of output:"
    remedy = "turn them into numbers as in training (for example one-hot), or choose other columns"
    return f"{cause}; {remedy}"
