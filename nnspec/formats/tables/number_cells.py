"""Cells to numbers, with a decimal point or a decimal comma."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

import numpy as np

from nnspec.engine.activations import Array
from nnspec.numerals import MAX_WHOLE, PLAIN_DIGITS, TRUTH_VALUES, half_last_digit, parse_number
from nnspec.words import quoted

TOO_MANY_DIGITS = (
    ", which has too many digits for float64; subtract a starting value, or use larger units"
)
_OTHER = {".": ",", ",": "."}
_NAMES = {".": "point", ",": "comma"}


def _grouped_pattern(mark: str) -> re.Pattern[str]:
    """A number with its thousands in groups, such as 1,234.5 or 1 234,5."""
    separator = f"[{_OTHER[mark]}'’ \u00a0\u202f]"
    whole = "[+-]?[1-9][0-9]{0,2}(?:" + separator + "[0-9]{3})+"
    fraction = f"[{mark}][0-9]*"
    return re.compile(f"(?P<whole>{whole})(?P<fraction>{fraction})?")


_GROUPED = {mark: _grouped_pattern(mark) for mark in _OTHER}
_PLAIN_BYTES = {mark: f"0123456789eE+- {mark}".encode() for mark in _OTHER}
# What programs and people write in place of a number.
_NO_VALUE = re.compile(
    r"[+-]?(nan|inf|infinity)"
    r"|n/?a|<na>|null|none|\\N"
    r"|#\S+[!?A]|#{3,}"  # Excel's errors, such as #DIV/0!
    r"|[-–—?]{1,2}",
    re.IGNORECASE,
)
_DATE_OR_TIME = re.compile(
    r"\b(19|20)\d\d([-/.]\d\d?){2}"  # 2026-01-31
    r"|\b(\d\d?[-/.]){2}(19|20)\d\d"  # 31.01.2026
    r"|\d\d?(:\d\d)+"  # 9:30
)
_DECIMAL = re.compile(r"(?<![\w.])\d+\.\d")
_LOOSE_DIGIT = re.compile(r"(?<!\w)(?<!\w[\[(])\d")  # not part of a name, as in x1 or w[1]
_WORD = re.compile(r"[^\W\d_]{3}")  # three letters of any script
_PROSE = re.compile(r"[a-zA-Z]{2}|[^\W\d_a-zA-Z]")  # two Latin letters, or one of another script
# Two numbers, with a separator or a space between them.
_TWO_NUMBERS = re.compile(r"(\d\w*\s*[\t,;|，；、]|(?<!\w)\d+\.?\s)\s*[-+−.]*\d")
_BETWEEN_NUMBERS = re.compile(r"[\s,;|，；、\[\]]+")


@lru_cache(maxsize=4096)
def _value(cell: str, mark: str) -> float | None:
    """The number, if `mark` is the decimal mark. The other one may then group thousands."""
    cell = cell.strip().translate(PLAIN_DIGITS).lower()
    if grouped := _GROUPED[mark].fullmatch(cell):
        whole = re.sub("[^0-9+-]", "", grouped["whole"])
        cell = whole + (grouped["fraction"] or "")
    if _OTHER[mark] in cell:
        return None
    if cell in TRUTH_VALUES:
        return TRUTH_VALUES[cell]
    return parse_number(cell.replace(",", "."))


def is_number(cell: str) -> bool:
    return not cell.endswith(",") and any(_value(cell, mark) is not None for mark in _OTHER)


def holds_number(cell: str) -> bool:
    """Whether a cell has a number, even a spoilt or missing one, or several numbers together.

    Names, dates and one whole number among words do not count: `x1`, `Results of 2026`.
    """
    if is_number(cell) or _NO_VALUE.fullmatch(cell.strip()):
        return True
    cell = _DATE_OR_TIME.sub("", cell)
    if not _WORD.search(cell):
        return bool(_LOOSE_DIGIT.search(cell))
    if _DECIMAL.search(cell):
        return True
    pieces = _BETWEEN_NUMBERS.split(cell)
    return sum(map(is_number, pieces)) > 1


def is_prose(cell: str) -> bool:
    """Whether a cell has words, and no numbers side by side: `Table 3.1`, but not `unit -30 20`."""
    cell = _DATE_OR_TIME.sub("", cell)
    if _TWO_NUMBERS.search(cell) or len(_DECIMAL.findall(cell)) > 1:
        return False
    if not _PROSE.search(cell):
        return False
    return not is_number(cell) and not _NO_VALUE.fullmatch(cell)  # as True and NaN are


@dataclass
class Notation:
    """A file's decimal mark. It starts as the usual one, until a number settles it.

    A workbook stores numbers with a point. That says nothing of what a comma in its text means.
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
                    self.mark = marks[0]
                    self.settled = True

    def plain(self, cells: list[str]) -> Array | None:
        """All the cells at once. None unless each is a plain number of ordinary size."""
        text = "".join(cells)
        unusual_bytes = text.encode().translate(None, delete=_PLAIN_BYTES[self.mark])
        if unusual_bytes:
            return None
        if self.mark == ",":
            cells = [cell.replace(",", ".") for cell in cells]
        try:
            numbers = np.fromiter(map(float, cells), np.float64, len(cells))
        except ValueError:
            return None
        self.settled |= self.mark in text
        return numbers if (np.abs(numbers) < MAX_WHOLE).all() else None

    def number(self, cell: str) -> float:
        """One cell. Raises ValueError with the cause and the remedy."""
        if not self.settled:
            self.look_ahead([cell])
            self.settled |= self.mark in cell
        other_mark = _OTHER[self.mark]
        ours = _value(cell, self.mark)
        if ours is None:
            raise ValueError(self._why_unreadable(cell))
        if abs(ours) >= MAX_WHOLE and self._loses_digits(cell, ours):
            raise ValueError(f"holds {quoted(cell.strip())}{TOO_MANY_DIGITS}")
        if other_mark not in cell:
            return ours

        # A cell such as 1,234 may be read in two ways.
        theirs = _value(cell, other_mark)
        is_mark_certain = self.settled and not self.is_workbook
        if theirs is None or is_mark_certain:
            return ours
        cause = f"holds {quoted(cell.strip())}, which could be {theirs:g} or {ours:g}"
        if self.is_workbook:
            raise ValueError(f"{cause}; store it as a number, and not as text")
        style = f"with a decimal {_NAMES[self.mark]} and without thousands separators"
        raise ValueError(f"{cause}; save the file {style}")

    def _loses_digits(self, cell: str, value: float) -> bool:
        """Whether the cell is a whole number, written in full, that float64 has rounded."""
        if re.search(f"[eE{self.mark}]", cell):
            return False
        digits = re.sub(r"[^\d-]", "", cell.translate(PLAIN_DIGITS))
        return Decimal(digits) != value

    def _why_unreadable(self, cell: str) -> str:
        if not cell.strip():
            return "is empty; fill in a number, or delete the row"
        holds = f"holds {quoted(cell.strip())}"
        other_mark = _OTHER[self.mark]
        if _value(cell, other_mark) is None:
            return f"{holds}, which is not a number; write a finite one, or delete the row"
        marks = f"a decimal {_NAMES[other_mark]}, but other cells have a {_NAMES[self.mark]}"
        return f"{holds}, with {marks}; use one throughout, and no thousands separators"

    def half_digit(self, cell: str) -> float:
        """Half a unit in the last digit of a cell that `number` has read."""
        if cell.strip().lower() in TRUTH_VALUES:
            return np.inf
        ungrouped = cell.replace(_OTHER[self.mark], "")
        return half_last_digit(ungrouped.replace(",", "."))
