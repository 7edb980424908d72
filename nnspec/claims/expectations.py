"""What passes. Every expectation is an interval on a unit, or an ordering of the output's z.

An expectation covers one row (its fields are numbers) or a block of rows (its fields are arrays).
"""

from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.claims.tolerance import FLOAT32_CAP, FUNCTIONS_SHARE, Values, default_tolerance
from nnspec.engine import compare
from nnspec.engine.activations import Array, Indices, Mask
from nnspec.engine.network import Trace

OUTPUT = -1
ALL = slice(None)

# What became of a row. Of several expectations, the least counts.
MISSED, UNSURE, MET = 0, 1, 2


class Unit(NamedTuple):
    """Unit `position` of weight matrix `layer`, both from 0. Outputs always have the layer OUTPUT."""

    name: str
    layer: int
    position: int


class Within(NamedTuple):
    """A unit's activation lies between `low` and `high`.

    Attributes:
        closed: Whether the ends themselves pass.
        target: For an expected number, that number. The ends are then exactly `tolerance` from it.
        column_size: The largest value in the target's column, which caps what is allowed for
            float32. It is 0 where nothing is.
        origin: Where the tolerance was set, in words. It is empty for the default.
        typed: The expectation as its author wrote it, if anyone did.
    """

    unit: Unit
    low: Values
    high: Values
    closed: bool = True
    target: Values = None
    tolerance: Values = None
    column_size: float = 0.0
    origin: str = ""
    typed: str = ""

    @property
    def on_output(self) -> bool:
        return self.unit.layer == OUTPUT

    @property
    def is_truth(self) -> bool:
        """Whether it asks for true or for false."""
        return self.target is None and not self.closed

    @property
    def nominal(self) -> Values:
        """The expected number; for true and false, 1 and 0."""
        return 1.0 * np.isinf(self.high) if self.is_truth else self.target

    def got(self, trace: Trace, rows: int | slice = ALL) -> Values:
        return trace.a[self.unit.layer][rows, self.unit.position]

    @np.errstate(all="ignore")
    def meets(self, trace: Trace) -> Indices:
        _, layer, position = self.unit
        low, high, reach = self.low, self.high, 0.0
        if self.target is not None:
            low, high, reach = self.target, self.target, self.tolerance + self.float32_allowance(trace)
        above = _outcome(compare.side(trace, layer, position, low, -reach), self.closed)
        below = _outcome(-compare.side(trace, layer, position, high, reach), self.closed)
        return np.minimum(above, below)

    def margin(self, trace: Trace) -> Array:
        """For each row, how far inside it lies: the most negative is the worst miss."""
        a = self.got(trace)
        margin: Array = np.minimum(a - self.low, self.high - a)
        return margin

    def is_plainly_met(self, trace: Trace, row: int) -> bool:
        """A quick test of one row, which says no where rounding could matter."""
        a, error = self.got(trace, row), trace.a_error[self.unit.layer][row, self.unit.position]
        error += 1e-15 * (abs(a) + (self.tolerance or 0))  # the ends are rounded too
        return bool(self.low + error < a < self.high - error)

    def at(self, row: int) -> "Within":
        return Within._make(float(part[row]) if isinstance(part, np.ndarray) else part for part in self)

    def only(self, rows: Indices) -> "Within":
        return Within._make(part[rows] if isinstance(part, np.ndarray) else part for part in self)

    @property
    def float32_cap(self) -> float:
        return FLOAT32_CAP * self.column_size

    def float32_allowance(self, trace: Trace) -> Values:
        """How much is added to the tolerance, because the target may have come from float32."""
        if not self.column_size:
            return 0.0
        if trace.network is None:
            return FUNCTIONS_SHARE * self.column_size
        return np.fmin(trace.float32_error[:, self.unit.position], self.float32_cap)


