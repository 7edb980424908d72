"""What the top of a file says of the rest: its separator, its header and its decimal mark."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Place, SpecError
from nnspec.formats.tables.chunks import SPACES, decoded, is_empty, records
from nnspec.formats.tables.header import Header
from nnspec.formats.tables.numbers import Notation, is_number
from nnspec.formats.tables.request import Request, Wanted, by_position, positions

TOP_LINES = 300
_SEPARATORS = ("\t", ";", ",", "|", "，", SPACES)  # the earlier wins where two would do
_COMMENT = re.compile(r"\s*[#%]+\s")
_NO_VALUE = re.compile(r"[+-]?(nan|inf|infinity)|n/?a|#.+[!?A]", re.IGNORECASE)
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\s*', re.IGNORECASE)  # a first line that Excel obeys


class Layout(NamedTuple):
    """How to read a file's rows.

    Attributes:
        skip: The lines above the first row.
        width: How many cells a row may have.
        titles: The header, if there is one.
        numbers: The indices of the columns to read as numbers.
        texts: The indices of those to read as text.
    """

    path: Path
    separator: str
    notation: Notation
    skip: int
    width: int
    titles: list[str]
    numbers: list[int]
    texts: list[int]
    digits: list[int]

    def has_numbers(self, cells: list[str]) -> bool:
        return all(i < len(cells) and is_number(cells[i]) for i in self.numbers)

    def title(self, index: int) -> str:
        return self.titles[index] if self.titles else f"column {index + 1}"


class _Row(NamedTuple):
    """A row that is not empty, with the counts of lines before it and up to its end."""

    separator: str
    start: int
    end: int
    cells: list[str]


class Top:
    """The first lines of a file."""

    def __init__(self, path: Path, data: bytes) -> None:
        lines = b"".join(islice(BytesIO(data), TOP_LINES)).splitlines(keepends=True)[:TOP_LINES]
        self.path, self.lines = path, list(decoded(lines, path, 1))
        self._sizes = list(map(len, lines))
        text = "".join(self.lines)
        self.separators = [separator for separator in _SEPARATORS if separator in text] or [","]
        if "\t" in text and SPACES not in text:
            self.separators.append(SPACES)
        if self.lines and (declared := _DECLARED.fullmatch(self.lines[0])):
            self.separators, self.lines[0] = [declared[1]], "\n"

    def size_of(self, lines: int) -> int:
        """How many bytes the first lines take."""
        return sum(self._sizes[:lines])

    def for_request(self, request: Request) -> Layout:
        names = [item for part in request.parts for item in part.items if positions(item) is None]
        header = self._header(names) if names else None
        if header:
            return self._named(header, request)
        first = self._first_row()
        if request.others and not names and (header := self._unannounced_header(request.numbers[0], first)):
            return self._named(header, request)
        if names and not any(map(is_number, first.cells)):
            return self._named(first, request)
        if names:
            request = self._without_names(request, first)
        if len(first.cells) == 1 and not is_number(first.cells[0]):
            cause = "this is not a row of numbers, and numbered columns skip no row"
            raise SpecError.at(Place(self.path, first.end), f"{cause}; delete it, or name the columns")
        columns = [_numbered(part, len(first.cells)) for part in request.parts]
        return self._layout(first, [], columns, request)

    def for_matrix(self) -> Layout:
        """Every column as numbers. Comments, titles and a header above them are passed over."""
        for i, line in enumerate(self.lines):
            if _COMMENT.match(line):
                self.lines[i] = "\n"
        separator = self._first_row().separator
        # A title may hold a number, but unlike a row with a slip in it, it is mostly words.
        first = next((row for row in self._rows(separator) if _is_mostly_numbers(row.cells)), None)
        if first is None:
            raise SpecError.at(Place(self.path), "this file holds no numbers; put a row of them on each line")
        while not first.cells[-1].strip():
            first.cells.pop()
        return self._layout(first, [], [list(range(len(first.cells)))], Request(()))

    def _rows(self, separator: str) -> Iterator[_Row]:
        start = 0
        with suppress(csv.Error):  # reported, with its line, when the rows are read
            for end, cells in records(self.lines, separator, strict=False):
                if not is_empty(cells):
                    yield _Row(separator, start, end, cells)
                start = end

    def _first_row(self) -> _Row:
        """Under the separator that makes the largest share of cells numbers."""

        def merit(separator: str) -> float:
            rows = [row.cells[:50] for row in islice(self._rows(separator), 20)]
            cells = [cell for row in rows for cell in row if cell.strip()]
            return sum(map(is_number, cells)) / len(cells) + (len(rows[-1]) > 1) / 1e6 if cells else -1

        first = next(self._rows(max(self.separators, key=merit)), None)
        if first is None:
            raise no_rows(self.path)
        return first

    def _header(self, names: list[str]) -> _Row | None:
        """The first row that has all of these names, or else the one that has the most."""
        best, most = None, 0
        clues = [name.replace("..", " ").casefold().split(" ")[0] for name in names[:3] + names[-3:]]
        # A header that is one cell reads the same under any separator, and its rows may hold commas.
        for separator in dict.fromkeys([*self.separators, "\t"]):
            for row in self._rows(separator):
                text = unicodedata.normalize("NFC", "".join(row.cells)).casefold()
                if not any(clue in text for clue in clues):
                    continue
                header = Header(row.cells)
                found = sum(header.find(name) is not None for name in names)
                if found == len(names):
                    return row._replace(separator="\t") if len(row.cells) == 1 else row
                if found > most:
                    best, most = row, found
        return best

    def _unannounced_header(self, inputs: Wanted, first: _Row) -> _Row | None:
        """`predict` has no `class` whose name would say that there is a header, so the cells must."""
        numbers = [number for item in inputs.items for number in (positions(item) or ())[: inputs.width]]
        for row in self._rows(first.separator):
            if len(row.cells) < max(numbers, default=0):
                if all(Header(row.cells).find(item) for item in inputs.items):
                    return row  # the numbers are too large for positions, and are names
            elif all(cells := [row.cells[number - 1].strip() for number in numbers]):
                return None if any(is_number(cell) or _NO_VALUE.fullmatch(cell) for cell in cells) else row
            elif any(map(is_number, cells)):
                break
        return None

    def _named(self, row: _Row, request: Request) -> Layout:
        header = Header(row.cells)
        columns = [header.columns(part, self.path.name) for part in request.parts]
        layout = self._layout(row, header.titles, columns, request)
        if request.label and layout.has_numbers(row.cells) and request.is_class(row.cells[layout.texts[0]]):
            cause = f"line {row.end} of {self.path.name} looks like a row of data, not a header"
            raise request.label.error(
                f"{cause}; in 'data', 'class' is a column, as in class: {layout.texts[0] + 1}"
            )
        for above in self._rows(row.separator):
            if above.start >= row.start:
                break
            if layout.has_numbers(above.cells):
                message = f"this row lies above the header, on line {row.end}; move the header to the top"
                raise SpecError.at(Place(self.path, above.end), message)
        return layout

    def _without_names(self, request: Request, first: _Row) -> Request:
        """A file of nothing but inputs needs no header."""
        part = next(part for part in request.parts if None in map(positions, part.items))
        if len(request.parts) == 1 and not part.typed and len(first.cells) == part.width:
            return request._replace(numbers=(part._replace(items=(f"1..{part.width}",)),))
        example = f"{part.key} 1..{part.width}" if part.width > 1 else f"{part.key} {len(first.cells)}"
        remedy = f"add one, or give columns by number, as in {example}"
        raise part.error(f"{self.path.name} has no header with the name '{part.items[0]}'; {remedy}")

    def _layout(self, row: _Row, titles: list[str], columns: list[list[int]], request: Request) -> Layout:
        texts = [columns.pop()[0] for _ in request.texts][::-1]
        digits = [
            i for part, found in zip(request.numbers, columns, strict=False) if part.digits for i in found
        ]
        numbers, width = [index for part in columns for index in part], len(row.cells)
        if request.others:
            texts = sorted(set(range(width)) - set(numbers))
        skip = row.end if titles else row.start
        below = (other.cells for other in self._rows(row.separator) if other.start >= skip)
        notation = Notation.shown_by((r[i] for r in below for i in numbers if i < len(r)), row.separator)
        if not titles and notation.known and width > 3 and row.cells == list(map(str, range(width))):
            remedy = "save the file with header=False or, if it is a row, write its 0 as 0.0"
            raise SpecError.at(Place(self.path, row.end), f"this looks like a header from pandas; {remedy}")
        return Layout(self.path, row.separator, notation, skip, width, titles, numbers, texts, digits)


def no_rows(path: Path) -> SpecError:
    return SpecError.at(Place(path), "this file has no rows; add some, or name another file")


def _is_mostly_numbers(cells: list[str]) -> bool:
    """Counting what programs write where a number failed, so that such a row is never taken for a title."""
    filled = [cell.strip() for cell in cells if cell.strip()][:50]
    values = [is_number(cell) or bool(_NO_VALUE.fullmatch(cell)) for cell in filled]
    return values[0] or 2 * sum(values) >= len(values)


def _numbered(wanted: Wanted, width: int) -> list[int]:
    indices = [index for item in wanted.items for index in by_position(wanted, item, width)]
    wanted.check_width(len(indices))
    return indices
