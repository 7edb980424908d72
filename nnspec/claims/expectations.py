"""What passes. Every expectation is an interval on a unit, or an ordering of the output's z.

An expectation covers one row (its fields are numbers) or a block of rows (its fields are arrays).
"""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Mask
from nnspec.engine.network import Trace

OUTPUT = -1
ALL = slice(None)
LOOSEST_DEFAULT = 0.01
# However badly a sum cancels, rounding never excuses a miss larger than this share of 1 + |a|.
MAX_EXCUSED = 1e-6

Values = Any  # a float for one row, or an Array for a block


class Unit(NamedTuple):
    """Unit `position` of weight matrix `layer`, both from 0. Outputs always have the layer OUTPUT."""

    name: str
    layer: int
    position: int


class Within(NamedTuple):
    """A unit's activation lies between `low` and `high`.

    Attributes:
        closed: Whether the ends themselves pass.
        target: For an expected number, that number: it passes however small the tolerance.
        tolerance: For an expected number, the distance to either end.
        origin: Where the tolerance came from, in words.
        typed: The expectation as its author wrote it, if anyone did.
    """

    unit: Unit
    low: Values
    high: Values
    closed: bool = True
    target: Values = None
    tolerance: Values = None
    origin: str = ""
    typed: str = ""

    @property
    def on_output(self) -> bool:
        return self.unit.layer == OUTPUT

    def got(self, trace: Trace, rows: int | slice = ALL) -> Values:
        return trace.a[self.unit.layer][rows, self.unit.position]

    def holds(self, trace: Trace, rows: int | slice = ALL) -> Values:
        """A value within rounding error of an end is on that end."""
        a, error = self.got(trace, rows), trace.a_error[self.unit.layer][rows, self.unit.position]
        if self.closed:
            return _reaches(a, error, self.low, self.high)
        inside = (a > self.low + error) & (a < self.high - error)
        return inside if self.target is None else inside | _reaches(a, error, self.target, self.target)

    def margin(self, trace: Trace) -> Array:
        """For each row, how far inside it lies: the most negative is the worst miss."""
        a = self.got(trace)
        margin: Array = np.minimum(a - self.low, self.high - a)
        return margin

    def at(self, row: int) -> "Within":
        return Within._make(float(part[row]) if isinstance(part, np.ndarray) else part for part in self)


def _reaches(a: Values, error: Values, low: Values, high: Values) -> Values:
    most = MAX_EXCUSED * (1 + abs(a))
    return (a + error >= low) & (a + most >= low) & (a - error <= high) & (a - most <= high)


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

    def holds(self, trace: Trace, rows: int | slice = ALL) -> Values:
        return self._lead(scores(trace.z[OUTPUT][rows]), scores(trace.z_error[OUTPUT][rows])) > 0

    def margin(self, trace: Trace) -> Array:
        return self._lead(scores(trace.z[OUTPUT]), 0.0)

    def at(self, row: int) -> "Wins":
        return self if self.listed.ndim == 1 else Wins(self.classes, self.listed[row].copy())

    def _lead(self, z: Array, error: Array | float) -> Array:
        best = np.where(self.listed, z - error, -inf).max(axis=-1)
        lead: Array = best - np.where(self.listed, -inf, z + error).max(axis=-1)
        return lead


Expectation = Within | Wins


def scores(z: Array) -> Array:
    """A score per class. A single unit with two names races its z against 0."""
    return z if z.shape[-1] > 1 else np.concatenate([np.zeros_like(z), z], axis=-1)


@np.errstate(all="ignore")
def leaders(classes: tuple[str, ...], trace: Trace, row: int) -> list[str]:
    """The winning class, or all that tie."""
    z, error = scores(trace.z[OUTPUT][row]), scores(trace.z_error[OUTPUT][row])
    return [classes[i] for i in np.flatnonzero(z + error >= (z - error).max())]


def default_tolerance(target: Values, half_digit: Values) -> Values:
    """Right to the digits typed, with room for rounding."""
    return np.minimum(half_digit, LOOSEST_DEFAULT) + 1e-6 + 1e-5 * abs(target)


def near(unit: Unit, target: Values, tolerance: Values, origin: str, typed: str = "") -> Within:
    return Within(unit, target - tolerance, target + tolerance, False, target, tolerance, origin, typed)


def truth(unit: Unit, true: Mask) -> Within:
    """True is above 0.5 and false is below it."""
    return Within(unit, np.where(true, 0.5, -inf), np.where(true, inf, 0.5), closed=False)


@np.errstate(all="ignore")
def all_hold(expected: tuple[Expectation, ...], trace: Trace, rows: int | slice = ALL) -> Values:
    """For each row, whether it meets every expectation. A row that overflowed never does."""
    holds = trace.finite[rows]
    for expectation in expected:
        holds = holds & expectation.holds(trace, rows)
    return holds
