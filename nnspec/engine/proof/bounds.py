"""Bounds on every z of a network, over many boxes of inputs at once. Arrays are boxes × units.

Each activation is held between two lines, and a sum is traced back through them to the inputs, where
its least value is at a corner (CROWN: Zhang, Weng, Chen, Hsieh and Daniel, 2018). Every line is moved
outwards by more than rounding can add, here or in a forward pass, so the bounds hold for exact and
computed values alike. Callers silence NumPy's warnings.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import LINEAR, RELU, SOFTMAX, STEP, Activation, Array, Indices
from nnspec.engine.layer import EPS, Layer
from nnspec.engine.network import CARRIED_ERROR, Network
from nnspec.engine.proof.exact import Stage, sharpen
from nnspec.engine.proof.lines import TINY, Band, Interval, band, image

NO_UNIT = -1
_NEAR_OVERFLOW = 1e306
MAX_CAUSES = 16


class Sums(NamedTuple):
    """Quantities to bound: each is z[plus] − z[minus] of one layer in one box. NO_UNIT stands for 0."""

    layer: int
    box: Indices
    plus: Indices
    minus: Indices


class Causes(NamedTuple):
    """For some units, the few `inputs` that widen each one's range most, and the `share` due to each."""

    box: Indices
    unit: Indices
    inputs: Indices
    share: Array

    @staticmethod
    def of(box: Indices, unit: Indices, spread: Array) -> "Causes":
        inputs, share = np.arange(spread.shape[1])[None], spread / (spread.sum(axis=1, keepdims=True) + TINY)
        if inputs.size > MAX_CAUSES:
            inputs = share.argpartition(-MAX_CAUSES)[:, -MAX_CAUSES:].copy()
            share = np.take_along_axis(share, inputs, axis=1)
        return Causes(box, unit, inputs, share)


def padded(z: Array) -> Array:
    """With a last column of zeros, for NO_UNIT."""
    return np.concatenate([z, np.zeros((len(z), 1))], axis=1)


