"""A Table in a page. Where it is too wide, columns fold into a line under each row, least needed first.

No script measures anything: each column is told the width, in em, that the table needs to keep it, and
styles/tables.css compares that with the room.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from unicodedata import east_asian_width

from nnspec.present.labels import Labels
from nnspec.present.markup import Content, Html, join, scrolling, tag
from nnspec.present.table import Cell, Column, Table
from nnspec.present.wording import Name

WIDTHS = (20, 22, 24, 25, 26, 28, 30, 33, 36, 40, 44, 48, 51, 54, 60, 70, 80, 999)
_PHONE, _DESKTOP = 25, 44
_PADDING, _SIGN, _WRAPPED = 0.65, 1.9, 8.0  # in em: around a cell, a verdict's sign, and text that wraps
_BOLD = 1.15
_GROUPED = ("input", "hidden", "output")
_PASSING, _OPEN = ("pass", "right", "holds", "proved"), ("undecided", "skipped")


def _state(verdict: str) -> str:
    return "pass" if verdict in _PASSING else "open" if verdict in _OPEN else "fail"


def badge(verdict: str, text: str, live: str | None = None) -> Html:
    """The style sheet draws a sign beside it, so that colour is never the only cue."""
    return tag("span", text, cls="nn-badge", data_state=_state(verdict), data_live=live)


def table_html(table: Table, say: Labels, label: str, is_live: bool = False) -> Html:
    """In a live table, cells are marked for the playground's script, and a button chooses each row."""
    grid, rows = _Grid(table, say, is_live), range(len(table.columns[0].cells))
    style = f"--width:{grid.width:.0f}em;--columns:{len(table.columns) + 1}"
    html = tag("table", grid.head(), map(grid.body, rows), cls="nn-grid", style=style)
    size = " nn-wide" if grid.width > _DESKTOP else "" if grid.width > WIDTHS[0] else " nn-narrow"
    return tag("div", scrolling(html, label=label), grid.notes(), cls=f"nn-rows{size}")


