"""A claim that enough rows of a file hold for every input near them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import ceil, inf
from typing import Self

import numpy as np

from nnspec.claims.claim import Block, Claim, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Change, Robustness
from nnspec.claims.expectations import without_float32
from nnspec.claims.model import Model
from nnspec.data.data_claim import Data, Sample
from nnspec.data.fragile import as_change, as_it_is, shrunk
from nnspec.data.nearby import Reach, Rows
from nnspec.data.noise_search import DEFAULT_TIMEOUT, NoiseSearch
from nnspec.engine.activations import Array, Interval
from nnspec.engine.cores import one_blas_thread
from nnspec.engine.network import Network
from nnspec.errors import Problem, SpecError
from nnspec.proofs.proving import ONLY_SAMPLED, Clock
from nnspec.words import count, number

_BLOCK_NUMBERS = 1 << 19  # inputs and units of the rows that are tried at once: 4 MB
_SECONDS_TO_SHRINK = 3.0
_SHARE_TO_SHRINK = 0.1  # of `timeout`, if that is less


@dataclass(eq=False)
class Noise(Claim):
    """`data`, where a row counts only if it is proved for every input within `noise` of it.

    Attributes:
        within_low: With `within_high`, what each input never leaves.
        timeout: For the whole claim. Without it, every row gets a first look, however slow.
        counts_all: Whether to go on once the verdict is settled.
    """

    kind = "data"
    needs_weights = True
    data: Data
    noise: Array
    within_low: Array
    within_high: Array
    timeout: float | None
    counts_all: bool = field(default=False, kw_only=True)

    @property
    def needs_every_row(self) -> bool:
        return self.data.needs_every_row

    @property
    def only_classes(self) -> bool:
        return self.data.only_classes

    @property
    def reach(self) -> Reach:
        return Reach(self.noise, Interval(self.within_low, self.within_high))

    def blocks(self) -> Iterator[Block]:
        return self.data.blocks()

    def in_full(self) -> Self:
        return replace(self, counts_all=True)

    @one_blas_thread()
    @np.errstate(all="ignore")
    def check(self, model: Model, progress: Progress = silent) -> Result:
        total = self._count_rows()
        search = NoiseSearch(
            model=model,
            reach=self.reach,
            total=total,
            needed=ceil(self.data.accuracy * total),
            counts_all=self.counts_all,
            progress=progress,
        )
        block_rows = 1 + _BLOCK_NUMBERS // sum(model.sizes)
        search.run(self._rows(block_rows), self.timeout)
        if not isinstance(model, Network) and search.verdict is not Verdict.REFUTED:
            return self.skipped(ONLY_SAMPLED)
        evidence = self._evidence(model, search)
        progress(1.0)
        return Result(self, search.verdict, evidence)

    def _count_rows(self) -> int:
        total = 0
        for sample in self.data.source():
            self._refuse_rows_outside(sample)
            total += len(sample.x)
        return total

    def _refuse_rows_outside(self, sample: Sample) -> None:
        is_outside = (sample.x < self.within_low) | (sample.x > self.within_high)
        if is_outside.any():
            row, position = np.argwhere(is_outside)[0]
            cause = f"input {position + 1} of row {sample.numbers[row]} lies outside 'within'"
            raise SpecError(Problem(self.place, f"{cause}; widen the interval, or fix the row"))

    def _rows(self, block_rows: int) -> Iterator[Rows]:
        for sample, expected in self.data.samples():
            rows = Rows(sample.x, without_float32(expected), sample.numbers)
            positions = np.arange(len(rows.x))
            for start in range(0, len(positions), block_rows):
                yield rows.only(positions[start : start + block_rows])

    def _evidence(self, model: Model, search: NoiseSearch) -> Robustness:
        changes = self._smallest_changes(model, search)
        changed_rows = [change.changed for change in changes]
        original_rows = [change.original for change in changes]
        wrong_rows = [as_it_is(model, row) for row in search.first_wrong]
        left_over = search.total - search.proved - search.refuted
        return Robustness(
            total=search.total,
            wrong=search.refuted,
            rows=(*changed_rows, *wrong_rows),
            originals=(*original_rows, *wrong_rows),
            notes=tuple(self._notes(search)),
            noise=self.noise,
            accuracy=self.data.accuracy,
            proved_rows=search.proved,
            undecided_rows=0 if search.has_seen_enough else left_over,
            wrong_already=search.wrong_already,
            wrong_numbers=tuple(int(row.numbers[0]) for row in search.first_wrong),
        )

    def _smallest_changes(self, model: Model, search: NoiseSearch) -> list[Change]:
        fooled = search.most_fragile
        are_shown = self.counts_all or search.verdict is not Verdict.HOLDS
        if are_shown:
            seconds = min(_SECONDS_TO_SHRINK, _SHARE_TO_SHRINK * (self.timeout or inf))
            clock = Clock(seconds)
            fooled = [shrunk(model, self.reach, one, clock) for one in fooled]
        changes = [as_change(model, self.reach, one) for one in fooled]
        return sorted(changes, key=lambda change: change.distance)

    def _notes(self, search: NoiseSearch) -> Iterator[str]:
        if search.overflowed:
            yield f"z overflows near {count(search.overflowed, 'row')}"
        if search.verdict is Verdict.UNDECIDED:
            seconds = number(self.timeout or DEFAULT_TIMEOUT)
            remedy = f"lower the noise, or raise 'timeout' from {seconds} s"
            yield f"too many rows are undecided; {remedy}"
