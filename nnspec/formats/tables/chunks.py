"""A text file in chunks of whole lines, so that memory does not grow with its length, and lines as rows."""

import codecs
import csv
import gzip
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Place, SpecError
from nnspec.formats.tables.request import Request
from nnspec.words import quoted

CHUNK_CHARACTERS = 2 << 20
MAX_LINE_CHARACTERS = 32_000_000
SPACES = " "
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # bytes that could not be decoded become surrogates


class Chunk(NamedTuple):
    """Whole lines, and the share of the file that has been read with them."""

    text: str
    share: float


class Record(NamedTuple):
    """The cells of one row, with its first and last line. They differ where a quoted cell has several."""

    line: int
    end: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


class Source(NamedTuple):
    """A table's file, and what is asked of it."""

    path: Path
    request: Request

    def error(self, message: str, line: int = 0) -> SpecError:
        return SpecError.at(Place(self.path, line), message)

    def chunks(self) -> Iterator[Chunk]:
        try:
            with self.path.open("rb") as raw:
                before = os.fstat(raw.fileno())
                data = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
                file = self._as_text(data)
                while True:
                    text, rest = file.read(CHUNK_CHARACTERS), file.readline(MAX_LINE_CHARACTERS)
                    now = os.fstat(raw.fileno())
                    if (now.st_size, now.st_mtime_ns) != (before.st_size, before.st_mtime_ns):
                        raise self.error("this file changed while it was read; run again when it is complete")
                    if len(rest) == MAX_LINE_CHARACTERS:
                        limit = f"a line may hold {MAX_LINE_CHARACTERS:,} characters"
                        raise self.error(f"{limit}; put each row on a line of its own")
                    if not text:
                        return
                    yield Chunk(text + rest, raw.tell() / max(1, raw.tell(), before.st_size))
        except UnicodeError:
            raise self._not_text(0) from None
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or "it is damaged or cut short; compress it again"
            raise self.error(f"cannot be read: {cause}") from None

    def lines(self, text: str, first: int) -> list[str]:
        """The lines of a chunk. `first` is the number of the first."""
        if ("\0" in text or not text.isascii()) and (found := _NOT_TEXT.search(text)):
            raise self._not_text(first + text.count("\n", 0, found.start()))
        return io.StringIO(text).readlines()

    def records(self, lines: Iterable[str], separator: str, line: int, strict: bool) -> Iterator[Record]:
        """Every row, also the empty ones. `line` is the number of the first."""
        if separator == SPACES:
            lines = (text.replace("\t", " ").strip() + "\n" for text in lines)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        before = line - 1
        try:
            for cells in reader:
                yield Record(line, before + reader.line_num, cells)
                line = before + reader.line_num + 1
        except csv.Error as error:
            cause = 'a quote that does not close at the end of its cell; write "" for a quote inside one'
            if "limit" in str(error):
                remedy = "shorten it" + ", or close its quote" * (before + reader.line_num > line)
                cause = f"a cell of more than {csv.field_size_limit():,} characters, the limit; {remedy}"
            raise self.error(f"row {line} has {cause}", line) from None

    def _as_text(self, data: gzip.GzipFile | io.BufferedReader) -> io.TextIOWrapper:
        try:
            name = codecs.lookup(self.request.encoding).name
            return io.TextIOWrapper(data, "utf-8-sig" if name == "utf-8" else name, "surrogateescape")
        except (LookupError, ValueError):
            cause = f"{self.request.option('encoding')} {quoted(self.request.encoding)} is not an encoding"
            remedy = "write utf-8, utf-16, gbk, cp949 or cp1252"
            raise self.request.numbers[0].error(f"{cause}; {remedy}") from None

    def _not_text(self, line: int) -> SpecError:
        remedy = "save the file as UTF-8 (in Excel, 'CSV UTF-8')"
        if self.request.numbers:
            remedy += f", or name its encoding, as in {self.request.option('encoding')} gbk, cp949 or utf-16"
        return self.error(f"this is not {self.request.encoding.upper()} text; {remedy}", line)
