"""A table's text, cut to the lines that `rows` names. The other lines are never looked at."""

import io
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from nnspec.formats.tables.chunks import Chunk, Source
from nnspec.formats.tables.span import Span

_MAX_HEADER_LINES = 100  # with those of its quoted cells, and the empty ones below it
_NO_CONTENT = ' \t\n,;|，"'


def split_lines(text: str, count: int) -> tuple[str, str]:
    """The first lines, and the rest."""
    parts = text.split("\n", count)
    rest = parts[count] if len(parts) > count else ""
    return text[: len(text) - len(rest)], rest


def cut_to_span(source: Source, chunks: Iterator[Chunk], span: Span) -> tuple[int, Iterator[Chunk]]:
    """The rows, under their header if columns go by name; and the number of the first line."""
    chunks = _up_to_last_row(source, chunks, span)
    above: deque[str] = deque(maxlen=_MAX_HEADER_LINES)
    to_drop = span.first - 1
    rest = ""
    share = 1.0
    while not rest and (chunk := next(chunks, None)):
        dropped, rest = split_lines(chunk.text, to_drop)
        to_drop -= dropped.count("\n")
        above.extend(io.StringIO(dropped))
        share = chunk.share

    header = _header_lines(list(above)) if source.request.names else []
    # The layout is found from the first chunk, of which little may be left.
    following = [chunk.text for chunk in islice(chunks, 1)]
    first = Chunk("".join([*header, rest, *following]), share)
    return span.first - len(header), chain([first], chunks)


def _up_to_last_row(source: Source, chunks: Iterator[Chunk], span: Span) -> Iterator[Chunk]:
    """The chunks, ending at the span's last line. Refuses a file that ends before it."""
    lines = 0
    for text, share in chunks:
        before = lines
        lines += text.count("\n")
        if text and not text.endswith("\n"):
            lines += 1
        if span.last is not None and lines >= span.last:
            kept, _ = split_lines(text, span.last - before)
            yield Chunk(kept, 1.0)
            return
        yield Chunk(text, share)
    span.check_within(source.path.name, lines, "line")


def _header_lines(above: list[str]) -> list[str]:
    """The lines from the start of the last record that is not empty."""
    for start in reversed(range(len(above))):
        text = "".join(above[start:])
        is_inside_quotes = text.count('"') % 2 == 1
        if text.strip(_NO_CONTENT) and not is_inside_quotes:
            return above[start:]
    return above[-1:]
