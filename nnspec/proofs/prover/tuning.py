"""Tighter bounds, by turning the lines to suit each sum.

This is α-CROWN (Xu and others, 2021) with the multipliers of β-CROWN (Wang and others, 2021). Every
step gives a true bound, so the optimiser need not be trusted: only `back` must be sound, and the
constants here only affect speed. Nor is automatic differentiation needed. The gradient comes from
running the network forward along its lines, from the corner where the bound is lowest.

Arrays are sums × live units.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nnspec.engine.activations import Activation, Array, Indices, Interval
from nnspec.proofs.prover.bounds import Bounds, Sums
from nnspec.proofs.prover.chain import PRODUCTS_PER_NUMBER
from nnspec.proofs.prover.relaxation import Band, chord, for_rows, is_bent, leak_of, margin


class _Schedule(NamedTuple):
    steps: int
    rate: float


_FROM_SCRATCH = _Schedule(steps=20, rate=0.3)
_FROM_PARENT = _Schedule(steps=8, rate=0.25)


class Hinges:
    """Lines round max(k·z, z), with a `turn` of 0 or more for each unit.

    For a bent unit, the turn sets the slope of the line below (α). For a unit known to stay on one
    side of 0, it is the Lagrange multiplier of that knowledge (β).
    """

    cost = 3  # of a step, for each unit
    _MAX_MULTIPLIER = 1001.0
    _NEWEST_SHARE = 0.3  # the least that a new gradient counts in the running mean
    _COOLING = 0.88  # of the rate, in each step
    _LOSS_BELOW = 1e-3  # the line below can turn, so it loses far less than the line above

    def __init__(self, g: Activation, z: Interval, slack: Array, leak: float) -> None:
        bent = (z.low < 0) & (z.high > 0)
        self.turn = 1.0 * (bent & (z.high > -z.low))  # the slopes that `Band` would choose
        self._most_turn = np.where(bent, 1.0, self._MAX_MULTIPLIER)
        self._slack = slack
        self._free_slope = (1 - leak) * bent  # what a full turn adds to the line below
        # 1 where z ≤ 0 and −1 where z ≥ 0. This times z is never above 0, so a bound may add it.
        self._outwards = 1.0 * (z.high <= 0) - (z.low >= 0)
        self._band = Band.of(g, z, slack).flat(g, z)
        self._mean = np.zeros(bent.shape)  # of the gradient
        self._square = np.zeros(bent.shape)  # the mean of its square

    def turn_to(self, turn: Array) -> None:
        self.turn = np.minimum(np.maximum(turn, 0), self._most_turn)

    def back(self, on_a: Array) -> tuple[Array, Array]:
        self._on_a = on_a
        on_z, constant = self._band.back(on_a)
        # The lever is what a turn of 1 adds to on_z. A multiplier is scaled to the coefficients.
        units = max(on_a.shape[1], 1)
        typical = np.sqrt(np.vecdot(on_a, on_a) / units)[:, None]
        self._lever = np.maximum(on_a, 0.0) * self._free_slope + 2 * typical * self._outwards
        on_z += self._lever * self.turn
        # The band's margins are for its own slopes, so the turned ones pay for the slack again.
        return on_z, constant - np.vecdot(abs(on_z), self._slack)

    def forward(self, z: Array, step: int, rate: Array) -> Array:
        """The a on the lines that `back` last took. They then turn, by a step of Adam."""
        below = (self._band.low_slope + self._free_slope * self.turn) * z
        above = self._band.high_slope * z + self._band.high_intercept
        gradient = self._lever * z
        self._mean += (gradient - self._mean) * max(1 / step, self._NEWEST_SHARE)
        self._square += (gradient * gradient - self._square) / step
        size = np.sqrt(self._square + 1e-200)  # never 0
        self.turn_to(self.turn + rate * self._COOLING**step * self._mean / size)
        takes_above = self._on_a < 0
        return below + takes_above * (above - below)

    def loss(self) -> Array:
        """About how much each unit's line lowers the bound."""
        weight = np.maximum(-self._on_a, self._LOSS_BELOW * self._on_a)
        return weight * self._band.high_intercept * self._free_slope


