"""A claim that a unit follows some inputs, anywhere in a box."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nnspec.claims.claim import Claim, Progress, Result, Verdict, silent
from nnspec.claims.evidence import Monotone, Row
from nnspec.claims.expectations import OUTPUT, Unit
from nnspec.claims.model import Model
from nnspec.engine.activations import Array, Interval
from nnspec.engine.cores import one_blas_thread
from nnspec.engine.network import Network, Trace
from nnspec.proofs.prover.monotony_search import TrendProof
from nnspec.proofs.prover.probes import copies, scatter
from nnspec.proofs.prover.rates import Trends
from nnspec.proofs.proving import (
    NEARLY_AS_BAD,
    ONLY_SAMPLED,
    Clock,
    in_few_digits,
    proved_share,
    undecided_notes,
)

_LINES_FOR_A_FUNCTION = 32
_FUNCTIONS_ERROR = 1e-5  # of its largest value: a function may well compute in float32
_CURVES_ERROR = 1e-6  # a fast float32 sigmoid can be this far off, even where it is near 0
_FLOAT_ERROR = 1e-15  # of a value: the rounding when its error is added or taken off
_POINTS_ON_A_LINE = 65
# A fall may be very short. So a line also has points at these shares of its radius from a suspect.
_NEARBY = np.append(0, 0.5 ** np.arange(5, 50, 2))
_NO_FALL = -1.0


@dataclass(eq=False)
class Monotony(Claim):
    """A larger input never lowers `unit` if it is in `rises`, nor raises it if in `falls`.

    Attributes:
        against: The first of two classes, if the author named it. The one unit speaks against that
            class, so `rises` and `falls` are the other way round from what was written.
    """

    kind = "range"
    needs_weights = True
    low: Array
    high: Array
    timeout: float
    unit: Unit
    rises: tuple[int, ...]
    falls: tuple[int, ...]
    against: str = ""

    def on_outputs(self) -> Self | None:
        return self if self.unit.layer == OUTPUT else None

    def box(self) -> Interval:
        return Interval(self.low, self.high)

    def check(self, model: Model, progress: Progress = silent) -> Result:
        inputs = np.array(self.rises + self.falls)
        signs = np.repeat([1.0, -1.0], [len(self.rises), len(self.falls)])
        if isinstance(model, Network):
            layer = self.unit.layer % len(model.layers)
            return self._prove(model, Trends(layer, self.unit.position, inputs, signs), progress)
        boxes = copies(self.box(), _LINES_FOR_A_FUNCTION)
        for x in scatter(boxes, np.random.default_rng(0)):
            for position, sign in zip(inputs, signs, strict=True):
                failure = self._failure(model, x, position, sign, 0.0)
                if failure is not None:
                    return failure
        return self.skipped(ONLY_SAMPLED)

    @one_blas_thread()
    @np.errstate(all="ignore")
    def _prove(self, network: Network, trends: Trends, progress: Progress) -> Result:
        clock = Clock(self.timeout)
        proof = TrendProof(network, trends, self.box(), lambda: progress(clock.spent()))
        timeout = None
        try:
            for suspects in proof.suspects():
                for trend, x in zip(suspects.owner, suspects.x, strict=True):
                    position = trends.inputs[trend]
                    failure = self._failure(network, x, position, trends.signs[trend], proof.share)
                    if failure is not None:
                        return failure
        except TimeoutError:
            timeout = self.timeout
        if not proof.wanted.any():
            progress(1.0)
            return self._result(Verdict.HOLDS, 1.0)
        notes = undecided_notes(self.box(), proof.share, timeout)
        return self._result(Verdict.UNDECIDED, proof.share, notes=notes)

    def _failure(
        self, model: Model, x: Array, position: int, sign: float, share: float
    ) -> Result | None:
        """The worst pair on the line through x along one input, if it fails."""
        line = self._line_through(x, position)
        trace = model.trace(line)
        if not trace.finite.all():
            row = Row.of(trace, int(trace.finite.argmin()), (), holds=False)
            return self._result(Verdict.OVERFLOW, share, (row,))
        start, end = self._worst_pair(trace, sign)
        if start == end:
            return None
        worst_fall = self._fall(trace.only(np.array([start, end])), sign)
        if worst_fall == _NO_FALL:
            return None
        # Show the pair in the fewest digits that fall about as far.
        firsts = in_few_digits(line[start], self.box())
        seconds = in_few_digits(line[end], self.box())
        for first, second in zip(firsts, seconds, strict=True):
            pair = model.trace(np.array([first, second]))
            is_in_order = first[position] < second[position]
            if is_in_order and self._fall(pair, sign) >= NEARLY_AS_BAD * worst_fall:
                rows = (Row.of(pair, 0, (), holds=False), Row.of(pair, 1, (), holds=False))
                return self._result(Verdict.REFUTED, share, rows)
        return None

    def _line_through(self, x: Array, position: int) -> Array:
        """Copies of x in which one input rises across the box, in small steps near x itself."""
        low, high = self.low[position], self.high[position]
        steps = np.linspace(0, 1, _POINTS_ON_A_LINE)
        evenly = low * (1 - steps) + high * steps
        distances = _NEARBY * (high / 2 - low / 2)
        values = np.concatenate([evenly, x[position] - distances, x[position] + distances])
        values = np.unique(np.clip(values, low, high))
        line = np.tile(x, (len(values), 1))
        line[:, position] = values
        return line

    def _worst_pair(self, line: Trace, sign: float) -> tuple[int, int]:
        """The two rows between which sign · a falls furthest."""
        least, most = self._values(line, sign)
        falls = np.maximum.accumulate(least) > most
        if not falls.any():  # a flat sigmoid may hide a fall in z from floats
            least = most = sign * line.z[self.unit.layer][:, self.unit.position]
        fall_from_peak = np.maximum.accumulate(least) - most
        end = int(fall_from_peak.argmax())
        start = int(least[: end + 1].argmax())
        return start, end

    def _values(self, trace: Trace, sign: float) -> Interval:
        """Bounds on sign · a."""
        a = trace.a[self.unit.layer][:, self.unit.position]
        if trace.network:
            error = trace.a_error[self.unit.layer][:, self.unit.position] + _FLOAT_ERROR * abs(a)
        else:
            error = np.maximum(_FUNCTIONS_ERROR * abs(a).max(), _CURVES_ERROR)
        return Interval(sign * a - error, sign * a + error)

    def _fall(self, pair: Trace, sign: float) -> float:
        """How far sign · a surely falls from the first row to the second, or else _NO_FALL.

        It is 0 for a fall that is sure, but too small for floats.
        """
        least, most = self._values(pair, sign)
        if least[0] > most[1]:
            return float(least[0] - most[1])
        on_paper = {}  # for each row that can be worked out, the two ends between which a lies
        for rows, layers in pair.work_out(np.arange(2)):
            for row in rows:
                on_paper[int(row)] = layers[self.unit.layer].a[self.unit.position]
        if len(on_paper) < 2:
            return _NO_FALL
        higher, lower = (0, 1) if sign > 0 else (1, 0)  # the rows, if the claim fails
        least_of_higher, _ = on_paper[higher]
        _, most_of_lower = on_paper[lower]
        return 0.0 if least_of_higher > most_of_lower else _NO_FALL

    def _result(
        self,
        verdict: Verdict,
        share: float,
        rows: tuple[Row, ...] = (),
        notes: tuple[str, ...] = (),
    ) -> Result:
        share = proved_share(verdict, share)
        if self.against and verdict is Verdict.REFUTED:
            note = f"{self.against} is the first class, so it falls where {self.unit.name} rises"
            notes = (*notes, note)
        evidence = Monotone(
            rows=rows,
            notes=notes,
            low=self.low,
            high=self.high,
            proved=share,
            unit=self.unit,
            rises=self.rises,
            falls=self.falls,
            against=self.against,
        )
        return Result(self, verdict, evidence)
