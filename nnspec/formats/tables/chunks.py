"""A text file in chunks of whole lines, so that memory stays small; and lines as records."""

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
SPACES = " "  # as a separator, it stands for any run of spaces and tabs
_GZIP_MARK = b"\x1f\x8b"
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # bytes that could not be decoded become surrogates


class Chunk(NamedTuple):
    """Whole lines, and the share of the file that has been read with them."""

    text: str
    share: float


class Record(NamedTuple):
    """The cells of one row, with its first and last line. A quoted cell may span lines."""

    line: int
    end: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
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
                yield from self._chunks_of(raw)
        except UnicodeError:
            raise self._not_text(0) from None
        except (OSError, EOFError, zlib.error) as error:
            from_system = getattr(error, "strerror", None)
            cause = from_system or "it is damaged or cut short; compress it again"
            raise self.error(f"cannot be read: {cause}") from None

    def lines(self, text: str, first: int) -> list[str]:
        """The lines of a chunk. `first` is the number of the first."""
        if "\0" in text or not text.isascii():  # spares most chunks the slower search
            found = _NOT_TEXT.search(text)
            if found:
                lines_before = text.count("\n", 0, found.start())
                raise self._not_text(first + lines_before)
        return io.StringIO(text).readlines()

    def records(
        self, lines: Iterable[str], separator: str, line: int, strict: bool
    ) -> Iterator[Record]:
        """Every row, also the empty ones. `line` is the number of the first."""
        if separator == SPACES:
            lines = (text.replace("\t", " ").strip() + "\n" for text in lines)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
        before = line - 1
        try:
            for cells in reader:
                end = before + reader.line_num
                yield Record(line, end, cells)
                line = end + 1
        except csv.Error as error:
            spans_lines = before + reader.line_num > line
            raise self.error(f"row {line} has {_csv_fault(error, spans_lines)}", line) from None

    def _chunks_of(self, raw: io.BufferedReader) -> Iterator[Chunk]:
        before = os.fstat(raw.fileno())
        is_gzip = raw.peek(2).startswith(_GZIP_MARK)
        file = self._as_text(gzip.GzipFile(fileobj=raw) if is_gzip else raw)
        while True:
            text = file.read(CHUNK_CHARACTERS)
            rest_of_line = file.readline(MAX_LINE_CHARACTERS)
            now = os.fstat(raw.fileno())
            if now.st_size != before.st_size or now.st_mtime_ns != before.st_mtime_ns:
                cause = "this file changed while it was read"
                raise self.error(f"{cause}; run again when it is complete")
            if len(rest_of_line) == MAX_LINE_CHARACTERS:
                limit = f"a line may hold {MAX_LINE_CHARACTERS:,} characters"
                raise self.error(f"{limit}; put each row on a line of its own")
            if not text:
                return
            bytes_read = raw.tell()
            size = max(before.st_size, bytes_read, 1)  # some files report a size of 0
            yield Chunk(text + rest_of_line, share=bytes_read / size)

    def _as_text(self, data: gzip.GzipFile | io.BufferedReader) -> io.TextIOWrapper:
        request = self.request
        try:
            encoding = codecs.lookup(request.encoding).name
            if encoding == "utf-8":
                encoding = "utf-8-sig"  # drops a BOM
            return io.TextIOWrapper(data, encoding, "surrogateescape")
        except (LookupError, ValueError):
            cause = f"{request.option('encoding')} {quoted(request.encoding)} is not an encoding"
            remedy = "write utf-8, utf-16, gbk, cp949 or cp1252"
            raise request.numbers[0].error(f"{cause}; {remedy}") from None

    def _not_text(self, line: int) -> SpecError:
        remedy = "save the file as UTF-8 (in Excel, 'CSV UTF-8')"
        if self.request.numbers:
            key = self.request.option("encoding")
            remedy += f", or name its encoding, as in {key} gbk, cp949 or utf-16"
        return self.error(f"this is not {self.request.encoding.upper()} text; {remedy}", line)


def _csv_fault(error: csv.Error, spans_lines: bool) -> str:
    """What the csv module found in a row, and the remedy."""
    if "limit" not in str(error):
        cause = "a quote that does not close at the end of its cell"
        return f'{cause}; write "" for a quote inside one'
    cause = f"a cell of more than {csv.field_size_limit():,} characters, the limit"
    if spans_lines:
        return f"{cause}; shorten it, or close its quote"
    return f"{cause}; shorten it"
