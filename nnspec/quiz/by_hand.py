"""One layer along every route, with a bound on what honest rounding does to each value.

A student may round any value to two or more decimals, and go on with the rounded value. That
includes a product, and the exponential inside an activation. Each margin here adds that rounding
to the most that the margins before it can do.

Arrays have the shape questions × routes × units.
"""

from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import SOFTMAX, Activation, Array, Indices, Mask
from nnspec.engine.layer import Layer
from nnspec.mistakes.catalogue import Mistake
from nnspec.quiz.routes import Stage

ROUNDING = 0.005  # the most that rounding to two decimals moves a number
NOISE = 1e-9  # more than float64 adds to these small sums


class Values(NamedTuple):
    """Each value, and how far from it an honest answer can be."""

    value: Array
    margin: Array

    def of(self, questions: Indices | Mask) -> "Values":
        return Values(self.value[questions], self.margin[questions])

    def along(self, routes: list[int]) -> "Values":
        return Values(self.value[:, routes], self.margin[:, routes])


def given(x: Array, routes: int) -> Values:
    """The inputs (questions × inputs), which are exact and the same on every route."""
    value = np.repeat(x[:, None, :], routes, axis=1)
    return Values(value, np.zeros_like(value))


def sums(stage: Stage, theta: Array, below: Values) -> Values:
    """z, for a theta per question."""
    questions, routes, _ = below.value.shape
    flat = theta.reshape(questions, stage.layer.theta.size)
    rewired = (flat @ stage.rewirings).swapaxes(0, 1)
    used = rewired.reshape(questions, routes, *stage.layer.theta.shape)
    bias, weights = used[..., 0], used[..., 1:]

    z = bias + np.einsum("qruk,qrk->qru", weights, below.value)
    moved = np.einsum("qruk,qrk->qru", abs(weights), below.margin)
    # Weights after the first layer are whole. So a rounded product is no worse than a rounded a.
    return Values(z, moved + _own_rounding(z, moved))


def activations(stage: Stage, z: Values) -> Values:
    """a."""
    a = np.empty_like(z.value)
    moved = np.empty_like(z.value)
    for mistake in dict.fromkeys(stage.mistakes):
        routes = [route for route, made in enumerate(stage.mistakes) if made is mistake]
        a[:, routes], moved[:, routes] = _activated(mistake, stage.layer, z.along(routes))

    g = stage.layer.activation
    if not g.is_curved:
        return Values(a, moved + _own_rounding(a, moved))
    inner_rounding = ROUNDING * _gain(g, z)
    return Values(a, moved + inner_rounding + ROUNDING)


def _activated(mistake: Mistake, layer: Layer, z: Values) -> tuple[Array, Array]:
    """a, and the most that the margins of z move it."""

    def g(values: Array) -> Array:
        rows = values.reshape(-1, layer.units)
        return mistake.activate(layer, rows).reshape(values.shape)

    a = g(z.value)

    def moved_by(shift: Array) -> Array:
        up = abs(g(z.value + shift) - a)
        down = abs(g(z.value - shift) - a)
        return np.maximum(up, down)

    if not layer.activation.couples:
        return a, moved_by(z.margin)
    # A unit of softmax moves most when its own z rises and all others fall, or the reverse.
    directions = 2 * np.eye(layer.units) - 1  # in row i, only unit i rises
    for_each_row = moved_by(directions[:, None, None, :] * z.margin)
    return a, for_each_row.diagonal(axis1=0, axis2=-1)


def _gain(g: Activation, z: Values) -> Array | float:
    """How many times the formula of g can magnify the rounding of its exponential."""
    if g.couples:
        least_total = np.exp(z.value - z.margin).sum(axis=-1, keepdims=True)
        units = z.value.shape[-1]
        of_total: Array = units / least_total
        return of_total if g == SOFTMAX else of_total + 1  # the logarithm is rounded too
    if g.dip is not None:  # z times a gate
        return np.maximum(abs(z.value) + z.margin, 1)
    return max(-g.low, 1)  # elu multiplies its exponential by −low


def _own_rounding(value: Array, moved: Array) -> Array:
    """Nothing is rounded in a value that is certain and has two decimals at most."""
    is_short = abs(value - value.round(2)) < NOISE
    return np.where(is_short & (moved == 0), 0, ROUNDING)
