"""The search behind a claim under noise: it proves or refutes rows until the verdict is settled.

Each row goes through up to four steps. Each is slower than the one before, and gets only the rows
that are still open: the row without noise, a glance in floats, a first look, and the full search.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf

import numpy as np

from nnspec.claims.claim import Progress, Verdict
from nnspec.claims.model import Model
from nnspec.data.fragile import FRAGILE_ROWS_KEPT, Fooled, most_fragile
from nnspec.data.nearby import Attempt, Reach, Rows
from nnspec.engine.activations import Array
from nnspec.proofs.prover.probes import Suspects
from nnspec.proofs.proving import Clock

DEFAULT_TIMEOUT = 10.0  # for the rows that a first look leaves open
_WRONG_ROWS_KEPT = 3
_MAX_WAITING_NUMBERS = 1 << 23  # 64 MB of inputs; open rows beyond that stay undecided

Step = Callable[[Attempt], Iterator[Suspects]]


class _Settled(Exception):
    """No other row can change the verdict."""


@dataclass(eq=False, kw_only=True)
class NoiseSearch:
    """Goes through the rows. It counts what becomes of them, and keeps a few that are refuted.

    Attributes:
        needed: How many of the `total` rows must be proved.
        counts_all: Whether to go on once the verdict is settled.
        wrong_already: How many of the refuted rows are wrong even without noise.
        first_wrong: The first few of those.
    """

    model: Model
    reach: Reach
    total: int
    needed: int
    counts_all: bool
    progress: Progress

    proved: int = 0
    refuted: int = 0
    overflowed: int = 0
    wrong_already: int = 0
    first_wrong: list[Rows] = field(default_factory=list)
    most_fragile: list[Fooled] = field(default_factory=list)

    @property
    def verdict(self) -> Verdict:
        if self.proved >= self.needed:
            return Verdict.HOLDS
        if self.total - self.refuted < self.needed:
            return Verdict.REFUTED
        return Verdict.OVERFLOW if self.overflowed else Verdict.UNDECIDED

    @property
    def has_seen_enough(self) -> bool:
        is_settled = self.verdict in (Verdict.HOLDS, Verdict.REFUTED)
        return is_settled and not self.counts_all

    def run(self, blocks: Iterator[Rows], timeout: float | None) -> None:
        """Every row gets a first look. The rows that are left open then share the time."""
        clock = Clock(timeout or inf)
        with suppress(TimeoutError, _Settled):
            waiting = self._look_at_all(blocks, clock)
            if not timeout:
                clock = Clock(DEFAULT_TIMEOUT)  # it starts only after the first look
            self._search_in_full(waiting, clock)

    def _look_at_all(self, blocks: Iterator[Rows], clock: Clock) -> list[Rows]:
        """Takes the first three steps, and gives the rows that are left open."""
        waiting: list[Rows] = []
        waiting_numbers = 0
        for rows in blocks:
            # The first two are quick, so they finish a block: its most fragile row may be its last.
            rows = self._take(Attempt.without_noise, rows, Clock(inf), may_stop=False)
            rows = self._take(Attempt.glance, rows, clock, may_stop=False)
            rows = self._take(Attempt.first_look, rows, clock, may_stop=True)
            if len(rows.x) and waiting_numbers < _MAX_WAITING_NUMBERS:
                waiting.append(rows)
                waiting_numbers += rows.x.size
        return waiting

    def _search_in_full(self, waiting: list[Rows], clock: Clock) -> None:
        rows_left = sum(len(rows.x) for rows in waiting)
        for rows in waiting:
            own_clock = clock.share_of_rest(len(rows.x) / rows_left)
            rows_left -= len(rows.x)
            with suppress(TimeoutError):
                self._take(Attempt.full_search, rows, own_clock, may_stop=True)

    def _take(self, step: Step, rows: Rows, clock: Clock, may_stop: bool) -> Rows:
        """Takes one step with these rows, and gives those that are left open."""
        proved_before = self.proved
        overflowed_before = self.overflowed

        def tick() -> None:
            """Brings the counts up to date, and raises if the search should end."""
            self.proved = proved_before + int(np.count_nonzero(attempt.proved))
            self.overflowed = overflowed_before + int(np.count_nonzero(attempt.overflowed))
            self.progress((self.proved + self.refuted) / self.total)
            if may_stop and self.has_seen_enough:
                raise _Settled
            clock.spent()

        attempt = Attempt(self.model, rows, self.reach, tick)
        if len(rows.x):
            for refuted, failing in step(attempt):
                self.refuted += len(refuted)
                if step is Attempt.without_noise:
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
        fooled = self.most_fragile + most_fragile(self.model, rows, failing)
        fooled.sort(key=lambda one: one.distance)
        self.most_fragile = fooled[:FRAGILE_ROWS_KEPT]
