"""Which columns of a page's table fold into a line under each row, and at what width.

No script measures anything. Each column is told the width that the table needs to keep it, and
styles/tables.css compares that with the room. All widths are in em.
"""

import re
from collections import defaultdict

from nnspec.present.labels import Labels
from nnspec.present.table import Cell, Column, Table
from nnspec.present.terminal import is_wide
from nnspec.present.wording import Name

# The style sheet has a rule for each of these. The last one is wider than any screen.
WIDTHS = (20, 22, 24, 25, 26, 28, 30, 33, 36, 40, 44, 48, 51, 54, 60, 70, 80, 999)
NARROWEST = WIDTHS[0]
DESKTOP = 44
_PHONE = 25

_PADDING = 0.65  # around a cell
_SIGN = 1.9  # a verdict's sign, or the button of a live row
_WRAPPED = 8.0  # longer text wraps
_SYMBOL = 1.2  # such as x₁
_SYMBOL_WITH_LAYER = 2.0  # such as a₁⁽²⁾
_THIN_CHARACTER = 0.3
_USUAL_CHARACTER = 0.61

# Compared with plain text.
_BOLD = 1.15
_SMALL = 0.85


class Folding:
    """The estimated widths of one table.

    Attributes:
        width: That of the whole table, with nothing folded.
        needs: For each role that may fold, the width below which its columns do.
    """

    def __init__(self, table: Table, say: Labels, is_live: bool) -> None:
        self._widths = {id(column): _width_of(column, is_live) for column in table.columns}
        by_role: dict[str, float] = defaultdict(float)
        for column in table.columns:
            by_role[column.role] += self._widths[id(column)]
        by_role["verdict"] = _BOLD * max(_em(say(key)) for key in ["verdict", *table.verdicts])
        signs = 2 if is_live else 1
        self.width = sum(by_role.values()) + signs * _SIGN
        self.needs: dict[str, int] = {}
        left = self.width
        for role in _order_of_folding(table, by_role):
            if by_role[role] and left > NARROWEST:
                self.needs[role] = _rounded_up(left)
                left -= by_role[role]

    def is_long(self, column: Column) -> bool:
        """Whether it holds text that may wrap."""
        return column.is_text and self._widths[id(column)] > _WRAPPED

    def hidden_below(self, column: Column, cell: Cell) -> int:
        """The width below which the cell is out of sight, or 0 if it never is."""
        if is_kept(column, cell):
            return 0
        return self.needs.get(column.role, 0)


def is_kept(column: Column, cell: Cell) -> bool:
    """Whether the cell stays in view, under its row, when its column folds."""
    return column.role in ("name", "input") or cell.answers


def _order_of_folding(table: Table, by_role: dict[str, float]) -> list[str]:
    """The roles that may fold, the least needed first."""
    order = ["z"]
    if set(table.verdicts) <= {"right", "wrong"}:  # a sign can stand for these, but for no other
        order.append("verdict")
    order.append("hidden")
    outputs_fill_a_phone = by_role["output"] > _PHONE - 2 * _SIGN
    if by_role["class"] or outputs_fill_a_phone:
        order.append("output")
    return [*order, "name", "input"]


def _rounded_up(width: float) -> int:
    return next((enough for enough in WIDTHS if enough >= width), WIDTHS[-1])


def _width_of(column: Column, is_live: bool) -> float:
    cells = max(map(_width_of_cell, column.cells))
    if is_live and column.live:
        cells = max(cells, _em("0.00000"))  # the reader's weights may give longer numbers
    if column.is_text:
        cells = min(cells, _WRAPPED)
    return _PADDING + max(_width_of_heading(column.heading), cells)


def _width_of_heading(heading: str | Name) -> float:
    if isinstance(heading, Name) and not heading.word:
        return _SYMBOL_WITH_LAYER if heading.sup else _SYMBOL
    words = re.split("[ _]", str(heading))  # it may wrap at these
    return max(map(_em, words))


def _width_of_cell(cell: Cell) -> float:
    text = _em(cell.text) * (_BOLD if cell.missed else 1)
    return max(text, _SMALL * _em(cell.expected))


def _em(text: str) -> float:
    return sum(map(_em_of_character, text))


def _em_of_character(character: str) -> float:
    if is_wide(character) or character == "…":
        return 1
    if character in " .,il":
        return _THIN_CHARACTER
    return _USUAL_CHARACTER
