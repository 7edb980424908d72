"""A claim that enough rows of a file hold for every input near them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import ceil, inf
from typing import NamedTuple, Self

import numpy as np

from nnspec.claims.claim import Block, Claim, Progress, Result, Verdict, judged, silent
from nnspec.claims.data import Data
from nnspec.claims.evidence import Robustness, Row
from nnspec.claims.expectations import MISSED, Expectation, at_row, judge, without_float32
from nnspec.claims.function import Model
from nnspec.claims.proving import ONLY_SAMPLED, Clock, goals_of, in_few_digits, sum_on_paper
from nnspec.engine.activations import Array, Indices, Interval, Mask
from nnspec.engine.cores import one_blas_thread
from nnspec.engine.network import Network
from nnspec.engine.proof.probes import scatter
from nnspec.engine.proof.search import Proof
from nnspec.errors import Problem, SpecError
from nnspec.words import count, number

DEFAULT_TIMEOUT = 10.0  # for the rows that a first look leaves open
_ROWS_KEPT = 6
_BLOCK_NUMBERS = 1 << 19
_MAX_OPEN_NUMBERS = 1 << 23
_TRIES_FOR_A_FUNCTION = 32
_SCALES = 11
_SECONDS_TO_SHRINK = 3.0


class Rows(NamedTuple):
    """Rows of the file, with their numbers in it."""

    x: Array
    expected: tuple[Expectation, ...]
    numbers: Indices

    def only(self, rows: Indices) -> "Rows":
        return Rows(self.x[rows], tuple(e.only(rows) for e in self.expected), self.numbers[rows])


@dataclass(eq=False)
class Noise(Claim):
    """`data`, where a row counts only if it is proved for every input that is within `noise` of it.

    Attributes:
        within_low: With `within_high`, what each input never leaves.
        timeout: For the whole claim. Without it, every row gets a first look, however long that takes.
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

    def blocks(self) -> Iterator[Block]:
        return self.data.blocks()

    def in_full(self) -> Self:
        return replace(self, counts_all=True)

    @one_blas_thread()
    @np.errstate(all="ignore")
    def check(self, model: Model, progress: Progress = silent) -> Result:
        size = 1 + _BLOCK_NUMBERS // sum(model.sizes)
        tally = _Tally(self, model, sum(len(rows.x) for rows in self._rows(size)))
        with suppress(TimeoutError, _Settled):
            tally.search(self._rows(size), progress)
        verdict = tally.verdict or (Verdict.OVERFLOW if tally.overflowed else Verdict.UNDECIDED)
        if not isinstance(model, Network) and verdict is not Verdict.REFUTED:
            return self.skipped(ONLY_SAMPLED)
        stopped_early = tally.verdict and not self.counts_all
        undecided = 0 if stopped_early else tally.total - tally.proved - tally.refuted
        is_shown = self.counts_all or verdict is not Verdict.HOLDS
        clock = Clock(min(_SECONDS_TO_SHRINK, (self.timeout or inf) / 10) if is_shown else 1e-9)
        pairs = [self._nearest_failure(model, *kept, clock) for kept in tally.kept]
        notes = [f"z overflows near {count(tally.overflowed, 'row')}"] * bool(tally.overflowed)
        if verdict is Verdict.UNDECIDED:
            seconds = number(self.timeout or DEFAULT_TIMEOUT)
            notes.append(f"too many rows are undecided; lower the noise, or raise 'timeout' from {seconds} s")
        evidence = Robustness(
            total=tally.total,
            wrong=tally.refuted,
            rows=tuple(fooled for _, fooled in pairs),
            notes=tuple(notes),
            noise=self.noise,
            accuracy=self.data.accuracy,
            proved_rows=tally.proved,
            undecided_rows=undecided,
            originals=tuple(original for original, _ in pairs),
        )
        progress(1.0)
        return Result(self, verdict, evidence)

    def boxes(self, x: Array, scale: Array | float = 1.0, outer: bool = False) -> Interval:
        """The inputs near each row. An end that no float holds is moved inwards, unless `outer`."""
        low, high = (
            sum_on_paper(x, -scale * self.noise)[not outer],
            sum_on_paper(x, scale * self.noise)[outer],
        )
        return Interval(np.clip(low, self.within_low, x), np.clip(high, x, self.within_high))

    def _rows(self, size: int) -> Iterator[Rows]:
        for sample, expected in self.data.samples():
            if len(outside := np.argwhere((sample.x < self.within_low) | (sample.x > self.within_high))):
                row, position = outside[0]
                cause = f"input {position + 1} of row {sample.numbers[row]} lies outside 'within'"
                raise SpecError(Problem(self.place, f"{cause}; widen the interval, or fix the row"))
            strict = without_float32(expected)
            for rows in np.split(np.arange(len(sample.x)), range(0, len(sample.x), size))[1:]:
                yield Rows(sample.x, strict, sample.numbers).only(rows)

    def _nearest_failure(self, model: Model, row: Rows, x: Array, clock: Clock) -> tuple[Row, Row]:
        """A refuted row, and the smallest change found that fails. Several noises are tried at once."""
        safe, failing, copies = 0.0, 1.0, row.only(np.zeros(_SCALES, dtype=int))
        with suppress(TimeoutError):
            for _ in range(2 if (x != row.x).any() else 0):
                clock.spent()
                scales = np.linspace(safe, failing, _SCALES + 2)
                search = _Search(self, model, copies, clock.spent, scales[1:-1, None])
                for refuted, found in search.failures(first_look_only=True):
                    if scales[refuted[0] + 1] < failing:
                        failing, x = scales[refuted[0] + 1], found[0]
                safe = scales[scales < failing].max()
        expected, row_number = at_row(row.expected, 0), int(row.numbers[0])
        trace = model.trace(np.vstack([in_few_digits(x, self.boxes(row.x[0], min(1.02 * failing, 1))), x]))
        shortest = int((judge(expected, trace) == MISSED).argmax())
        original = replace(judged(model, row.x[0], expected), number=row_number)
        return original, Row.of(trace, shortest, expected, False, row_number)


