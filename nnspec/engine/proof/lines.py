"""What an activation can give while z stays in an interval. Arrays are boxes × units."""

from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import LINEAR, RELU, SIGMOID, STEP, Activation, Array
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
    """Bounds on a, whether it is computed or exact."""
    if g is STEP:  # a sum within rounding error of 0 counts as 0
        return Interval((z.low >= 0).astype(float), (z.high >= -z_error).astype(float))
    low, high = g.apply(z.low.copy()), g.apply(z.high.copy())
    if g in (RELU, LINEAR):
        return Interval(low, high)
    low, high = low - CURVE_ERROR * abs(low) - TINY, high + CURVE_ERROR * abs(high) + TINY
    middle = (g.low + g.high) / 2  # g(0), which is never rounded
    low = np.maximum(low, np.where(z.low >= 0, middle, g.low))
    return Interval(low, np.minimum(high, np.where(z.high <= 0, middle, g.high)))


def band(g: Activation, z: Interval, a: Interval) -> Band:
    zero = np.zeros_like(z.low)
    if g is LINEAR:
        return Band(Line(zero + 1, zero), Line(zero + 1, zero), zero + 1)
    if g is STEP:
        return Band(Line(zero, a.low), Line(zero, a.high), zero)
    chord = np.fmin(np.fmax((a.high - a.low) / (z.high - z.low), 0), 1)
    if g is RELU:
        on = z.low >= 0
        chord[on] = 1
        below = Line((on | (z.high > -z.low)).astype(float), zero)
        return Band(below, Line(chord, chord * np.maximum(-z.low, 0)), on.astype(float))
    # Both curves are symmetric about their middle, so the line above is a line below, turned round.
    below, turned = _below(g, z, chord), _below(g, Interval(-z.high, -z.low), chord)
    return Band(below, Line(turned.slope, g.low + g.high - turned.intercept), below.slope)


def _below(g: Activation, z: Interval, slope: Array) -> Line:
    """The highest line of this slope under an S-shaped curve. It touches an end or the convex half."""
    stretch = 2 if g is SIGMOID else 1
    parallel = -stretch * np.arccosh(np.maximum(1 / (stretch * np.sqrt(slope)), 1))
    touching = np.array([np.clip(parallel, *z), z.high])
    return Line(slope, (g.apply(touching.copy()) - slope * touching).min(axis=0) - 2 * CURVE_ERROR)
