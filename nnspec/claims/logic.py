"""A claim that a unit equals a formula, for every binary input."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from nnspec.claims.claim import ROWS_KEPT, Block, Claim, Progress, Result, Row, silent, verdict_of
from nnspec.claims.expectations import OUTPUT, Unit, truth
from nnspec.claims.formula import Formula, evaluate
from nnspec.claims.screen import spare_cores
from nnspec.claims.truth_table import binary_rows, sheets
from nnspec.engine.network import Network

MAX_INPUTS = 30
_BLOCK_ROWS = 4096


@dataclass(eq=False)
class Logic(Claim):
    kind = "logic"
    unit: Unit
    formula: Formula
    inputs: int

    def check(self, network: Network, progress: Progress = silent) -> Result:
        total = 1 << self.inputs
        wrong = overflowed = 0
        first: list[int] = []
        with spare_cores(total):
            for sheet in sheets(network, self.unit):
                progress(sheet.start / total)
                true = evaluate(self.formula, sheet.inputs)
                missed = true & sheet.not_true | ~true & sheet.not_false
                if missed.any():
                    wrong += int(np.bitwise_count(missed).sum())
                    overflowed += int(np.bitwise_count(sheet.overflowed).sum())
                    if room := ROWS_KEPT - len(first):
                        first += (sheet.start + np.flatnonzero(np.unpackbits(missed))[:room]).tolist()
        rows = tuple(self._wrong_row(network, number) for number in first)
        return Result(self, verdict_of(wrong, overflowed), total, wrong, rows)

    def blocks(self) -> Iterator[Block]:
        total = 1 << self.inputs
        for start in range(0, total, _BLOCK_ROWS):
            yield self._block(np.arange(start, min(total, start + _BLOCK_ROWS)))

    def on_outputs(self) -> Self | None:
        return self if self.unit.layer == OUTPUT else None

    def _block(self, numbers: Any) -> Block:
        x = binary_rows(numbers, self.inputs)
        return Block(x, (truth(self.unit, evaluate(self.formula, list(x.T == 1))),))

    def _wrong_row(self, network: Network, number: int) -> Row:
        x, (expected,) = self._block([number])
        return Row(network, x[0], (expected.at(0),), holds=False)
