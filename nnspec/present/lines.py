"""The lines of a table. Rows of several claims that have the same input share one line."""

from collections.abc import Sequence
from dataclasses import dataclass

from nnspec.claims.claim import Result
from nnspec.claims.evidence import AllRows, OneRow, Row
from nnspec.claims.expectations import MET, MISSED, Expectation, Wins, Within, judge
from nnspec.spec import Spec
from nnspec.words import Text

MAX_LINES = 64
_FIRST_LINES = 16  # of a longer list, these are shown, and then only wrong ones


@dataclass
class Line:
    """Rows with one input. `name` and `fails` are those of its case, if it has one."""

    rows: list[Row]
    name: str = ""
    fails: Text | None = None

    @property
    def expected(self) -> list[Expectation]:
        return [expectation for row in self.rows for expectation in row.expected]

    @property
    def row(self) -> Row:
        return self.rows[0]

    @property
    def holds(self) -> bool:
        return all(row.holds for row in self.rows)

    @property
    def verdict(self) -> str:
        """As the key of a label."""
        if self.holds:
            return "right"
        if not self.row.trace.finite[0]:
            return "overflow"
        outcome = judge(tuple(self.expected), self.row.trace)[0]
        return "wrong" if outcome == MISSED else "undecided"

    @property
    def wins(self) -> Wins | None:
        """The class that is expected, if one is."""
        for expectation in self.expected:
            if isinstance(expectation, Wins):
                return expectation
        return None

    @property
    def class_position(self) -> int:
        """That of the first class that may win, for sorting."""
        return int(self.wins.listed.argmax()) if self.wins else 0

    @property
    def values(self) -> list[Within]:
        """What is expected of the values of units."""
        return [expectation for expectation in self.expected if isinstance(expectation, Within)]

    def on(self, layer: int, position: int) -> list[Within]:
        """What is expected of one unit."""
        in_layer = [value for value in self.values if value.unit.layer == layer]
        return [value for value in in_layer if value.unit.position == position]

    def missed(self, expectation: Expectation) -> bool:
        if self.holds:
            return False
        return bool(judge((expectation,), self.row.trace)[0] != MET)


def lines_of(
    spec: Spec, results: Sequence[Result], max_cases: int = MAX_LINES
) -> tuple[list[Line], bool]:
    """A line for each case and each row of a truth table, and whether that is all of them."""
    cases = [_line_of_case(result) for result in results if isinstance(result.evidence, OneRow)]
    tables = [result for result in results if isinstance(result.evidence, AllRows)]
    lines = _at_most(cases, max_cases)
    _add_rows(lines, [row for table in tables for row in _truth_table(spec, table)])
    if len(lines) > len(cases):  # a truth table with a few cases among its rows reads best in order
        lines.sort(key=lambda line: tuple(line.row.input))
    is_complete = len(cases) <= max_cases and all(table.total <= MAX_LINES for table in tables)
    return lines, is_complete


def _line_of_case(result: Result) -> Line:
    return Line(list(result.rows), result.claim.name, result.claim.fails)


def _at_most(cases: list[Line], most: int) -> list[Line]:
    if len(cases) <= most:
        return list(cases)
    wrong = [line for line in cases[_FIRST_LINES:] if not line.holds or line.fails]
    return cases[:_FIRST_LINES] + wrong[: most - _FIRST_LINES]


def _add_rows(lines: list[Line], rows: list[Row]) -> None:
    """Each row joins the first line that has its input, or else starts a new line."""
    by_input: dict[tuple[float, ...], Line] = {}
    for line in lines:
        if not line.fails:  # a case that is wrong on purpose would seem to refute the formula
            by_input.setdefault(tuple(line.row.input), line)
    for row in rows:
        key = tuple(row.input)
        if key not in by_input:
            by_input[key] = Line([])
            lines.append(by_input[key])
        by_input[key].rows.append(row)


def _truth_table(spec: Spec, result: Result) -> list[Row]:
    """All rows of a short table. Of a long one, the first rows and the wrong ones."""
    assert spec.model
    limit = MAX_LINES if result.total <= MAX_LINES else _FIRST_LINES
    first = result.claim.rows(spec.model, limit)
    seen = {tuple(row.input) for row in first}
    return first + [row for row in result.rows if tuple(row.input) not in seen]
