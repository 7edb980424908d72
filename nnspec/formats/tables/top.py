"""The first lines of a table: what separates their cells, and which of them are only words."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from nnspec.errors import SpecError
from nnspec.formats.tables.chunks import SPACES, Record, Source
from nnspec.formats.tables.header import Header
from nnspec.formats.tables.number_cells import holds_number, is_number, is_prose

MAX_TOP_LINES = 300
COMMENT_MARKS = ("#", "%")
COMMENT = re.compile(r"(##?|%%?)( [^\n]*)?")
_SEPARATORS = ("\t", ";", ",", "|", "，", SPACES)  # the earlier wins where two would do
_DECLARED = re.compile(r'"?sep=([\t;,|])"?\s*', re.IGNORECASE)  # a first line that Excel obeys
# So much of a table is enough to tell its separator.
_SAMPLE_ROWS = 20
_SAMPLE_CELLS = 50


class _Found(NamedTuple):
    separator: str
    header: Record


class Top:
    """The first lines, as records. `start` is the number of the first.

    Attributes:
        named_header: The line that has the most of the names asked for, if any has one.
        records: The lines that are not empty.
        rows: Those that are not comments either.
        words: The first of these, for as long as they are only words.
    """

    def __init__(self, source: Source, lines: list[str], start: int, is_workbook: bool) -> None:
        self.source = source
        self.lines = lines
        self.start = start
        self.is_workbook = is_workbook
        declared = _DECLARED.fullmatch(lines[0]) if lines else None
        if declared:
            self.lines = ["\n", *lines[1:]]  # left empty, so that the lines keep their numbers
        if is_workbook:
            separators = [","]
        elif declared:
            separators = [declared[1]]
        else:
            separators = self._separators_present()

        found = self._find_named_header(separators)
        self.named_header: Record | None = None
        if found:
            self.separator = found.separator
            self.named_header = found.header
        else:
            self.separator = max(separators, key=self._fitness)
        self.records = list(self._records(self.separator))
        self.rows = [record for record in self.records if not self._is_comment(record)]
        self.words = list(takewhile(self.is_words, self.rows))

    @property
    def is_cut_short(self) -> bool:
        """Whether the file may have more lines than these."""
        return len(self.lines) >= MAX_TOP_LINES

    def is_words(self, record: Record) -> bool:
        return self._is_title(record) or not any(map(holds_number, record.cells))

    def check_quotes(self, record: Record) -> None:
        """Reads a record again, strictly, to report a quote that stays open."""
        lines = self.lines[record.line - self.start :]
        next(self.source.records(lines, self.separator, record.line, strict=True))

    def _is_title(self, record: Record) -> bool:
        """One cell of prose over several columns. It may have a number, as `Table 3.1` does."""
        cells = record.filled
        is_one_cell = len(cells) == 1 or self.separator == SPACES
        columns = len(self.rows[-1].filled) if self.rows else 0
        is_shaped_like_a_row = columns in (1, len(cells))
        return is_one_cell and not is_shaped_like_a_row and is_prose(" ".join(cells))

    def _is_comment(self, record: Record) -> bool:
        return bool(COMMENT.fullmatch(self.separator.join(record.cells)))

    def _records(self, separator: str) -> Iterator[Record]:
        # A title may have quotes of any kind. The rows are read again, strictly.
        records = self.source.records(self.lines, separator, self.start, strict=False)
        return (record for record in records if record.filled)

    def _separators_present(self) -> list[str]:
        text = "".join(self.lines)
        if "\t" in text:
            text += SPACES  # tabs and spaces may be mixed
        return [separator for separator in _SEPARATORS if separator in text] or [","]

    def _fitness(self, separator: str) -> tuple[float, bool]:
        """The share of cells that a separator makes numbers. At a tie, one that splits wins."""
        rows: list[list[str]] = []
        with suppress(SpecError):  # the wrong separator can make a cell too long
            records = self._records(separator)
            uncommented = (row for row in records if not row.cells[0].startswith(COMMENT_MARKS))
            for record in islice(uncommented, _SAMPLE_ROWS):
                rows.append(record.filled[:_SAMPLE_CELLS])
        if not rows:
            return -1.0, False
        cells = [cell for row in rows for cell in row]
        share_of_numbers = sum(map(is_number, cells)) / len(cells)
        splits = len(rows[-1]) > 1
        return share_of_numbers, splits

    def _find_named_header(self, separators: list[str]) -> _Found | None:
        """The first line that has all the names asked for, or else the one that has the most."""
        names = self.source.request.names
        if not names:
            return None
        # Under a header of one cell a comma is a decimal mark, so no line is split at commas.
        for_one_cell = "," if self.is_workbook else "\t"
        best = None
        most = 0
        if for_one_cell not in separators:
            separators = [*separators, for_one_cell]
        for separator in separators:
            for record in self._possible_headers(separator, names):
                matches = Header(record.cells).count(names)
                if matches == len(names):
                    return _Found(separator if len(record.cells) > 1 else for_one_cell, record)
                if matches > most:
                    best = _Found(separator, record)
                    most = matches
        return best

    def _possible_headers(self, separator: str, names: list[str]) -> Iterator[Record]:
        """Matching names is slow on wide lines, so a line must first show a piece of one."""
        outer_names = names[:3] + names[-3:]
        pieces = [re.split(r" |\.\.", name.casefold())[0] for name in outer_names]
        span = self.source.request.rows
        with suppress(SpecError):  # the wrong separator can make a cell too long
            for record in self._records(separator):
                if span and record.line >= span.first:
                    return
                text = unicodedata.normalize("NFC", "".join(record.cells)).casefold()
                if any(piece in text for piece in pieces):
                    yield record
