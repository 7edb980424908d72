"""The mean and the root mean square of one output's errors, summed a block of rows at a time."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nnspec.claims.expectations import OUTPUT
from nnspec.claims.model import Model
from nnspec.engine.activations import Array
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.activations.precise import Span, as_typed
from nnspec.engine.exact import ExactArithmetic
from nnspec.engine.network import Network, Trace

_MAX_EXACT_NUMBERS = 100_000  # rows × units; a larger file is judged in floats alone
_ROUNDING_OF_SUMS = 1e-10  # relative; more than adding up the errors can lose


class _Kept(NamedTuple):
    """Rows that may be needed again. A network can work them out; a function left a trace."""

    source: Network | Trace
    x: Array
    target: Array


class ErrorSums:
    """The sums for the output at `position`.

    Attributes:
        rounding: The most that any one error can be from its value on paper.
    """

    def __init__(self, position: int) -> None:
        self.position = position
        self.rows = 0
        self.rounding = 0.0
        self.sum_by_power = {1: 0.0, 2: 0.0}  # of the errors, and of their squares
        self._kept: list[_Kept] = []

    def add(self, model: Model, seen: Trace, target: Array, output_rounding: float) -> None:
        errors = np.abs(seen.a[OUTPUT][:, self.position] - target)
        self.rows += len(errors)
        self.sum_by_power[1] += float(errors.sum())
        self.sum_by_power[2] += float(errors @ errors)
        subtraction_rounding = 2 * EPS * float(np.abs(target).max() + errors.max())
        self.rounding = max(self.rounding, output_rounding + subtraction_rounding)
        if self.rows * sum(model.sizes) <= _MAX_EXACT_NUMBERS:
            source = model if isinstance(model, Network) else seen
            self._kept.append(_Kept(source, seen.x.copy(), target.copy()))

    def compared_with(self, limit: Fraction, power: int) -> tuple[float, bool | None]:
        """The mean error (power 1) or root mean square (2), and whether it is at most the limit.

        The answer is None where even exact arithmetic cannot tell.
        """
        value = (self.sum_by_power[power] / self.rows) ** (1 / power)
        is_clear = abs(value - limit) > self.rounding + _ROUNDING_OF_SUMS * limit
        if is_clear:
            return value, value < limit

        errors = [error for kept in self._kept for error in self._errors_on_paper(kept)]
        if len(errors) < self.rows:
            return value, None
        least = sum(low**power for low, _ in errors) / self.rows
        most = sum(high**power for _, high in errors) / self.rows
        if most <= limit**power:
            return min(value, float(limit)), True  # so that it is not shown above its limit
        if least > limit**power:
            return value, False
        return value, None

    def _errors_on_paper(self, kept: _Kept) -> list[Span]:
        errors = []
        for (low, high), target in zip(self._outputs_on_paper(kept), kept.target, strict=False):
            lowest_gap = low - as_typed(target)
            highest_gap = high - as_typed(target)
            least = max(lowest_gap, -highest_gap, Fraction())
            most = max(-lowest_gap, highest_gap)
            errors.append((least, most))
        return errors

    def _outputs_on_paper(self, kept: _Kept) -> list[Span]:
        """The output for each row, until exact arithmetic reaches its limit."""
        if isinstance(kept.source, Trace):
            answers = map(as_typed, kept.source.a[OUTPUT][:, self.position])
            return [(a, a) for a in answers]
        exact = ExactArithmetic(kept.source.layers)
        outputs = []
        for row in kept.x:
            passed = exact.forward(row)
            if passed is None:
                break
            outputs.append(passed[OUTPUT].a[self.position])
        return outputs
