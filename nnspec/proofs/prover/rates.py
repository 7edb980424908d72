"""Bounds on how fast a unit changes as one input rises.

Write t for the rate of a layer's z, and s for g′(z). By the chain rule, a has the rate s·t, and the
next t is W·(s·t). Rates are carried forward as intervals. The last is then traced back as in CROWN,
so that its terms can cancel. A step that may switch has any slope from 0 up.

The unit's own rate has the sign of Σ gain · lead. Under softmax it has a lead over each rival: its
t less the rival's. The gain is then in proportion to the rival's probability. Otherwise its one
lead is its own t, and the gain is its own s.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Activation, Array, Indices, Interval, Mask
from nnspec.engine.activations.intervals import EPS
from nnspec.engine.layer import Layer, count_weights
from nnspec.engine.rounding import UNDERFLOW
from nnspec.engine.typed import all_typed
from nnspec.proofs.prover.bounds import Bounds
from nnspec.proofs.prover.chain import CALL_COST, Chain
from nnspec.proofs.prover.relaxation import is_bent

_MAX_EXACT_TERMS = 1 << 12  # over all boxes, because fractions are slow
_NEAR_ZERO = 1e3  # slacks: a rate this near to 0 may be exactly 0 on paper
_EXP_ERROR = 1e-12  # exp magnifies the rounding of an argument up to 745, beyond which it is 0
_MAX_DOUBT = 2  # about a slope, when cuts are chosen; that of a step is endless


class Trends(NamedTuple):
    """A unit that must not fall as sign · input rises, for each of some inputs."""

    layer: int
    unit: int
    inputs: Indices
    signs: Array

    def take(self, rows: Indices) -> "Trends":
        return self._replace(inputs=self.inputs[rows], signs=self.signs[rows])

    def first_rates(self, chain: Chain) -> Array:
        """The t of the first layer: trends × units."""
        rates: Array = chain.weights[0][:-1, self.inputs].T * self.signs[:, None]
        return rates


class Rates:
    """What is certain of each box's trend. Arrays are boxes × units.

    Attributes:
        holds: Where the intervals alone show that the unit cannot fall.
    """

    def __init__(self, bounds: Bounds, trends: Trends) -> None:
        chain = bounds.chain
        self.bounds = bounds
        self.trends = trends
        # How often a term can be rounded: in a sum over a layer, and a few times in each layer.
        roundings = max(chain.network.sizes) + 4 * len(chain.layers) + 8
        self._relative = 2 * EPS * roundings
        self._s = [_slopes(chain.layers[k].activation, bounds.z[k]) for k in range(trends.layer)]
        self._t: list[Interval] = []
        self._slack: list[Array] = []  # the margin for rounding in each t
        self._add_first_layer()
        for k, s in enumerate(self._s, 1):
            self._add_layer(k, _product(s, self._t[-1]))

        last = chain.layers[trends.layer]
        self._rivals: Indices | None = None
        if last.activation.couples:
            self._rivals = np.delete(np.arange(last.units), trends.unit)
        self._lead = self._leads(self._t[-1])
        self._gain = self._gains(last.activation, bounds.z[trends.layer])
        terms = _product(self._gain, self._lead)
        self.holds = bounds.finite & (terms.low >= 0).all(axis=1)

    def _add_first_layer(self) -> None:
        chain = self.bounds.chain
        t = self.trends.first_rates(chain)
        # Folding in a scaling may round a weight to 0, but the 0 keeps its sign.
        is_given = chain.layers[0].weight[:, self.trends.inputs].T != 0
        is_negative = np.signbit(t)
        self._t.append(_signed(t, t, is_given & is_negative, is_given & ~is_negative))
        self._slack.append(self._relative * abs(t))

    def _add_layer(self, k: int, rate: Interval) -> None:
        """`rate` is that of the a that feeds the layer."""
        chain = self.bounds.chain
        weight = chain.weights[k][:-1].T
        magnitude = chain.magnitudes[k].T
        chain.spend(50 * CALL_COST + rate.low.size * (20 + weight.shape[1] / 10))
        underflow = UNDERFLOW * (1 + rate.size.max(axis=1)[:, None])
        slack = self._relative * rate.size @ magnitude + underflow
        middle = rate.middle @ weight
        radius = rate.radius @ magnitude + slack

        # Signs need no margin. They prove a rate of exactly 0, as where every path is switched off.
        is_given = chain.layers[k].weight.T != 0
        positive = 1.0 * (is_given & ~np.signbit(weight))
        negative = 1.0 * (is_given & np.signbit(weight))
        falls = 1.0 * (rate.low < 0)
        rises = 1.0 * (rate.high > 0)
        may_fall = falls @ positive + rises @ negative > 0
        may_rise = rises @ positive + falls @ negative > 0
        self._t.append(_signed(middle - radius, middle + radius, may_fall, may_rise))
        self._slack.append(slack)

    def _leads(self, t: Interval) -> Interval:
        """These need no margin, since rounding keeps the sign of a difference."""
        own = _columns(t, [self.trends.unit])
        if self._rivals is None:
            return own
        rivals = _columns(t, self._rivals)
        return Interval(own.low - rivals.high, own.high - rivals.low)

    def _gains(self, g: Activation, z: Interval) -> Interval:
        if self._rivals is None:
            return _slopes(g, _columns(z, [self.trends.unit]))
        z = z.widened(2 * EPS)  # for the decimals that the ends may stand for
        rivals = _columns(z, self._rivals)
        top = rivals.high.max(axis=1, keepdims=True)  # taken off, so that exp cannot overflow
        gain = Interval(np.exp(rivals.low - top), np.exp(rivals.high - top)).widened(_EXP_ERROR)
        return Interval(np.maximum(gain.low, 0), gain.high)

    def trace_back(self, box: Indices) -> tuple[Mask, list[Array]]:
        """Whether the unit rises in these boxes, and what the doubt about each slope may cost."""
        chain = self.bounds.chain
        on_t, least = self._last_terms(box)
        losses: list[Array] = []
        for k in reversed(range(self.trends.layer)):
            least -= np.vecdot(abs(on_t), self._slack[k + 1][box])
            on_rate = on_t @ chain.weights[k + 1][:-1]
            s = self._s[k].take(box)
            t = self._t[k].take(box)
            chain.spend(50 * CALL_COST + 30 * on_rate.size)
            doubt = np.minimum(s.high - s.low, _MAX_DOUBT)
            losses.insert(0, np.nan_to_num(abs(on_rate) * t.size * doubt))
            on_t, constant = self._chords(on_rate, s, t)
            least += constant
        t = self._t[0].take(box)
        reach = np.vecdot(abs(on_t), t.radius + self._slack[0][box])
        least += np.vecdot(on_t, t.middle) - reach
        rises = (least > UNDERFLOW) & (least < np.inf)
        return rises, losses

    def _last_terms(self, box: Indices) -> tuple[Array, Array]:
        """on_t and a constant. The unit rises where on_t · t + constant > 0, in its own layer."""
        gain = self._gain.take(box)
        on_t = np.zeros_like(self._t[-1].low[box])
        if self._rivals is None:
            on_t[:, self.trends.unit] = 1
            # A gain that may be negative leaves nothing to trace.
            return on_t, np.where(gain.low[:, 0] >= 0, 0.0, -np.inf)
        on_lead, constant = self._chords(np.ones_like(gain.low), gain, self._lead.take(box))
        on_t[:, self.trends.unit] = on_lead.sum(axis=1)
        on_t[:, self._rivals] = -on_lead
        return on_t, constant

    def _chords(self, c: Array, s: Interval, t: Interval) -> tuple[Array, Array]:
        """on_t and a constant, with Σ c·s·t ≥ on_t · t + constant.

        The least of a term is concave in t. So a line that is below it at both ends is below it
        everywhere.
        """
        least_slope = np.minimum(c * s.low, c * s.high)
        most_slope = np.maximum(c * s.low, c * s.high)
        at_low = np.minimum(least_slope * t.low, most_slope * t.low)
        at_high = np.minimum(least_slope * t.high, most_slope * t.high)
        chord = (at_high - at_low) / (t.high - t.low)
        on_t = np.nan_to_num(chord).clip(least_slope, most_slope)
        intercept = np.minimum(at_low - on_t * t.low, at_high - on_t * t.high)
        margin = (self._relative * abs(c) * s.size + UNDERFLOW) * t.size
        return on_t, (intercept - margin).sum(axis=1)

    def hold_exactly(self) -> None:
        """Repeats the intervals in fractions, for a small network whose terms may cancel to 0."""
        layers = self.bounds.chain.layers[: self.trends.layer + 1]
        terms = count_weights(layers)
        box = self._nearly_level()[: _MAX_EXACT_TERMS // terms]
        if not len(box) or any(layer.activation.jumps for layer in layers[:-1]):
            return
        first, *later = (_weights_on_paper(layer) for layer in layers)
        signs = self.trends.signs[box, None].astype(int)
        low = high = first[:, self.trends.inputs[box]].T * signs
        for weight, s in zip(later, self._s, strict=True):
            products = [all_typed(slope[box]) * t for slope in s for t in (low, high)]
            least = reduce(np.minimum, products)
            most = reduce(np.maximum, products)
            positive = np.maximum(weight.T, 0)
            negative = np.minimum(weight.T, 0)
            low = least @ positive + most @ negative
            high = most @ positive + least @ negative
        leads = self._leads(Interval(low, high))
        self.holds[box] = (leads.low >= 0).all(axis=1)

    def _nearly_level(self) -> Indices:
        """The boxes where the margins for rounding may be all that stops a proof."""
        slack = self._slack[-1].max(axis=1, keepdims=True)
        is_near = (abs(self._lead.low) <= _NEAR_ZERO * slack).any(axis=1)
        keeps_sign = (self._gain.low >= 0).all(axis=1)
        return np.flatnonzero(is_near & keeps_sign & self.bounds.finite & ~self.holds)


def _weights_on_paper(layer: Layer) -> np.ndarray:
    """As Fractions, with any scaling folded in."""
    weights = layer.on_paper()[:, 1:]
    if layer.scaling is None:
        return weights
    _, std = layer.scaling.on_paper()
    return np.asarray(weights / std)


def _columns(ends: Interval, units: Indices | list[int]) -> Interval:
    return Interval(ends.low[:, units], ends.high[:, units])


def _slopes(g: Activation, z: Interval) -> Interval:
    low, high = g.slopes(z)
    if g.jumps:
        high = np.where(is_bent(g, z), np.inf, high)
    return Interval(low, high)


def _signed(low: Array, high: Array, may_fall: Mask, may_rise: Mask) -> Interval:
    """With room for a few roundings, but on one side of 0 if that is known."""
    low, high = Interval(low, high).widened(16 * EPS)
    floor = np.where(may_fall, -np.inf, 0)
    ceiling = np.where(may_rise, np.inf, 0)
    return Interval(np.fmax(low, floor), np.fmin(high, ceiling))


def _product(s: Interval, t: Interval) -> Interval:
    products = []
    for slope in s:
        for rate in t:
            is_zero = (slope == 0) | (rate == 0)  # even if the other is endless
            products.append(np.where(is_zero, 0, slope * rate))
    may_fall = ((s.high > 0) & (t.low < 0)) | ((s.low < 0) & (t.high > 0))
    may_rise = ((s.high > 0) & (t.high > 0)) | ((s.low < 0) & (t.low < 0))
    return _signed(reduce(np.minimum, products), reduce(np.maximum, products), may_fall, may_rise)
