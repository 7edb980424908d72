"""The lines of a table: the claims' rows, with those that share an input brought together."""

from collections.abc import Sequence
from dataclasses import dataclass

from nnspec.claims.claim import Result
from nnspec.claims.evidence import AllRows, OneRow, Row
from nnspec.claims.expectations import MET, MISSED, Expectation, Wins, Within, judge
from nnspec.spec import Spec
from nnspec.words import Text

MAX_LINES = 64
_FIRST_LINES = 16


@dataclass
class Line:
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
        return "wrong" if judge(tuple(self.expected), self.row.trace)[0] == MISSED else "undecided"

    @property
    def wins(self) -> Wins | None:
        return next((e for e in self.expected if isinstance(e, Wins)), None)

    @property
    def class_position(self) -> int:
        """That of the first class that may win, for sorting."""
        return int(self.wins.listed.argmax()) if self.wins else 0

    @property
    def values(self) -> list[Within]:
        return [e for e in self.expected if isinstance(e, Within)]

    def on(self, layer: int, position: int) -> list[Within]:
        """What is expected of one unit."""
        return [e for e in self.values if e.unit[1:] == (layer, position)]

    def missed(self, expectation: Expectation) -> bool:
        return not self.holds and bool(judge((expectation,), self.row.trace)[0] != MET)


def lines_of(spec: Spec, results: Sequence[Result], max_cases: int = MAX_LINES) -> tuple[list[Line], bool]:
    """A line for each case and each row of a truth table, and whether that is all of them."""
    cases = [Line([*r.rows], r.claim.name, r.claim.fails) for r in results if isinstance(r.evidence, OneRow)]
    lines = list(cases)
    if len(cases) > max_cases:
        wrong = [line for line in cases[_FIRST_LINES:] if not line.holds or line.fails]
        lines = cases[:_FIRST_LINES] + wrong[: max_cases - _FIRST_LINES]
    # A case that is wrong on purpose keeps its line to itself, or it would seem to refute the formula.
    by_input = {tuple(line.row.input): line for line in reversed(lines) if not line.fails}
    tables = [result for result in results if isinstance(result.evidence, AllRows)]
    for row in (row for result in tables for row in _truth_table(spec, result)):
        if line := by_input.get(tuple(row.input)):
            line.rows.append(row)
        else:
            lines.append(by_input.setdefault(tuple(row.input), Line([row])))
    if len(lines) > len(cases):  # a truth table with a few cases among its rows reads best in order
        lines.sort(key=lambda line: tuple(line.row.input))
    return lines, len(cases) <= max_cases and all(result.total <= MAX_LINES for result in tables)


def _truth_table(spec: Spec, result: Result) -> list[Row]:
    assert spec.model
    first = result.claim.rows(spec.model, MAX_LINES if result.total <= MAX_LINES else _FIRST_LINES)
    seen = {tuple(row.input) for row in first}
    return first + [row for row in result.rows if tuple(row.input) not in seen]
