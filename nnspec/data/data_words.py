"""The words of a claim on a data file, with or without noise."""

from collections.abc import Iterator, Sequence

from nnspec.claims.claim import ROWS_KEPT, Claim, Result
from nnspec.claims.evidence import Robustness, Row, Scores
from nnspec.claims.expectations import Within
from nnspec.data.claim_origin import claim_name
from nnspec.data.score_words import confusions, judges_rows, score_sentences, table_of_data
from nnspec.present.claim_words import ClaimWords
from nnspec.present.labels import Labels
from nnspec.present.lines import MAX_LINES
from nnspec.present.misses import (
    MISSES_SHOWN,
    got_text,
    inputs_text,
    misses,
    row_heading,
    wrong_rows,
)
from nnspec.present.table import Table
from nnspec.present.wording import Wording
from nnspec.spec import Spec
from nnspec.words import exact, number

_CONFUSIONS_SHOWN = 3


class DataWords(ClaimWords):
    def name(self, claim: Claim, say: Labels) -> str:
        return claim_name(claim, say)

    def sentences(self, result: Result, words: Wording) -> list[str]:
        return score_sentences(result.evidence, words)

    def failure(self, result: Result, words: Wording) -> Iterator[str]:
        yield from self.sentences(result, words)
        match result.evidence:
            case Scores() as scores:
                yield from _commonest_confusions(scores)
                yield from _worst_rows(words.spec, scores)
            case Robustness() as robustness:
                yield from _refuted_rows(words.spec, robustness)

    def tables(self, results: Sequence[Result], words: Wording) -> list[Table]:
        """A table for each file: every row of a short one, and the worst rows of a long one."""
        tables = []
        for result in results:
            rows = _rows_to_show(words.spec, result)
            if rows and isinstance(result.evidence, Scores | Robustness):
                tables.append(table_of_data(words, result.evidence, rows))
        return tables

    def origin_of_row(self, result: Result, row: Row) -> dict[str, object]:
        """Under noise: which row of the file it lies near, and how far it was moved."""
        if not isinstance(result.evidence, Robustness):
            return {}
        distances = {change.original.number: change.distance for change in result.evidence.changes}
        return {
            "row": row.number,
            "wrong_already": row.number not in distances,
            "change": distances.get(row.number),
        }


def _rows_to_show(spec: Spec, result: Result) -> Sequence[Row]:
    assert spec.model
    if isinstance(result.evidence, Scores) and result.total <= MAX_LINES:
        return result.claim.rows(spec.model, MAX_LINES)
    return result.rows


def _commonest_confusions(scores: Scores) -> Iterator[str]:
    names = (*scores.classes, "no single class")
    texts = [
        f"{names[expected]} taken for {names[computed]} ({rows:,})"
        for expected, computed, rows in confusions(scores)[:_CONFUSIONS_SHOWN]
    ]
    if texts:
        yield f"commonest confusions: {', '.join(texts)}"


def _worst_rows(spec: Spec, scores: Scores) -> Iterator[str]:
    if judges_rows(scores):
        yield from wrong_rows(spec, scores.rows)
        return
    # Only the mean error is claimed, so a row has no tolerance to speak of.
    for row in scores.rows[:ROWS_KEPT]:
        yield row_heading(spec, row)
        values = [expectation for expectation in row.expected if isinstance(expectation, Within)]
        for value in values[:MISSES_SHOWN]:
            got = got_text(value, row.trace)
            yield f"  expected {value.unit.name} = {exact(value.nominal)}, got {got}"


def _refuted_rows(spec: Spec, robustness: Robustness) -> Iterator[str]:
    for change in robustness.changes[:ROWS_KEPT]:
        how = f"fails when inputs move by up to {number(change.distance)}"
        yield from _refuted_row(spec, change.changed, how)
    for row in robustness.wrong_rows:
        yield from _refuted_row(spec, row, "is wrong already, without noise")


def _refuted_row(spec: Spec, row: Row, how: str) -> Iterator[str]:
    yield f"row {row.number} {how}: input {inputs_text(spec, row.input)}"
    for line in misses(row, with_tolerance=False):
        yield f"  {line}"
