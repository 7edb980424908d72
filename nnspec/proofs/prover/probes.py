"""Inputs that are likely to break a claim. They can refute it, and never count towards a proof."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval
from nnspec.engine.activations.intervals import TINY
from nnspec.engine.forward import forward
from nnspec.engine.rounding import sum_error
from nnspec.proofs.prover.bounds import Chain, padded
from nnspec.proofs.prover.goals import Goal

WALKERS = 32
_STEPS = 24
_BLURS = (1e-6, 0.1, 0.3, 1)  # as shares of a typical z
_SUSPECTS_PER_BOX = 3
_TIGHT = 1000  # rounding errors: about the most that the margins of a proof add up to


class Suspects(NamedTuple):
    """Inputs that may be counterexamples, the likeliest first, and the box that each lies in."""

    owner: Indices
    x: Array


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


class Probes:
    """Tries inputs against the goals, in the boxes that are still `wanted`."""

    def __init__(self, chain: Chain, goals: Sequence[Goal], boxes: Interval) -> None:
        self.chain, self.goals, self.boxes = chain, goals, boxes
        self.wanted, self.random = np.ones(len(boxes.low), dtype=bool), np.random.default_rng(0)

    def likeliest(self, owner: Indices, x: Array) -> Suspects:
        """For each box, the worst few of these inputs that fail, or that leave a proof no room."""
        room = self._room(owner, x) if len(x) else np.zeros(0)
        rows = np.flatnonzero((room < 0) & self.wanted[owner])
        rows = rows[first_few(owner[rows], room[rows], _SUSPECTS_PER_BOX)]
        return Suspects(owner[rows], x[rows])

    def walk(self, goal: Goal, owner: Indices, clause: Indices, x: Array, stride: Array) -> Suspects:
        """Walks each row of x downhill on its clause, in shrinking strides.

        Some walkers average each slope over a range of z, so that a unit which is just off still pulls.
        """
        chain, goal, boxes = self.chain, goal.take(owner, clause), self.boxes.take(owner)
        row, best, lowest = np.arange(len(x)), x.copy(), np.full(len(x), np.inf)
        plus, minus, blur = goal.plus[:, 0], goal.minus[:, 0], self.random.choice(_BLURS, (len(x), 1))
        for shrink in 0.85 ** np.arange(_STEPS):
            z = sums_at(chain, x)
            last = padded(z[goal.layer])
            sums = last[row[:, None], plus] - last[row[:, None], minus]
            value, at = goal.value(sums[:, None])[:, 0], (row, goal.deciding(sums))
            best[value < lowest], lowest = x[value < lowest], np.fmin(value, lowest)
            gradient = chain.weights[goal.layer][plus[at]] - chain.weights[goal.layer][minus[at]]
            for k in reversed(range(goal.layer)):
                reach = shrink * blur * abs(z[k]).mean(axis=1, keepdims=True)
                gradient = (gradient * mean_slope(chain.layers[k].activation, z[k], reach)) @ chain.weights[
                    k
                ][:-1]
            x = np.clip(x - shrink * stride * (1.0 * (gradient > 0) - (gradient < 0)), *boxes)
        return self.likeliest(owner, best)

    def _room(self, owner: Indices, x: Array) -> Array:
        layers, room = self.chain.layers, np.zeros(len(x))
        # The slightest rounding can flip a step, and only a trace notices that.
        z = self.chain.network.trace(x).z if self.chain.jumps else sums_at(self.chain, x)
        for goal in (goal.take(owner) for goal in self.goals):
            self.chain.tick()
            k = goal.layer
            fed = layers[k - 1].activation.at(z[k - 1]) if k else x
            margin = _TIGHT * sum_error(layers[k], abs(fed.T), 0.0).T
            room = np.minimum(room, goal.room(goal.least(Interval(z[k] - margin, z[k] + margin))).min(axis=1))
        finite = np.all([np.isfinite(sums).all(axis=1) for sums in z], axis=0)
        return np.where(finite, room, np.nextafter(0, -1))  # an overflow comes last, as it refutes nothing


def mean_slope(g: Activation, z: Array, reach: Array) -> Array:
    return (g.at(z + reach) - g.at(z - reach)) / (2 * reach + TINY)


def first_few(group: Indices, key: Array, each: int) -> Indices:
    """The positions of the lowest few keys in each group, lowest first."""
    order = np.lexsort((key, group))
    return order[np.arange(len(order)) - np.searchsorted(group[order], group[order]) < each]
