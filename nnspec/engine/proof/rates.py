"""Bounds on how fast a unit changes as one input rises.

Write t for the rate of a layer's z, and s for g′(z). By the chain rule, a has the rate s·t, and the next t is
W·(s·t). Rates are carried forward as intervals, and the last is then traced back as in CROWN, so that its terms
can cancel (RecurJac: Zhang, Zhang and Hsieh, 2019). A step that may switch has any slope from 0 up.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS, TINY
from nnspec.engine.proof.bounds import Bounds, Chain
from nnspec.engine.proof.lines import P, Tunable, is_bent, leak_of
from nnspec.engine.typed import all_typed

_CELLS = 6  # into which a curved unit's range is cut, to see where its slope is low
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


def slopes_of(g: Activation, z: Interval) -> Interval:
    low, high = g.slopes(z)
    return Interval(low, np.where(is_bent(g, z), np.inf, high) if g.jumps else high)


class Rates:
    """What is certain of each box's trend.

    Attributes:
        holds: Where the unit cannot fall.
        t: For each layer up to the unit's, bounds on the rate of z.
        s: For each layer before the unit's, bounds on the slope of g.
    """

    def __init__(self, bounds: Bounds, trends: Trends) -> None:
        self.bounds, self.trends, chain = bounds, trends, bounds.chain
        self._relative = 2 * EPS * (max(chain.network.sizes) + 4 * len(chain.layers) + 8)
        self.s = [slopes_of(chain.layers[k].activation, bounds.z[k]) for k in range(trends.layer)]
        first = trends.first_rates(chain)
        given = chain.layers[0].weight[:, trends.inputs].T != 0  # folding a scaling in may have underflowed
        self.t = [_signed(first, first, given & np.signbit(first), given & ~np.signbit(first))]
        self._terms = [abs(first)]
        for k, s in enumerate(self.s, 1):
            self._add_layer(k, _product(s, self.t[-1]))
        self._gain, self._rows = self._last_factors()
        self._of_z = self._combined(self.t[-1])
        self.holds = bounds.finite & self._is_rising(self._of_z)

    def _add_layer(self, k: int, rate: Interval) -> None:
        chain = self.bounds.chain
        weight, magnitude = chain.weights[k][:-1].T, chain.magnitudes[k].T
        chain.spend(1e5 + rate.low.size * (20 + weight.shape[1] / 10))
        self._terms.append(rate.size @ (magnitude + TINY) + TINY)
        middle, radius = (
            rate.middle @ weight,
            rate.radius @ magnitude + self._relative * self._terms[-1] + TINY,
        )
        # Signs need no margin. They prove a rate of exactly 0, as where every path is switched off.
        given = chain.layers[k].weight.T != 0
        up, down = 1.0 * (given & ~np.signbit(weight)), 1.0 * (given & np.signbit(weight))
        falls, rises = 1.0 * (rate.low < 0), 1.0 * (rate.high > 0)
        may = (falls @ up + rises @ down > 0, rises @ up + falls @ down > 0)
        self.t.append(_signed(middle - radius, middle + radius, *may))

    def _last_factors(self) -> tuple[Interval, Array]:
        """The unit's rate has the sign of Σ gain · (row · t), over a few rows."""
        k, unit = self.trends.layer, self.trends.unit
        g, z = self.bounds.chain.layers[k].activation, self.bounds.z[k]
        own = 1.0 * (np.arange(z.low.shape[1]) == unit)[None]
        if not g.couples:
            return slopes_of(g, Interval(z.low[:, [unit]], z.high[:, [unit]])), own
        # Under softmax it gains on each other unit, in proportion to that one's probability.
        low, high = (np.delete(end, unit, axis=1) for end in z)
        gain = Interval(*(np.exp(end - high.max(axis=1, keepdims=True)) for end in (low, high))).widened(
            1e-12
        )
        return Interval(np.maximum(gain.low, 0), gain.high), own - np.delete(np.eye(own.size), unit, axis=0)

    def _combined(self, t: Interval) -> Interval:
        """Bounds on each row · t. Rounding keeps the sign of a difference."""
        unit, is_difference = self.trends.unit, self._rows.min() < 0
        low, high = t.low[:, [unit]], t.high[:, [unit]]
        if is_difference:
            low, high = low - np.delete(t.high, unit, axis=1), high - np.delete(t.low, unit, axis=1)
        return Interval(low, high)

    def _is_rising(self, of_z: Interval) -> Mask:
        terms = _product(self._gain, of_z).low
        sure: Mask = terms.sum(axis=1) >= self._relative * abs(terms).sum(axis=1)
        return (sure & (terms > -np.inf).all(axis=1)) | (terms >= 0).all(axis=1)

    def trace_back(self, box: Indices) -> tuple[Array, list[Array], list[Array]]:
        """For these boxes: the unit's rate has the sign of something at least constant + Σ on_s · s.

        Returns:
            The constant, `on_s` for each layer, and how much the doubt about each s may take from the bound.
        """
        chain, gain = self.bounds.chain, self._gain.take(box)
        if self._rows.min() < 0:
            c, constant = _chords(np.ones_like(gain.low), gain, self._of_z.take(box), self._relative)
        else:  # a gain that may be negative leaves nothing to trace
            c, constant = np.ones_like(gain.low), np.where(gain.low[:, 0] >= 0, 0.0, -np.inf)
        c, size = c @ self._rows, abs(c) @ abs(self._rows)
        on_s: list[Array] = []
        losses: list[Array] = []
        for k in reversed(range(self.trends.layer)):
            constant -= np.vecdot(size, self._relative * self._terms[k + 1][box] + TINY)
            c, s, t = c @ chain.weights[k + 1][:-1], self.s[k].take(box), self.t[k].take(box)
            chain.spend(1e5 + c.size * 30)
            # s·t is s·near + s·(t − near), and chords bound the second part. This is McCormick's envelope.
            near = np.clip(0, *t)
            on_s.insert(0, c * near)
            losses.insert(0, np.nan_to_num(abs(c) * t.size * np.minimum(s.high - s.low, 2)))
            constant -= self._relative * np.vecdot(abs(c), s.size * t.size)
            c, more = _chords(c, s, Interval(t.low - near, t.high - near), self._relative)
            constant, size = constant + more - np.vecdot(c, near), abs(c)
        first = self.t[0].take(box)
        constant += np.vecdot(c, first.middle) - np.vecdot(size, first.radius + self._relative * first.size)
        return constant - TINY, on_s, losses

    def least(self, box: Indices, constant: Array, on_s: list[Array]) -> Array:
        """The bound from `trace_back`, if each slope may be at its worst."""
        worst = (np.minimum(c * s.low[box], c * s.high[box]) for c, s in zip(on_s, self.s, strict=True))
        return constant + sum(terms.sum(axis=1) for terms in worst)

    def hold_exactly(self, boxes: Indices) -> None:
        """Repeats the forward intervals in fractions, for small networks whose terms cancel to exactly 0."""
        layers = self.bounds.chain.layers[: self.trends.layer + 1]
        boxes = boxes[
            (abs(self._of_z.low[boxes]) < 1e-9 * self._terms[-1][boxes].max(axis=1)[:, None]).any(axis=1)
        ]
        boxes = boxes[: _MAX_EXACT_TERMS // sum(layer.theta.size for layer in layers)]
        if not len(boxes) or any(layer.activation.jumps for layer in layers[:-1]):
            return
        weights = [k.on_paper()[:, 1:] / (k.scaling.on_paper()[1] if k.scaling else 1) for k in layers]
        low = high = weights[0][:, self.trends.inputs[boxes]].T * self.trends.signs[boxes, None].astype(int)
        for weight, s in zip(weights[1:], self.s, strict=True):
            products = [all_typed(slope[boxes]) * t for slope in s for t in (low, high)]
            least, most = reduce(np.minimum, products), reduce(np.maximum, products)
            up, down = np.maximum(weight.T, 0), np.minimum(weight.T, 0)
            low, high = least @ up + most @ down, most @ up + least @ down
        rises = (self._combined(Interval(low, high)).low >= 0) & (self._gain.low[boxes] >= 0)
        self.holds[boxes] |= rises.all(axis=1) & self.bounds.finite[boxes]


def _signed(low: Array, high: Array, may_fall: Mask, may_rise: Mask) -> Interval:
    """With room for rounding, but on one side of 0 if that is known."""
    low, high = Interval(low, high).widened(16 * EPS)
    return Interval(
        np.fmax(low, np.where(may_fall, -np.inf, 0)), np.fmin(high, np.where(may_rise, np.inf, 0))
    )


def _product(s: Interval, t: Interval) -> Interval:
    products = [np.where((slope == 0) | (rate == 0), 0, slope * rate) for slope in s for rate in t]
    may_fall = (s.high > 0) & (t.low < 0) | (s.low < 0) & (t.high > 0)
    may_rise = (s.high > 0) & (t.high > 0) | (s.low < 0) & (t.low < 0)
    return _signed(reduce(np.minimum, products), reduce(np.maximum, products), may_fall, may_rise)


def _chords(c: Array, s: Interval, t: Interval, relative: float) -> tuple[Array, Array]:
    """m and a constant, with Σ c·s·t ≥ m·t + constant. The least of each term is concave in t."""
    one, other = c * s.low, c * s.high
    at_low, at_high = (np.minimum(one * end, other * end) for end in t)
    m = np.nan_to_num((at_high - at_low) / (t.high - t.low)).clip(
        np.minimum(one, other), np.maximum(one, other)
    )
    constant = np.minimum(at_low - m * t.low, at_high - m * t.high) - relative * abs(c) * s.size * t.size
    return m, constant.sum(axis=1)


class SlopeLines(Tunable):
    """Adds on_s · g′(z) to a bound, through a line in z below it.

    Tracing those lines back shows which slopes cannot all be at their worst together.
    """

    def __init__(self, bounds: Bounds, k: int, box: Indices, on_s: Array, typical: Array) -> None:
        g, live = bounds.chain.layers[k].activation, bounds.live[k]
        z, self._band = bounds.live_z(k).take(box), bounds.bands[k].take(box)
        self._slack, whole = bounds.slack[k][box][:, live], g.slopes(z)
        inner = [z.low + 2 * z.radius * i / _CELLS for i in range(1, _CELLS)] if g.is_curved else []
        corners = [np.full_like(z.low, start) for start, *_ in g.pieces[1:] if not g.is_curved]
        self._edges = np.clip([z.low, *inner, *corners, z.high], *z)
        cells = g.slopes(Interval(self._edges[:-1], self._edges[1:]))
        levels = np.minimum(*(on_s * np.clip(slope, *whole) for slope in cells))
        self._levels = np.minimum(np.concatenate([levels[:1], levels]), np.concatenate([levels, levels[-1:]]))
        self.cost, self.turn = 3 + 2 * len(levels), np.zeros_like(on_s)
        rise = on_s * (whole.high - whole.low)
        if leak_of(g) is None:
            self.least, self.most = -1e3, 1e3
            self._lever = (abs(rise) + P("LT", 0.1) * typical) / (z.radius + self._slack) * P("LC", 0.5)
            return
        # At a hinge, lines through the corner are best. Beside it, only the end nearest to it can bind.
        bent, outwards = is_bent(g, z), 1.0 * (z.high <= 0) - (z.low >= 0)
        through = rise / np.where(rise > 0, z.high, -z.low)
        self._lever = np.where(bent, through, -outwards * P("LB", 1) * typical / (z.radius + self._slack))
        self.least, self.most = 1e-9, np.where(bent, 0.999, 1e3)
        self.turn += self.least

    def back(self, c: Array) -> tuple[Array, Array]:
        self._c, slope = c, self._lever * self.turn
        intercepts = self._levels - slope * self._edges
        least = intercepts.min(axis=0)
        self._touch = np.take_along_axis(self._edges, intercepts.argmin(axis=0)[None], 0)[0]
        m, constant = self._band.back(c)
        return m + slope, constant + least.sum(axis=1) - 2 * np.vecdot(abs(slope) + abs(m), self._slack)

    def forward(self, z: Array) -> tuple[Array, Array]:
        below = self._band.low_slope * z + self._band.low_intercept
        return below + (self._c < 0) * self._band.gap(z), self._lever * (z - self._touch)
