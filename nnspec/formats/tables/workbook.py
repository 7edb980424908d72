"""A sheet of an Excel workbook as CSV, a line for each row, so that the rules of tables hold."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import repeat
from typing import Any, NamedTuple

from nnspec.errors import Place, SpecError, require
from nnspec.formats.refusal import parsing, reading
from nnspec.formats.tables.chunks import CHUNK_CHARACTERS, Chunk, Source
from nnspec.formats.tables.layout import cell_at
from nnspec.words import Names, listed, quoted, suggest

Row = Sequence[Any]  # of openpyxl's cells

UNCALCULATED = "#UNCALCULATED!"  # stands for a formula without a result; refused where it is read
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 20_000_000  # with the empty ones between, which take no room in the file
_LEAST_ROW_COST = 10  # in cells: an empty row takes time too
_CHARACTERS_PER_CELL = 20  # a long text that is copied into merged cells counts as several
_MAX_PADDED_WIDTH = 200  # rows are padded to the sheet's width, which may be declared far too large
# The decimals of a number format such as 0.00, 0.0% or 0.00E+00.
_DECIMALS = re.compile(r"\.(?P<zeros>0+)(?P<percent>%?)(?P<exponent>[Ee]?)")


def sheet_chunks(source: Source) -> Iterator[Chunk]:
    place = Place(source.path)
    chunks = _chunks(source, require("openpyxl", "files", place))
    while True:
        # Only the reading is guarded, and not what the caller does between chunks.
        with reading(source.path, place), parsing():
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


def _chunks(source: Source, openpyxl: Any) -> Iterator[Chunk]:
    from zipfile import ZipFile

    from nnspec.formats.tables.sheet_xml import sheet_facts

    data = _checked_copy(source)

    def opened(with_results: bool) -> Any:
        options = {"read_only": True, "data_only": with_results, "keep_links": False}
        return closing(openpyxl.load_workbook(data, **options))

    with ExitStack() as books:
        book = books.enter_context(opened(with_results=True))
        sheet = _sheet(source, book.worksheets)
        height = sheet.max_row or 1
        width = min(sheet.max_column or 0, _MAX_PADDED_WIDTH)
        facts = sheet_facts(ZipFile(data), sheet.title)
        formulas: Iterable[Row] = repeat(())
        if facts.has_formulas:
            as_typed = books.enter_context(opened(with_results=False))
            formulas = _rows(as_typed[sheet.title])
        corners = map(openpyxl.utils.range_boundaries, facts.merged)
        merges = _Merges([_Block(*ends) for ends in corners])

        text = io.StringIO()
        cells = 0
        rows = zip(_rows(sheet), formulas, strict=False)
        for line, (row, typed_row) in enumerate(rows, 1):
            values = _values(row, typed_row, facts.awaits_calculation)
            cells += merges.fill(line, values)
            cells += max(len(values), width, _LEAST_ROW_COST)
            if cells > MAX_CELLS:
                raise _too_large(source, f"{MAX_CELLS:,} cells in a sheet")
            padding = [""] * (width - len(values))
            csv.writer(text, lineterminator="\n").writerow(values + padding)
            if text.tell() > CHUNK_CHARACTERS:
                yield Chunk(text.getvalue(), min(1.0, line / height))
                text = io.StringIO()
    yield Chunk(text.getvalue(), 1.0)


def _checked_copy(source: Source) -> io.BytesIO:
    """The file in memory, so that saving it meanwhile changes nothing."""
    from zipfile import ZipFile

    too_large = _too_large(source, f"{MAX_UNPACKED_BYTES // 10**6} MB once unpacked")
    with source.path.open("rb") as file:
        data = io.BytesIO(file.read(MAX_UNPACKED_BYTES))
        if file.read(1):
            raise too_large
    # No entry can unpack to more than it declares.
    unpacked_size = sum(entry.file_size for entry in ZipFile(data).infolist())
    if unpacked_size > MAX_UNPACKED_BYTES:
        raise too_large
    return data


def _rows(sheet: Any) -> Iterable[Row]:
    sheet.reset_dimensions()  # rows beyond the size that a sheet declares would be dropped
    rows: Iterable[Row] = sheet.iter_rows()
    return rows


def _values(row: Row, typed_row: Row, awaits_calculation: bool) -> list[str]:
    """`typed_row` has the formulas where `row` has their results."""
    values = list(map(_text, row))
    for index, typed in enumerate(typed_row):
        is_formula = typed.data_type == "f"
        if is_formula and (awaits_calculation or _has_no_result(row[index])):
            values[index] = UNCALCULATED
    return values


def _has_no_result(cell: Any) -> bool:
    """A result of "" has no value either, but it has the type of text."""
    return cell.value is None and cell.data_type == "n"


class _Block(NamedTuple):
    """Merged cells. Columns and rows count from 1, and the last ones belong to it."""

    left: int
    top: int
    right: int
    bottom: int


class _Merges:
    """Gives each cell of a merged block the value that the sheet stores in its first."""

    def __init__(self, blocks: list[_Block]) -> None:
        self.starting_at: dict[int, list[_Block]] = {}
        for block in blocks:
            self.starting_at.setdefault(block.top, []).append(block)
        self.current: dict[_Block, str] = {}

    def fill(self, line: int, values: list[str]) -> int:
        """Changes the values of a row. Returns how many cells that took, for the limit."""
        for block in list(self.current):
            if block.bottom < line:
                del self.current[block]
        for block in self.starting_at.get(line, ()):
            self.current[block] = cell_at(values, block.left - 1)
        if not self.current:
            return 0

        stored = [number for number, value in enumerate(values, 1) if value]
        cells = len(self.current)
        for block, value in self.current.items():
            # A row with nothing beside the block is a title, or the lower half of a tall row.
            has_more = bool(stored) and (stored[0] < block.left or stored[-1] > block.right)
            if has_more and cells <= MAX_CELLS:
                width = block.right - block.left + 1
                values += [""] * (block.right - len(values))
                values[block.left - 1 : block.right] = [value] * width
                cells += width * (1 + len(value) // _CHARACTERS_PER_CELL)
        return cells


def _text(cell: Any) -> str:
    """The stored value. A number keeps the zeros that its format shows: they set its tolerance."""
    if cell.value is None:
        return ""
    shown = _DECIMALS.search(cell.number_format) if type(cell.value) in (int, float) else None
    if shown:
        decimals = len(shown["zeros"])
        if shown["percent"]:
            decimals += 2  # 12.5% is stored as 0.125
        style = "e" if shown["exponent"] else "f"
        padded = f"{cell.value:.{decimals}{style}}"
        if float(padded) == cell.value:
            return padded
    return " ".join(str(cell.value).splitlines())


def _sheet(source: Source, sheets: list[Any]) -> Any:
    """The sheet that the user named, or else the only one that is not empty."""
    request = source.request
    titles = [sheet.title for sheet in sheets]
    if request.sheet is not None:
        index = Names(titles).find(request.sheet)
        if index is None:
            cause = f"this workbook has no sheet {quoted(request.sheet)}"
            raise source.error(f"{cause}; {suggest(request.sheet, titles)}")
        return sheets[index]
    used = [sheet for sheet in sheets if next(sheet.iter_rows(), None) is not None]
    if len(used) > 1:
        if request.numbers:
            remedy = f"choose one, as in {request.option('sheet')} {used[0].title}"
        else:
            remedy = "save the one with the array as CSV"
        raise source.error(f"this workbook has the sheets {listed(titles)}; {remedy}")
    return used[0] if used else sheets[0]


def _too_large(source: Source, limit: str) -> SpecError:
    remedy = "save the sheet as 'CSV UTF-8', which has no limit"
    return source.error(f"a workbook may hold {limit}; {remedy}")
