"""`rows: 3..120`: the lines that a user declares to be the rows."""

import re
from typing import NamedTuple

from nnspec.errors import Place, SpecError
from nnspec.numerals import PLAIN_DIGITS
from nnspec.words import quoted

_SPAN = re.compile(r"(?P<first>[0-9]{1,15})\s*(?P<dots>\.\.\s*(?P<last>[0-9]{1,15})?)?")


class Span(NamedTuple):
    """Lines, counted from 1. Without a last one, they run to the end of the file.

    Attributes:
        typed: As the user wrote it, for messages: `rows: 3..120` or `--rows 3..120`.
    """

    first: int
    last: int | None
    typed: str
    place: Place

    def check_within(self, file: str, length: int, unit: str) -> None:
        """A file that has lost its last rows must not pass on the rest."""
        if (self.last or self.first) > length:
            cause = f"{self.typed} goes past the end of {file}, whose last {unit} is {length}"
            raise SpecError.at(self.place, f"{cause}; correct the numbers, or add the rows")


def read_span(text: str, key: str, place: Place) -> Span:
    """`key` is how the user gave it: `rows:` in a spec, `--rows` in a command."""
    found = _SPAN.fullmatch(text.strip().translate(PLAIN_DIGITS))
    if not found or int(found["first"]) < 1:
        rule = f"{key} needs the first and the last line, counted from 1"
        given = f", and not {quoted(text)}" if text else ""
        raise SpecError.at(place, f"{rule}{given}; write {key} 3..120, or {key} 2.. for no end")
    first = int(found["first"])
    typed = f"{key} {found[0]}"
    if not found["dots"]:
        return Span(first, first, typed, place)
    last = int(found["last"]) if found["last"] else None
    if last is not None and last < first:
        raise SpecError.at(place, f"{typed} is empty; put the first line first")
    return Span(first, last, typed, place)
