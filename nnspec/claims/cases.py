"""A claim about one input."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from nnspec.claims.claim import Block, Expecting, Progress, Result, silent, verdict_of
from nnspec.claims.evidence import OneRow, Row
from nnspec.claims.expectations import MET, UNSURE, judge
from nnspec.claims.model import Model
from nnspec.engine.network import Network, Trace

MAX_NEIGHBOURS = 256


@dataclass(eq=False)
class Neighbours:
    """The inputs of neighbouring cases, which share one forward pass."""

    inputs: list[list[float]] = field(default_factory=list)


@lru_cache(maxsize=1)
def _trace(network: Network, neighbours: Neighbours) -> Trace:
    return network.trace(neighbours.inputs)


@dataclass(eq=False)
class Case(Expecting):
    kind = "case"
    neighbours: Neighbours
    row: int

    @property
    def input(self) -> list[float]:
        return self.neighbours.inputs[self.row]

    def check(self, model: Model, progress: Progress = silent) -> Result:
        # A function gets this row alone, so that its fault on one case fails no other.
        if isinstance(model, Network) and len(self.neighbours.inputs) <= model.block_rows:
            trace, row = _trace(model, self.neighbours), self.row
        else:
            trace, row = model.trace(self.input), 0
        finite = trace.finite[row]
        is_plain = finite and all(expectation.is_plainly_met(trace, row) for expectation in self.expected)
        outcome = MET if is_plain else int(judge(self.expected, trace.only(np.array([row])))[0])
        wrong = int(outcome != MET)
        evidence = OneRow(total=1, wrong=wrong, rows=(Row.of(trace, row, self.expected, not wrong),))
        return Result(self, verdict_of(wrong, outcome == UNSURE, not finite), evidence)

    def blocks(self) -> Iterator[Block]:
        yield Block(np.array([self.input]), self.expected)
