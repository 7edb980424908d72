"""A claim about every input in a box."""

from dataclasses import dataclass

import numpy as np

from nnspec.claims.claim import Expecting, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Bounded, Row
from nnspec.claims.expectations import MISSED, judge
from nnspec.claims.model import Model
from nnspec.engine.activations import Array, Interval
from nnspec.engine.cores import one_blas_thread
from nnspec.engine.network import Network, Trace
from nnspec.proofs.prover.probes import WALKERS, scatter
from nnspec.proofs.prover.search import Proof
from nnspec.proofs.proving import (
    ONLY_SAMPLED,
    POINTS_FOR_A_FUNCTION,
    Clock,
    goals_of,
    in_few_digits,
    proved_share,
    undecided_notes,
)
from nnspec.words import listed, number

_MANY_GOALS = 16
_NO_ROOM = (
    "at input [{}] the claim passes with no room for rounding;"
    " widen what is expected a little, or shrink the box"
)


@dataclass(eq=False)
class Range(Expecting):
    """Every input from `low` to `high` meets `expected`."""

    kind = "range"
    needs_weights = True
    low: Array
    high: Array
    timeout: float

    def box(self) -> Interval:
        return Interval(self.low, self.high)

    def check(self, model: Model, progress: Progress = silent) -> Result:
        boxes = Interval(self.low[None], self.high[None])
        if isinstance(model, Network):
            return self._prove(model, boxes, progress)
        failure = self._sampled(model, boxes, POINTS_FOR_A_FUNCTION)
        return self.skipped(ONLY_SAMPLED) if failure is None else failure

    def _sampled(self, model: Model, boxes: Interval, points: int) -> Result | None:
        x = scatter(boxes.take(np.zeros(points, dtype=int)), np.random.default_rng(0))
        return self._failure(model, x, 0.0)

    @one_blas_thread()
    @np.errstate(all="ignore")
    def _prove(self, network: Network, boxes: Interval, progress: Progress) -> Result:
        clock, timeout, advice = Clock(self.timeout), None, ""
        goals = list(goals_of(network, self.expected, 1))
        proof = Proof(network, goals, boxes, lambda: progress(min(max(clock.spent(), share[0]), 1.0)))
        share = proof.share
        # The time may be up before so many goals are bounded once.
        if len(goals) > _MANY_GOALS and (failure := self._sampled(network, boxes, WALKERS)) is not None:
            return failure
        try:
            for _, x in proof.suspects():
                if len(x):
                    if (failure := self._failure(network, x, share[0])) is not None:
                        return failure
                    advice = _NO_ROOM.format(listed(map(number, x[0]), 8))
        except TimeoutError:
            timeout = self.timeout
        if proof.proved[0]:
            progress(1.0)
            return self._result(Verdict.HOLDS, 1.0)
        return self._result(
            Verdict.UNDECIDED, share[0], notes=undecided_notes(boxes, share[0], timeout, advice)
        )

    def _failure(self, model: Model, x: Array, share: float) -> Result | None:
        """The worst of these inputs, if it fails, in few digits if those fail about as badly."""
        trace = model.trace(x)
        margin = self._margin_of_misses(trace)
        if (worst := margin.min()) < np.inf:
            shorter = model.trace(in_few_digits(x[margin.argmin()], Interval(self.low, self.high)))
            as_bad = np.flatnonzero(self._margin_of_misses(shorter) <= max(worst, 0.9 * worst))
            source, row = (shorter, as_bad[0]) if len(as_bad) else (trace, margin.argmin())
            return self._result(Verdict.REFUTED, share, (Row.of(source, int(row), self.expected, False),))
        if not trace.finite.all():
            row = Row.of(trace, int(trace.finite.argmin()), self.expected, False)
            return self._result(Verdict.OVERFLOW, share, (row,))
        return None

    def _margin_of_misses(self, trace: Trace) -> Array:
        """Lowest for the worst miss, and infinite for a row that is no miss."""
        margins = np.fmin(np.min([expectation.margin(trace) for expectation in self.expected], axis=0), 0)
        return np.where(judge(self.expected, trace) == MISSED, margins, np.inf)

    def _result(
        self, verdict: Verdict, share: float, rows: tuple[Row, ...] = (), notes: tuple[str, ...] = ()
    ) -> Result:
        share = proved_share(verdict, share)
        box = Bounded(
            rows=rows, notes=notes, low=self.low, high=self.high, proved=share, expected=self.expected
        )
        return Result(self, verdict, box)
