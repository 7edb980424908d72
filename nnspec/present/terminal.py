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

# Control characters, line separators, marks that reverse text, and the undecoded bytes of a file's name.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {"red": 31, "green": 32, "yellow": 33}


@contextmanager
def escaping_output() -> Iterator[None]:
    """Meanwhile, standard output spells out what its encoding lacks, as standard error always does."""
    if not isinstance(stream := sys.stdout, io.TextIOWrapper):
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
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: object) -> str:
    """For a line that holds a user's text, which must not start a line of its own."""
    return printable(str(text)).replace("\n", r"\n")


def say(text: str, colour: str = "", stream: TextIO | None = None) -> None:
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
    """Rows of cells as lines. A Chinese or Korean character is two columns wide."""
    table = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*table, strict=True)]
    padded = ((c + " " * (w - width_of(c)) for c, w in zip(row, widths, strict=True)) for row in table)
    return ["  ".join(row).rstrip() for row in padded]


def width_of(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


class Meter:
    """A Progress that appears on standard error once work has taken a second.

    On a terminal it is one line, rewritten and then erased. In a log it is a line now and then.
    """

    def __init__(self, label: str = "") -> None:
        self.label = label
        self._live = sys.stderr.isatty()
        self._due = time.monotonic() + (1 if self._live else 2)
        self._shown = 0

    def __call__(self, share: float) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (0.2 if self._live else 10)
        line = one_line(f"{self.label[-60:]} {share:.0%}")
        self.clear()
        print(line, end="" if self._live else "\n", file=sys.stderr, flush=True)
        self._shown = width_of(line) if self._live else 0

    def clear(self) -> None:
        if self._shown:
            print(f"\r{' ' * self._shown}\r", end="", file=sys.stderr, flush=True)
            self._shown = 0

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *error: object) -> None:
        self.clear()
