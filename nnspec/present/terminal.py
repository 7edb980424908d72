"""Text on its way to a terminal or a pipe, whatever it holds."""

import io
import os
import re
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

# Control characters, line separators, marks that reverse text, and undecoded bytes of a path.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {"red": 31, "green": 32, "yellow": 33}  # ANSI codes
_LONGEST_LABEL = 60  # a meter's line must not wrap, or it cannot be erased


@contextmanager
def escaping_output() -> Iterator[None]:
    """Meanwhile, standard output escapes what its encoding lacks, as standard error does."""
    stream = sys.stdout
    if not isinstance(stream, io.TextIOWrapper):
        yield
        return
    errors = stream.errors
    stream.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        stream.reconfigure(errors=errors)


def printable(text: str) -> str:
    """Lines of text, with their control characters spelt out."""
    return _CONTROL.sub(_spelt_out, text)


def _spelt_out(found: re.Match[str]) -> str:
    return ascii(found[0]).strip("'")


def one_line(text: object) -> str:
    """For a line that holds a user's text, which must not start a line of its own."""
    return printable(str(text)).replace("\n", r"\n")


def say(text: str, colour: str = "", stream: TextIO | None = None) -> None:
    """Print text safely. Only its first line gets the colour."""
    stream = stream or sys.stdout
    text = printable(text)
    if colour and _has_colour(stream):
        first, newline, rest = text.partition("\n")
        text = f"\x1b[{_COLOURS[colour]}m{first}\x1b[0m{newline}{rest}"
    print(text, file=stream)


def _has_colour(stream: TextIO) -> bool:
    # The old Windows console prints escape codes as they are; its successors announce themselves.
    understood = os.name != "nt" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    return stream.isatty() and understood and not os.environ.get("NO_COLOR")


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """Rows of cells as lines, in which the columns line up."""
    table = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in table]


def _padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def width_of(text: str) -> int:
    """In columns of a terminal."""
    return sum(2 if is_wide(character) else 1 for character in text)


def is_wide(character: str) -> bool:
    """Whether it is twice as wide as a Latin letter, as Chinese and Korean characters are."""
    return unicodedata.east_asian_width(character) in ("W", "F")


class Meter:
    """A Progress that appears on standard error once work has taken a second or two.

    On a terminal it is one line, rewritten and then erased. In a log it is a line now and then.
    """

    def __init__(self, label: str = "") -> None:
        self.label = label
        self._is_terminal = sys.stderr.isatty()
        seconds_at_first = 1 if self._is_terminal else 2
        self._seconds_between = 0.2 if self._is_terminal else 10
        self._due = time.monotonic() + seconds_at_first
        self._width_shown = 0

    def __call__(self, share: float) -> None:
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + self._seconds_between
        done = min(share, 0.99) if share < 1 else 1  # only finished work is 100%
        line = one_line(f"{self.label[-_LONGEST_LABEL:]} {done:.0%}")
        if self._is_terminal:
            self.clear()
            print(line, end="", file=sys.stderr, flush=True)
            self._width_shown = width_of(line)
        else:
            print(line, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width_shown:
            blank = " " * self._width_shown
            print(f"\r{blank}\r", end="", file=sys.stderr, flush=True)
            self._width_shown = 0

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()
