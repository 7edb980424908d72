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
from nnspec.proofs.prover.probes import scatter
from nnspec.proofs.prover.rates import Trends
from nnspec.proofs.proving import ONLY_SAMPLED, Clock, in_few_digits, proved_share, undecided_notes

_LINES_FOR_A_FUNCTION = 32
_FUNCTIONS_ERROR = 1e-5  # of its largest value: a function may well compute in float32
_CURVES_ERROR = 1e-6  # a fast float32 sigmoid can be this far off, even where it is near 0
_NEARBY = np.append(0, 0.5 ** np.arange(5, 50, 2))


@dataclass(eq=False)
class Monotony(Claim):
    """Raising one of the inputs `rises` never lowers `unit`, and raising one of `falls` never raises it.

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
        boxes = Interval(*(np.tile(end, (_LINES_FOR_A_FUNCTION, 1)) for end in (self.low, self.high)))
        for x in scatter(boxes, np.random.default_rng(0)):
            for position, sign in zip(inputs, signs, strict=True):
                if (failure := self._failure(model, x, position, sign, 0.0)) is not None:
                    return failure
        return self.skipped(ONLY_SAMPLED)

    @one_blas_thread()
    @np.errstate(all="ignore")
    def _prove(self, network: Network, trends: Trends, progress: Progress) -> Result:
        clock, timeout, box = Clock(self.timeout), None, Interval(self.low, self.high)
        proof = TrendProof(network, trends, box, lambda: progress(clock.spent()))
        try:
            for suspects in proof.suspects():
                for trend, x in zip(*suspects, strict=True):
                    position, sign = trends.inputs[trend], trends.signs[trend]
                    if (failure := self._failure(network, x, position, sign, proof.share)) is not None:
                        return failure
        except TimeoutError:
            timeout = self.timeout
        if not proof.wanted.any():
            progress(1.0)
            return self._result(Verdict.HOLDS, 1.0)
        return self._result(Verdict.UNDECIDED, proof.share, notes=undecided_notes(box, proof.share, timeout))

    def _failure(self, model: Model, x: Array, position: int, sign: float, share: float) -> Result | None:
        """The worst pair on the line through x along one input, in few digits if those do about as well."""
        low, high = self.low[position], self.high[position]
        steps = np.linspace(0, 1, 65)
        near = x[position] + np.outer([-1, 1], _NEARBY * (high / 2 - low / 2)).ravel()
        along = np.unique(np.clip(np.append(low * (1 - steps) + high * steps, near), low, high))
        line = np.where(np.arange(len(x)) == position, along[:, None], x)
        trace = model.trace(line)
        if not trace.finite.all():
            return self._result(
                Verdict.OVERFLOW, share, (Row.of(trace, int(trace.finite.argmin()), (), False),)
            )
        least, most = self._values(trace, sign)
        if not (np.maximum.accumulate(least) > most).any():  # a flat sigmoid may hide a fall in z from floats
            least = most = sign * trace.z[self.unit.layer][:, self.unit.position]
        end = int((np.maximum.accumulate(least) - most).argmax())
        start, box = int(least[: end + 1].argmax()), Interval(self.low, self.high)
        if start == end:
            return None
        if (best := self._fall(trace.only(np.array([start, end])), sign)) < 0:
            return None
        for pair in np.stack([in_few_digits(line[row], box) for row in (start, end)], axis=1):
            trace = model.trace(pair)
            if pair[0, position] < pair[1, position] and self._fall(trace, sign) >= 0.9 * best:
                rows = tuple(Row.of(trace, i, (), holds=False) for i in (0, 1))
                return self._result(Verdict.REFUTED, share, rows)
        return None

    def _values(self, trace: Trace, sign: float) -> Interval:
        """Bounds on sign · a."""
        a, error = (array[self.unit.layer][:, self.unit.position] for array in (trace.a, trace.a_error))
        if trace.network:
            error = error + 1e-15 * abs(a)
        else:
            error = np.maximum(_FUNCTIONS_ERROR * abs(a).max(), _CURVES_ERROR)
        return Interval(sign * a - error, sign * a + error)

    def _fall(self, pair: Trace, sign: float) -> float:
        """How far sign · a surely falls from the first row to the second, or −1 if it may not fall."""
        least, most = self._values(pair, sign)
        if least[0] > most[1]:
            return float(least[0] - most[1])
        spans = {
            int(row): layers[self.unit.layer].a[self.unit.position]
            for rows, layers in pair.work_out(np.arange(2))
            for row in rows
        }
        first, second = (0, 1)[:: int(sign)]
        return 0.0 if len(spans) == 2 and spans[first][0] > spans[second][1] else -1.0

    def _result(
        self, verdict: Verdict, share: float, rows: tuple[Row, ...] = (), notes: tuple[str, ...] = ()
    ) -> Result:
        share = proved_share(verdict, share)
        if self.against and verdict is Verdict.REFUTED:
            notes += (f"{self.against} is the first class, so it falls where {self.unit.name} rises",)
        box = Monotone(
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
        return Result(self, verdict, box)
