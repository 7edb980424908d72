"""A table to batches of rows, a chunk at a time."""

import os
from collections import deque
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from nnspec.formats.tables.cells import to_batch
from nnspec.formats.tables.layout import MAX_TOP_LINES, Layout, LayoutFinder
from nnspec.formats.tables.request import Batch, Request, no_rows
from nnspec.formats.tables.source import Chunk, Record, Source
from nnspec.formats.tables.totals import without_totals
from nnspec.formats.tables.workbook import sheet_chunks

if TYPE_CHECKING:
    from nnspec.formats.tables.arrow import Clean

WORTH_ARROW_CHARACTERS = 1 << 19  # below this, pyarrow takes longer to load than it saves
MAX_EMPTY_ROWS = 2_000_000  # in a run; a whole sheet of Excel has half as many
_ARROW_SEPARATORS = ",;\t|"
_MAX_THREADS = 4
_BATCH_CELLS = 1 << 16

Attempts = Iterator[tuple[Chunk, "Clean | None"]]


def read_table(path: Path, request: Request, is_workbook: bool = False) -> Iterator[Batch]:
    """At least one batch, and none is empty. A request for no columns gives them all, as numbers."""
    source = Source(path, request)
    chunks = sheet_chunks(source) if is_workbook else source.chunks()
    text, share = next(chunks, ("", 1.0))
    top = source.lines("\n".join(text.split("\n", MAX_TOP_LINES)[:MAX_TOP_LINES]) + "\n", 1)
    layout = LayoutFinder(source, top, is_workbook).layout()
    chunks = chain([Chunk(text[sum(map(len, top[: layout.skip])) :], share)], chunks)
    attempts: Attempts = ((chunk, None) for chunk in chunks)
    if layout.separator in _ARROW_SEPARATORS and len(text) >= WORTH_ARROW_CHARACTERS and find_spec("pyarrow"):
        attempts = _attempted(layout, chunks)
    yield from without_totals(source, _Reader(source, layout, attempts).batches(), bool(layout.captions))


def _attempted(layout: Layout, chunks: Iterator[Chunk]) -> Attempts:
    """The chunks in order, each with what the shortcut made of it. Threads work a few chunks ahead."""
    from concurrent.futures import ThreadPoolExecutor

    from nnspec.formats.tables.arrow import read_clean

    pool = ThreadPoolExecutor(threads := min(_MAX_THREADS, os.cpu_count() or 1))
    try:
        started = ((chunk, pool.submit(read_clean, layout, chunk)) for chunk in chunks)
        ahead = deque(islice(started, threads + 1))
        while ahead:
            chunk, work = ahead.popleft()
            ahead.extend(islice(started, 1))
            yield chunk, work.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Reader:
    """Numbers the rows, and reads cell by cell whatever the shortcut declined."""

    def __init__(self, source: Source, layout: Layout, attempts: Attempts) -> None:
        self.source, self.layout, self.attempts = source, layout, attempts
        self.line = self.loaded = self.last_row = layout.skip
        self.share = 0.0

    def batches(self) -> Iterator[Batch]:
        notation = self.layout.notation
        for chunk, clean in self.attempts:
            if clean and clean.mark == notation.mark:
                notation.settled = notation.settled or notation.mark in chunk.text
                batch = clean.batch._replace(rows=clean.batch.rows + self.line)
                self.line = self.loaded = self.line + clean.lines
                self.last_row = int(batch.rows[-1])
                yield batch
                continue
            rows = self._rows(chunk)
            while some := list(islice(rows, 1 + _BATCH_CELLS // self.layout.width)):
                yield to_batch(self.source, self.layout, some, self.share)
        if self.last_row == self.layout.skip:
            raise no_rows(self.source.path)

    def _rows(self, chunk: Chunk) -> Iterator[Record]:
        """The only place where a line below the top is passed over: if it is empty, or a comment."""
        for record in self.source.records(self._lines(chunk), self.layout.separator, self.line + 1, True):
            line, self.line, cells = record
            if any(map(str.strip, cells)) and not (cells[0][:1] in "#%" and self.layout.is_comment(cells)):
                self.last_row = line
                yield record
            elif line - self.last_row > MAX_EMPTY_ROWS:
                message = f"more than {MAX_EMPTY_ROWS:,} empty rows follow; delete them"
                raise self.source.error(message, self.last_row)

    def _lines(self, chunk: Chunk | None) -> Iterator[str]:
        """This chunk's lines, and those of the next for as long as a quoted cell runs on."""
        while chunk:
            lines, self.share = self.source.lines(chunk.text, self.loaded + 1), chunk.share
            self.loaded += len(lines)
            yield from lines
            chunk = next(self.attempts, (None,))[0] if self.line < self.loaded else None
