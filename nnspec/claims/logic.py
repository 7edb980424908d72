"""A claim that a unit equals a formula, for every binary input."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from nnspec.claims.all_rows import all_rows
from nnspec.claims.claim import ROWS_KEPT, Block, Claim, Progress, Result, silent, verdict_of
from nnspec.claims.evidence import AllRows, Row
from nnspec.claims.expectations import OUTPUT, Unit, at_row, truth
from nnspec.claims.formula import Formula, evaluate
from nnspec.claims.model import Model
from nnspec.engine.cores import spare_cores
from nnspec.engine.network import Network
from nnspec.engine.truth_table import binary_rows, truth_table

MAX_LOGIC_INPUTS = 30
_BLOCK_ROWS = 4096


@dataclass(eq=False)
class Logic(Claim):
    """`text` is the formula as it was typed."""

    kind = "logic"
    unit: Unit
    formula: Formula
    text: str
    inputs: int

    def check(self, model: Model, progress: Progress = silent) -> Result:
        if not isinstance(model, Network):
            return all_rows(self, ((model.trace(x), expected) for x, expected in self.blocks()))
        total = 1 << self.inputs
        wrong = undecided = overflowed = 0
        first: list[int] = []
        with spare_cores(total):
            for answers in truth_table(model, self.unit.layer, self.unit.position):
                progress(answers.start / total)
                true = evaluate(self.formula, answers.inputs)
                missed = true & answers.not_true | ~true & answers.not_false
                if missed.any():
                    wrong += int(np.bitwise_count(missed).sum())
                    undecided += int(np.bitwise_count(answers.undecided).sum())
                    overflowed += int(np.bitwise_count(answers.overflowed).sum())
                    if room := ROWS_KEPT - len(first):
                        first += (answers.start + np.flatnonzero(np.unpackbits(missed))[:room]).tolist()
        evidence = AllRows(total=total, wrong=wrong, rows=tuple(self._wrong_row(model, n) for n in first))
        return Result(self, verdict_of(wrong, undecided + overflowed, overflowed), evidence)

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
        x, expected = self._block([number])
        return Row(network, x[0], at_row(expected, 0), holds=False)
