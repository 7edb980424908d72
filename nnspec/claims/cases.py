"""A claim about one input.

The plain way is to trace the input and `judge` it. For a single row, NumPy's overhead is nearly
all the cost of both steps. So neighbouring cases share one trace, and `judge` is left out where a
case is plainly met. Each of the two makes checking several times as fast.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from nnspec.claims.claim import Block, Expecting, Progress, Result, silent, verdict_of
from nnspec.claims.evidence import OneRow, Row
from nnspec.claims.expectations import MET, UNSURE, Expectation, Within, judge
from nnspec.claims.model import Model
from nnspec.engine.network import Network, Trace

MAX_NEIGHBOURS = 256
_ROUNDING_OF_ENDS = 1e-15  # relative; several times what rounding does to target ± tolerance


@dataclass(eq=False)
class Neighbours:
    """The inputs of neighbouring cases, which share one forward pass."""

    inputs: list[list[float]] = field(default_factory=list)


@lru_cache(maxsize=1)
def _shared_trace(network: Network, neighbours: Neighbours) -> Trace:
    return network.trace(neighbours.inputs)


@dataclass(eq=False)
class Case(Expecting):
    """Its input is number `row` among the inputs of its `neighbours`."""

    kind = "case"
    neighbours: Neighbours
    row: int

    @property
    def input(self) -> list[float]:
        return self.neighbours.inputs[self.row]

    def check(self, model: Model, progress: Progress = silent) -> Result:
        trace, row = self._traced(model)
        outcome = outcome_in(trace, row, self.expected)
        holds = outcome == MET
        wrong = 0 if holds else 1
        shown = Row.of(trace, row, self.expected, holds)
        verdict = verdict_of(wrong, unsure=outcome == UNSURE, overflowed=not trace.finite[row])
        return Result(self, verdict, OneRow(total=1, wrong=wrong, rows=(shown,)))

    def blocks(self) -> Iterator[Block]:
        yield Block(np.array([self.input]), self.expected)

    def _traced(self, model: Model) -> tuple[Trace, int]:
        """A trace that has this case's input, and the row in which it stands."""
        # A function gets this row alone, so that its fault on one case fails no other.
        if isinstance(model, Network) and len(self.neighbours.inputs) <= model.block_rows:
            return _shared_trace(model, self.neighbours), self.row
        return model.trace(self.input), 0


def outcome_in(trace: Trace, row: int, expected: tuple[Expectation, ...]) -> int:
    """MISSED, UNSURE or MET, for one row of a trace."""
    if trace.finite[row] and all(_is_plainly_met(one, trace, row) for one in expected):
        return MET
    alone = trace.only(np.array([row]))
    return int(judge(expected, alone)[0])


def _is_plainly_met(expectation: Expectation, trace: Trace, row: int) -> bool:
    """Whether a unit lies so far inside its interval that no rounding could matter."""
    if not isinstance(expectation, Within):
        return False
    unit = expectation.unit
    a = expectation.got(trace, row)
    a_error = trace.a_error[unit.layer][row, unit.position]
    tolerance = expectation.tolerance or 0
    error = a_error + _ROUNDING_OF_ENDS * (abs(a) + tolerance)
    return bool(expectation.low + error < a < expectation.high - error)
