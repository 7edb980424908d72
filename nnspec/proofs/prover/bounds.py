"""Bounds on every z of a network, over many boxes of inputs at once.

Each activation is held between two lines, and a sum is traced back through them to the inputs, where
its least value is at a corner (CROWN: Zhang, Weng, Chen, Hsieh and Daniel, 2018).
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval
from nnspec.engine.activations.intervals import TINY
from nnspec.engine.network import Network
from nnspec.engine.rounding import sum_error
from nnspec.proofs.prover.exact_sums import Stage, sharpen
from nnspec.proofs.prover.relaxation import Band, Lines, for_rows, is_bent

NO_UNIT = -1
MAX_CAUSES = 16
_NEAR_OVERFLOW = 1e290  # as a rounding error: the terms of its sum are still below 1e305
_CALL = 2000  # what a call of NumPy costs, counted in numbers


class Sums(NamedTuple):
    """Quantities to bound: each is z[plus] − z[minus] of one layer in one box. NO_UNIT stands for 0."""

    layer: int
    box: Indices
    plus: Indices
    minus: Indices

    def take(self, rows: Indices | slice) -> "Sums":
        return Sums(self.layer, self.box[rows], self.plus[rows], self.minus[rows])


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
    """A network's weights, with any scaling folded in, and a last row of zeros for NO_UNIT.

    Attributes:
        work: A measure of the work done so far, which is the same on every machine.
        rows: How many sums to work on at once.
    """

    def __init__(self, network: Network, tick: Callable[[], object]) -> None:
        self.network, self.layers, self.tick, self.work = network, network.layers, tick, 0.0
        self.jumps = any(layer.activation.jumps for layer in network.layers)
        plain = [layer.unscaled() for layer in network.layers]
        self.weights = [np.vstack([layer.weight, np.zeros(layer.inputs)]) for layer in plain]
        self.biases = [np.append(layer.bias, 0.0) for layer in plain]
        self.magnitudes = [np.abs(weight[:-1]) for weight in self.weights]
        self.rows = min(max((1 << 20) // sum(network.sizes), 16), 256)
        # `sum_error` allows for one sum over a layer's inputs. In a proof, a term passes through four sums
        # at most, none of which is longer than the widest layer and the depth together.
        longest = max(network.sizes) + len(plain) + 8
        self.errors_in_slack = [2 * longest / (layer.inputs + 5) for layer in plain]

    def spend(self, numbers: float) -> None:
        """Counts work on so many numbers. `tick` may raise, to end the proof."""
        self.work += numbers + _CALL
        self.tick()


class Bounds:
    """What is certain in each box of `x`. Layers are added in turn; `exact` drops margins where it can.

    Attributes:
        z: Bounds for each layer so far.
        slack: The margin for rounding in each z.
        finite: For each box, whether nothing in it can overflow.
        live: For each hidden layer, the units that are not 0 in every box. Tracing back skips the others,
            unless the box `has_cuts` across units, which count even where they leave a unit at 0.
        bands: The lines round the live units.
    """

    def __init__(self, chain: Chain, x: Interval, exact: bool = False, has_cuts: bool = False) -> None:
        self.chain, self.x, self._exact, self._has_cuts = chain, x, exact, has_cuts
        self.middle, self.radius = x.middle, x.radius
        self.z: list[Interval] = []
        self.slack: list[Array] = []
        self.finite = np.ones(len(x.low), dtype=bool)
        self.live: list[Indices] = []
        self.bands: list[Band] = []
        self.weights: list[Array] = []  # between live units
        self.biases: list[Array] = []
        self._underflow = np.zeros(len(x.low))
        self._stages = [Stage(chain.layers[0], x, None)]
        self._causes: list[list[Causes]] = []

    def add_layer(self, known: Interval) -> None:
        """Bounds the next layer's z, no more loosely than is `known`."""
        chain, k = self.chain, len(self.z)
        if k:
            self._add_lines(k - 1)
        layer, a, _ = self._stages[-1]
        chain.spend(20 * _CALL + 4 * known.low.size + layer.theta.size / 4)
        error = sum_error(layer, a.size.T, 0.0).T
        if layer.scaling is not None:  # folding it in may have rounded a weight to 0
            error += TINY * (a.size + abs(layer.scaling.mean)).sum(axis=1, keepdims=True)
        self.finite &= (error < _NEAR_OVERFLOW).all(axis=1)
        self._underflow += TINY * (1 + a.size.max(axis=1) + 1e15 * error.max(axis=1))
        slack = np.where(self.finite[:, None], chain.errors_in_slack[k] * error, np.inf)
        middle = a.middle @ chain.weights[k][:-1].T + chain.biases[k][:-1]
        radius = a.radius @ chain.magnitudes[k].T + slack
        self.slack.append(padded(slack))
        self.z.append(Interval(np.fmax(known.low, middle - radius), np.fmin(known.high, middle + radius)))
        self._causes.append([])
        if self._exact and self.finite.all():
            sharpen(self._stages, self.z[k])
        if 0 < k < len(chain.layers) - 1:
            self._tighten(k)

    def _add_lines(self, k: int) -> None:
        chain, z, g = self.chain, self.z[k], self.chain.layers[k].activation
        a = g.image(z)
        live = np.flatnonzero(((a.low != 0) | (a.high != 0)).any(axis=0) | self._has_cuts)
        self.weights.append(self._rows_of(k, live))
        self.biases.append(chain.biases[k][live])
        self.live.append(live)
        self.bands.append(Band.of(g, self.live_z(k), self.slack[k][:, live]))
        self._stages.append(Stage(chain.layers[k + 1], a, (g, z)))

    def live_z(self, k: int) -> Interval:
        return Interval(*(end.take(self.live[k], 1) for end in self.z[k]))

    def _rows_of(self, k: int, units: Indices) -> Array:
        rows: Array = self.chain.weights[k][units]
        return rows.take(self.live[k - 1], 1) if k else rows

    def _tighten(self, k: int) -> None:
        """Traces back both ends of the units whose activation is not straight in the box."""
        low, high = self.z[k]
        boxes, units = np.nonzero(is_bent(self.chain.layers[k].activation, self.z[k]))
        for rows in self.chunks(len(boxes)):
            box, unit = boxes[rows], units[rows]
            c, bias, slack = self._rows_of(k, unit), self.chain.biases[k][unit], self.slack[k][box, unit]
            bands = [band.take(box) for band in self.bands]
            least, (on_x, *_) = self.trace_back(np.array([c, -c]), [bias, -bias] - slack, box, bands)
            low[box, unit] = np.maximum(low[box, unit], least[0])
            high[box, unit] = np.minimum(high[box, unit], -least[1])
            self._causes[k].append(Causes.of(box, unit, abs(on_x).sum(axis=0) * for_rows(self.radius, box)))

    def chunks(self, count: int) -> Iterator[slice]:
        return (slice(start, start + self.chain.rows) for start in range(0, count, self.chain.rows))

    def terms(self, sums: Sums) -> tuple[Array, Array]:
        """Each sum is at least c · a + constant, where a feeds its layer."""
        k, box, plus, minus = sums
        bias, slack = self.chain.biases[k], self.slack[k]
        c = self._rows_of(k, plus) - self._rows_of(k, minus)
        return c, bias[plus] - bias[minus] - slack[box, plus] - slack[box, minus]

    def least(self, sums: Sums, bands: Sequence[Band]) -> tuple[Array, list[Array]]:
        """`trace_back` for these sums, through fixed lines."""
        lines = [band.take(sums.box) for band in bands[: sums.layer]]
        return self.trace_back(*self.terms(sums), sums.box, lines)

    def trace_back(
        self, c: Array, constant: Array, box: Indices, lines: Sequence[Lines]
    ) -> tuple[Array, list[Array]]:
        """A lower bound on each c · a + constant, and its coefficients on x and on each layer's live a."""
        least, coefficients = constant - self._underflow[box], [c]
        for k in reversed(range(len(lines))):
            on_z, constant = lines[k].back(coefficients[0])
            least += constant + on_z @ self.biases[k]
            coefficients.insert(0, on_z @ self.weights[k])
            self.chain.spend(on_z.size * (1 + self.weights[k].shape[1] / 100))
        on_x, middle, radius = coefficients[0], for_rows(self.middle, box), for_rows(self.radius, box)
        least += np.vecdot(on_x, middle) - np.vecdot(abs(on_x), radius)
        return np.where(np.isfinite(least), least, -np.inf), coefficients

    def corner(self, box: Indices, on_x: Array) -> Array:
        """Where on_x · x is least."""
        return np.where(on_x > 0, for_rows(self.x.low, box), for_rows(self.x.high, box))

    def loss_by_input(self, boxes: Indices, losses: Sequence[Array]) -> Array:
        """Shares out, among the inputs, what each live unit takes from a bound in each of `boxes`."""
        by_input, hidden = np.zeros_like(self.radius), np.zeros(())
        for k in reversed(range(len(losses))):
            loss, band = np.zeros_like(self.z[k].low), self.bands[k]
            own = losses[k] + hidden * band.gap(self.live_z(k).middle)[boxes] if hidden.any() else losses[k]
            loss[boxes[:, None], self.live[k]] = own
            for box, unit, inputs, share in self._causes[k]:
                cells, amounts = box[:, None] * by_input.shape[1] + inputs, loss[box, unit, None] * share
                by_input += np.bincount(cells.ravel(), amounts.ravel(), by_input.size).reshape(by_input.shape)
            if k == 0:
                weight = self.chain.magnitudes[0]
                by_input += (loss / (self.radius @ weight.T + TINY)) @ weight * self.radius
            # The lines round a step are level, which hides the units that feed it.
            if (jumps := self.chain.layers[k].activation.jumps) or hidden.any():
                hidden = (own if jumps else hidden * abs(band.high_slope[boxes])) @ abs(self.weights[k])
        return by_input
