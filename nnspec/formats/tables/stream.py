"""A text file to batches of rows, a chunk at a time."""

import csv
import os
from collections import deque
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from nnspec.errors import Place, SpecError
from nnspec.formats.tables.cells import to_batch
from nnspec.formats.tables.chunks import Chunk, decoded, is_empty, read_chunks, records
from nnspec.formats.tables.layout import Layout, Top, no_rows
from nnspec.formats.tables.request import Batch

if TYPE_CHECKING:
    from nnspec.formats.tables.arrow import Clean

WORTH_ARROW_BYTES = 1 << 19  # below this, pyarrow takes longer to load than it saves
MAX_EMPTY_ROWS = 2_000_000  # in a run; a whole sheet of Excel has half as many
_ARROW_SEPARATORS = ",;\t|"
_MAX_THREADS = 4
_BATCH_CELLS = 1 << 16

Attempts = Iterator[tuple[Chunk, "Clean | None"]]


def read_table(path: Path, lay_out: Callable[[Top], Layout]) -> Iterator[Batch]:
    """At least one batch, and none is empty."""
    chunks = read_chunks(path)
    first = next(chunks, Chunk(b"", 1.0))
    top = Top(path, first.data)
    layout = lay_out(top)
    chunks = chain([first._replace(data=first.data[top.size_of(layout.skip) :])], chunks)
    plain = layout.separator in _ARROW_SEPARATORS and not set(layout.numbers) & set(layout.texts)
    if plain and not layout.digits and len(first.data) >= WORTH_ARROW_BYTES and find_spec("pyarrow"):
        batches = _Reader(layout, _attempted(layout, chunks)).batches()
    else:
        batches = _Reader(layout, ((chunk, None) for chunk in chunks)).batches()
    if (batch := next(batches, None)) is None:
        raise no_rows(path)
    yield batch
    yield from batches


def _attempted(layout: Layout, chunks: Iterator[Chunk]) -> Attempts:
    """The chunks in order, each with what the shortcut made of it. Threads work a few chunks ahead."""
    from concurrent.futures import ThreadPoolExecutor

    from nnspec.formats.tables.arrow import Shortcut

    shortcut, threads = Shortcut(layout), min(_MAX_THREADS, os.cpu_count() or 1)
    pool = ThreadPoolExecutor(threads)
    try:
        started = ((chunk, pool.submit(shortcut, chunk.data)) for chunk in chunks)
        ahead = deque(islice(started, threads + 1))
        while ahead:
            chunk, work = ahead.popleft()
            ahead.extend(islice(started, 1))
            yield chunk, work.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


class _Reader:
    """Numbers the rows, and reads cell by cell whatever the shortcut declined."""

    def __init__(self, layout: Layout, attempts: Attempts) -> None:
        self.layout, self.attempts = layout, attempts
        self.line = self.loaded = self.last_row = layout.skip
        self.share = 0.0

    def batches(self) -> Iterator[Batch]:
        for chunk, clean in self.attempts:
            if clean is None:
                yield from self._cell_by_cell(chunk)
                continue
            rows = clean.offsets + (self.line + 1)
            yield Batch(clean.numbers, clean.texts, rows, chunk.share, clean.numbers[:, :0])
            self.line = self.loaded = self.line + clean.lines
            self.last_row = int(rows[-1])

    def _cell_by_cell(self, chunk: Chunk) -> Iterator[Batch]:
        found = self._rows(chunk)
        while some := list(islice(found, 1 + _BATCH_CELLS // self.layout.width)):
            yield to_batch(self.layout, [cells for _, cells in some], [line for line, _ in some], self.share)

    def _rows(self, chunk: Chunk) -> Iterator[tuple[int, list[str]]]:
        before = self.line
        try:
            for read, cells in records(self._lines(chunk), self.layout.separator):
                if not is_empty(cells):
                    self.last_row = self.line + 1
                    yield self.last_row, cells
                elif self.line - self.last_row > MAX_EMPTY_ROWS:
                    message = f"more than {MAX_EMPTY_ROWS:,} empty rows follow; delete them"
                    raise SpecError.at(Place(self.layout.path, self.last_row), message)
                self.line = before + read
        except csv.Error:
            cause = f"row {self.line + 1} has a quote that does not close at the end of its cell"
            remedy = (
                f'write "" for a quote inside one, and keep it under {csv.field_size_limit():,} characters'
            )
            raise SpecError.at(Place(self.layout.path, self.line + 1), f"{cause}; {remedy}") from None

    def _lines(self, chunk: Chunk | None) -> Iterator[str]:
        """This chunk's lines, and those of the next for as long as a quoted cell runs on."""
        while chunk:
            lines, first, self.share = chunk.data.splitlines(keepends=True), self.loaded + 1, chunk.share
            self.loaded += len(lines)
            yield from decoded(lines, self.layout.path, first)
            chunk = next(self.attempts, (None,))[0] if self.line < self.loaded else None
