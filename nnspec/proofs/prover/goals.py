"""What a proof must show, in terms of lower bounds on differences of z."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nnspec.engine.activations import LINEAR, Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import NO_UNIT, Bounds, Sums, padded

_MAX_SUMS = 1 << 12  # for each box of a goal, unless one clause has more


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
    def lead(network: Network, listed: Mask) -> Iterator["Goal"]:
        """For each other class, some listed one has a larger z. Every box must list as many classes."""
        last = network.layers[-1]
        unit = np.array([NO_UNIT, 0]) if last.units == 1 else np.arange(last.units)
        ours, others = (unit[np.nonzero(flags)[1]].reshape(len(listed), -1) for flags in (listed, ~listed))
        wins_ties = (others == NO_UNIT) & last.activation.jumps  # a lone step is on at z = 0
        ends = np.where(wins_ties, 0, np.nextafter(0, 1))
        for some in _few_at_a_time(others.shape[1], ours.shape[1]):
            plus, minus = np.broadcast_arrays(ours[:, None, :], others[:, some, None])
            yield Goal(len(network.layers) - 1, LINEAR, 1, plus, minus, ends[:, some])

    @staticmethod
    def limit(network: Network, layer: int, sign: int, units: Indices, ends: Array) -> Iterator["Goal"]:
        """The units stay at or above their `ends` (sign 1), or at or below them (sign −1)."""
        g, width = network.layers[layer].activation, network.layers[layer].units
        rivals = sliding_window_view(np.tile(np.arange(width), 2)[1:], width - 1)  # a row for each unit
        for some in _few_at_a_time(len(units), width if g.couples else 1):
            own, others = units[some], np.array(NO_UNIT)
            if g.couples:  # a single row is a view, so a wide layer does not take width² numbers
                others = rivals[own] if len(own) > 1 else rivals[own[0]]
            plus, minus = np.broadcast_arrays(own[:, None], others)[::sign]
            if g.dip is not None:
                plus, minus = np.hstack([plus, minus]), np.hstack([minus, plus])
            plus, minus, _ = np.broadcast_arrays(plus, minus, ends[:, some, None])
            yield Goal(layer, g, sign, plus, minus, sign * ends[:, some])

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
        if self.g.couples:  # a difference of close floats can be far from that of their decimals
            z = z.widened(2 * EPS)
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
        bounds.chain.tick()
        least, width, layers = self.least(bounds.z[self.layer]), self.plus.shape[2], bounds.chain.layers
        flat = [band.flat(layers[k].activation, bounds.live_z(k)) for k, band in enumerate(bounds.bands)]
        differs = any(one is not other for one, other in zip(flat, bounds.bands, strict=True))
        for bands in (bounds.bands, flat)[: 1 + differs]:
            box, clause = np.nonzero(self.room(least) < 0)
            sums = self.sums(box, clause)
            traced = [bounds.least(sums.take(rows), bands)[0] for rows in bounds.chunks(len(sums.box))]
            least[box, clause] = np.fmax(least[box, clause], np.concatenate([[], *traced]).reshape(-1, width))
        return least


def _few_at_a_time(clauses: int, sums: int) -> Iterator[slice]:
    """Many small goals keep to the memory and to the clock, where one large goal would not."""
    step = max(_MAX_SUMS // sums, 1)
    return (slice(start, start + step) for start in range(0, clauses, step))
