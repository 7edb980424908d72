"""How the class did on one exercise."""

from collections import Counter
from dataclasses import dataclass, field

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import AllRows, OneRow, Scores
from nnspec.claims.expectations import MISSED, judge
from nnspec.exercises.marking.judging import Mark, State
from nnspec.spec import Spec

_MAX_ROWS = 4096  # a longer table is not judged again to find all of its wrong rows

Input = tuple[float, ...]


@dataclass
class Statistics:
    """Counts of students: in each state, who fail each claim, and who get each input wrong."""

    states: Counter[State] = field(default_factory=Counter)
    failed_claims: Counter[str] = field(default_factory=Counter)
    wrong_rows: Counter[Input] = field(default_factory=Counter)

    def add(self, mark: Mark) -> None:
        self.states[mark.state] += 1
        wrong_inputs: set[Input] = set()
        for result in mark.results:
            if result or result.verdict is Verdict.UNDECIDED:
                continue
            self.failed_claims[result.claim.id] += 1
            if mark.spec:
                wrong_inputs.update(_wrong_inputs(mark.spec, result))
        self.wrong_rows.update(sorted(wrong_inputs))


def _wrong_inputs(spec: Spec, result: Result) -> list[Input]:
    """A range has no rows: its counterexample differs from student to student."""
    if not isinstance(result.evidence, OneRow | AllRows | Scores) or result.claim.fails:
        return []
    if result.wrong <= len(result.rows) or result.total > _MAX_ROWS:
        return [tuple(row.input.tolist()) for row in result.rows if not row.holds]
    # A Result keeps only the first few, and a count of those would favour the top of the table.
    inputs: list[Input] = []
    for x, expected in result.claim.blocks():
        is_wrong = judge(expected, spec.network.trace(x)) == MISSED
        inputs += map(tuple, x[is_wrong].tolist())
    return inputs
