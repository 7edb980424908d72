"""What a proof must show, in terms of lower bounds on differences of z."""

from dataclasses import dataclass, replace

import numpy as np

from nnspec.engine.activations import LINEAR, Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.network import Network
from nnspec.engine.proof.bounds import NO_UNIT, Bounds, Sums, padded


@dataclass(frozen=True, eq=False)
class Goal:
    """For each box, clauses that must all hold. A clause says sign · g(sign · value) ≥ end.

    Its value comes from a few sums z[plus] − z[minus]: the largest, or under softmax their log-odds.
    Where g dips, both ends of z matter, so the sums are z and −z.
    `plus` and `minus` are boxes × clauses × sums, and `ends` is boxes × clauses.
    """

    layer: int
    g: Activation
    sign: int
    plus: Indices
    minus: Indices
    ends: Array

    @staticmethod
    def lead(network: Network, listed: Mask) -> "Goal":
        """For each other class, some listed one has a larger z. Every box must list as many classes."""
        last = network.layers[-1]
        unit = np.array([NO_UNIT, 0]) if last.units == 1 else np.arange(last.units)
        ours, others = (unit[np.nonzero(flags)[1]].reshape(len(listed), -1) for flags in (listed, ~listed))
        plus, minus = np.broadcast_arrays(ours[:, None, :], others[:, :, None])
        wins_ties = (minus[:, :, 0] == NO_UNIT) & last.activation.jumps  # a lone step is on at z = 0
        return Goal(
            len(network.layers) - 1, LINEAR, 1, plus, minus, np.where(wins_ties, 0, np.nextafter(0, 1))
        )

    @staticmethod
    def limit(network: Network, layer: int, sign: int, units: Indices, ends: Array) -> "Goal":
        """The units stay at or above their `ends` (sign 1), or at or below them (sign −1)."""
        g, width = network.layers[layer].activation, network.layers[layer].units
        others = (units[:, None] + np.arange(1, width)) % width if g.couples else np.array(NO_UNIT)
        plus, minus = np.broadcast_arrays(units[:, None], others)[::sign]
        if g.dip is not None:
            plus, minus = np.hstack([plus, minus]), np.hstack([minus, plus])
        plus, minus, _ = np.broadcast_arrays(plus, minus, ends[:, :, None])
        return Goal(layer, g, sign, plus, minus, sign * ends)

    @staticmethod
    def at_least(layer: int, plus: Indices, minus: Indices, ends: Array) -> "Goal":
        """One clause of one sum for each box."""
        return Goal(layer, LINEAR, 1, plus[:, None, None], minus[:, None, None], ends)

    def take(self, box: Indices, clause: Indices | None = None) -> "Goal":
        """For these boxes, with all their clauses or with one each."""
        at = (box,) if clause is None else (box[:, None], clause[:, None])
        return replace(self, plus=self.plus[at], minus=self.minus[at], ends=self.ends[at])

    def sums(self, box: Indices, clause: Indices) -> Sums:
        plus, minus = self.plus[box, clause], self.minus[box, clause]
        return Sums(self.layer, box.repeat(plus.shape[1]), plus.ravel(), minus.ravel())

    def least(self, z: Interval) -> Array:
        """The sums, at their least: boxes × clauses × sums."""
        box = np.arange(len(z.low))[:, None, None]
        least: Array = padded(z.low)[box, self.plus] - padded(z.high)[box, self.minus]
        return least

    def value(self, least: Array) -> Array:
        """A lower bound on each clause's value, given those on its sums along the last axis."""
        if not self.g.couples:
            return np.asarray(least.max(axis=-1)) if self.g.dip is None else self.room(least)
        odds: Array = -self.sign * np.logaddexp.reduce(-self.sign * (least - 2 * EPS * abs(least)), axis=-1)
        odds -= 4 * EPS * least.shape[-1] * (1 + abs(odds) + np.log(least.shape[-1]))
        return odds

    def room(self, least: Array) -> Array:
        """boxes × clauses, which is 0 or more only where the clause is sure to hold."""
        z = Interval(*[self.sign * self.value(least)] * 2) if self.g.dip is None else self._between(least)
        return np.nan_to_num(self.sign * self.g.image(z)[self.sign < 0] - self.ends, nan=-np.inf)

    def deciding(self, least: Array) -> Indices:
        """Which of a clause's sums, along the last axis, matters most."""
        if self.g.dip is None:
            return np.asarray((-self.sign * least if self.g.couples else least).argmax(axis=-1))
        z = self._between(least)
        rise = 0 if self.sign > 0 else self.g.at(z.high) - self.g.at(z.low)
        return np.where(rise == 0, z.middle < self.g.dip, rise < 0).astype(int)

    def _between(self, least: Array) -> Interval:
        of_z, of_negated = np.moveaxis(least, -1, 0)[:: self.sign]
        return Interval(of_z, -of_negated)

    def traced(self, bounds: Bounds) -> Array:
        """`least`, traced back to the inputs for the clauses that need it."""
        least, width, layers = self.least(bounds.z[self.layer]), self.plus.shape[2], bounds.chain.layers
        flat = [band.flat(layers[k].activation, bounds.live_z(k)) for k, band in enumerate(bounds.bands)]
        differs = any(one is not other for one, other in zip(flat, bounds.bands, strict=True))
        for bands in (bounds.bands, flat)[: 1 + differs]:
            box, clause = np.nonzero(self.room(least) < 0)
            sums = self.sums(box, clause)
            traced = [bounds.least(sums.take(rows), bands)[0] for rows in bounds.chunks(len(sums.box))]
            least[box, clause] = np.fmax(least[box, clause], np.concatenate([[], *traced]).reshape(-1, width))
        return least
