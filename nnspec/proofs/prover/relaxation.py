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


class Band(NamedTuple):
    """Fixed lines, as in CROWN."""

    low_slope: Array
    low_intercept: Array
    high_slope: Array
    high_intercept: Array

    @staticmethod
    def of(g: Activation, z: Interval, slack: Array) -> "Band":
        if (leak := leak_of(g)) is None:
            low_slope = high_slope = chord(g, z)
            low, high = (g.intercept(z, high_slope, side)[0] for side in (1, -1))
        else:
            share = np.fmin(np.fmax(z.high / (z.high - z.low), 0), 1) * (1 - leak)
            low_slope, high_slope = leak + (1 - leak) * (z.high > -z.low), leak + share
            low, high = np.zeros(()), share * np.maximum(-z.low, 0)
        room = margin(np.maximum(abs(high_slope), low_slope), abs(low) + abs(high), slack)
        return Band(low_slope, low - room, high_slope, high + room)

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


def chord(g: Activation, z: Interval) -> Array:
    if g.jumps:
        return np.zeros_like(z.low)
    return np.fmin(np.fmax((g.at(z.high) - g.at(z.low)) / (z.high - z.low), -g.steepest), g.steepest)


def margin(slope: Array, intercept: Array, slack: Array) -> Array:
    """How far to move lines whose slopes and intercepts have these sizes."""
    terms = slack.shape[-1] + 1024  # the layer's units, and a constant from each of the other layers
    room: Array = (slope + UNDERFLOW) * slack + 2 * EPS * terms * intercept
    return room
