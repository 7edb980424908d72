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
from nnspec.proofs.prover.probes import WALKERS, copies, scatter
from nnspec.proofs.prover.proof import Proof
from nnspec.proofs.proving import (
    NEARLY_AS_BAD,
    ONLY_SAMPLED,
    Clock,
    goals_of,
    in_few_digits,
    proved_share,
    undecided_notes,
)
from nnspec.words import listed, number

_POINTS_FOR_A_FUNCTION = 4096
_MANY_GOALS = 16
_INPUTS_SHOWN = 8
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
        if isinstance(model, Network):
            return self._prove(model, progress)
        failure = self._sampled(model, _POINTS_FOR_A_FUNCTION)
        return self.skipped(ONLY_SAMPLED) if failure is None else failure

    def _sampled(self, model: Model, points: int) -> Result | None:
        """The failure, if one of so many random inputs fails."""
        x = scatter(copies(self.box(), points), np.random.default_rng(0))
        return self._failure(model, x, 0.0)

    @one_blas_thread()
    @np.errstate(all="ignore")
    def _prove(self, network: Network, progress: Progress) -> Result:
        clock = Clock(self.timeout)

        def tick() -> None:
            done = max(clock.spent(), proof.share[0])
            progress(min(done, 1.0))

        goals = list(goals_of(network, self.expected, 1))
        proof = Proof(network, goals, copies(self.box(), 1), tick)
        if len(goals) > _MANY_GOALS:  # the time may be up before so many are bounded once
            failure = self._sampled(network, WALKERS)
            if failure is not None:
                return failure

        timeout = None
        advice = ""
        try:
            for _, x in proof.suspects():
                if not len(x):
                    continue
                failure = self._failure(network, x, proof.share[0])
                if failure is not None:
                    return failure
                advice = _NO_ROOM.format(listed(map(number, x[0]), _INPUTS_SHOWN))
        except TimeoutError:
            timeout = self.timeout

        if proof.proved[0]:
            progress(1.0)
            return self._result(Verdict.HOLDS, 1.0)
        notes = undecided_notes(self.box(), proof.share[0], timeout, advice)
        return self._result(Verdict.UNDECIDED, proof.share[0], notes=notes)

    def _failure(self, model: Model, x: Array, share: float) -> Result | None:
        """The failure, if one of these inputs misses or overflows."""
        trace = model.trace(x)
        margins = self._margin_of_misses(trace)
        if margins.min() < np.inf:
            row = self._worst_row(model, x, trace, margins)
            return self._result(Verdict.REFUTED, share, (row,))
        if not trace.finite.all():
            row = Row.of(trace, int(trace.finite.argmin()), self.expected, holds=False)
            return self._result(Verdict.OVERFLOW, share, (row,))
        return None

    def _worst_row(self, model: Model, x: Array, trace: Trace, margins: Array) -> Row:
        """The worst miss, in few digits if those miss about as badly."""
        worst = int(margins.argmin())
        shorter = model.trace(in_few_digits(x[worst], self.box()))
        bad_enough = NEARLY_AS_BAD * margins[worst]
        as_bad = np.flatnonzero(self._margin_of_misses(shorter) <= bad_enough)
        if len(as_bad):
            return Row.of(shorter, int(as_bad[0]), self.expected, holds=False)
        return Row.of(trace, worst, self.expected, holds=False)

    def _margin_of_misses(self, trace: Trace) -> Array:
        """0 or less for a miss, and lowest for the worst. It is infinite for any other row."""
        of_each = [expectation.margin(trace) for expectation in self.expected]
        margins = np.fmin(np.min(of_each, axis=0), 0)
        is_miss = judge(self.expected, trace) == MISSED
        return np.where(is_miss, margins, np.inf)

    def _result(
        self,
        verdict: Verdict,
        share: float,
        rows: tuple[Row, ...] = (),
        notes: tuple[str, ...] = (),
    ) -> Result:
        share = proved_share(verdict, share)
        evidence = Bounded(
            rows=rows,
            notes=notes,
            low=self.low,
            high=self.high,
            proved=share,
            expected=self.expected,
        )
        return Result(self, verdict, evidence)