class _Grid:
    def __init__(self, table: Table, say: Labels, is_live: bool) -> None:
        self.table, self.say, self.is_live = table, say, is_live
        self.widths = {id(column): self._width_of(column) for column in table.columns}
        widths: dict[str, float] = defaultdict(float)  # of each role
        for column in table.columns:
            widths[column.role] += self.widths[id(column)]
        widths["verdict"] = _BOLD * max((_em(say(key)) for key in ["verdict", *table.verdicts]), default=0)
        self.width = left = sum(widths.values()) + _SIGN * (1 + is_live)
        # The order in which they fold. A sign can stand for right or wrong, but not for other verdicts.
        order = ["z", "hidden", "name", "input"]
        if set(table.verdicts) <= {"right", "wrong"}:
            order.insert(1, "verdict")
        if widths["class"] or widths["output"] > _PHONE - 2 * _SIGN:
            order.insert(order.index("name"), "output")
        self.needs: dict[str, int] = {}
        for role in order:
            if widths[role] and left > WIDTHS[0]:
                self.needs[role] = next((width for width in WIDTHS if width >= left), WIDTHS[-1])
                left -= widths[role]

    def head(self) -> Html:
        groups: list[Content] = []
        headings = []
        if self.is_live:
            unseen = tag("span", self.say("show_sums"), cls="nn-unseen")
            groups.append(tag("th", unseen, rowspan=2, scope="col", cls="nn-control"))
        for role, group in groupby(self.table.columns, lambda column: column.role):
            columns = list(group)
            cells = [
                self._cell("th", column, _heading(column), scope="col", rowspan=role not in _GROUPED and 2)
                for column in columns
            ]
            if role in _GROUPED:
                headings += cells
                cells = [self._cell("th", columns[0], self.say(role), scope="colgroup", colspan=len(columns))]
            groups += cells
        if self.table.verdicts:
            groups.append(self._verdict("th", self.say("verdict"), scope="col", rowspan=2))
        return tag("thead", tag("tr", groups), tag("tr", headings))

    def body(self, n: int) -> Html:
        columns, verdict = self.table.columns, self.table.verdicts[n] if self.table.verdicts else "right"
        cells = [self._cell("td", column, self._value(column, column.cells[n])) for column in columns]
        if self.is_live:
            choose = tag("button", type="button", cls="nn-choose", aria_label=self.say("show_sums"))
            cells.insert(0, tag("td", choose, cls="nn-control"))
        if self.table.verdicts:
            live = "verdict" if self.is_live else None
            cells.append(self._verdict("td", badge(verdict, self.say(verdict), live)))
        remarks = self.table.remarks[n] if self.table.remarks else []
        under = [*self._folded(n), *(tag("p", remark) for remark in remarks)]
        return tag(
            "tbody",
            tag("tr", cells),
            tag("tr", tag("td", under, colspan=len(cells)), cls="nn-under") if under else None,
            data_state=_state(verdict),
            data_line=n if self.is_live else None,
        )

    def notes(self) -> Iterator[Html]:
        # For each cell, the width below which it is out of sight.
        cells = [(c, cell) for c in self.table.columns for cell in c.cells]
        hidden_below = [(0 if _is_kept(c, cell) else self.needs.get(c.role, 0), cell) for c, cell in cells]
        if widest := max(width for width, _ in hidden_below):
            switch = tag("input", type="checkbox")
            yield tag("label", switch, self.say("unfold"), cls="nn-unfold", data_needs=widest)
        if stacked := [width for width, cell in hidden_below if cell.expected]:
            yield tag("p", self.say("small_is_expected"), cls="nn-note", data_needs=min(stacked) or None)

    def _folded(self, n: int) -> Iterator[Html]:
        for column in self.table.columns:
            if (needs := self.needs.get(column.role)) and (cell := column.cells[n]).text:
                name = None if column.is_text else tag("span", _heading(column), " = ")
                cls = "nn-folded" if _is_kept(column, cell) else "nn-folded nn-spare"
                yield tag("span", name, self._value(column, cell), cls=cls, data_needs=needs)

    def _cell(self, element: str, column: Column, content: Content, **attributes: str | int) -> Html:
        starts = column is next(other for other in self.table.columns if other.role == column.role)
        is_first = starts and column is not self.table.columns[0]
        is_long = column.is_text and self.widths[id(column)] > _WRAPPED
        cls = " ".join(["nn-text"] * column.is_text + ["nn-long"] * is_long + ["nn-first"] * is_first) or None
        return tag(element, content, cls=cls, data_needs=self.needs.get(column.role), **attributes)

    def _verdict(self, element: str, content: Content, **attributes: str | int) -> Html:
        needs = self.needs.get("verdict")
        return tag(element, content, cls="nn-verdict nn-first", data_needs=needs, **attributes)

    def _value(self, column: Column, cell: Cell) -> Html:
        value = tag("span", cell.text, data_missed=cell.missed, data_live=self.is_live and column.live)
        return join(value, tag("small", cell.expected, cls="nn-expected") if cell.expected else None)

    def _width_of(self, column: Column) -> float:
        name = column.heading
        heading = max(map(_em, re.split("[ _]", str(name))))
        if isinstance(name, Name) and not name.word:
            heading = 2.0 if name.sup else 1.2
        cells = max(
            max(_em(c.text) * (_BOLD if c.missed else 1), 0.85 * _em(c.expected)) for c in column.cells
        )
        if self.is_live and column.live:
            cells = max(cells, _em("0.00000"))  # the reader's weights may give longer numbers
        return _PADDING + max(heading, min(cells, _WRAPPED) if column.is_text else cells)


def _is_kept(column: Column, cell: Cell) -> bool:
    """Whether it stays in view when it is folded."""
    return column.role in ("name", "input") or cell.answers


def _heading(column: Column) -> Content:
    return column.heading.html() if isinstance(column.heading, Name) else column.heading


def _em(text: str) -> float:
    return sum(1 if east_asian_width(c) in "WF" or c == "…" else 0.3 if c in " .,il" else 0.61 for c in text)