class _Search:
    """One attempt at some rows.

    Attributes:
        wanted: The rows that are still open.
    """

    def __init__(
        self, claim: Noise, model: Model, rows: Rows, tick: Callable[[], object], scale: Array | float = 1
    ) -> None:
        self.model, self.rows, self._inner = model, rows, claim.boxes(rows.x, scale)
        self.proved, self.overflowed = np.zeros((2, len(rows.x)), dtype=bool)
        self.wanted, self._proof = ~self.proved, None
        if isinstance(model, Network):
            goals = list(goals_of(model, rows.expected, len(rows.x)))
            self._proof = Proof(model, goals, claim.boxes(rows.x, scale, outer=True), tick)
            self.proved, self.wanted = self._proof.proved, self._proof.wanted

    def failures(self, first_look_only: bool) -> Iterator[tuple[Indices, Array]]:
        """Rows as they are refuted, each with an input that does it."""
        for owner, x in self._suspects(first_look_only):
            x = np.clip(x, *self._inner.take(owner))
            trace = self.model.trace(x)
            missed = np.flatnonzero(judge(self.rows.only(owner).expected, trace) == MISSED)
            refuted, first = np.unique(owner[missed], return_index=True)
            self.overflowed[owner[~trace.finite]] = True
            self.wanted[refuted] = self.wanted[self.overflowed] = False
            if len(refuted):
                yield refuted, x[missed[first]]

    def _suspects(self, first_look_only: bool) -> Iterator[tuple[Indices, Array]]:
        yield np.arange(len(self.rows.x)), self.rows.x
        if self._proof:
            yield from (found for found in self._proof.suspects(first_look_only) if len(found.owner))
            return
        random = np.random.default_rng(0)
        for _ in range(_TRIES_FOR_A_FUNCTION):
            if len(owner := random.permutation(np.flatnonzero(self.wanted))):
                yield owner, scatter(self._inner.take(owner), random)


class _Settled(Exception):
    """No other row can change the verdict."""


class _Tally:
    """The counts so far, and a few refuted rows, each with an input that refutes it."""

    def __init__(self, claim: Noise, model: Model, total: int) -> None:
        self.claim, self.model, self.total = claim, model, total
        self.proved = self.refuted = self.overflowed = 0
        self.kept: list[tuple[Rows, Array]] = []
        self._needed = ceil(claim.data.accuracy * total)

    @property
    def verdict(self) -> Verdict | None:
        if self.proved >= self._needed:
            return Verdict.HOLDS
        return Verdict.REFUTED if self.total - self.refuted < self._needed else None

    def search(self, blocks: Iterator[Rows], progress: Progress) -> None:
        """Every row gets a first look. The blocks that are left then share the time, by their open rows."""
        clock, left, waiting = Clock(self.claim.timeout or inf), [], 0
        for rows in blocks:
            still_open = rows.only(np.flatnonzero(self._attempt(rows, clock, progress, first_look_only=True)))
            if len(still_open.x) and waiting * rows.x.shape[1] < _MAX_OPEN_NUMBERS:
                left.append(still_open)
                waiting += len(still_open.x)
        clock = clock if self.claim.timeout else Clock(DEFAULT_TIMEOUT)
        for rows in left if isinstance(self.model, Network) else ():
            own = Clock((1 - clock.spent()) * clock.seconds * len(rows.x) / waiting + 1e-9)
            waiting -= len(rows.x)
            with suppress(TimeoutError):
                self._attempt(rows, own, progress, first_look_only=False)

    def _attempt(self, rows: Rows, clock: Clock, progress: Progress, first_look_only: bool) -> Mask:
        """Gives the rows that are left open."""
        proved, overflowed = self.proved, self.overflowed

        def count_up() -> None:
            self.proved = proved + int(np.count_nonzero(search.proved))
            self.overflowed = overflowed + int(np.count_nonzero(search.overflowed))
            progress((self.proved + self.refuted) / self.total)
            if self.verdict and not self.claim.counts_all:
                raise _Settled
            clock.spent()

        search = _Search(self.claim, self.model, rows, count_up)
        for refuted, x in search.failures(first_look_only):
            self.refuted += len(refuted)
            self.kept += [(rows.only(refuted[i : i + 1]), x[i]) for i in range(min(len(x), _ROWS_KEPT))]
            # A row that only the noise makes wrong says more than one that was wrong already.
            self.kept = sorted(self.kept, key=lambda kept: bool((kept[0].x == kept[1]).all()))[:_ROWS_KEPT]
        count_up()
        return search.wanted