class Chain:
    """A network's weights, with any scaling folded in, and a last row of zeros for NO_UNIT."""

    def __init__(self, network: Network) -> None:
        self.network = network
        plain = [layer.unscaled() for layer in network.layers]
        self.weights = [np.vstack([layer.weight, np.zeros(layer.inputs)]) for layer in plain]
        self.biases = [np.append(layer.bias, 0.0) for layer in plain]
        self.magnitudes = [np.abs(weight[:-1]) for weight in self.weights]
        self.rows = min(max((1 << 20) // sum(network.sizes), 16), 256)  # to work on at once
        self.tiny = TINY * max(1, *(float(abs(layer.weight).max()) for layer in network.layers))
        # A term passes through four sums at most: the forward pass, the folding, and two in tracing back.
        # Each addition in them rounds by EPS / 2.
        self.relative = 2 * EPS * (max(network.sizes) + len(plain) + 8)


class Bounds:
    """What is certain in each box of `x`. `exact` drops the margins where it can, which is slow.

    Attributes:
        z: Bounds for each layer, no looser than the `known` ones.
        z_error: For each layer, the most that `Trace.z_error` can be.
        finite: For each box, whether nothing in it can overflow.
    """

    def __init__(
        self, chain: Chain, x: Interval, known: list[Interval], tick: Callable[[], None], exact: bool = False
    ) -> None:
        self.chain, self.x, self.tick = chain, x, tick
        self.z: list[Interval] = []
        self.z_error: list[Array] = []
        self.finite = np.ones(len(x.low), dtype=bool)
        self._slack: list[Array] = []  # the margin for rounding in each z
        self._underflow = np.zeros(len(x.low))
        self._bands: list[Band] = []
        self._causes: list[list[Causes]] = []
        a, carried, straight, stages = x, np.zeros_like(x.low), np.zeros(x.low.shape, dtype=bool), []
        for k, layer in enumerate(chain.network.layers):
            tick()
            g, last = layer.activation, k + 1 == len(known)
            self._add_sums(layer, a, carried, known[k])
            stages.append(Stage(layer, a, straight))
            if exact and self.finite.all():
                sharpen(stages, self.z[k], self.z_error[k], ties=g is STEP or (last and g is not SOFTMAX))
            if not last:
                self._tighten(g)
                a = image(g, self.z[k], self.z_error[k])
                self._bands.append(band(g, self.z[k], a).widened(self._slack[k][:, :-1], chain.relative))
                size = a.size
                carried = (g is not STEP) * self.z_error[k] + EPS * size
                carried = np.minimum(carried, CARRIED_ERROR * (1 + size))
                # A forward pass accounts for a unit's rounding only while that is below the cap.
                straight = ((g is LINEAR) | (g is RELU) & (a.low > 0)) & (carried < CARRIED_ERROR)

    def _add_sums(self, layer: Layer, a: Interval, carried: Array, known: Interval) -> None:
        """Interval arithmetic for the next layer."""
        chain, k, size = self.chain, len(self.z), a.size
        # Scaling rounds most where x is furthest from the mean.
        worst = size if layer.scaling is None else -np.copysign(size, layer.scaling.mean)
        self.z_error.append(layer.rounding(worst.T, carried.T).T * (1 + chain.relative) + TINY)
        size = size if layer.scaling is None else size + abs(layer.scaling.mean)
        terms = size @ chain.magnitudes[k].T + abs(layer.bias.T)
        self.finite &= (terms + self.z_error[k] < _NEAR_OVERFLOW).all(axis=1)
        self._underflow += chain.tiny + TINY * (size.max(axis=1) + terms.max(axis=1))
        slack = np.where(self.finite[:, None], chain.relative * terms + self._underflow[:, None], np.inf)
        middle = a.middle @ chain.weights[k][:-1].T + chain.biases[k][:-1]
        radius = a.radius @ chain.magnitudes[k].T + slack
        self._slack.append(padded(slack))
        self.z.append(Interval(np.fmax(known.low, middle - radius), np.fmin(known.high, middle + radius)))

    def _tighten(self, g: Activation) -> None:
        """Traces back those units of the newest layer whose activation is not straight in the box."""
        k, (low, high) = len(self.z) - 1, self.z[-1]
        bent = np.full(low.shape, g is not LINEAR)
        if g in (RELU, STEP):
            bent = (low < 0) & (high >= -self.z_error[k])
        self._causes.append([])
        for box, unit in self._chunks(*np.nonzero(bent)):
            none = np.full_like(unit, NO_UNIT)
            least, (below, *_) = self.trace_back(Sums(k, box, unit, none))
            negated, (above, *_) = self.trace_back(Sums(k, box, none, unit))
            low[box, unit] = np.maximum(low[box, unit], least)
            high[box, unit] = np.minimum(high[box, unit], -negated)
            self._causes[k].append(Causes.of(box, unit, (abs(below) + abs(above)) * self.x.radius[box]))

    def least(self, sums: Sums, flat: bool = False) -> Array:
        """A lower bound on each sum."""
        parts = [self.trace_back(Sums(sums.layer, *part), flat)[0] for part in self._chunks(*sums[1:])]
        return np.concatenate([np.empty(0), *parts])

    def _chunks(self, *arrays: Indices) -> Iterator[list[Indices]]:
        for start in range(0, len(arrays[0]), self.chain.rows):
            self.tick()
            yield [array[start : start + self.chain.rows] for array in arrays]

    def trace_back(self, sums: Sums, flat: bool = False) -> tuple[Array, list[Array]]:
        """A lower bound on each sum, and that bound's coefficients on what feeds each layer, from x on.

        `flat` takes 0 as the line below every bent ReLU, which is sometimes tighter.
        """
        k, box, plus, minus = sums
        weights, biases = self.chain.weights, self.chain.biases
        coefficients = [weights[k][plus] - weights[k][minus]]
        least = biases[k][plus] - biases[k][minus] - self._slack[k][box, plus] - self._slack[k][box, minus]
        for j in reversed(range(k)):
            self.tick()
            below, above, flat_slope = self._bands[j]
            rising = np.maximum(coefficients[0], 0.0)
            falling = coefficients[0] - rising
            least += np.vecdot(rising, below.intercept.take(box, 0))
            least += np.vecdot(falling, above.intercept.take(box, 0))
            rising *= (flat_slope if flat else below.slope).take(box, 0)
            falling *= above.slope.take(box, 0)
            rising += falling
            least += rising @ biases[j][:-1]
            coefficients.insert(0, rising @ weights[j][:-1])
        least += np.vecdot(coefficients[0], self.corner(box, coefficients[0])) - self._underflow[box]
        return np.where(np.isfinite(least), least, -np.inf), coefficients

    def corner(self, box: Indices, c: Array) -> Array:
        """Where c · x is least."""
        return np.where(c > 0, self.x.low.take(box, 0), self.x.high.take(box, 0))

    def blame(self, box: Indices, coefficients: list[Array]) -> Array:
        """How much each input loosens a bound, given the sizes of that bound's coefficients in each box."""
        blame, hidden = np.zeros_like(self.x.low), np.zeros(())
        blame[box] = 0.1 * coefficients[0] * self.x.radius[box]
        for j in reversed(range(len(coefficients) - 1)):
            below, above, _ = self._bands[j]
            gap = above.intercept - below.intercept + (above.slope - below.slope) * self.z[j].middle
            weight = np.zeros_like(gap)
            weight[box] = coefficients[j + 1] + hidden
            loss = weight * gap
            for bent, unit, inputs, share in self._causes[j]:
                np.add.at(blame, (bent[:, None], inputs), loss[bent, unit, None] * share)
            # The lines round a step are level, which hides the units that feed it.
            is_step = self.chain.network.layers[j].activation is STEP
            hidden = (loss[box] if is_step else hidden * above.slope[box]) @ self.chain.magnitudes[j]
        return blame[box]
