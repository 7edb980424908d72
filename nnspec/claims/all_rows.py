"""The plain way to judge rows that must all hold, which serves any model."""

from collections.abc import Iterable

import numpy as np

from nnspec.claims.claim import ROWS_KEPT, Claim, Result, verdict_of
from nnspec.claims.evidence import AllRows, Row
from nnspec.claims.expectations import MET, UNSURE, Expectation, at_row, judge, largest_error
from nnspec.engine.network import Trace


def all_rows(claim: Claim, blocks: Iterable[tuple[Trace, tuple[Expectation, ...]]]) -> Result:
    total = wrong = unsure = overflowed = 0
    largest = 0.0
    kept: list[Row] = []
    for trace, expected in blocks:
        outcomes = judge(expected, trace)
        missed = np.flatnonzero(outcomes != MET)
        total += len(outcomes)
        wrong += len(missed)
        unsure += int((outcomes == UNSURE).sum())
        overflowed += int((~trace.finite).sum())
        largest = max(largest, largest_error(expected, trace))
        room = ROWS_KEPT - len(kept)
        for row in missed[:room]:
            kept.append(Row.of(trace, row, at_row(expected, row), holds=False))
    evidence = AllRows(total=total, wrong=wrong, rows=tuple(kept), largest_error=largest)
    return Result(claim, verdict_of(wrong, unsure, overflowed), evidence)
