"""The mean and the root mean square of one output's errors, summed a block of rows at a time."""

from fractions import Fraction
from itertools import takewhile

import numpy as np

from nnspec.claims.expectations import OUTPUT
from nnspec.claims.model import Model
from nnspec.engine.activations import Array
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.activations.precise import as_typed
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.network import Network, Trace

_MAX_EXACT_NUMBERS = 100_000


class ErrorSums:
    def __init__(self, position: int) -> None:
        self.position = position
        self.rows, self.rounding = 0, 0.0
        self.sums = {1: 0.0, 2: 0.0}  # of the errors, and of their squares
        self._kept: list[tuple[Trace | Network, Array, Array]] = []  # all rows, while they are few

    def add(self, model: Model, seen: Trace, target: Array, error: float) -> None:
        sizes = np.abs(seen.a[OUTPUT][:, self.position] - target)
        self.rows += len(sizes)
        self.sums[1] += float(sizes.sum())
        self.sums[2] += float(sizes @ sizes)
        self.rounding = max(self.rounding, error + 2 * EPS * float(np.abs(target).max() + sizes.max()))
        if self.rows * sum(model.sizes) <= _MAX_EXACT_NUMBERS:
            self._kept.append((model if isinstance(model, Network) else seen, seen.x.copy(), target.copy()))

    def compared_with(self, limit: Fraction, power: int) -> tuple[float, bool | None]:
        """The mean error (power 1) or the root mean square (2), and whether it is at most the limit."""
        value = (self.sums[power] / self.rows) ** (1 / power)
        if abs(value - limit) > self.rounding + 1e-10 * limit:
            return value, value < limit
        errors = [span for part in self._kept for span in self._exact_errors(*part)]
        if len(errors) < self.rows:
            return value, None
        least, most = (sum(error**power for error in ends) / self.rows for ends in zip(*errors, strict=True))
        if most <= limit**power:
            return min(value, float(limit)), True
        return value, False if least > limit**power else None

    def _exact_errors(
        self, source: Trace | Network, x: Array, target: Array
    ) -> list[tuple[Fraction, Fraction]]:
        """The least and the most that each row's error is on paper."""
        if isinstance(source, Trace):
            spans = [(as_typed(a), as_typed(a)) for a in source.a[OUTPUT][:, self.position]]
        else:
            passes = takewhile(bool, map(ExactArithmetic(source.layers).forward, x))
            spans = [passed[OUTPUT].a[self.position] for passed in passes if passed]
        gaps = (
            (low - as_typed(y), high - as_typed(y)) for (low, high), y in zip(spans, target, strict=False)
        )
        return [(max(low, -high, Fraction()), max(-low, high)) for low, high in gaps]
