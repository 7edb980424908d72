"""A table to batches of rows, a chunk at a time."""

import os
from collections import deque
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nnspec.formats.tables.cells import to_batch
from nnspec.formats.tables.chunks import Chunk, Record, Source
from nnspec.formats.tables.cutting import cut_to_span, split_lines
from nnspec.formats.tables.finding import find_layout
from nnspec.formats.tables.layout import Layout
from nnspec.formats.tables.request import Batch, Request, no_rows
from nnspec.formats.tables.top import COMMENT_MARKS, MAX_TOP_LINES, Top
from nnspec.formats.tables.workbook import sheet_chunks

if TYPE_CHECKING:
    from nnspec.formats.tables.arrow import Clean

WORTH_ARROW_CHARACTERS = 1 << 19  # below this, pyarrow takes longer to load than it saves
MAX_EMPTY_ROWS = 2_000_000  # in a run; a whole sheet of Excel has half as many
_ARROW_SEPARATORS = ",;\t|"
_MAX_THREADS = 4
_BATCH_CELLS = 1 << 16


class _Attempt(NamedTuple):
    """A chunk, and its rows if the shortcut through pyarrow could read them."""

    chunk: Chunk
    clean: "Clean | None"


def read_table(path: Path, request: Request, is_workbook: bool = False) -> Iterator[Batch]:
    """At least one batch, and none is empty. A request for no columns gives all, as numbers."""
    source = Source(path, request)
    layout, chunks, is_long = _opened(source, is_workbook)
    suits_arrow = is_long and not is_workbook and layout.separator in _ARROW_SEPARATORS
    if suits_arrow and find_spec("pyarrow"):
        attempts = _try_shortcut(layout, chunks)
    else:
        attempts = (_Attempt(chunk, None) for chunk in chunks)
    yield from _Reader(source, layout, attempts).batches()


def layout_of(path: Path, request: Request, is_workbook: bool) -> Layout:
    """What the top of a table says, such as its header."""
    layout, _, _ = _opened(Source(path, request), is_workbook)
    return layout


def _opened(source: Source, is_workbook: bool) -> tuple[Layout, Iterator[Chunk], bool]:
    """The layout, the text of the rows, and whether that is long enough for pyarrow."""
    request = source.request
    chunks = sheet_chunks(source) if is_workbook else source.chunks()
    start = 1
    if request.rows:
        start, chunks = cut_to_span(source, chunks, request.rows)

    first = next(chunks, Chunk("", 1.0))
    top_text, _ = split_lines(first.text, MAX_TOP_LINES)
    top = Top(source, source.lines(top_text, start), start, is_workbook)
    layout = find_layout(top)
    lines_above_rows = layout.skip - start + 1
    _, rows_text = split_lines(first.text, lines_above_rows)
    chunks = chain([Chunk(rows_text, first.share)], chunks)
    return layout, chunks, len(first.text) >= WORTH_ARROW_CHARACTERS


def _try_shortcut(layout: Layout, chunks: Iterator[Chunk]) -> Iterator[_Attempt]:
    """The chunks in order. Threads work a few chunks ahead."""
    from concurrent.futures import ThreadPoolExecutor

    from nnspec.formats.tables.arrow import read_clean

    threads = min(_MAX_THREADS, os.cpu_count() or 1)
    pool = ThreadPoolExecutor(threads)
    try:
        jobs = ((chunk, pool.submit(read_clean, layout, chunk)) for chunk in chunks)
        running = deque(islice(jobs, threads + 1))
        while running:
            chunk, job = running.popleft()
            running.extend(islice(jobs, 1))  # starts the next job, if there is one
            yield _Attempt(chunk, job.result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Reader:
    """Numbers the rows, and reads cell by cell whatever the shortcut declined.

    Attributes:
        lines_loaded: The lines of the file up to the end of the latest chunk.
        lines_read: Those that have been read as records.
        last_row: The line of the latest row.
    """

    def __init__(self, source: Source, layout: Layout, attempts: Iterator[_Attempt]) -> None:
        self.source = source
        self.layout = layout
        self.attempts = attempts
        self.lines_loaded = layout.skip
        self.lines_read = layout.skip
        self.last_row = layout.skip
        self.share = 0.0

    def batches(self) -> Iterator[Batch]:
        for chunk, clean in self.attempts:
            # An earlier chunk may have settled the decimal mark since a thread read this one.
            if clean and clean.mark == self.layout.notation.mark:
                yield self._accept(chunk, clean)
            else:
                yield from self._cell_by_cell(chunk)
        if self.last_row == self.layout.skip:
            raise no_rows(self.source.path)

    def _accept(self, chunk: Chunk, clean: "Clean") -> Batch:
        notation = self.layout.notation
        if not notation.settled:
            notation.settled = notation.mark in chunk.text
        rows = clean.batch.rows + self.lines_read
        self.lines_read += clean.lines
        self.lines_loaded = self.lines_read
        self.last_row = int(rows[-1])
        return clean.batch._replace(rows=rows)

    def _cell_by_cell(self, chunk: Chunk) -> Iterator[Batch]:
        rows = self._rows(chunk)
        rows_per_batch = 1 + _BATCH_CELLS // self.layout.width
        while records := list(islice(rows, rows_per_batch)):
            yield to_batch(self.source, self.layout, records, self.share)

    def _rows(self, chunk: Chunk) -> Iterator[Record]:
        """The only place where a line below the top is passed over: if empty, or a comment."""
        lines = self._lines(chunk)
        first = self.lines_read + 1
        for record in self.source.records(lines, self.layout.separator, first, strict=True):
            self.lines_read = record.end
            if self._is_row(record.cells):
                self.last_row = record.line
                yield record
            elif record.line - self.last_row > MAX_EMPTY_ROWS:
                message = f"more than {MAX_EMPTY_ROWS:,} empty rows follow; delete them"
                raise self.source.error(message, self.last_row)

    def _is_row(self, cells: list[str]) -> bool:
        if not any(map(str.strip, cells)):
            return False
        may_be_comment = cells[0].startswith(COMMENT_MARKS)  # spares most rows the slower test
        return not (may_be_comment and self.layout.is_comment(cells))

    def _lines(self, chunk: Chunk) -> Iterator[str]:
        """This chunk's lines, and those of the next for as long as a quoted cell runs on."""
        while True:
            lines = self.source.lines(chunk.text, self.lines_loaded + 1)
            self.lines_loaded += len(lines)
            self.share = chunk.share
            yield from lines
            is_inside_a_record = self.lines_read < self.lines_loaded
            following = next(self.attempts, None) if is_inside_a_record else None
            if following is None:
                return
            chunk = following.chunk
