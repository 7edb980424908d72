"""Inputs that are likely to break a claim. They can refute it, and never count towards a proof."""

from collections.abc import Sequence

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval
from nnspec.engine.forward import forward
from nnspec.engine.proof.bounds import Chain, padded
from nnspec.engine.proof.goals import Goal
from nnspec.engine.rounding import sum_error

_STEPS = 24
_TIGHT = 1000  # rounding errors: about the most that the margins of a proof add up to


def scatter(boxes: Interval, random: np.random.Generator) -> Array:
    """A random point of each box: inside it, on its faces or at its corners, where extremes tend to lie."""
    t = random.random(boxes.low.shape)
    t[::2] = np.clip(2 * t[::2] - 0.5, 0, 1)
    t[1::4] = t[1::4].round()
    return np.clip(boxes.low * (1 - t) + boxes.high * t, *boxes)


def sums_at(chain: Chain, x: Array) -> list[Array]:
    """The z of every layer: rows × units."""
    chain.spend(sum(len(x) * layer.theta.size / 100 + len(x) * layer.units + 4000 for layer in chain.layers))
    return [z.T for z, _ in forward(chain.layers, x.T)]


def room_at(chain: Chain, goals: Sequence[Goal], owner: Indices, x: Array) -> Array:
    """How much room the goals have at each row of x, less what a proof needs for rounding."""
    layers = chain.layers
    # The slightest rounding can flip a step, and only a trace notices that.
    z = chain.network.trace(x).z if any(layer.activation.jumps for layer in layers) else sums_at(chain, x)
    rooms = []
    for goal in (goal.take(owner) for goal in goals):
        k = goal.layer
        fed = layers[k - 1].activation.at(z[k - 1]) if k else x
        margin = _TIGHT * sum_error(layers[k], abs(fed.T), 0.0).T
        rooms.append(goal.room(goal.least(Interval(z[k] - margin, z[k] + margin))).min(axis=1))
    finite = np.all([np.isfinite(sums).all(axis=1) for sums in z], axis=0)
    return np.where(finite, np.min(rooms, axis=0), np.nextafter(0, -1))


def descend(chain: Chain, goal: Goal, x: Array, stride: Array, boxes: Interval, blur: Array) -> Array:
    """Walks each row of x downhill on its one clause, in shrinking strides. Gives each one's lowest point.

    Slopes are averaged over `blur` times a layer's typical z, so that a unit which is just off still pulls.
    """
    row, best, lowest = np.arange(len(x)), x.copy(), np.full(len(x), np.inf)
    plus, minus, weights = goal.plus[:, 0], goal.minus[:, 0], chain.weights
    for step in range(_STEPS):
        z = sums_at(chain, x)
        last = padded(z[goal.layer])
        sums = last[row[:, None], plus] - last[row[:, None], minus]
        value, at = goal.value(sums[:, None])[:, 0], (row, goal.deciding(sums))
        best[value < lowest], lowest = x[value < lowest], np.fmin(value, lowest)
        gradient = weights[goal.layer][plus[at]] - weights[goal.layer][minus[at]]
        for k in reversed(range(goal.layer)):
            g, reach = chain.layers[k].activation, 0.85**step * blur * abs(z[k]).mean(axis=1, keepdims=True)
            gradient = (gradient * (g.at(z[k] + reach) - g.at(z[k] - reach))) @ weights[k][:-1]
        x = np.clip(x - 0.85**step * stride * (1.0 * (gradient > 0) - (gradient < 0)), *boxes)
    return best
