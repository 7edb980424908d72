"""A Table in a page. Where it is too wide, some columns fold: see folding.py."""

from collections.abc import Iterator
from itertools import groupby

from nnspec.present.folding import DESKTOP, NARROWEST, Folding, is_kept
from nnspec.present.labels import Labels
from nnspec.present.markup import Content, Html, join, scrolling, tag
from nnspec.present.table import Cell, Column, Table
from nnspec.present.wording import Name

_GROUPED = ("input", "hidden", "output")  # the columns of these roles share a heading above theirs


def badge(verdict: str, text: str, live: str | None = None) -> Html:
    """The style sheet draws a sign beside it, so that colour is never the only cue."""
    return tag("span", text, cls="nn-badge", data_state=_state(verdict), data_live=live)


def table_html(table: Table, say: Labels, label: str, is_live: bool = False) -> Html:
    """A live table has marks for the playground's script, and a button to choose each row."""
    grid = _Grid(table, say, is_live)
    width = grid.folding.width
    rows = [grid.row(n) for n in range(len(table.columns[0].cells))]
    style = f"--width:{width:.0f}em;--columns:{len(table.columns) + 1}"
    html = tag("table", grid.head(), rows, cls="nn-grid", style=style)
    cls = "nn-rows"
    if width > DESKTOP:
        cls += " nn-wide"
    elif width <= NARROWEST:
        cls += " nn-narrow"
    return tag("div", scrolling(html, label=label), grid.notes(), cls=cls)


class _Grid:
    def __init__(self, table: Table, say: Labels, is_live: bool) -> None:
        self.table = table
        self.say = say
        self.is_live = is_live
        self.folding = Folding(table, say, is_live)

    def head(self) -> Html:
        """Two rows. A heading that is in no group spans both."""
        upper = []
        lower = []
        if self.is_live:
            unseen = tag("span", self.say("show_sums"), cls="nn-unseen")
            upper.append(tag("th", unseen, rowspan=2, scope="col", cls="nn-control"))
        for role, group in groupby(self.table.columns, key=lambda column: column.role):
            columns = list(group)
            if role in _GROUPED:
                upper.append(self._heading_of_group(columns))
                lower += [self._heading(column) for column in columns]
            else:
                upper += [self._heading(column, rowspan=2) for column in columns]
        if self.table.verdicts:
            upper.append(self._verdict("th", self.say("verdict"), scope="col", rowspan=2))
        return tag("thead", tag("tr", upper), tag("tr", lower))

    def row(self, n: int) -> Html:
        """Row n, with the line under it that holds its folded cells and its remarks."""
        table = self.table
        verdict = table.verdicts[n] if table.verdicts else "right"
        remarks = table.remarks[n] if table.remarks else []
        cells = list(self._cells(n, verdict))
        under = [*self._folded(n), *(tag("p", remark) for remark in remarks)]
        rows = [tag("tr", cells)]
        if under:
            rows.append(tag("tr", tag("td", under, colspan=len(cells)), cls="nn-under"))
        line = n if self.is_live else None
        return tag("tbody", rows, data_state=_state(verdict), data_line=line)

    def notes(self) -> Iterator[Html]:
        """A switch that shows what is out of sight, and a key to the small print."""
        of_all = []
        of_small_print = []
        for column in self.table.columns:
            for cell in column.cells:
                width = self.folding.hidden_below(column, cell)
                of_all.append(width)
                if cell.expected:
                    of_small_print.append(width)
        if any(of_all):
            switch = tag("input", type="checkbox")
            yield tag("label", switch, self.say("unfold"), cls="nn-unfold", data_needs=max(of_all))
        if of_small_print:
            needs = min(of_small_print) or None
            yield tag("p", self.say("small_is_expected"), cls="nn-note", data_needs=needs)

    def _cells(self, n: int, verdict: str) -> Iterator[Html]:
        if self.is_live:
            choose = tag("button", type="button", cls="nn-choose", aria_label=self.say("show_sums"))
            yield tag("td", choose, cls="nn-control")
        for column in self.table.columns:
            yield self._cell("td", column, self._value(column, column.cells[n]))
        if self.table.verdicts:
            live = "verdict" if self.is_live else None
            yield self._verdict("td", badge(verdict, self.say(verdict), live))

    def _folded(self, n: int) -> Iterator[Html]:
        """A copy of each cell of row n that may fold."""
        for column in self.table.columns:
            needs = self.folding.needs.get(column.role)
            cell = column.cells[n]
            if needs and cell.text:
                name = None if column.is_text else tag("span", _name_of(column), " = ")
                cls = "nn-folded" if is_kept(column, cell) else "nn-folded nn-spare"
                yield tag("span", name, self._value(column, cell), cls=cls, data_needs=needs)

    def _heading(self, column: Column, **attributes: int) -> Html:
        return self._cell("th", column, _name_of(column), scope="col", **attributes)

    def _heading_of_group(self, columns: list[Column]) -> Html:
        first = columns[0]
        return self._cell("th", first, self.say(first.role), scope="colgroup", colspan=len(columns))

    def _cell(
        self, element: str, column: Column, content: Content, **attributes: str | int
    ) -> Html:
        classes = []
        if column.is_text:
            classes.append("nn-text")
        if self.folding.is_long(column):
            classes.append("nn-long")
        if self._starts_a_new_role(column):
            classes.append("nn-first")
        cls = " ".join(classes) or None
        needs = self.folding.needs.get(column.role)
        return tag(element, content, cls=cls, data_needs=needs, **attributes)

    def _starts_a_new_role(self, column: Column) -> bool:
        columns = self.table.columns
        first_of_role = next(other for other in columns if other.role == column.role)
        return column is first_of_role and column is not columns[0]

    def _verdict(self, element: str, content: Content, **attributes: str | int) -> Html:
        needs = self.folding.needs.get("verdict")
        return tag(element, content, cls="nn-verdict nn-first", data_needs=needs, **attributes)

    def _value(self, column: Column, cell: Cell) -> Html:
        live = column.live if self.is_live else None
        value = tag("span", cell.text, data_missed=cell.missed, data_live=live)
        if not cell.expected:
            return value
        return join(value, tag("small", cell.expected, cls="nn-expected"))


def _state(verdict: str) -> str:
    if verdict in ("pass", "right", "holds", "proved"):
        return "pass"
    if verdict in ("undecided", "skipped"):
        return "open"
    return "fail"


def _name_of(column: Column) -> Content:
    return column.heading.html() if isinstance(column.heading, Name) else column.heading
