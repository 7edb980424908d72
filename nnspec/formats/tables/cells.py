"""Records to a Batch. Every rule on what a row may hold is here."""

from itertools import chain
from operator import itemgetter

import numpy as np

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
            _fit(source, layout, record)
    rows = [record.cells for record in records]
    if layout.notation.is_workbook:
        _refuse_uncalculated(source, layout, records)
    picked = map(itemgetter(*layout.numbers), rows)
    numbers = layout.notation.plain(list(chain.from_iterable(picked) if len(layout.numbers) > 1 else picked))
    if numbers is None:
        numbers = np.array([_number(source, layout, r, i, rows) for r in records for i in layout.numbers])
    texts = [Texts.of(layout.title(i), [row[i] for row in rows]) for i in layout.texts]
    halves = np.array([layout.notation.half_digit(row[i]) for row in rows for i in layout.digits])
    lines = np.array([record.line for record in records])
    numbers, halves = numbers.reshape(len(rows), -1), halves.reshape(len(rows), -1)
    return Batch(numbers, texts, lines, share, halves, _captions(layout, rows))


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
    request, line, first = source.request, record.line, layout.skip + 1
    if request.rows or layout.has_numbers(record.cells):
        return ""
    if line > first:
        return f"; if the table ends above it, write {request.offer_rows(first, line - 1)}"
    offer = request.offer_rows(record.end + 1)
    if request.names:  # names would make this line the header
        offer += " and give the columns by number"
    return f"; if the rows start below it, write {offer}"


def _fit(source: Source, layout: Layout, record: Record) -> None:
    """Empty cells at the end may be left out, except where spaces separate: there a gap cannot be seen."""
    line, end, cells = record
    if line != end and layout.rows_within(cells) > 1:
        cause = f"a quote joins rows {line} to {end} into one"
        raise source.error(f'{cause}; close it on its own line, and write "" for a quote inside a cell', line)
    if "".join(cells[layout.width :]).strip() or (layout.separator == SPACES and len(cells) != layout.width):
        first = "the header" if layout.titles else "the first row"
        sizes = f"row {line} has {count(len(cells), 'cell')}, but {first} has {layout.width:,}"
        remedy = "give each row as many, and put quotes round a cell that holds the separator"
        if layout.titles and line == layout.skip + 1 and len(cells) == layout.width + 1:
            remedy += " (from R, save with row.names=FALSE)"
        raise source.error(f"{sizes}; {remedy}{_if_no_row(source, layout, record)}", line)
    cells += [""] * (layout.width - len(cells))


def _number(source: Source, layout: Layout, record: Record, index: int, rows: list[list[str]]) -> float:
    cell = record.cells[index]
    try:
        return layout.notation.number(cell)
    except ValueError as error:
        cause, wanted = str(error), source.request.numbers
        if wanted and cell.strip() and not any(holds_number(row[index]) for row in rows):
            remedy = "turn them into numbers as in training (for example one-hot), or choose other columns"
            if layout.numbers.index(index) >= wanted[0].width:
                remedy = "if they are labels, name the column with class: in place of output:"
            cause = f"holds words such as {quoted(cell.strip())}, but a network needs numbers; {remedy}"
        elif not is_number(cell):
            cause += _if_no_row(source, layout, record)
        raise source.error(f"{_where(layout, record.line, index)} {cause}", record.line) from None
