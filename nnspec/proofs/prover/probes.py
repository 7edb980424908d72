"""Inputs that are likely to break a claim. They can refute it, and never count towards a proof."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval
from nnspec.engine.activations.intervals import TINY
from nnspec.engine.forward import forward
from nnspec.engine.rounding import sum_error
from nnspec.proofs.prover.chain import CALL_COST, PRODUCTS_PER_NUMBER, Chain, padded
from nnspec.proofs.prover.goals import Goal

WALKERS = 32
_STEPS = 24
_SHRINKING = 0.85  # of a stride in each step, so that the last is about a fortieth of the first
_BLURS = (1e-6, 0.1, 0.3, 1)  # as shares of a typical z
_SUSPECTS_PER_BOX = 3
_TIGHT = 1000  # rounding errors: about the most that the margins of a proof add up to


class Suspects(NamedTuple):
    """Inputs that may be counterexamples, the likeliest first, and the box that each lies in."""

    owner: Indices
    x: Array


class Probes:
    """Tries inputs against the goals, in the boxes that are still `wanted`."""

    def __init__(self, chain: Chain, goals: Sequence[Goal], boxes: Interval) -> None:
        self.chain = chain
        self.goals = goals
        self.boxes = boxes
        self.wanted = np.ones(len(boxes.low), dtype=bool)
        self.random = np.random.default_rng(0)

    def shuffled_wanted(self, owner: Indices) -> Indices:
        """The positions in `owner` whose boxes are still wanted, in a random order."""
        return self.random.permutation(np.flatnonzero(self.wanted[owner]))

    def likeliest(self, owner: Indices, x: Array) -> Suspects:
        """For each box, the worst few of these inputs that fail, or that leave a proof no room."""
        room = self._room(owner, x) if len(x) else np.zeros(0)
        rows = np.flatnonzero((room < 0) & self.wanted[owner])
        rows = rows[first_few(owner[rows], room[rows], _SUSPECTS_PER_BOX)]
        return Suspects(owner[rows], x[rows])

    def walk(
        self, goal: Goal, owner: Indices, clause: Indices, x: Array, stride: Array
    ) -> Suspects:
        """Walks each row of x downhill on its clause, in shrinking strides.

        Some walkers average each slope over a range of z, so a unit that is just off still pulls.
        """
        goal = goal.take(owner, clause)
        boxes = self.boxes.take(owner)
        plus, minus = goal.plus[:, 0], goal.minus[:, 0]  # walkers × sums
        weights = self.chain.weights[goal.layer]
        walker = np.arange(len(x))
        blur = self.random.choice(_BLURS, (len(x), 1))
        best = x.copy()
        lowest = np.full(len(x), np.inf)
        for shrink in _SHRINKING ** np.arange(_STEPS):
            z = z_at(self.chain, x)
            last = padded(z[goal.layer])
            sums = last[walker[:, None], plus] - last[walker[:, None], minus]
            value = goal.value(sums[:, None])[:, 0]
            is_better = value < lowest
            best[is_better] = x[is_better]
            lowest = np.fmin(value, lowest)

            deciding = goal.deciding(sums)
            on_a = weights[plus[walker, deciding]] - weights[minus[walker, deciding]]
            gradient = self._gradient(on_a, z[: goal.layer], shrink * blur)
            uphill = 1.0 * (gradient > 0) - (gradient < 0)  # its sign, but 0 for a NaN
            x = np.clip(x - shrink * stride * uphill, boxes.low, boxes.high)
        return self.likeliest(owner, best)

    def _gradient(self, on_a: Array, z: Sequence[Array], blur: Array) -> Array:
        """The slope of on_a · a along each input, where a belongs to the last of these z."""
        gradient = on_a
        for k in reversed(range(len(z))):
            reach = blur * abs(z[k]).mean(axis=1, keepdims=True)
            slopes = mean_slope(self.chain.layers[k].activation, z[k], reach)
            gradient = (gradient * slopes) @ self.chain.weights[k][:-1]
        return gradient

    def _room(self, owner: Indices, x: Array) -> Array:
        """For each input, the least room in any clause, or 0 if all have enough."""
        layers = self.chain.layers
        # The slightest rounding can flip a step, and only a trace notices that.
        z = self.chain.network.trace(x).z if self.chain.jumps else z_at(self.chain, x)
        room = np.zeros(len(x))
        for in_boxes in self.goals:
            self.chain.tick()
            goal = in_boxes.take(owner)
            k = goal.layer
            fed = x if k == 0 else layers[k - 1].activation.at(z[k - 1])
            margin = _TIGHT * sum_error(layers[k], abs(fed.T), 0.0).T
            least = goal.least(Interval(z[k] - margin, z[k] + margin))
            room = np.minimum(room, goal.room(least).min(axis=1))
        is_finite = np.all([np.isfinite(sums).all(axis=1) for sums in z], axis=0)
        # An overflow is a suspect too, but the last one, as it refutes nothing.
        return np.where(is_finite, room, np.nextafter(0, -1))


def copies(box: Interval, count: int) -> Interval:
    """So many boxes, all the same as this one."""
    return Interval(np.tile(box.low, (count, 1)), np.tile(box.high, (count, 1)))


def scatter(boxes: Interval, random: np.random.Generator) -> Array:
    """A random point of each box. Many are on faces or at corners, where extremes tend to lie."""
    along = random.random(boxes.low.shape)  # 0 at the low end, and 1 at the high end
    # Every second point has about half of its inputs at an end, and every fourth is a corner.
    along[::2] = np.clip(2 * along[::2] - 0.5, 0, 1)
    along[1::4] = along[1::4].round()
    return np.clip(boxes.low * (1 - along) + boxes.high * along, boxes.low, boxes.high)


def z_at(chain: Chain, x: Array) -> list[Array]:
    """The z of every layer: rows × units."""
    costs = []
    for layer in chain.layers:
        products = len(x) * layer.theta.size / PRODUCTS_PER_NUMBER
        costs.append(products + len(x) * layer.units + 2 * CALL_COST)
    chain.spend(sum(costs))
    return [z.T for z, _ in forward(chain.layers, x.T)]


def mean_slope(g: Activation, z: Array, reach: Array) -> Array:
    """The slope of g, averaged from z − reach to z + reach."""
    return (g.at(z + reach) - g.at(z - reach)) / (2 * reach + TINY)


def first_few(group: Indices, key: Array, each: int) -> Indices:
    """The positions of the lowest few keys in each group, lowest first."""
    order = np.lexsort((key, group))
    sorted_groups = group[order]
    group_start = np.searchsorted(sorted_groups, sorted_groups)
    rank = np.arange(len(order)) - group_start
    return order[rank < each]
