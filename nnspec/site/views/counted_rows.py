"""An exercise's public rows of data, for playground/data_rows.js to count the right ones."""

from math import ceil
from typing import Any, NamedTuple

from nnspec.claims.claim import Result
from nnspec.claims.evidence import Robustness, Scores
from nnspec.claims.expectations import Expectation, Wins
from nnspec.present.labels import Labels
from nnspec.reading.writers import claims_as_data
from nnspec.site.views.accepted import ends_of
from nnspec.site.views.sampling import deciding, judges_values
from nnspec.spec import Spec

MAX_COUNTED_ROWS = 100_000


class CountedRows(NamedTuple):
    """A data entry whose rows are each right or wrong.

    Attributes:
        result: That of the first weights.
        needed: How many rows must be right. It is 0 where only other scores are claimed.
        decides: Whether that many right rows are all that the entry claims.
    """

    result: Result
    file: str
    needed: int
    decides: bool

    def remark(self, say: Labels) -> str:
        """What follows "45 of 50 rows right"."""
        remark = say("without_noise") if isinstance(self.result.evidence, Robustness) else ""
        if 0 < self.needed < self.result.total:
            remark += say("rows_needed", n=self.needed)
        return remark

    def blocks(self) -> list[dict[str, Any]]:
        """Some rows at a time: their inputs, and a column for each thing that is expected."""
        blocks = []
        for x, expected in self.result.claim.blocks():
            judged = deciding(expected, self.result.evidence)
            columns = [_column(one, len(x)) for one in judged]
            blocks.append({"x": x.T.tolist(), "columns": columns})
        return blocks


def counted_rows(spec: Spec, result: Result) -> CountedRows | None:
    """None for any other claim, for a file that is too long, and for one with only mean errors."""
    evidence = result.evidence
    if not isinstance(evidence, Scores | Robustness) or evidence.total > MAX_COUNTED_ROWS:
        return None
    if isinstance(evidence, Scores) and not (evidence.classes or judges_values(evidence)):
        return None
    (entry,) = claims_as_data(spec, [result.claim])["data"]
    decides = isinstance(evidence, Scores) and _claims_only_accuracy(evidence)
    return CountedRows(result, entry["file"], rows_needed(evidence), decides)


def rows_needed(evidence: Scores | Robustness) -> int:
    if isinstance(evidence, Robustness):
        return ceil(evidence.accuracy * evidence.total)
    for figure in evidence.figures:
        if figure.metric == "accuracy":
            return ceil(figure.limit * evidence.total)
    return 0


def _claims_only_accuracy(scores: Scores) -> bool:
    return all(figure.metric == "accuracy" for figure in scores.figures)


def _column(expectation: Expectation, rows: int) -> dict[str, Any]:
    """`slack` is the most that the checker may allow for float32. The script cannot work it out."""
    if isinstance(expectation, Wins):
        return {"listed": expectation.listed.astype(int).tolist()}
    return {
        "layer": expectation.unit.layer,
        "position": expectation.unit.position,
        "closed": bool(expectation.closed),
        "ends": [ends_of(expectation.at(row)) for row in range(rows)],
        "slack": float(expectation.float32_cap),
    }
