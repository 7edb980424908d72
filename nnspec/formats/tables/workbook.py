"""A sheet of an Excel workbook as CSV with a line for each row, so that the rules of tables hold for it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from nnspec.errors import Place, SpecError, require
from nnspec.formats.refusal import parsing, reading
from nnspec.formats.tables.source import CHUNK_CHARACTERS, Chunk, Source
from nnspec.words import Names, listed, quoted, suggest

MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 20_000_000  # with the empty ones between, which take no room in the file
_MAX_PADDING = 200
_DECIMALS = re.compile(r"\.(0+)(?![0Ee])(%?)")


def sheet_chunks(source: Source) -> Iterator[Chunk]:
    chunks = _chunks(source, require("openpyxl", "files", Place(source.path)))
    while True:
        with reading(source.path, Place(source.path)), parsing():
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


def _chunks(source: Source, openpyxl: Any) -> Iterator[Chunk]:
    from zipfile import ZipFile

    with source.path.open("rb") as file:
        data = io.BytesIO(file.read(MAX_UNPACKED_BYTES))  # so that a file saved meanwhile changes nothing
        # No entry can unpack to more than it declares.
        if file.read(1) or sum(entry.file_size for entry in ZipFile(data).infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large(source, f"{MAX_UNPACKED_BYTES // 10**6} MB once unpacked")
    with closing(openpyxl.load_workbook(data, read_only=True, data_only=True, keep_links=False)) as book:
        sheet, text, cells, blank = _sheet(source, book.worksheets), io.StringIO(), 0, set()
        height, width = sheet.max_row or 1, min(sheet.max_column or 0, _MAX_PADDING)
        sheet.reset_dimensions()  # rows beyond the size that a sheet declares would be dropped
        for line, row in enumerate(sheet.iter_rows(), 1):
            if (cells := cells + max(len(row), width, 10)) > MAX_CELLS:
                raise _too_large(source, f"{MAX_CELLS:,} cells in a sheet")
            values = list(map(_text, row))
            if row and not any(values) and all(cell.data_type == "n" for cell in row):
                blank.add(line)
            csv.writer(text, lineterminator="\n").writerow(values + [""] * (width - len(values)))
            if text.tell() > CHUNK_CHARACTERS:
                yield Chunk(text.getvalue(), min(1.0, line / height))
                text = io.StringIO()
    if blank:  # a row of formulas looks empty until a spreadsheet program has computed them
        with closing(openpyxl.load_workbook(data, read_only=True, keep_links=False)) as book:
            (sheet := book[sheet.title]).reset_dimensions()
            for line, row in enumerate(sheet.iter_rows(max_row=max(blank), values_only=True), 1):
                if line in blank and any(row):
                    raise source.error("these formulas have no values; save the file in Excel", line)
    yield Chunk(text.getvalue(), 1.0)


def _text(cell: Any) -> str:
    """The stored value. A number keeps the zeros that its format shows, since they set its tolerance."""
    if type(cell.value) in (int, float) and (shown := _DECIMALS.search(cell.number_format)):
        padded = f"{cell.value:.{len(shown[1]) + 2 * len(shown[2])}f}"
        if float(padded) == cell.value:
            return padded
    return "" if cell.value is None else " ".join(str(cell.value).splitlines())


def _sheet(source: Source, sheets: list[Any]) -> Any:
    titles, name = [sheet.title for sheet in sheets], source.request.sheet
    if name is not None:
        if (index := Names(titles).find(name)) is None:
            raise source.error(f"this workbook has no sheet {quoted(name)}; {suggest(name, titles)}")
        return sheets[index]
    used = [sheet for sheet in sheets if next(sheet.iter_rows(), None) is not None]
    if len(used) > 1:
        remedy = f"choose one, as in {source.request.option('sheet')} {used[0].title}"
        remedy = remedy if source.request.numbers else "save the one with the array as CSV"
        raise source.error(f"this workbook has the sheets {listed(titles)}; {remedy}")
    return (used or sheets)[0]


def _too_large(source: Source, limit: str) -> SpecError:
    return source.error(f"a workbook may hold {limit}; save the sheet as 'CSV UTF-8', which has no limit")
