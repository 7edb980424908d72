"""A claim that a unit equals a formula, for every binary input."""

from collections.abc import Iterator
from dataclasses import dataclass, field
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
from nnspec.engine.truth_table import Answers, Bits, binary_rows, truth_table

MAX_LOGIC_INPUTS = 30  # about a billion rows
_BLOCK_ROWS = 4096


@dataclass(eq=False)
class Logic(Claim):
    """`unit` is true just where `formula` is.

    Attributes:
        text: The formula as it was typed.
        inputs: The number of inputs.
    """

    kind = "logic"
    unit: Unit
    formula: Formula
    text: str
    inputs: int

    @property
    def total_rows(self) -> int:
        return 1 << self.inputs

    def check(self, model: Model, progress: Progress = silent) -> Result:
        if isinstance(model, Network):
            return self._check_truth_table(model, progress)
        traced = ((model.trace(block.x), block.expected) for block in self.blocks())
        return all_rows(self, traced)

    def blocks(self) -> Iterator[Block]:
        for start in range(0, self.total_rows, _BLOCK_ROWS):
            end = min(start + _BLOCK_ROWS, self.total_rows)
            yield self._block(np.arange(start, end))

    def on_outputs(self) -> Self | None:
        return self if self.unit.layer == OUTPUT else None

    def _check_truth_table(self, network: Network, progress: Progress) -> Result:
        """The quick way, with a bit for each row. It needs the weights."""
        misses = _Misses()
        with spare_cores(self.total_rows):
            for answers in truth_table(network, self.unit.layer, self.unit.position):
                progress(answers.start / self.total_rows)
                is_true = evaluate(self.formula, answers.inputs)
                missed = (is_true & answers.not_true) | (~is_true & answers.not_false)
                if missed.any():
                    misses.add(answers, missed)
        rows = tuple(self._wrong_row(network, number) for number in misses.first_numbers)
        evidence = AllRows(total=self.total_rows, wrong=misses.wrong, rows=rows)
        unsure = misses.undecided + misses.overflowed
        return Result(self, verdict_of(misses.wrong, unsure, misses.overflowed), evidence)

    def _block(self, numbers: Any) -> Block:
        """The rows of the truth table that have these numbers."""
        x = binary_rows(numbers, self.inputs)
        columns = list(x.T == 1)
        is_true = evaluate(self.formula, columns)
        return Block(x, (truth(self.unit, is_true),))

    def _wrong_row(self, network: Network, number: int) -> Row:
        x, expected = self._block([number])
        return Row(network, x[0], at_row(expected, 0), holds=False)


@dataclass
class _Misses:
    """Counts of the rows that do not hold, and the numbers of the first few."""

    wrong: int = 0
    undecided: int = 0
    overflowed: int = 0
    first_numbers: list[int] = field(default_factory=list)

    def add(self, answers: Answers, missed: Bits) -> None:
        self.wrong += _count(missed)
        self.undecided += _count(answers.undecided)
        self.overflowed += _count(answers.overflowed)
        room = ROWS_KEPT - len(self.first_numbers)
        if room:
            offsets = np.flatnonzero(np.unpackbits(missed))[:room]
            self.first_numbers += (answers.start + offsets).tolist()


def _count(bits: Bits) -> int:
    return int(np.bitwise_count(bits).sum())
