"""How to read the rows of one table."""

from typing import NamedTuple

from nnspec.formats.tables.chunks import SPACES
from nnspec.formats.tables.number_cells import Notation, is_number
from nnspec.formats.tables.top import COMMENT


def cell_at(cells: list[str], index: int) -> str:
    """Empty cells at the end of a row may be left out."""
    return cells[index] if index < len(cells) else ""


class Layout(NamedTuple):
    """How to read a table's rows. Columns are given by index.

    Attributes:
        skip: The lines above the first row.
        width: How many cells a row may have.
        titles: The header, if there is one.
        numbers: The columns to read as numbers.
        digits: Those of them whose last digit is wanted.
        truths: Those of them that start with True or False.
        texts: The columns to read as text.
        captions: The columns to search for a caption such as `Total`.
    """

    separator: str
    notation: Notation
    skip: int
    width: int
    titles: list[str]
    numbers: list[int]
    digits: list[int]
    truths: list[int]
    texts: list[int]
    captions: list[int]

    def title(self, index: int) -> str:
        return self.titles[index] if self.titles else f"column {index + 1}"

    def has_numbers(self, cells: list[str]) -> bool:
        return all(is_number(cell_at(cells, index)) for index in self.numbers)

    def is_comment(self, cells: list[str]) -> bool:
        """A line that starts with `# ` or `% `, unless it may be a row whose first cell does."""
        if not COMMENT.fullmatch(self.separator.join(cells)):
            return False
        may_be_row = any(is_number(cell_at(cells, index)) for index in self.numbers)
        return self.separator == SPACES or not may_be_row

    def rows_within(self, cells: list[str]) -> int:
        """How many lines of a record look like rows. Two stray quotes join all lines between."""
        text = self.separator.join(cells)
        lines = [line.split(self.separator) for line in text.split("\n")]
        wide_enough = [line for line in lines if len(line) >= self.width]
        return sum(map(self.has_numbers, wide_enough))
