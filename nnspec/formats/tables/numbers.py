"""Cells to numbers, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array
from nnspec.numerals import PLAIN_DIGITS, parse_number
from nnspec.words import quoted

_OTHER = {".": ",", ",": "."}
_NAMES = {".": "point", ",": "comma"}
_GROUPED = {
    mark: re.compile(rf"([+-]?[1-9][0-9]{{0,2}}(?:[{other}'’ \u00a0\u202f][0-9]{{3}})+)([{mark}][0-9]*)?")
    for mark, other in _OTHER.items()
}
_PLAIN = {mark: f"0123456789eE+- {mark}".encode() for mark in _OTHER}


def _reading(cell: str, mark: str) -> float | None:
    """The number, if `mark` is the decimal mark. The other one may then group thousands."""
    cell = cell.strip().translate(PLAIN_DIGITS)
    if grouped := _GROUPED[mark].fullmatch(cell):
        cell = re.sub("[^0-9+-]", "", grouped[1]) + (grouped[2] or "")
    return None if _OTHER[mark] in cell else parse_number(cell.replace(",", "."))


def is_number(cell: str) -> bool:
    return not cell.endswith(",") and any(_reading(cell, mark) is not None for mark in _OTHER)


class Notation(NamedTuple):
    """How a file writes numbers.

    Attributes:
        mark: The decimal mark.
        known: Whether a cell has shown that, or it is only the custom for the file's separator.
    """

    mark: str
    known: bool

    @classmethod
    def shown_by(cls, cells: Iterable[str], separator: str) -> "Notation":
        for cell in cells:
            if "." in cell or "," in cell:
                marks = [mark for mark in _OTHER if _reading(cell, mark) is not None]
                if len(marks) == 1:
                    return cls(marks[0], True)
        return cls("," if separator == ";" else ".", False)

    def plain(self, cells: list[str]) -> Array | None:
        """All the cells at once, or None unless each is a finite number in its plainest form."""
        if "".join(cells).encode("utf-8").translate(None, _PLAIN[self.mark]):
            return None
        if self.mark == ",":
            cells = [cell.replace(",", ".") for cell in cells]
        try:
            numbers = np.fromiter(map(float, cells), np.float64, len(cells))
        except ValueError:
            return None
        return numbers if np.isfinite(numbers).all() else None

    def number(self, cell: str) -> float:
        """One cell. Raises ValueError with the cause and the remedy."""
        ours, theirs = _reading(cell, self.mark), _reading(cell, _OTHER[self.mark])
        if ours is not None and (self.known or theirs is None or _OTHER[self.mark] not in cell):
            return ours
        text = quoted(cell.strip())
        if not cell.strip():
            raise ValueError("is empty; fill in a number, or delete the row")
        if theirs is None:
            raise ValueError(f"holds {text}, which is not a number; write a finite one, or delete the row")
        if self.known:
            marks = f"a decimal {_NAMES[_OTHER[self.mark]]}, but other cells have a {_NAMES[self.mark]}"
            raise ValueError(f"holds {text}, with {marks}; use one throughout")
        if ours is not None:
            remedy = f"save the file with a decimal {_NAMES[self.mark]} and without thousands separators"
            raise ValueError(f"holds {text}, which could be {theirs:g} or {ours:g}; {remedy}")
        return theirs
