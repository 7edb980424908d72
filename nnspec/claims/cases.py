"""A claim about one input."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from nnspec.claims.claim import Block, Expecting, Progress, Result, Row, silent, verdict_of
from nnspec.claims.expectations import all_hold
from nnspec.engine.network import Network, Trace

BATCH_ROWS = 256


@dataclass(eq=False)
class Batch:
    """The inputs of neighbouring cases, which share one forward pass."""

    inputs: list[list[float]] = field(default_factory=list)


@lru_cache(maxsize=1)
def _trace(network: Network, batch: Batch) -> Trace:
    return network.trace(batch.inputs)


@dataclass(eq=False)
class Case(Expecting):
    kind = "case"
    batch: Batch
    row: int

    def check(self, network: Network, progress: Progress = silent) -> Result:
        trace = _trace(network, self.batch)
        holds = bool(all_hold(self.expected, trace, self.row))
        wrong = int(not holds)
        row = Row(network, trace.x[self.row], self.expected, holds)
        return Result(self, verdict_of(wrong, int(not trace.finite[self.row])), 1, wrong, (row,))

    def blocks(self) -> Iterator[Block]:
        yield Block(np.array([self.batch.inputs[self.row]]), self.expected)
