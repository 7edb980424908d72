"""Straight lines that hold a layer's activation while each z stays in an interval.

`back(c)` turns coefficients c on a into coefficients m on z and a constant, with c·a ≥ m·z + constant. It
takes a line below g where c is positive, and a line above g elsewhere. Each line is moved outwards to allow
for `slack`, the rounding in z, and for the rounding of the sum that its intercept enters.
"""

from functools import cache
from math import inf
from typing import NamedTuple, Protocol

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.rounding import UNDERFLOW


@cache
def leak_of(g: Activation) -> float | None:
    """k, if g is max(k·z, z). Such a hinge has simpler lines than other activations."""
    leak, gain = g.slope_at(np.array([-1.0, 0.0]))
    is_hinge = not g.is_curved and set(g.shapes) <= {-inf, 0} and gain == 1 >= leak and g.at(np.zeros(1)) == 0
    return float(leak) if is_hinge else None


def is_bent(g: Activation, z: Interval) -> Mask:
    """Where no one straight piece of g covers z."""
    bent = np.ones(z.low.shape, dtype=bool)
    for start, end, shape in g.pieces:
        if not shape:
            bent &= (z.low < start) | ((z.high >= end) if g.jumps else (z.high > end))
    return bent


def for_rows(array: Array, box: Indices) -> Array:
    """A row for each of `box`. A single box needs no copies."""
    return array if len(array) == 1 else array.take(box, 0)


class Lines(Protocol):
    def back(self, c: Array) -> tuple[Array, Array]: ...


class Tunable(Lines, Protocol):
    """Lines with a number to tune for each unit. Every `turn` from `least` to `most` gives a true bound.

    Attributes:
        cost: The work of tuning one unit once.
    """

    turn: Array
    least: Array | float
    most: Array | float
    cost: float

    def forward(self, z: Array) -> tuple[Array, Array]:
        """a on the lines that `back` last took, and the gradient of the bound in `turn`."""


class Band(NamedTuple):
    """Fixed lines, as in CROWN."""

    low_slope: Array
    low_intercept: Array
    high_slope: Array
    high_intercept: Array

    @staticmethod
    def of(g: Activation, z: Interval, slack: Array) -> "Band":
        if (leak := leak_of(g)) is None:
            low_slope = high_slope = _chord(g, z)
            low, high = (g.intercept(z, high_slope, side)[0] for side in (1, -1))
        else:
            share = np.fmin(np.fmax(z.high / (z.high - z.low), 0), 1) * (1 - leak)
            low_slope, high_slope = leak + (1 - leak) * (z.high > -z.low), leak + share
            low, high = np.zeros(()), share * np.maximum(-z.low, 0)
        margin = _margin(np.maximum(abs(high_slope), low_slope), abs(low) + abs(high), slack)
        return Band(low_slope, low - margin, high_slope, high + margin)

    def take(self, box: Indices) -> "Band":
        return Band(*(for_rows(array, box) for array in self))

    def flat(self, g: Activation, z: Interval) -> "Band":
        """With the least slope below every bent hinge, which is sometimes tighter."""
        leak = leak_of(g)
        return self if leak is None else self._replace(low_slope=np.where(z.low < 0, leak, self.low_slope))

    def gap(self, z: Array) -> Array:
        return self.high_intercept - self.low_intercept + (self.high_slope - self.low_slope) * z

    def back(self, c: Array) -> tuple[Array, Array]:
        rising = np.maximum(c, 0.0)
        falling = c - rising
        constant = np.vecdot(rising, self.low_intercept) + np.vecdot(falling, self.high_intercept)
        rising *= self.low_slope
        falling *= self.high_slope
        rising += falling
        return rising, constant


