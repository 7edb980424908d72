"""Bounds on how fast a unit changes as one input rises.

Write t for the rate of a layer's z, and s for g′(z). By the chain rule, a has the rate s·t, and the next t is
W·(s·t). Rates are carried forward as intervals. The last is then traced back as in CROWN, so that its
terms can cancel. A step that may switch has any slope from 0 up.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.rounding import UNDERFLOW
from nnspec.engine.typed import all_typed
from nnspec.proofs.prover.bounds import Bounds, Chain
from nnspec.proofs.prover.relaxation import is_bent

_MAX_EXACT_TERMS = 1 << 12


class Trends(NamedTuple):
    """A unit that must not fall as sign · input rises, for each of some inputs."""

    layer: int
    unit: int
    inputs: Indices
    signs: Array

    def take(self, rows: Indices) -> "Trends":
        return self._replace(inputs=self.inputs[rows], signs=self.signs[rows])

    def first_rates(self, chain: Chain) -> Array:
        rates: Array = chain.weights[0][:-1, self.inputs].T * self.signs[:, None]
        return rates


class Rates:
    """What is certain of each box's trend.

    Attributes:
        holds: Where the intervals alone show that the unit cannot fall.
    """

    def __init__(self, bounds: Bounds, trends: Trends) -> None:
        self.bounds, self.trends, chain = bounds, trends, bounds.chain
        self._relative = 2 * EPS * (max(chain.network.sizes) + 4 * len(chain.layers) + 8)
        self._s = [_slopes(chain.layers[k].activation, bounds.z[k]) for k in range(trends.layer)]
        first = trends.first_rates(chain)
        given = chain.layers[0].weight[:, trends.inputs].T != 0  # folding a scaling in may have underflowed
        self._t = [_signed(first, first, given & np.signbit(first), given & ~np.signbit(first))]
        self._slack = [self._relative * abs(first)]
        for k, s in enumerate(self._s, 1):
            self._add_layer(k, _product(s, self._t[-1]))
        # The unit's rate has the sign of Σ gain · lead. Under softmax it has a lead over each other unit,
        # which counts in proportion to that one's probability. Otherwise its one lead is its own t.
        g, z = chain.layers[trends.layer].activation, bounds.z[trends.layer]
        self._others = np.delete(np.arange(z.low.shape[1]), trends.unit) if g.couples else None
        self._lead = self._leads(self._t[-1])
        if self._others is None:
            self._gain = _slopes(g, Interval(*(end[:, [trends.unit]] for end in z)))
        else:
            z = z.widened(2 * EPS)  # for the decimals that the ends may stand for
            top = z.high[:, self._others].max(axis=1, keepdims=True)
            low, high = Interval(*(np.exp(end[:, self._others] - top) for end in z)).widened(1e-12)
            self._gain = Interval(np.maximum(low, 0), high)
        self.holds = bounds.finite & (_product(self._gain, self._lead).low >= 0).all(axis=1)

    def _add_layer(self, k: int, rate: Interval) -> None:
        chain = self.bounds.chain
        weight, magnitude = chain.weights[k][:-1].T, chain.magnitudes[k].T
        chain.spend(1e5 + rate.low.size * (20 + weight.shape[1] / 10))
        self._slack.append(
            self._relative * rate.size @ magnitude + UNDERFLOW * (1 + rate.size.max(axis=1)[:, None])
        )
        middle, radius = rate.middle @ weight, rate.radius @ magnitude + self._slack[k]
        # Signs need no margin. They prove a rate of exactly 0, as where every path is switched off.
        given = chain.layers[k].weight.T != 0
        up, down = 1.0 * (given & ~np.signbit(weight)), 1.0 * (given & np.signbit(weight))
        falls, rises = 1.0 * (rate.low < 0), 1.0 * (rate.high > 0)
        may_fall, may_rise = falls @ up + rises @ down > 0, rises @ up + falls @ down > 0
        self._t.append(_signed(middle - radius, middle + radius, may_fall, may_rise))

    def _leads(self, t: Interval) -> Interval:
        """Rounding keeps the sign of a difference."""
        low, high = (end[:, [self.trends.unit]] for end in t)
        if self._others is None:
            return Interval(low, high)
        return Interval(low - t.high[:, self._others], high - t.low[:, self._others])

    def trace_back(self, box: Indices) -> tuple[Mask, list[Array]]:
        """Whether the unit rises in these boxes, and how much the doubt about each slope may cost."""
        chain, gain, losses = self.bounds.chain, self._gain.take(box), []
        c = np.zeros_like(self._t[-1].low[box])
        if self._others is None:  # a gain that may be negative leaves nothing to trace
            c[:, self.trends.unit], least = 1, np.where(gain.low[:, 0] >= 0, 0.0, -np.inf)
        else:
            on_lead, least = self._chords(np.ones_like(gain.low), gain, self._lead.take(box))
            c[:, self.trends.unit], c[:, self._others] = on_lead.sum(axis=1), -on_lead
        for k in reversed(range(self.trends.layer)):
            least -= np.vecdot(abs(c), self._slack[k + 1][box])
            on_a, s, t = c @ chain.weights[k + 1][:-1], self._s[k].take(box), self._t[k].take(box)
            chain.spend(1e5 + 30 * on_a.size)
            losses.append(np.nan_to_num(abs(on_a) * t.size * np.minimum(s.high - s.low, 2)))
            c, constant = self._chords(on_a, s, t)
            least += constant
        t = self._t[0].take(box)
        least += np.vecdot(c, t.middle) - np.vecdot(abs(c), t.radius + self._slack[0][box])
        return (least > UNDERFLOW) & (least < np.inf), losses[::-1]

    def _chords(self, c: Array, s: Interval, t: Interval) -> tuple[Array, Array]:
        """m and a constant, with Σ c·s·t ≥ m·t + constant. The least of each term is concave in t."""
        least, most = np.minimum(c * s.low, c * s.high), np.maximum(c * s.low, c * s.high)
        at_low, at_high = (np.minimum(least * end, most * end) for end in t)
        m = np.nan_to_num((at_high - at_low) / (t.high - t.low)).clip(least, most)
        margin = (self._relative * abs(c) * s.size + UNDERFLOW) * t.size
        return m, (np.minimum(at_low - m * t.low, at_high - m * t.high) - margin).sum(axis=1)

    def hold_exactly(self) -> None:
        """Repeats the intervals in fractions, for a small network whose terms may cancel to exactly 0."""
        layers = self.bounds.chain.layers[: self.trends.layer + 1]
        is_near = (abs(self._lead.low) <= 1e3 * self._slack[-1].max(axis=1, keepdims=True)).any(axis=1)
        box = np.flatnonzero(is_near & ~self.holds & self.bounds.finite & (self._gain.low >= 0).all(axis=1))
        box = box[: _MAX_EXACT_TERMS // sum(layer.theta.size for layer in layers)]
        if not len(box) or any(layer.activation.jumps for layer in layers[:-1]):
            return
        weights = [k.on_paper()[:, 1:] / (k.scaling.on_paper()[1] if k.scaling else 1) for k in layers]
        low = high = weights[0][:, self.trends.inputs[box]].T * self.trends.signs[box, None].astype(int)
        for weight, s in zip(weights[1:], self._s, strict=True):
            products = [all_typed(slope[box]) * t for slope in s for t in (low, high)]
            least, most = reduce(np.minimum, products), reduce(np.maximum, products)
            up, down = np.maximum(weight.T, 0), np.minimum(weight.T, 0)
            low, high = least @ up + most @ down, most @ up + least @ down
        self.holds[box] = (self._leads(Interval(low, high)).low >= 0).all(axis=1)


def _slopes(g: Activation, z: Interval) -> Interval:
    low, high = g.slopes(z)
    return Interval(low, np.where(is_bent(g, z), np.inf, high) if g.jumps else high)


def _signed(low: Array, high: Array, may_fall: Mask, may_rise: Mask) -> Interval:
    """With room for rounding, but on one side of 0 if that is known."""
    low, high = Interval(low, high).widened(16 * EPS)
    floor, ceiling = np.where(may_fall, -np.inf, 0), np.where(may_rise, np.inf, 0)
    return Interval(np.fmax(low, floor), np.fmin(high, ceiling))


def _product(s: Interval, t: Interval) -> Interval:
    products = [np.where((slope == 0) | (rate == 0), 0, slope * rate) for slope in s for rate in t]
    may_fall = (s.high > 0) & (t.low < 0) | (s.low < 0) & (t.high > 0)
    may_rise = (s.high > 0) & (t.high > 0) | (s.low < 0) & (t.low < 0)
    return _signed(reduce(np.minimum, products), reduce(np.maximum, products), may_fall, may_rise)
