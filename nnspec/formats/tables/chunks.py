"""A text file in pieces of whole lines, so that memory does not grow with its length."""

import csv
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple

from nnspec.errors import Place, SpecError

CHUNK_BYTES = 2 << 20
MAX_LINE_BYTES = 32 << 20
SPACES = " "


class Chunk(NamedTuple):
    """Whole lines, and the share of the file that has been read with them."""

    data: bytes
    share: float


def read_chunks(path: Path) -> Iterator[Chunk]:
    try:
        with ExitStack() as stack:
            raw = stack.enter_context(path.open("rb"))
            size = max(1, path.stat().st_size)
            file: BufferedIOBase = raw
            if raw.peek(2).startswith(b"\x1f\x8b"):
                import gzip

                file = stack.enter_context(gzip.GzipFile(fileobj=raw))
            for data in _whole_lines(file, path):
                yield Chunk(data, min(1.0, raw.tell() / size))
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged or cut short; compress it again"
        raise SpecError.at(Place(path), f"cannot be read: {cause}") from None


def _whole_lines(file: BufferedIOBase, path: Path) -> Iterator[bytes]:
    rest = file.read(len(BOM_UTF8)).removeprefix(BOM_UTF8)
    while data := file.read(CHUNK_BYTES):
        # A carriage return at the very end may be half of a CRLF.
        end = data.rfind(b"\n") + 1 or data.rfind(b"\r", 0, -1) + 1
        if len(data) < CHUNK_BYTES:
            end = len(data)
        if end:
            yield b"".join([rest, memoryview(data)[:end]])
            rest = b""
        rest += data[end:]
        if len(rest) > MAX_LINE_BYTES:
            raise SpecError.at(Place(path), "a line may hold 32 MB; put each row on a line of its own")
    if rest:
        yield rest


def decoded(lines: list[bytes], path: Path, first: int) -> Iterator[str]:
    """Lines as text. `first` is the number of the first."""
    for number, line in enumerate(lines, first):
        try:
            if 0 in line:
                raise UnicodeError
            yield line.decode("utf-8")
        except UnicodeError:
            remedy = "save the file as UTF-8 (in Excel, 'CSV UTF-8')"
            raise SpecError.at(Place(path, number), f"this is not UTF-8 text; {remedy}") from None


def records(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, after the count of lines read so far. Raises csv.Error."""
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    return ((reader.line_num, cells) for cells in reader)


def is_empty(cells: list[str]) -> bool:
    return not any(map(str.strip, cells))