class Hinges(Tunable):
    """Lines round max(k·z, z).

    For a bent unit, `turn` is the slope of the line below (α). For a unit known to stay on one side of 0, it
    is the Lagrange multiplier of that knowledge (β).
    """

    cost = 3

    def __init__(self, g: Activation, z: Interval, slack: Array, leak: float) -> None:
        bent = (z.low < 0) & (z.high > 0)
        self.turn = 1.0 * (bent & (z.high > -z.low))
        self.least, self.most = 0.0, 1 + 1e3 * ~bent
        self._slack, self._free = slack, (1 - leak) * bent
        self._outwards = 1.0 * (z.high <= 0) - (z.low >= 0)
        self._band = Band.of(g, z, slack).flat(g, z)
        self._gap = self._band.high_intercept - self._band.low_intercept

    def back(self, c: Array) -> tuple[Array, Array]:
        self._c = c
        m, constant = self._band.back(c)
        typical = np.sqrt(np.vecdot(c, c) / max(c.shape[1], 1))[:, None]
        self._lever = np.maximum(c, 0.0) * self._free + typical * self._outwards
        m += self._lever * self.turn
        return m, constant - np.vecdot(abs(m), self._slack)

    def forward(self, z: Array) -> tuple[Array, Array]:
        below = (self._band.low_slope + self._free * self.turn) * z
        above = self._band.high_slope * z + self._band.high_intercept
        return below + (self._c < 0) * (above - below), self._lever * z

    def loss(self) -> Array:
        """About how much each unit's line lowers the bound."""
        return np.maximum(-self._c, 1e-3 * self._c) * self._gap * self._free


class Curves(Tunable):
    """Lines round any activation. `turn` tilts each away from the chord, and it then moves up to the curve.

    Any slope gives a true bound. One steeper than the curve acts as a multiplier for an end of the interval.
    """

    least, most, cost = -1e3, 1e3, 10

    def __init__(self, g: Activation, z: Interval, slack: Array) -> None:
        self._g, self._z, self._slack, self._chord = g, z, slack, _chord(g, z)
        self._reach = 1.0 if g.jumps else g.steepest * P("RB", 0.2)
        self.turn = np.zeros_like(z.low)

    def back(self, c: Array) -> tuple[Array, Array]:
        self._c, side = c, np.copysign(1.0, c)
        self._slope = self._chord + side * self._reach * self.turn
        self._intercept, self._touch = self._g.intercept(self._z, self._slope, side)
        margin = _margin(abs(self._slope), abs(self._intercept), self._slack)
        return c * self._slope, np.vecdot(c, self._intercept - side * margin)

    def forward(self, z: Array) -> tuple[Array, Array]:
        self._latest = z
        return self._slope * z + self._intercept, abs(self._c) * (z - self._touch)

    def loss(self) -> Array:
        """A cut gains nothing where tangents fit g, nor where the line is close to g at the point that counts."""
        g, (low, high), side = self._g, self._z, np.copysign(1.0, self._c)
        bulge = g.intercept(self._z, self._chord, -side)[0] + self._chord * low - g.at(low)
        z = np.clip(self._latest, low, high)
        miss = abs(g.at(z) - self._slope * z - self._intercept) + 0.01 * abs(bulge)
        return abs(self._c) * np.sqrt(abs(bulge) * miss) * is_bent(g, self._z)


import os

P = lambda k, d: float(os.environ.get(k, d))


def tunable(g: Activation, z: Interval, slack: Array) -> Hinges | Curves:
    leak = leak_of(g)
    return Curves(g, z, slack) if leak is None else Hinges(g, z, slack, leak)


def _chord(g: Activation, z: Interval) -> Array:
    if g.jumps:
        return np.zeros_like(z.low)
    return np.fmin(np.fmax((g.at(z.high) - g.at(z.low)) / (z.high - z.low), -g.steepest), g.steepest)


def _margin(slope: Array, intercept: Array, slack: Array) -> Array:
    terms = slack.shape[-1] + 1024  # the layer's units, and a constant from each of the other layers
    return (slope + UNDERFLOW) * slack + 2 * EPS * terms * intercept
