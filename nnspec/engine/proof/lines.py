"""What an activation can give while z stays in an interval. Arrays are boxes × units."""

from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import RELU, Activation, Array
from nnspec.engine.layer import EPS

# The relative error allowed to exp, tanh and log. Libraries keep within 4 EPS.
CURVE_ERROR = 16 * EPS
# More than underflow can lose in any sum.
TINY = 1e-300


class Interval(NamedTuple):
    low: Array
    high: Array

    @property
    def size(self) -> Array:
        return np.maximum(-self.low, self.high)

    @property
    def middle(self) -> Array:
        return self.low / 2 + self.high / 2

    @property
    def radius(self) -> Array:
        return self.high / 2 - self.low / 2


class Line(NamedTuple):
    slope: Array
    intercept: Array


class Band(NamedTuple):
    """Lines below and above an activation, with slopes from 0 to 1, and another slope for the one below."""

    below: Line
    above: Line
    flat_slope: Array

    def widened(self, z_slack: Array, relative: float) -> "Band":
        """With room for rounding in z, and in the sums that the intercepts enter."""
        below, above, flat_slope = self
        slack = np.maximum(below.slope, above.slope) * z_slack
        slack += relative * (abs(below.intercept) + abs(above.intercept))
        lowered, raised = below.intercept - slack, above.intercept + slack
        return Band(Line(below.slope, lowered), Line(above.slope, raised), flat_slope)


def image(g: Activation, z: Interval, z_error: Array) -> Interval:
    return g.image(Interval(z.low, z.high + z_error) if g.jumps else z)


def band(g: Activation, z: Interval, a: Interval) -> Band:
    zero = np.zeros_like(z.low)
    if g.jumps:
        return Band(Line(zero, a.low), Line(zero, a.high), zero)
    chord = np.fmin(np.fmax((a.high - a.low) / (z.high - z.low), 0), 1)
    if g is RELU:
        on = z.low >= 0
        chord[on] = 1
        below = Line((on | (z.high > -z.low)).astype(float), zero)
        return Band(below, Line(chord, chord * np.maximum(-z.low, 0)), on.astype(float))
    return Band(Line(chord, g.intercept(z, chord, 1)[0]), Line(chord, g.intercept(z, chord, -1)[0]), chord)
