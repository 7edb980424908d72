"""Straight lines that hold a layer's activation while each z stays in an interval.

Each line is moved outwards. That allows for `slack`, the rounding in z, and for the rounding of the
sum that its intercept enters.
"""

from functools import cache
from math import inf
from typing import NamedTuple, Protocol

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.rounding import UNDERFLOW

_OTHER_TERMS = 1024  # beside a layer's intercepts, a bound has a constant from each other layer


class Lines(Protocol):
    def back(self, on_a: Array) -> tuple[Array, Array]:
        """on_z and a constant, with on_a · a ≥ on_z · z + constant.

        It takes a line below g where on_a is positive, and a line above g elsewhere.
        """


class Band(NamedTuple):
    """Fixed lines below and above g, as in CROWN. The arrays are boxes × units."""

    low_slope: Array
    low_intercept: Array
    high_slope: Array
    high_intercept: Array

    @staticmethod
    def of(g: Activation, z: Interval, slack: Array) -> "Band":
        leak = leak_of(g)
        if leak is None:  # two lines along the chord, each moved until it touches g
            low_slope = high_slope = chord(g, z)
            low_intercept, _ = g.intercept(z, high_slope, 1)
            high_intercept, _ = g.intercept(z, high_slope, -1)
        else:  # above a hinge lies its chord, and below it the piece that covers more of z
            share_above_zero = np.fmin(np.fmax(z.high / (z.high - z.low), 0), 1)
            extra_slope = share_above_zero * (1 - leak)
            high_slope = leak + extra_slope
            high_intercept = extra_slope * np.maximum(-z.low, 0)
            low_slope = leak + (1 - leak) * (z.high > -z.low)
            low_intercept = np.zeros(())
        steepest = np.maximum(abs(high_slope), low_slope)
        room = margin(steepest, abs(low_intercept) + abs(high_intercept), slack)
        return Band(low_slope, low_intercept - room, high_slope, high_intercept + room)

    def take(self, box: Indices) -> "Band":
        return Band(*(for_rows(array, box) for array in self))

    def flat(self, g: Activation, z: Interval) -> "Band":
        """With the least slope below every bent hinge, which is sometimes tighter."""
        leak = leak_of(g)
        if leak is None:
            return self
        return self._replace(low_slope=np.where(z.low < 0, leak, self.low_slope))

    def gap(self, z: Array) -> Array:
        """How far apart the two lines are at z."""
        return self.high_intercept - self.low_intercept + (self.high_slope - self.low_slope) * z

    def back(self, on_a: Array) -> tuple[Array, Array]:
        positive = np.maximum(on_a, 0.0)
        negative = on_a - positive
        from_below = np.vecdot(positive, self.low_intercept)
        from_above = np.vecdot(negative, self.high_intercept)
        # This is the prover's busiest code, so the two arrays are used again.
        on_z = np.multiply(positive, self.low_slope, out=positive)
        on_z += np.multiply(negative, self.high_slope, out=negative)
        return on_z, from_below + from_above


@cache
def leak_of(g: Activation) -> float | None:
    """k, if g is max(k·z, z). Such a hinge has simpler lines than other activations."""
    bends_only_at_zero = set(g.shapes) <= {-inf, 0}
    if g.is_curved or not bends_only_at_zero or g.at(np.zeros(1)) != 0:
        return None
    left_slope, right_slope = g.slope_at(np.array([-1.0, 0.0]))
    if right_slope == 1 and left_slope <= 1:
        return float(left_slope)
    return None


def is_bent(g: Activation, z: Interval) -> Mask:
    """Where no one straight piece of g covers z."""
    bent = np.ones(z.low.shape, dtype=bool)
    for start, end, curvature in g.pieces:
        if curvature == 0:
            # At its threshold, a step is already on the next piece.
            passes_end = z.high >= end if g.jumps else z.high > end
            bent &= (z.low < start) | passes_end
    return bent


def chord(g: Activation, z: Interval) -> Array:
    """The slope from one end of g to the other. Any slope is sound, so it need not be exact."""
    if g.jumps:
        return np.zeros_like(z.low)
    slope = (g.at(z.high) - g.at(z.low)) / (z.high - z.low)
    return np.fmin(np.fmax(slope, -g.steepest), g.steepest)  # which also replaces a NaN from 0/0


def margin(slope: Array, intercept: Array, slack: Array) -> Array:
    """How far to move lines whose slopes and intercepts have these sizes."""
    for_z = (slope + UNDERFLOW) * slack
    terms = slack.shape[-1] + _OTHER_TERMS
    for_the_sum = 2 * EPS * terms * intercept  # each addition may round it once more
    room: Array = for_z + for_the_sum
    return room


def for_rows(array: Array, box: Indices) -> Array:
    """A row for each of `box`. A single box needs no copies."""
    return array if len(array) == 1 else array.take(box, axis=0)