class Wins(NamedTuple):
    """The largest z among the `listed` classes is above that of every other class.

    Attributes:
        listed: A flag per class; for a block, rows × classes.
    """

    classes: tuple[str, ...]
    listed: Mask

    @property
    def on_output(self) -> bool:
        return True

    @property
    def names(self) -> list[str]:
        return [name for name, listed in zip(self.classes, self.listed, strict=True) if listed]

    def got(self, trace: Trace, row: int) -> list[str]:
        return leaders(self.classes, trace, row)

    def meets(self, trace: Trace) -> Indices:
        return _outcome(compare.lead(trace, self.listed), closed=False)

    @np.errstate(all="ignore")
    def margin(self, trace: Trace) -> Array:
        z = compare.scores(trace.z[OUTPUT])
        best_listed = np.where(self.listed, z, -inf).max(axis=-1)
        lead: Array = best_listed - np.where(self.listed, -inf, z).max(axis=-1)
        return lead

    def is_plainly_met(self, trace: Trace, row: int) -> bool:
        return False

    def at(self, row: int) -> "Wins":
        return self if self.listed.ndim == 1 else Wins(self.classes, self.listed[row].copy())

    def only(self, rows: Indices) -> "Wins":
        return self if self.listed.ndim == 1 else Wins(self.classes, self.listed[rows])


Expectation = Within | Wins


def _outcome(sign: Array, closed: bool) -> Indices:
    """From the sign of the room that is left, which is NaN where it cannot be told."""
    return np.where(sign >= 0 if closed else sign > 0, MET, np.where(np.isnan(sign), UNSURE, MISSED))


def judge(expected: tuple[Expectation, ...], trace: Trace) -> Indices:
    """MISSED, UNSURE or MET for each row. A row that overflowed is UNSURE."""
    outcomes = np.full(len(trace.x), MET)
    for expectation in expected:
        outcomes = np.minimum(outcomes, expectation.meets(trace))
    return np.where(trace.finite, outcomes, UNSURE)


def at_row(expected: tuple[Expectation, ...], row: int) -> tuple[Expectation, ...]:
    return tuple(expectation.at(row) for expectation in expected)


@np.errstate(all="ignore")
def largest_error(expected: tuple[Expectation, ...], trace: Trace) -> float:
    """How far any row is from a number that is expected of it."""
    numbers = [e for e in expected if isinstance(e, Within) and e.target is not None]
    errors = [np.abs(e.got(trace) - e.target).max(initial=0) for e in numbers]
    return float(np.max(errors, initial=0))


def without_float32(expected: tuple[Expectation, ...]) -> tuple[Expectation, ...]:
    """A proof is about the numbers on paper, so float32 excuses nothing."""
    return tuple(e._replace(column_size=0.0) if isinstance(e, Within) else e for e in expected)


def near(unit: Unit, target: Values, tolerance: Values, origin: str, typed: str = "") -> Within:
    """Nearer than a tolerance that was set, or else equal."""
    exact = not np.any(tolerance)
    low, high = target - tolerance, target + tolerance
    return Within(unit, low, high, exact, target, tolerance, origin=origin, typed=typed)


def to_its_digits(
    unit: Unit, target: Values, half_digit: Values, column_size: float = 0.0, typed: str = ""
) -> Within:
    """Within the default tolerance. Only a number from a file has a `column_size`."""
    tolerance = default_tolerance(target, half_digit)
    low, high = target - tolerance, target + tolerance
    return Within(unit, low, high, True, target, tolerance, column_size, typed=typed)


def between(unit: Unit, low: float, high: float, typed: str) -> Within:
    """Ends pass, but `0.5..` and `..0.5` mean true and false."""
    closed = (low, high) not in ((0.5, inf), (-inf, 0.5))
    return Within(unit, low, high, closed, typed=typed)


def truth(unit: Unit, true: Mask) -> Within:
    """True is above 0.5 and false is below it."""
    return Within(unit, np.where(true, 0.5, -inf), np.where(true, inf, 0.5), closed=False)


def wins(classes: tuple[str, ...], labels: Indices) -> Wins:
    # Stored class by class, like a trace: NumPy then compares whole columns at a time.
    return Wins(classes, (np.arange(len(classes))[:, None] == labels).T)


def leaders(classes: tuple[str, ...], trace: Trace, row: int) -> list[str]:
    """The winning class, or all that tie."""
    return [classes[i] for i in compare.leaders(trace, row)]
