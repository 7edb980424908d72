"""What passes. Every expectation is an interval on a unit, or an ordering of the output's z.

An expectation covers one row (its fields are numbers) or a block of rows (its fields are arrays).
"""

from math import inf
from typing import NamedTuple, TypeGuard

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
    """Unit `position` of weight matrix `layer`, both from 0. An output has the layer OUTPUT."""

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
        if self.is_truth:
            asks_for_true = np.isinf(self.high)
            return 1.0 * asks_for_true
        return self.target

    def got(self, trace: Trace, rows: int | slice = ALL) -> Values:
        return trace.a[self.unit.layer][rows, self.unit.position]

    @np.errstate(all="ignore")
    def meets(self, trace: Trace) -> Indices:
        """MISSED, UNSURE or MET for each row."""
        if self.target is None:
            low, high = self.low, self.high
            reach = 0.0
        else:
            # `low` and `high` are rounded, so the ends are given as target ± reach instead.
            low = high = self.target
            reach = self.tolerance + self.float32_allowance(trace)
        _, layer, position = self.unit
        above_low = compare.side(trace, layer, position, low, -reach)
        below_high = -compare.side(trace, layer, position, high, reach)
        return np.minimum(_outcome(above_low, self.closed), _outcome(below_high, self.closed))

    def margin(self, trace: Trace) -> Array:
        """For each row, how far inside it lies: the most negative is the worst miss."""
        a = self.got(trace)
        margin: Array = np.minimum(a - self.low, self.high - a)
        return margin

    def at(self, row: int) -> "Within":
        """What it expects of one row of its block."""
        fields = [float(field[row]) if _is_per_row(field) else field for field in self]
        return Within._make(fields)

    def only(self, rows: Indices) -> "Within":
        """What it expects of some rows of its block."""
        fields = [field[rows] if _is_per_row(field) else field for field in self]
        return Within._make(fields)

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
        """For each row, how far the best listed class is ahead of the best other one."""
        z = compare.scores(trace.z[OUTPUT])
        best_listed = np.where(self.listed, z, -inf).max(axis=-1)
        best_other = np.where(self.listed, -inf, z).max(axis=-1)
        lead: Array = best_listed - best_other
        return lead

    def at(self, row: int) -> "Wins":
        if self.listed.ndim == 1:
            return self
        return Wins(self.classes, self.listed[row].copy())  # a view would keep the block in memory

    def only(self, rows: Indices) -> "Wins":
        if self.listed.ndim == 1:
            return self
        return Wins(self.classes, self.listed[rows])


Expectation = Within | Wins


def _is_per_row(field: object) -> TypeGuard[Array]:
    return isinstance(field, np.ndarray)


def _outcome(sign: Array, closed: bool) -> Indices:
    """From the sign of the room that is left, which is NaN where it cannot be told."""
    is_met = sign >= 0 if closed else sign > 0
    otherwise = np.where(np.isnan(sign), UNSURE, MISSED)
    return np.where(is_met, MET, otherwise)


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
    errors = [
        np.abs(one.got(trace) - one.target).max(initial=0)
        for one in expected
        if isinstance(one, Within) and one.target is not None
    ]
    return float(np.max(errors, initial=0))


def without_float32(expected: tuple[Expectation, ...]) -> tuple[Expectation, ...]:
    """A proof is about the numbers on paper, so float32 excuses nothing."""
    return tuple(
        one._replace(column_size=0.0) if isinstance(one, Within) else one for one in expected
    )


def near(unit: Unit, target: Values, tolerance: Values, origin: str, typed: str = "") -> Within:
    """Nearer than a tolerance that was set. If that is 0, equal."""
    closed = not np.any(tolerance)
    low, high = target - tolerance, target + tolerance
    return Within(unit, low, high, closed, target, tolerance, origin=origin, typed=typed)


def to_its_digits(
    unit: Unit, target: Values, half_digit: Values, column_size: float = 0.0, typed: str = ""
) -> Within:
    """Within the default tolerance. Only a number from a file has a `column_size`."""
    tolerance = default_tolerance(target, half_digit)
    low, high = target - tolerance, target + tolerance
    return Within(
        unit,
        low,
        high,
        closed=True,
        target=target,
        tolerance=tolerance,
        column_size=column_size,
        typed=typed,
    )


def between(unit: Unit, low: float, high: float, typed: str) -> Within:
    """Ends pass, but `0.5..` and `..0.5` mean true and false."""
    means_true = (low, high) == (0.5, inf)
    means_false = (low, high) == (-inf, 0.5)
    return Within(unit, low, high, closed=not (means_true or means_false), typed=typed)


def truth(unit: Unit, true: Mask) -> Within:
    """True is above 0.5 and false is below it."""
    low = np.where(true, 0.5, -inf)
    high = np.where(true, inf, 0.5)
    return Within(unit, low, high, closed=False)


def wins(classes: tuple[str, ...], labels: Indices) -> Wins:
    """In each row, the class at the position of its label wins."""
    # Stored class by class, like a trace: NumPy then compares whole columns at a time.
    by_class = np.arange(len(classes))[:, None] == labels
    return Wins(classes, by_class.T)


def leaders(classes: tuple[str, ...], trace: Trace, row: int) -> list[str]:
    """The winning class, or all that tie."""
    return [classes[i] for i in compare.leaders(trace, row)]
