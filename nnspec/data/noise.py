"""A claim that enough rows of a file hold for every input near them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import ceil, inf
from typing import Self

import numpy as np

from nnspec.claims.claim import Block, Claim, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Change, Robustness
from nnspec.claims.expectations import without_float32
from nnspec.claims.model import Model
from nnspec.data.data_claim import Data, Sample
from nnspec.data.fragile import (
    FRAGILE_ROWS_KEPT,
    Fooled,
    as_change,
    as_it_is,
    most_fragile,
    shrunk,
)
from nnspec.data.nearby import Attempt, Reach, Rows
from nnspec.engine.activations import Array, Interval
from nnspec.engine.cores import one_blas_thread
from nnspec.engine.network import Network
from nnspec.errors import Problem, SpecError
from nnspec.proofs.prover.probes import Suspects
from nnspec.proofs.proving import ONLY_SAMPLED, Clock
from nnspec.words import count, number

DEFAULT_TIMEOUT = 10.0  # for the rows that a first look leaves open
_WRONG_ROWS_KEPT = 3
_BLOCK_NUMBERS = 1 << 19  # inputs and units of the rows that are tried at once: 4 MB
_MAX_WAITING_NUMBERS = 1 << 23  # 64 MB of inputs; open rows beyond that stay undecided
_SECONDS_TO_SHRINK = 3.0
_SHARE_TO_SHRINK = 0.1  # of `timeout`, if that is less

Search = Callable[[Attempt], Iterator[Suspects]]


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
        tally = _Tally(self, model, self._count_rows(), progress)
        block_rows = 1 + _BLOCK_NUMBERS // sum(model.sizes)
        with suppress(TimeoutError, _Settled):
            tally.search(self._rows(block_rows))
        if not isinstance(model, Network) and tally.verdict is not Verdict.REFUTED:
            return self.skipped(ONLY_SAMPLED)
        evidence = self._evidence(model, tally)
        progress(1.0)
        return Result(self, tally.verdict, evidence)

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

    def _evidence(self, model: Model, tally: "_Tally") -> Robustness:
        changes = self._smallest_changes(model, tally)
        wrong_rows = tuple(as_it_is(model, row) for row in tally.first_wrong)
        left_over = tally.total - tally.proved - tally.refuted
        return Robustness(
            total=tally.total,
            wrong=tally.refuted,
            rows=(*(change.changed for change in changes), *wrong_rows),
            originals=(*(change.original for change in changes), *wrong_rows),
            notes=tuple(self._notes(tally)),
            noise=self.noise,
            accuracy=self.data.accuracy,
            proved_rows=tally.proved,
            undecided_rows=0 if tally.may_stop else left_over,
            wrong_already=tally.wrong_already,
            wrong_numbers=tuple(int(row.numbers[0]) for row in tally.first_wrong),
        )

    def _smallest_changes(self, model: Model, tally: "_Tally") -> list[Change]:
        fooled = tally.most_fragile
        are_shown = self.counts_all or tally.verdict is not Verdict.HOLDS
        if are_shown:
            seconds = min(_SECONDS_TO_SHRINK, _SHARE_TO_SHRINK * (self.timeout or inf))
            clock = Clock(seconds)
            fooled = [shrunk(model, self.reach, one, clock) for one in fooled]
        changes = [as_change(model, self.reach, one) for one in fooled]
        return sorted(changes, key=lambda change: change.distance)

    def _notes(self, tally: "_Tally") -> Iterator[str]:
        if tally.overflowed:
            yield f"z overflows near {count(tally.overflowed, 'row')}"
        if tally.verdict is Verdict.UNDECIDED:
            seconds = number(self.timeout or DEFAULT_TIMEOUT)
            remedy = f"lower the noise, or raise 'timeout' from {seconds} s"
            yield f"too many rows are undecided; {remedy}"


class _Settled(Exception):
    """No other row can change the verdict."""


class _Tally:
    """Goes through the rows. It counts what becomes of them, and keeps a few that are refuted."""

    def __init__(self, claim: Noise, model: Model, total: int, progress: Progress) -> None:
        self._claim = claim
        self._model = model
        self._progress = progress
        self.total = total
        self._needed = ceil(claim.data.accuracy * total)
        self.proved = self.refuted = self.overflowed = 0
        self.wrong_already = 0  # of the refuted rows
        self.first_wrong: list[Rows] = []
        self.most_fragile: list[Fooled] = []

    @property
    def verdict(self) -> Verdict:
        if self.proved >= self._needed:
            return Verdict.HOLDS
        if self.total - self.refuted < self._needed:
            return Verdict.REFUTED
        return Verdict.OVERFLOW if self.overflowed else Verdict.UNDECIDED

    @property
    def may_stop(self) -> bool:
        is_settled = self.verdict in (Verdict.HOLDS, Verdict.REFUTED)
        return is_settled and not self._claim.counts_all

    def search(self, blocks: Iterator[Rows]) -> None:
        """Every row gets a first look. The rows that are left open then share the time."""
        timeout = self._claim.timeout
        clock = Clock(timeout or inf)
        waiting: list[Rows] = []
        waiting_numbers = 0
        for block in blocks:
            open_rows = self._first_look(block, clock)
            if len(open_rows.x) and waiting_numbers < _MAX_WAITING_NUMBERS:
                waiting.append(open_rows)
                waiting_numbers += open_rows.x.size
        if not timeout:
            clock = Clock(DEFAULT_TIMEOUT)  # it starts only after the first look
        self._search_in_full(waiting, clock)

    def _first_look(self, rows: Rows, clock: Clock) -> Rows:
        """Gives the rows that are left open. Each step leaves fewer for the slower next one."""
        # The first two are quick, so they finish a block: its most fragile row may be its last.
        rows = self._attempt(rows, Attempt.without_noise, Clock(inf), may_stop=False)
        rows = self._attempt(rows, Attempt.glance, clock, may_stop=False)
        return self._attempt(rows, Attempt.first_look, clock, may_stop=True)

    def _search_in_full(self, waiting: list[Rows], clock: Clock) -> None:
        rows_left = sum(len(rows.x) for rows in waiting)
        for rows in waiting:
            own_clock = clock.share_of_rest(len(rows.x) / rows_left)
            rows_left -= len(rows.x)
            with suppress(TimeoutError):
                self._attempt(rows, Attempt.full_search, own_clock, may_stop=True)

    def _attempt(self, rows: Rows, search: Search, clock: Clock, may_stop: bool) -> Rows:
        """Gives the rows that are left open."""
        proved_before = self.proved
        overflowed_before = self.overflowed

        def tick() -> None:
            """Brings the counts up to date, and raises if the search should end."""
            self.proved = proved_before + int(np.count_nonzero(attempt.proved))
            self.overflowed = overflowed_before + int(np.count_nonzero(attempt.overflowed))
            self._progress((self.proved + self.refuted) / self.total)
            if may_stop and self.may_stop:
                raise _Settled
            clock.spent()

        attempt = Attempt(self._model, rows, self._claim.reach, tick)
        if len(rows.x):
            for refuted, failing in search(attempt):
                self.refuted += len(refuted)
                if search is Attempt.without_noise:
                    self._keep_wrong(rows.only(refuted))
                elif len(refuted):
                    self._keep_fooled(rows.only(refuted), failing)
        tick()
        return rows.only(np.flatnonzero(attempt.is_open))

    def _keep_wrong(self, rows: Rows) -> None:
        self.wrong_already += len(rows.x)
        room = _WRONG_ROWS_KEPT - len(self.first_wrong)
        for i in range(min(room, len(rows.x))):
            self.first_wrong.append(rows.one(i))

    def _keep_fooled(self, rows: Rows, failing: Array) -> None:
        fooled = self.most_fragile + most_fragile(self._model, rows, failing)
        fooled.sort(key=lambda one: one.distance)
        self.most_fragile = fooled[:FRAGILE_ROWS_KEPT]