class Curves:
    """Lines round any activation. `turn` tilts each away from the chord, and it then touches g.

    Any slope gives a true bound. One steeper than the curve acts as a multiplier for an end of the
    interval.
    """

    cost = 10  # of a step, for each unit
    _TILT = 0.2  # what a turn of 1 adds to a slope, as a share of the steepest slope of g
    # A stride grows to 1.1 times itself while its direction holds, and drops to 0.4 when it flips.
    _STRIDE_KEPT = 0.75
    _STRIDE_SWING = 0.35
    _TIE_BREAK = 0.01

    def __init__(self, g: Activation, z: Interval, slack: Array) -> None:
        self.turn = np.zeros(z.low.shape)
        self._g = g
        self._z = z
        self._slack = slack
        self._chord = chord(g, z)
        self._tilt = 1.0 if g.jumps else self._TILT * g.steepest
        self._direction = np.zeros(z.low.shape)
        self._stride = np.ones_like(z.low)
        self._latest_z = z.middle

    def turn_to(self, turn: Array) -> None:
        self.turn = turn

    def back(self, on_a: Array) -> tuple[Array, Array]:
        self._on_a = on_a
        self._side = np.copysign(1.0, on_a)  # 1 for a line below g, and −1 for one above
        self._slope = self._chord + self._side * self._tilt * self.turn
        self._intercept, self._touch = self._g.intercept(self._z, self._slope, self._side)
        room = margin(abs(self._slope), abs(self._intercept), self._slack)
        return on_a * self._slope, np.vecdot(on_a, self._intercept - self._side * room)

    def forward(self, z: Array, step: int, rate: Array) -> Array:
        """The a on the lines that `back` last took. They then turn, to touch g nearer to z.

        The best slope is often at a kink of the bound, so a unit that overshoots slows down
        (Rprop).
        """
        direction = np.sign(z - self._touch)
        if step > 1:
            self._stride *= self._STRIDE_KEPT + self._STRIDE_SWING * direction * self._direction
        self.turn = self.turn + rate * self._stride * direction
        self._direction = direction
        self._latest_z = z
        a: Array = self._slope * z + self._intercept
        return a

    def loss(self) -> Array:
        """A cut gains little where tangents fit g, or where the line is near g at the latest z."""
        g = self._g
        low, high = self._z
        far_intercept, _ = g.intercept(self._z, self._chord, -self._side)
        bulge = abs(far_intercept + self._chord * low - g.at(low))  # of g beyond its chord
        z = np.clip(self._latest_z, low, high)
        miss = abs(g.at(z) - self._slope * z - self._intercept) + self._TIE_BREAK * bulge
        gain = np.sqrt(bulge * miss) + self._TIE_BREAK * miss
        return np.where(is_bent(g, self._z), abs(self._on_a) * gain, 0)


def tunable(g: Activation, z: Interval, slack: Array) -> Hinges | Curves:
    leak = leak_of(g)
    return Curves(g, z, slack) if leak is None else Hinges(g, z, slack, leak)


def tune(
    bounds: Bounds, sums: Sums, lines: Sequence[Hinges | Curves], turns: Array | None, pace: Array
) -> tuple[Array, Array]:
    """The best lower bound found on each sum, and the corner at which the last one is lowest.

    It needs fewer steps from the `turns` of a parent node. `pace` scales each sum's steps.
    """
    schedule = _FROM_SCRATCH
    if turns is not None:
        schedule = _FROM_PARENT
        for line, turn in zip(lines, by_layer(bounds, turns, len(lines)), strict=True):
            line.turn_to(turn)
    rate = schedule.rate * pace[:, None]
    on_a, constant = bounds.terms(sums)
    best = np.full(len(sums.box), -np.inf)
    corners = _SoftCorners(bounds, sums.box) if lines else None
    for step in range(1, schedule.steps + 1):
        least, coefficients = bounds.trace_back(on_a, constant, sums.box, lines)
        on_x = coefficients[0]
        best = np.maximum(best, least)
        if step == schedule.steps or corners is None:
            break
        _turn_lines(bounds, lines, corners.first_z(on_x), step, rate)
    return best, bounds.corner(sums.box, on_x)


def _turn_lines(
    bounds: Bounds, lines: Sequence[Hinges | Curves], z: Array, step: int, rate: Array
) -> None:
    """Runs forward along the lines from the first layer's z, and turns each on the way."""
    for k, line in enumerate(lines):
        a = line.forward(z, step, rate)
        inputs = bounds.weights[k].shape[1]
        bounds.chain.spend(a.size * (line.cost + inputs / PRODUCTS_PER_NUMBER))
        if k + 1 < len(lines):
            z = a @ bounds.weights[k + 1].T + bounds.biases[k + 1]


class _SoftCorners:
    """Where each bound is lowest. This only steers the tuning, so float32 will do.

    An input whose coefficient is smaller than its last change stays nearer the middle. At a corner
    it would jump from face to face with each step, and all the lines would swing together.
    """

    _TINY = 1e-37  # about the least normal float32

    def __init__(self, bounds: Bounds, box: Indices) -> None:
        self._z_at_middle = for_rows(bounds.middle @ bounds.weights[0].T + bounds.biases[0], box)
        self._radius = for_rows(bounds.radius.astype(np.float32), box)
        self._weight = bounds.weights[0].T.astype(np.float32)
        self._last: NDArray[np.float32] | None = None

    def first_z(self, on_x: Array) -> Array:
        """The first layer's z at those points."""
        now = on_x.astype(np.float32)
        change = 0 if self._last is None else abs(now - self._last)
        self._last = now
        uphill = now / (np.maximum(abs(now), change) + self._TINY)  # from −1 to 1
        z: Array = self._z_at_middle - (uphill * self._radius) @ self._weight
        return z


def by_layer(bounds: Bounds, array: Array, layers: int) -> list[Array]:
    """Splits a last axis that runs over the live units of the first layers."""
    sizes = [len(live) for live in bounds.live[:layers]]
    ends = np.cumsum(sizes, dtype=int)
    return np.split(array, ends, axis=-1)[:-1]  # the piece after the last end is empty
