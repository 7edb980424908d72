"""How the class did on one exercise."""

from collections import Counter
from dataclasses import dataclass, field

from nnspec.claims.claim import Result, Verdict
from nnspec.claims.evidence import AllRows, OneRow, Scores
from nnspec.claims.expectations import MISSED, judge
from nnspec.exercises.judging import Mark, State
from nnspec.spec import Spec

_MAX_ROWS = 4096

Input = tuple[float, ...]


@dataclass
class Statistics:
    """Counts of students: in each state, who fail each claim, and who get each input wrong."""

    states: Counter[State] = field(default_factory=Counter)
    failed_claims: Counter[str] = field(default_factory=Counter)
    wrong_rows: Counter[Input] = field(default_factory=Counter)

    def add(self, mark: Mark) -> None:
        self.states[mark.state] += 1
        failed = [result for result in mark.results if not result and result.verdict is not Verdict.UNDECIDED]
        self.failed_claims.update(result.claim.id for result in failed)
        if mark.spec:
            self.wrong_rows.update(sorted({x for result in failed for x in _wrong_inputs(mark.spec, result)}))


def _wrong_inputs(spec: Spec, result: Result) -> list[Input]:
    """A range has no rows: its counterexample differs from student to student."""
    if not isinstance(result.evidence, OneRow | AllRows | Scores) or result.claim.fails:
        return []
    if result.wrong <= len(result.rows) or result.total > _MAX_ROWS:
        return [tuple(row.input.tolist()) for row in result.rows if not row.holds]
    # The Result keeps only the first few, and a count of those would favour the top of the table.
    wrong = (x[judge(expected, spec.network.trace(x)) == MISSED] for x, expected in result.claim.blocks())
    return [tuple(row) for rows in wrong for row in rows.tolist()]
