"""Tighter bounds, by turning the lines to suit each sum.

This is α-CROWN (Xu and others, 2021) with the multipliers of β-CROWN (Wang and others, 2021). Every step
gives a true bound, so the optimiser need not be trusted. Nor is automatic differentiation needed: the
gradient comes from running the network forward along its lines, from the corner where the bound is lowest.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nnspec.engine.activations import Activation, Array, Indices, Interval
from nnspec.proofs.prover.bounds import Bounds, Sums
from nnspec.proofs.prover.relaxation import Band, chord, for_rows, is_bent, leak_of, margin

_FROM_SCRATCH, _FROM_PARENT = (20, 0.3), (8, 0.25)  # the number of steps, and their size


class Hinges:
    """Lines round max(k·z, z), with a `turn` of 0 or more for each unit.

    For a bent unit, it sets the slope of the line below (α). For a unit known to stay on one side of 0, it
    is the Lagrange multiplier of that knowledge (β).
    """

    cost = 3  # of a step, for each unit

    def __init__(self, g: Activation, z: Interval, slack: Array, leak: float) -> None:
        bent = (z.low < 0) & (z.high > 0)
        self.turn, self._most = 1.0 * (bent & (z.high > -z.low)), 1 + 1e3 * ~bent
        self._slack, self._free = slack, (1 - leak) * bent
        self._outwards = 1.0 * (z.high <= 0) - (z.low >= 0)
        self._band = Band.of(g, z, slack).flat(g, z)
        self._mean, self._square = np.zeros((2, *bent.shape))

    def turn_to(self, turn: Array) -> None:
        self.turn = np.minimum(np.maximum(turn, 0), self._most)

    def back(self, c: Array) -> tuple[Array, Array]:
        self._c = c
        m, constant = self._band.back(c)
        typical = np.sqrt(np.vecdot(c, c) / max(c.shape[1], 1))[:, None]
        self._lever = np.maximum(c, 0.0) * self._free + 2 * typical * self._outwards
        m += self._lever * self.turn
        return m, constant - np.vecdot(abs(m), self._slack)

    def forward(self, z: Array, step: int, rate: Array) -> Array:
        """a on the lines that `back` last took. They then turn, by a step of Adam."""
        below = (self._band.low_slope + self._free * self.turn) * z
        above = self._band.high_slope * z + self._band.high_intercept
        gradient = self._lever * z
        self._mean += (gradient - self._mean) * max(1 / step, 0.3)
        self._square += (gradient * gradient - self._square) / step
        self.turn_to(self.turn + rate * 0.88**step * self._mean / np.sqrt(self._square + 1e-200))
        return below + (self._c < 0) * (above - below)

    def loss(self) -> Array:
        """About how much each unit's line lowers the bound."""
        return np.maximum(-self._c, 1e-3 * self._c) * self._band.high_intercept * self._free


class Curves:
    """Lines round any activation. `turn` tilts each away from the chord, and it then moves up to the curve.

    Any slope gives a true bound. One steeper than the curve acts as a multiplier for an end of the interval.
    """

    cost = 10

    def __init__(self, g: Activation, z: Interval, slack: Array) -> None:
        self._g, self._z, self._slack, self._chord = g, z, slack, chord(g, z)
        self._reach = 1.0 if g.jumps else 0.2 * g.steepest
        self.turn, self._direction = np.zeros((2, *z.low.shape))
        self._stride, self._latest = np.ones_like(z.low), z.middle

    def turn_to(self, turn: Array) -> None:
        self.turn = turn

    def back(self, c: Array) -> tuple[Array, Array]:
        self._c, self._side = c, np.copysign(1.0, c)
        self._slope = self._chord + self._side * self._reach * self.turn
        self._intercept, self._touch = self._g.intercept(self._z, self._slope, self._side)
        room = margin(abs(self._slope), abs(self._intercept), self._slack)
        return c * self._slope, np.vecdot(c, self._intercept - self._side * room)

    def forward(self, z: Array, step: int, rate: Array) -> Array:
        """The best slope is often at a kink of the bound, so a unit that overshoots slows down (Rprop)."""
        direction = np.sign(z - self._touch)
        self._stride *= 0.75 + 0.35 * direction * self._direction if step > 1 else 1
        self.turn, self._direction, self._latest = self.turn + rate * self._stride * direction, direction, z
        a: Array = self._slope * z + self._intercept
        return a

    def loss(self) -> Array:
        """A cut gains little where tangents fit g, or where the line is near g at the z that counts."""
        g, (low, high) = self._g, self._z
        bulge = abs(g.intercept(self._z, self._chord, -self._side)[0] + self._chord * low - g.at(low))
        z = np.clip(self._latest, low, high)
        miss = abs(g.at(z) - self._slope * z - self._intercept) + 0.01 * bulge
        return np.where(is_bent(g, self._z), abs(self._c) * (np.sqrt(bulge * miss) + 0.01 * miss), 0)


def tunable(g: Activation, z: Interval, slack: Array) -> Hinges | Curves:
    leak = leak_of(g)
    return Curves(g, z, slack) if leak is None else Hinges(g, z, slack, leak)


def tune(
    bounds: Bounds, sums: Sums, lines: Sequence[Hinges | Curves], turns: Array | None, pace: Array
) -> tuple[Array, Array]:
    """The best lower bound found on each sum, and the corner at which the last one is lowest.

    It needs fewer steps from the `turns` of a node that held this one. `pace` scales each sum's steps.
    """
    steps, rate = _FROM_SCRATCH if turns is None else _FROM_PARENT
    if turns is not None:
        for line, turn in zip(lines, by_layer(bounds, turns, len(lines)), strict=True):
            line.turn_to(turn)
    terms, best = bounds.terms(sums), np.full(len(sums.box), -np.inf)
    corners = _SoftCorners(bounds, sums.box) if lines else None
    for step in range(1, steps + 1):
        least, (on_x, *_) = bounds.trace_back(*terms, sums.box, lines)
        best = np.maximum(best, least)
        if step == steps or corners is None:
            break
        z = corners.first_sums(on_x)
        for k, line in enumerate(lines):
            a = line.forward(z, step, rate * pace[:, None])
            bounds.chain.spend(a.size * (line.cost + bounds.weights[k].shape[1] / 100))
            if k + 1 < len(lines):
                z = a @ bounds.weights[k + 1].T + bounds.biases[k + 1]
    return best, bounds.corner(sums.box, on_x)


class _SoftCorners:
    """Where each bound is lowest. This only steers the tuning, so float32 will do.

    An input whose coefficient is smaller than its last change stays nearer the middle. At a corner it would
    jump from face to face with each step, and all the lines would swing together.
    """

    def __init__(self, bounds: Bounds, box: Indices) -> None:
        self._middle = for_rows(bounds.middle @ bounds.weights[0].T + bounds.biases[0], box)
        self._radius = for_rows(bounds.radius.astype(np.float32), box)
        self._weight = bounds.weights[0].T.astype(np.float32)
        self._last: NDArray[np.float32] | None = None

    def first_sums(self, on_x: Array) -> Array:
        now = on_x.astype(np.float32)
        change = 0 if self._last is None else abs(now - self._last)
        self._last = now
        z: Array = self._middle - (now / (np.maximum(abs(now), change) + 1e-37) * self._radius) @ self._weight
        return z


def by_layer(bounds: Bounds, array: Array, layers: int) -> list[Array]:
    """Splits a last axis that runs over the live units of the first layers."""
    return np.split(array, np.cumsum([len(live) for live in bounds.live[:layers]], dtype=int), axis=-1)[:-1]
