"""Inputs that are likely to break a claim. They can refute it, and never count towards a proof."""

from collections.abc import Callable

import numpy as np

from nnspec.engine.activations import Array, Indices
from nnspec.engine.proof.bounds import Chain, padded
from nnspec.engine.proof.goals import Goal
from nnspec.engine.proof.lines import Interval

_STEPS = 24


def scatter(box: Interval, count: int, random: np.random.Generator) -> Array:
    """Random points of one box: inside it, on its faces and at its corners, where extremes tend to lie."""
    t = random.random((count, box.low.size))
    t[::2] = np.clip(2 * t[::2] - 0.5, 0, 1)
    t[1::4] = t[1::4].round()
    return np.clip(box.low * (1 - t) + box.high * t, *box)


def descend(
    chain: Chain,
    goal: Goal,
    clause: Indices,
    x: Array,
    stride: Array,
    box: Interval,
    tick: Callable[[], None],
) -> Array:
    """Walks each row of x downhill on its clause, in shrinking strides. Gives each one's lowest point."""
    layers, weights = chain.network.layers[: goal.layer + 1], chain.weights
    plus, minus, row = goal.plus[clause], goal.minus[clause], np.arange(len(x))
    best, lowest = x.copy(), np.full(len(x), np.inf)
    for step in range(_STEPS):
        tick()
        a = [x.T]
        for layer in layers[:-1]:
            a.append(layer.activation.apply(layer.sums(a[-1])))
        z = padded(layers[-1].sums(a[-1]).T)
        sums = z[row[:, None], plus] - z[row[:, None], minus]
        at = row, goal.deciding(sums)
        lower = sums[at] < lowest
        best[lower], lowest[lower] = x[lower], sums[at][lower]
        gradient = weights[goal.layer][plus[at]] - weights[goal.layer][minus[at]]
        for k in reversed(range(goal.layer)):
            gradient = (gradient * layers[k].activation.slope(a[k + 1].T)) @ weights[k][:-1]
        x = np.clip(x - 0.85**step * stride * (1.0 * (gradient > 0) - (gradient < 0)), *box)
    return best
