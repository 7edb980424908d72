"""A claim about every input in a box."""

import json
import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import floor, isfinite

import numpy as np

from nnspec.claims.claim import Expecting, Progress, Result, Row, Verdict, judged, silent
from nnspec.claims.expectations import OUTPUT, Expectation, Wins, Within, all_hold
from nnspec.engine.activations import Array
from nnspec.engine.cores import one_blas_thread
from nnspec.engine.network import Network, Trace
from nnspec.engine.proof.goals import Goal, Lead, Limit
from nnspec.engine.proof.lines import Interval
from nnspec.engine.proof.search import Proof
from nnspec.words import exact, listed, number

_MANY_INPUTS = 10
_ROUNDED_DIGITS = (2, 3, 4, 6, 9, 12, 17)


@dataclass(eq=False)
class Range(Expecting):
    """Every input from `low` to `high` meets `expected`. `tolerance` is the author's, if one was set."""

    kind = "range"
    low: Array
    high: Array
    timeout: float
    tolerance: float | None = None

    @one_blas_thread()
    @np.errstate(all="ignore")
    def check(self, network: Network, progress: Progress = silent) -> Result:
        start = time.monotonic()

        def report(share: float) -> None:
            spent = (time.monotonic() - start) / self.timeout
            if spent > 1:
                raise TimeoutError
            progress(min(max(spent, share), 1.0))

        proof = Proof(network, list(_goals(network, self.expected)), Interval(self.low, self.high), report)
        try:
            for x in proof.suspects():
                if row := self._failing_row(network, x):
                    return self._failed(row, proof.share)
        except TimeoutError:
            return self._undecided(proof, timed_out=True)
        if not proof.complete:
            return self._undecided(proof, timed_out=False)
        progress(1.0)
        return Result(self, Verdict.HOLDS, proved=1.0)

    def _failing_row(self, network: Network, x: Array) -> Row | None:
        """The worst of these inputs, if it fails, in few digits if those fail about as badly."""
        trace = network.trace(x)
        wrong = ~all_hold(self.expected, trace)
        if not wrong.any():
            return None
        margin = self._margin(trace)
        worst = np.flatnonzero(wrong)[margin[wrong].argmin()]
        rounded = [[float(f"{value:.{digits}g}") for value in x[worst]] for digits in _ROUNDED_DIGITS]
        shorter = network.trace(np.clip(rounded, self.low, self.high))
        as_bad = self._margin(shorter) <= max(margin[worst], 0.9 * margin[worst])
        rows = (judged(network, point.copy(), self.expected) for point in [*shorter.x[as_bad], x[worst]])
        return next((row for row in rows if not row.holds), None)

    def _margin(self, trace: Trace) -> Array:
        """Lowest for the worst miss. An overflow comes last, because it refutes nothing."""
        margins = [expectation.margin(trace) for expectation in self.expected]
        return np.where(trace.finite, np.min(margins, axis=0), np.inf)

    def _failed(self, row: Row, share: float) -> Result:
        if not row.trace.finite[0]:
            return Result(self, Verdict.OVERFLOW, rows=(row,), proved=share)
        notes = ("refuted; to keep this input as a test, paste it under 'cases:'", f"- {self._as_case(row)}")
        return Result(self, Verdict.REFUTED, rows=(row,), notes=notes, proved=share)

    def _as_case(self, row: Row) -> str:
        parts = [f"input: {_flow(map(exact, row.input))}"]
        values, width = [e for e in self.expected if isinstance(e, Within)], row.network.sizes[-1]
        if [e.unit.position for e in values[:width] if e.unit.layer == OUTPUT] == list(range(width)):
            parts.append(f"output: {_one_or_more([e.typed for e in values[:width]])}")
            values = values[width:]
        if values:
            pairs = (f"{_scalar(e.unit.name)}: {_scalar(e.typed)}" for e in values)
            parts.append(f"units: {_flow(pairs, '{}')}")
        parts += [f"class: {_one_or_more(e.names)}" for e in self.expected if isinstance(e, Wins)]
        if self.tolerance is not None:
            parts.append(f"tolerance: {exact(self.tolerance)}")
        return _flow(parts, "{}")

    def _undecided(self, proof: Proof, timed_out: bool) -> Result:
        share = min(proof.share, float(np.nextafter(1, 0)))
        when = f" after {number(self.timeout)} s" if timed_out else ""
        percent = number(floor(share * 1e6) / 1e4, 6)  # rounded down, so never 100
        summary = f"undecided{when}: {percent}% of the box is proved, and no counterexample was found"
        free = int((self.low < self.high).sum())
        if (tight := proof.tight_input()) is not None:
            advice = (
                f"at input [{listed(map(number, tight), 8)}] the claim passes with no room for rounding;"
                " widen what is expected a little, or shrink the box"
            )
        elif not timed_out:
            advice = "rounding hides the rest; move the box off any step's threshold, or use smaller numbers"
        elif free >= _MANY_INPUTS:
            advice = f"{free:,} inputs vary, which is many; narrow them, fix some, or raise 'timeout'"
        else:
            advice = "raise 'timeout', shrink the box, or widen what is expected"
        return Result(self, Verdict.UNDECIDED, notes=(summary, advice), proved=share)


def _goals(network: Network, expected: tuple[Expectation, ...]) -> Iterator[Goal]:
    depth = len(network.layers)
    limits: dict[tuple[int, int], list[tuple[int, float, bool]]] = defaultdict(list)
    for e in expected:
        if isinstance(e, Wins):
            yield Lead.of(depth - 1, network.sizes[-1], e.listed)
            continue
        # A tolerance too small to tell from 0 leaves only the number itself.
        alone = e.target is not None and e.tolerance <= 1e-14 * abs(e.target)
        for sign, end in ((1, e.target if alone else e.low), (-1, e.target if alone else e.high)):
            if isfinite(end):
                limits[e.unit.layer % depth, sign].append((e.unit.position, end, e.closed or alone))
    for (k, sign), ends in limits.items():
        yield Limit.of(k, network.layers[k].units, network.layers[k].activation, sign, ends)


def _flow(items: Iterable[str], brackets: str = "[]") -> str:
    return brackets[0] + ", ".join(items) + brackets[1]


def _one_or_more(texts: list[str]) -> str:
    return _scalar(texts[0]) if len(texts) == 1 else _flow(map(_scalar, texts))


def _scalar(text: str) -> str:
    """Text as YAML, which reads JSON's quotes."""
    if re.fullmatch(r"-?[\w.+][\w.+ -]*(?<! )", text, re.ASCII):
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())
