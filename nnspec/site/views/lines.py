"""The lines of a table: the claims' rows, with those that share an input brought together."""

from dataclasses import dataclass

from nnspec.claims.claim import Result, Row
from nnspec.claims.expectations import Expectation, Unit, Wins, Within
from nnspec.site.views.scene import MAX_LINES, Scene
from nnspec.words import Text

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
    def wins(self) -> Wins | None:
        return next((e for e in self.expected if isinstance(e, Wins)), None)

    def on(self, layer: int, position: int) -> list[Within]:
        """What is expected of one unit."""
        return [e for e in self.expected if isinstance(e, Within) and e.unit[1:] == (layer, position)]

    def missed(self, expectation: Expectation) -> bool:
        return not self.holds and not (self.row.trace.finite[0] and expectation.holds(self.row.trace, 0))

    def units(self, only_missed: bool = False) -> list[Unit]:
        return [
            e.unit for e in self.expected if isinstance(e, Within) and (not only_missed or self.missed(e))
        ]


def lines_of(scene: Scene) -> tuple[list[Line], bool]:
    """A line for each case and each row of the truth table, and whether that is all of them."""
    cases = scene.of_kind("case")
    lines = [Line([result.rows[0]], result.claim.name, result.claim.fails) for result in _kept(cases)]
    # A case that is wrong on purpose keeps its line to itself, or it would seem to refute the formula.
    by_input = {tuple(line.row.input): line for line in reversed(lines) if not line.fails}
    formulas = scene.of_kind("logic")
    for result in formulas:
        for row in _truth_table(scene, result):
            if line := by_input.get(tuple(row.input)):
                line.rows.append(row)
            else:
                lines.append(by_input.setdefault(tuple(row.input), Line([row])))
    if len(lines) > len(cases):  # a truth table with a few cases among its rows reads best in order
        lines.sort(key=lambda line: tuple(line.row.input))
    return lines, len(cases) <= MAX_LINES and all(result.total <= MAX_LINES for result in formulas)


def _kept(cases: list[Result]) -> list[Result]:
    if len(cases) <= MAX_LINES:
        return cases
    wrong = [result for result in cases[_FIRST_LINES:] if result.wrong or result.claim.fails]
    return cases[:_FIRST_LINES] + wrong[: MAX_LINES - _FIRST_LINES]


def _truth_table(scene: Scene, result: Result) -> list[Row]:
    if result.total <= MAX_LINES:
        return scene.rows(result.claim)
    first = scene.rows(result.claim)[:_FIRST_LINES]
    return first + [row for row in result.rows if tuple(row.input) > tuple(first[-1].input)]
