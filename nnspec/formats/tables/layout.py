"""Where a table's rows start, and which cells to read.

Every line from there on is a row, an empty line or a comment. No line before may hold a number,
except a title, and a header that has the names asked for.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from nnspec.errors import SpecError
from nnspec.formats.tables.header import Header
from nnspec.formats.tables.numbers import Notation, holds_number, is_number, is_prose
from nnspec.formats.tables.request import by_position, no_rows, positions
from nnspec.formats.tables.source import SPACES, Record, Source
from nnspec.numerals import TRUTH_VALUES

MAX_TOP_LINES = 300
_SEPARATORS = ("\t", ";", ",", "|", "，", SPACES)  # the earlier wins where two would do
_COMMENT = re.compile(r"(##?|%%?)( [^\n]*)?")
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\s*', re.IGNORECASE)  # a first line that Excel obeys


class Layout(NamedTuple):
    """How to read a table's rows. Columns are given by index.

    Attributes:
        skip: The lines above the first row.
        width: How many cells a row may have.
        titles: The header, if there is one.
        numbers: The columns to read as numbers.
        digits: Those of them whose last digit is wanted.
        truths: Those of them that start with True or False.
        texts: The columns to read as text.
        captions: The first column that is neither a number nor a label, if any. It may say `Total`.
    """

    separator: str
    notation: Notation
    skip: int
    width: int
    titles: list[str]
    numbers: list[int]
    digits: list[int]
    truths: list[int]
    texts: list[int]
    captions: list[int]

    def title(self, index: int) -> str:
        return self.titles[index] if self.titles else f"column {index + 1}"

    def has_numbers(self, cells: list[str]) -> bool:
        return all(i < len(cells) and is_number(cells[i]) for i in self.numbers)

    def is_comment(self, cells: list[str]) -> bool:
        """A line that starts with `# ` or `% `, unless it may be a row whose first cell starts so."""
        if not _COMMENT.fullmatch(self.separator.join(cells)):
            return False
        may_be_row = any(is_number(cells[i]) for i in self.numbers if i < len(cells))
        return self.separator == SPACES or not may_be_row

    def rows_within(self, cells: list[str]) -> int:
        """How many lines of a record look like rows. Two stray quotes join all the lines between them."""
        lines = [line.split(self.separator) for line in self.separator.join(cells).split("\n")]
        return sum(len(line) >= self.width and self.has_numbers(line) for line in lines)


class LayoutFinder:
    """Works out a Layout from the first lines. A request for no columns is one for a matrix."""

    def __init__(self, source: Source, lines: list[str], is_workbook: bool) -> None:
        self.source, self.request, self.lines = source, source.request, lines
        self.names = [item for part in self.request.parts for item in part.items if positions(item) is None]
        text = "".join(lines).replace("\t", "\t ")  # tabs are spaces too
        separators = [separator for separator in _SEPARATORS if separator in text] or [","]
        if lines and (declared := _DECLARED.fullmatch(lines[0])):
            separators, self.lines = [declared[1]], ["\n", *lines[1:]]
        separators = [","] if is_workbook else separators
        # The last is for a header of one cell, under which a comma is a decimal mark.
        found = self._find_header(separators if is_workbook else [*separators, "\t"])
        self.separator = found[0] if found else max(separators, key=self._share_of_numbers)
        self.header = found[1] if found else None
        self.notation = Notation("," if self.separator == ";" else ".", is_workbook, is_workbook)
        self.records = list(self._records(self.separator))
        self.rows = [r for r in self.records if not _COMMENT.fullmatch(self.separator.join(r.cells))]
        self.last_width = len(self.rows[-1].filled) if self.rows else 0

    def layout(self) -> Layout:
        words = list(takewhile(self._is_words, self.rows))
        if not self.header and words == self.rows and len(self.lines) == MAX_TOP_LINES:
            cause = f"no header or row was found in the first {MAX_TOP_LINES} lines, the limit"
            raise self.source.error(f"{cause}; delete the lines above the table")
        if not self.rows and not self.header:
            raise no_rows(self.source.path)
        if not self.header and (first := self.rows[0]).end > first.line:  # report a quote that stays open
            next(self.source.records(self.lines[first.line - 1 :], self.separator, first.line, strict=True))
        if not self.request.numbers:
            return self._matrix(words)
        if header := self.header or self._header_without_names(words):
            return self._with_header(header)
        return self._without_header(self.rows[0], words)

    def _is_words(self, record: Record) -> bool:
        """Over several columns, one cell of prose is a title even if it has a number, as in `Table 3.1`."""
        cells = record.filled
        is_one_cell = len(cells) == 1 or self.separator == SPACES
        is_title = is_one_cell and self.last_width not in (1, len(cells)) and is_prose(" ".join(cells))
        return is_title or not any(map(holds_number, record.cells))

    def _records(self, separator: str) -> Iterator[Record]:
        # A title may have quotes of any kind. The rows are read again, strictly.
        return (r for r in self.source.records(self.lines, separator, 1, strict=False) if r.filled)

    def _find_header(self, separators: list[str]) -> tuple[str, Record] | None:
        """The first row that has all the names asked for, or else the one that has the most."""
        best, most, some = None, 0, self.names[:3] + self.names[-3:]
        clues = [name.replace("..", " ").casefold().split(" ")[0] for name in some]
        for separator in separators if self.names else ():
            with suppress(SpecError):  # the wrong separator can make a cell too long
                for record in self._records(separator):
                    text = unicodedata.normalize("NFC", "".join(record.cells)).casefold()
                    found = any(clue in text for clue in clues) and Header(record.cells).count(self.names)
                    if found == len(self.names):
                        return separators[-1] if len(record.cells) == 1 else separator, record
                    if found > most:
                        best, most = (separator, record), found
        return best

    def _share_of_numbers(self, separator: str) -> float:
        """With no header, the separator is the one that makes the most cells numbers."""
        rows: list[list[str]] = []
        with suppress(SpecError):
            records = (record for record in self._records(separator) if record.cells[0][:1] not in ("#", "%"))
            rows.extend(record.filled[:50] for record in islice(records, 20))
        cells = [cell for row in rows for cell in row]
        return sum(map(is_number, cells)) / len(cells) + (len(rows[-1]) > 1) / 1e6 if cells else -1

    def _header_without_names(self, words: list[Record]) -> Record | None:
        """`predict` has no `class` whose name would say that there is a header, so the cells must."""
        inputs, first = self.request.numbers[0], self.rows[0]
        if self.names or not self.request.others:
            return None
        numbers = [number for item in inputs.items for number in (positions(item) or ())[: inputs.width]]
        if max(numbers, default=0) > len(first.cells) and Header(first.cells).count(inputs.items):
            return first  # the numbers are too large for positions, and are names
        for row in filter(self._is_words, self.rows if words else []):
            names = [row.cells[n - 1].strip() if n <= len(row.cells) else "" for n in set(numbers)]
            if all(names) or row.filled == row.cells[1:] != row.cells[-1:]:  # an index has no name
                return row if len(set(names)) == len(names) else None
        return None

    def _with_header(self, record: Record) -> Layout:
        is_commented = self.separator == SPACES and record.cells[0] == "#"  # as numpy.savetxt writes it
        header = Header(record.cells[is_commented:])
        columns = [header.columns(part, self.source.path.name) for part in self.request.parts]
        layout = self._layout(record, len(header.titles), header.titles, columns)
        if "\n" in "".join(record.cells) and layout.rows_within(record.cells):
            raise self.source.error("a quote in this header takes in rows; close it", record.line)
        label, cells = self.request.label, record.cells
        if label and layout.has_numbers(cells) and self.request.is_class(cells[layout.texts[0]]):
            cause = f"line {record.line} of {self.source.path.name} looks like a row of data, not a header"
            raise label.error(f"{cause}; in 'data', 'class' is a column, as in class: {layout.texts[0] + 1}")
        return layout

    def _without_header(self, first: Record, words: list[Record]) -> Layout:
        parts, width = self.request.parts, len(first.cells)
        named = next((part for part in parts if None in map(positions, part.items)), None)
        if named and (len(parts) > 1 or named.typed or width != named.width or not is_number(first.cells[0])):
            within = f" in its first {MAX_TOP_LINES} lines" if len(self.lines) == MAX_TOP_LINES else ""
            if words:  # there is a header, with other names
                widest = max(words, key=lambda row: len(row.filled))
                Header(widest.cells).columns(named, self.source.path.name)
            example = f"{named.key} 1..{named.width}" if named.width > 1 else f"{named.key} {width}"
            cause = f"{self.source.path.name} has no header with the name '{self.names[0]}'{within}"
            raise named.error(f"{cause}; add one, or give columns by number, as in {example}")
        if words:
            cause = "this is not a row of numbers, and numbered columns skip no row"
            raise self.source.error(f"{cause}; delete it, or give the columns by name", first.line)
        if named:  # a file of nothing but inputs needs no header
            return self._layout(first, width, [], [list(range(width))])
        columns = [
            [i for item in part.items for i in by_position(part, item, width, first.line)] for part in parts
        ]
        for part, found in zip(parts, columns, strict=True):
            part.check_width(len(found))
        return self._layout(first, width, [], columns)

    def _matrix(self, words: list[Record]) -> Layout:
        """Every column as numbers, under any title and at most one header."""
        rows = self.rows[len(words) :]
        if not rows:
            raise self.source.error("this file holds no numbers; put a row of them on each line")
        first, above = rows[0], words[-1] if words else None
        width = max(i + 1 for i, cell in enumerate(first.cells) if cell.strip())
        if above and width > 1:
            counts = " ".join(row.cells[0] for row in rows[:3]) in ("0 1", "0 1 2", "1 2", "1 2 3")
            is_short = len(above.filled) == width - 1 and (counts or not above.cells[0].strip())
            if is_short or (Header(above.cells).has_index and len(above.filled) == width):
                raise self.source.error(f"the first column has no name; {Header.INDEX_REMEDY}", above.line)
            full = [row for row in words if len(row.filled) == width]
            if len(full) > 1 or (full and len(set(full[0].filled)) < width):
                first = full[-1]  # it cannot be the header, so it is reported as a row
        return self._layout(first, width, [], [list(range(width))])

    def _layout(self, top: Record, width: int, titles: list[str], columns: list[list[int]]) -> Layout:
        """`top` is the header, if there are titles, and otherwise the first row."""
        request, skip = self.request, top.end if titles else top.line - 1
        texts = [columns.pop()[0] for _ in request.texts][::-1]
        numbers = [index for found in columns for index in found]
        digits = [
            i for part, found in zip(request.numbers, columns, strict=False) if part.digits for i in found
        ]
        unread = sorted(set(range(width)) - set(numbers) - set(texts[:1] if request.label else []))
        below = [row.cells for row in self.rows if row.line > skip]
        self.notation.look_ahead(cells[i] for cells in below for i in numbers if i < len(cells))
        first = dict(enumerate(below[0] if below else []))
        truths = [i for i in numbers if first.get(i, "").lower() in TRUTH_VALUES]
        texts = unread if request.others else texts
        layout = Layout(
            self.separator, self.notation, skip, width, titles, numbers, digits, truths, texts, unread[:1]
        )
        for record in takewhile(lambda record: record.line < top.line, self.records):
            if not self._is_words(record) and not layout.is_comment(record.cells):
                cause = f"this line holds a number, but lies above the {'header' if titles else 'first row'}"
                raise self.source.error(f"{cause}, on line {top.line}; move it or delete it", record.line)
        if not titles and len(below) > 1 and self._counts_columns(top):
            remedy = "save the file with header=False and index=False or, if it is a row, write its 0 as 0.0"
            raise self.source.error(f"this looks like a header from pandas; {remedy}", top.line)
        return layout

    def _counts_columns(self, row: Record) -> bool:
        """Whether a row is 0, 1, 2, …, as pandas names columns. A joined column starts at 0 again."""
        cells = list(filter(is_number, row.filled)) if self.request.others else row.filled
        if len(cells) > 3 and cells[-1] == "0":
            cells.pop()
        is_telling = len(cells) > 1 or (len(row.filled) == 1 and self.notation.settled)
        return is_telling and cells == [str(i) for i in range(len(cells))]
