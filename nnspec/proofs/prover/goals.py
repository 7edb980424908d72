"""What a proof must show, in terms of lower bounds on differences of z."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nnspec.engine.activations import LINEAR, Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.network import Network
from nnspec.proofs.prover.bounds import Bounds, Sums
from nnspec.proofs.prover.chain import NO_UNIT, padded
from nnspec.proofs.prover.relaxation import Band

_MAX_SUMS = 1 << 12  # for each box of a goal, unless one clause has more


@dataclass(frozen=True, eq=False)
class Goal:
    """For each box, clauses that must all hold. A clause says sign · g(sign · value) ≥ end.

    The value comes from a few sums z[plus] − z[minus]. It is usually the largest of them. Under
    softmax the sums are a unit's leads over its rivals, and the value is its log-odds. Where g
    dips, both ends of z matter, so the sums are z and −z.

    Attributes:
        sign: 1 for a lower limit, and −1 for an upper one.
        plus: Units, as boxes × clauses × sums.
        minus: The same shape.
        ends: boxes × clauses.
    """

    layer: int
    g: Activation
    sign: int
    plus: Indices
    minus: Indices
    ends: Array

    @staticmethod
    def lead(network: Network, listed: Mask) -> Iterator["Goal"]:
        """For each class that is not listed, some listed one has a larger z.

        `listed` is boxes × classes. Every box must list the same number of classes.
        """
        layer = len(network.layers) - 1
        last = network.layers[layer]
        # A single unit stands for the second class, and the first class has z = 0.
        unit_of_class = np.array([NO_UNIT, 0]) if last.units == 1 else np.arange(last.units)
        ours = unit_of_class[_true_columns(listed)]
        others = unit_of_class[_true_columns(~listed)]
        wins_ties = (others == NO_UNIT) & last.activation.jumps  # a lone step is on at z = 0
        ends = np.where(wins_ties, 0, np.nextafter(0, 1))
        for some in _few_at_a_time(others.shape[1], ours.shape[1]):
            plus, minus = np.broadcast_arrays(ours[:, None, :], others[:, some, None])
            yield Goal(layer, LINEAR, 1, plus, minus, ends[:, some])

    @staticmethod
    def limit(
        network: Network, layer: int, sign: int, units: Indices, ends: Array
    ) -> Iterator["Goal"]:
        """The units stay at or above their `ends` (sign 1), or at or below them (sign −1)."""
        g = network.layers[layer].activation
        width = network.layers[layer].units
        rivals = _rivals(width)
        for some in _few_at_a_time(len(units), width if g.couples else 1):
            own = units[some]
            if not g.couples:
                others = np.array(NO_UNIT)
            elif len(own) == 1:  # a single row is a view, so a wide layer takes no width² numbers
                others = rivals[own[0]]
            else:
                others = rivals[own]
            plus, minus = np.broadcast_arrays(own[:, None], others)
            if sign < 0:
                plus, minus = minus, plus
            if g.dip is not None:
                plus, minus = np.hstack([plus, minus]), np.hstack([minus, plus])
            plus, minus, _ = np.broadcast_arrays(plus, minus, ends[:, some, None])  # for each box
            yield Goal(layer, g, sign, plus, minus, sign * ends[:, some])

    @staticmethod
    def at_least(layer: int, plus: Indices, minus: Indices, ends: Array) -> "Goal":
        """One clause of one sum for each box."""
        return Goal(layer, LINEAR, 1, plus[:, None, None], minus[:, None, None], ends)

    @property
    def width(self) -> int:
        """The number of sums in a clause."""
        return int(self.plus.shape[2])

    def take(self, box: Indices, clause: Indices | None = None) -> "Goal":
        """For these boxes, with all their clauses or with one each."""
        at = (box,) if clause is None else (box[:, None], clause[:, None])
        return replace(self, plus=self.plus[at], minus=self.minus[at], ends=self.ends[at])

    def sums(self, box: Indices, clause: Indices) -> Sums:
        """The sums of one clause in each of these boxes, in one list."""
        plus = self.plus[box, clause].ravel()
        minus = self.minus[box, clause].ravel()
        return Sums(self.layer, box.repeat(self.width), plus, minus)

    def least(self, z: Interval) -> Array:
        """The sums, at their least: boxes × clauses × sums."""
        box = np.arange(len(z.low))[:, None, None]
        if self.g.couples:  # a difference of close floats can be far from that of their decimals
            z = z.widened(2 * EPS)
        least: Array = padded(z.low)[box, self.plus] - padded(z.high)[box, self.minus]
        return least

    def value(self, least: Array) -> Array:
        """A lower bound on each clause's value, given those on its sums along the last axis."""
        if self.g.couples:
            return self._log_odds(least)
        if self.g.dip is not None:  # no single value decides, so the room stands in for it
            return self.room(least)
        return np.asarray(least.max(axis=-1))

    def _log_odds(self, least: Array) -> Array:
        terms = least.shape[-1]
        leads = least - 2 * EPS * abs(least)  # for the subtraction that gave each sum
        odds: Array = -self.sign * np.logaddexp.reduce(-self.sign * leads, axis=-1)
        # Each term rounds a partial result, whose size is within log(terms) of the odds.
        odds -= 4 * EPS * terms * (1 + abs(odds) + np.log(terms))
        return odds

    def room(self, least: Array) -> Array:
        """boxes × clauses, which is 0 or more only where the clause is sure to hold."""
        if self.g.dip is None:  # g never falls, so only the worst z counts
            worst_z = self.sign * self.value(least)
            z = Interval(worst_z, worst_z)
        else:
            z = self._range_of_z(least)
        a = self.g.image(z)
        worst_a = a.low if self.sign > 0 else a.high
        return np.nan_to_num(self.sign * worst_a - self.ends, nan=-np.inf)

    def weakest(self, least: Array) -> tuple[Indices, Indices]:
        """The boxes in which the goal is not shown, and the clause with the least room in each."""
        room = self.room(least)
        box = np.flatnonzero((room < 0).any(axis=1))
        return box, room[box].argmin(axis=1)

    def deciding(self, least: Array) -> Indices:
        """Which of a clause's sums, along the last axis, matters most."""
        if self.g.dip is None:
            influence = -self.sign * least if self.g.couples else least
            return np.asarray(influence.argmax(axis=-1))
        z = self._range_of_z(least)
        # An upper limit is decided by the end of z where g is higher. Otherwise, or in a tie, it
        # is the end that is nearer to the dip.
        rise = 0 if self.sign > 0 else self.g.at(z.high) - self.g.at(z.low)
        is_second_sum = np.where(rise == 0, z.middle < self.g.dip, rise < 0)
        return is_second_sum.astype(int)

    def _range_of_z(self, least: Array) -> Interval:
        """Where g dips, the two sums are sign · z and −sign · z."""
        first, second = np.moveaxis(least, -1, 0)
        if self.sign > 0:
            return Interval(first, -second)
        return Interval(second, -first)

    def traced(self, bounds: Bounds) -> Array:
        """`least`, traced back to the inputs for the clauses that need it."""
        bounds.chain.tick()
        least = self.least(bounds.z[self.layer])
        self._improve(least, bounds, bounds.bands)
        flat_bands = bounds.flat_bands()
        if flat_bands is not None:
            self._improve(least, bounds, flat_bands)
        return least

    def _improve(self, least: Array, bounds: Bounds, bands: Sequence[Band]) -> None:
        """Raises `least` where a clause is not yet shown, by tracing back through these bands."""
        box, clause = np.nonzero(self.room(least) < 0)
        sums = self.sums(box, clause)
        traced = np.empty(len(sums.box))
        for rows in bounds.chunks(len(sums.box)):
            traced[rows], _ = bounds.least(sums.take(rows), bands)
        least[box, clause] = np.fmax(least[box, clause], traced.reshape(-1, self.width))


def _true_columns(flags: Mask) -> Indices:
    """For each row, the columns that are true. Every row must have the same number."""
    _, columns = np.nonzero(flags)
    return columns.reshape(len(flags), -1)


def _rivals(width: int) -> Indices:
    """For each unit of a layer, a row of all the others. The rows share their memory."""
    twice_round = np.tile(np.arange(width), 2)
    return sliding_window_view(twice_round[1:], width - 1)


def _few_at_a_time(clauses: int, sums: int) -> Iterator[slice]:
    """Many small goals keep to the memory and to the clock, where one large goal would not."""
    step = max(_MAX_SUMS // sums, 1)
    return (slice(start, start + step) for start in range(0, clauses, step))
