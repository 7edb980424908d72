"""Cells to numbers, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import numpy as np

from nnspec.engine.activations import Array
from nnspec.numerals import PLAIN_DIGITS, TRUTH_VALUES, half_last_digit, parse_number
from nnspec.words import quoted

MAX_EXACT = 2.0**53  # float64 holds every whole number below this
TOO_MANY_DIGITS = ", which has too many digits for float64; subtract a starting value, or use larger units"
_OTHER = {".": ",", ",": "."}
_NAMES = {".": "point", ",": "comma"}
_GROUPED = {
    mark: re.compile(rf"([+-]?[1-9][0-9]{{0,2}}(?:[{other}'’ \u00a0\u202f][0-9]{{3}})+)([{mark}][0-9]*)?")
    for mark, other in _OTHER.items()
}
_PLAIN = {mark: f"0123456789eE+- {mark}".encode() for mark in _OTHER}
_NO_VALUE = re.compile(r"[+-]?(nan|inf|infinity)|n/?a|<na>|null|none|\\N|#\S+[!?A]|#{3,}|[-–—?]{1,2}", re.I)
_DATE_OR_TIME = re.compile(r"\b((19|20)\d\d([-/.]\d\d?){2}|(\d\d?[-/.]){2}(19|20)\d\d)|\d\d?(:\d\d)+")
_DECIMAL = re.compile(r"(?<![\w.])\d+\.\d")
_LOOSE_DIGIT = re.compile(r"(?<!\w)(?<!\w[\[(])\d")  # not part of a name, as in x1 or w[1]
_WORD = re.compile(r"[^\W\d_]{3}")
_PROSE = re.compile(r"[a-zA-Z]{2}|[^\W\d_a-zA-Z]")
_TWO_NUMBERS = re.compile(r"(\d\w*\s*[\t,;|，；、]|(?<!\w)\d+\.?\s)\s*[-+−.]*\d")
_BETWEEN_NUMBERS = re.compile(r"[\s,;|，；、\[\]]+")


@lru_cache(maxsize=4096)
def _value(cell: str, mark: str) -> float | None:
    """The number, if `mark` is the decimal mark. The other one may then group thousands."""
    cell = cell.strip().translate(PLAIN_DIGITS).lower()
    if grouped := _GROUPED[mark].fullmatch(cell):
        cell = re.sub("[^0-9+-]", "", grouped[1]) + (grouped[2] or "")
    return None if _OTHER[mark] in cell else TRUTH_VALUES.get(cell, parse_number(cell.replace(",", ".")))


def is_number(cell: str) -> bool:
    return not cell.endswith(",") and any(_value(cell, mark) is not None for mark in _OTHER)


def holds_number(cell: str) -> bool:
    """Whether a cell has a number, even a spoilt or missing one, or several with the wrong separator.

    Names, dates and one whole number among words, as in `x1` and `Results of 2026`, are not numbers.
    """
    if is_number(cell) or _NO_VALUE.fullmatch(cell.strip()):
        return True
    cell = _DATE_OR_TIME.sub("", cell)
    if not _WORD.search(cell):
        return bool(_LOOSE_DIGIT.search(cell))
    return bool(_DECIMAL.search(cell)) or sum(map(is_number, _BETWEEN_NUMBERS.split(cell))) > 1


def is_prose(cell: str) -> bool:
    """Whether a cell has words, and no numbers side by side: `Table 3.1`, but not `unit -30 20`."""
    cell = _DATE_OR_TIME.sub("", cell)
    has_numbers = _TWO_NUMBERS.search(cell) or len(_DECIMAL.findall(cell)) > 1
    return bool(_PROSE.search(cell)) and not (has_numbers or is_number(cell) or _NO_VALUE.fullmatch(cell))


@dataclass
class Notation:
    """A file's decimal mark. It starts as a custom, and the first number that depends on it settles it.

    A workbook stores its numbers with a point, which says nothing of what a comma in its text means.
    """

    mark: str
    settled: bool = False
    is_workbook: bool = False

    def look_ahead(self, cells: Iterable[str]) -> None:
        """Settles on the first of these cells that can be read only one way."""
        for cell in cells:
            if not self.settled and ("." in cell or "," in cell):
                marks = [mark for mark in _OTHER if _value(cell, mark) is not None]
                if len(marks) == 1:
                    self.mark, self.settled = marks[0], True

    def plain(self, cells: list[str]) -> Array | None:
        """All the cells at once, or None unless each is a number of ordinary size in its plainest form."""
        text = "".join(cells)
        if text.encode().translate(None, _PLAIN[self.mark]):
            return None
        if self.mark == ",":
            cells = [cell.replace(",", ".") for cell in cells]
        try:
            numbers = np.fromiter(map(float, cells), np.float64, len(cells))
        except ValueError:
            return None
        self.settled |= self.mark in text
        return numbers if (np.abs(numbers) < MAX_EXACT).all() else None

    def number(self, cell: str) -> float:
        """One cell. Raises ValueError with the cause and the remedy."""
        if not self.settled:
            self.look_ahead([cell])
            self.settled |= self.mark in cell
        ours = _value(cell, self.mark)
        is_huge = ours is not None and abs(ours) >= MAX_EXACT and not re.search(f"[eE{self.mark}]", cell)
        if is_huge and Decimal(re.sub(r"[^\d-]", "", cell.translate(PLAIN_DIGITS))) != ours:
            raise ValueError(f"holds {quoted(cell.strip())}{TOO_MANY_DIGITS}")
        if ours is not None and _OTHER[self.mark] not in cell:
            return ours
        text, theirs = quoted(cell.strip()), _value(cell, _OTHER[self.mark])
        if ours is not None and (theirs is None or (self.settled and not self.is_workbook)):
            return ours
        if not cell.strip():
            raise ValueError("is empty; fill in a number, or delete the row")
        if theirs is None:
            raise ValueError(f"holds {text}, which is not a number; write a finite one, or delete the row")
        if ours is None:
            marks = f"a decimal {_NAMES[_OTHER[self.mark]]}, but other cells have a {_NAMES[self.mark]}"
            raise ValueError(f"holds {text}, with {marks}; use one throughout, and no thousands separators")
        remedy = f"save the file with a decimal {_NAMES[self.mark]} and without thousands separators"
        remedy = "store it as a number, and not as text" if self.is_workbook else remedy
        raise ValueError(f"holds {text}, which could be {theirs:g} or {ours:g}; {remedy}")

    def half_digit(self, cell: str) -> float:
        """Half a unit in the last digit of a cell that `number` has read."""
        if cell.strip().lower() in TRUTH_VALUES:
            return np.inf
        return half_last_digit(cell.replace(_OTHER[self.mark], "").replace(",", "."))
