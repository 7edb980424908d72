"""Bounds on every z of a network, over many boxes of inputs at once.

Each activation is held between two lines. A sum is traced back through them to the inputs, where
its least value is at a corner (CROWN: Zhang, Weng, Chen, Hsieh and Daniel, 2018).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import Array, Indices, Interval
from nnspec.engine.activations.intervals import TINY
from nnspec.engine.rounding import sum_error
from nnspec.proofs.prover.chain import CALL_COST, PRODUCTS_PER_NUMBER, Chain, padded
from nnspec.proofs.prover.exact_sums import Stage, sharpen
from nnspec.proofs.prover.relaxation import Band, Lines, for_rows, is_bent

MAX_CAUSES = 16  # inputs remembered for each unit, so that many inputs take little memory
_TERMS_PER_ERROR = 1e15  # the terms of a sum are at most this many times its rounding error
_NEAR_OVERFLOW = 1e290  # as a rounding error: the terms of its sum are still below 1e305


class Sums(NamedTuple):
    """Quantities to bound. Each is z[plus] − z[minus] of one layer in one box."""

    layer: int
    box: Indices
    plus: Indices
    minus: Indices

    def take(self, rows: Indices | slice) -> "Sums":
        return Sums(self.layer, self.box[rows], self.plus[rows], self.minus[rows])


class Causes(NamedTuple):
    """For some units, the few `inputs` that widen each one's range most, and the share of each."""

    box: Indices
    unit: Indices
    inputs: Indices
    share: Array

    @staticmethod
    def of(box: Indices, unit: Indices, spread: Array) -> "Causes":
        """`spread` is units × inputs: how far each input can move each unit."""
        share = spread / (spread.sum(axis=1, keepdims=True) + TINY)
        inputs = np.arange(spread.shape[1])[None]
        if inputs.size > MAX_CAUSES:
            largest_last = share.argpartition(-MAX_CAUSES)
            inputs = largest_last[:, -MAX_CAUSES:].copy()  # a view would keep the rest in memory
            share = np.take_along_axis(share, inputs, axis=1)
        return Causes(box, unit, inputs, share)

    def by_input(self, loss: Array, inputs: int) -> Array:
        """Turns a loss of boxes × units into one of boxes × inputs."""
        boxes = len(loss)
        amounts = loss[self.box, self.unit, None] * self.share
        cells = self.box[:, None] * inputs + self.inputs
        totals = np.bincount(cells.ravel(), amounts.ravel(), boxes * inputs)
        return np.asarray(totals, dtype=float).reshape(boxes, inputs)


class Bounds:
    """What is certain in each box of `x`. The caller adds the layers in turn.

    Args:
        exact: Whether to drop the margins for rounding where fractions show that none is needed.
        has_cuts: Whether units are held to one side of a cut. Such a unit counts even at 0.

    Attributes:
        z: Bounds for each layer so far, as boxes × units.
        slack: The margin for rounding in each z, padded for NO_UNIT.
        finite: For each box, whether nothing in it can overflow.
        live: For each hidden layer, the units that are not 0 in every box. Tracing back skips the
            others.
        bands: The lines round the live units.
        weights: The weights between live units.
        biases: The biases of the live units.
    """

    def __init__(
        self, chain: Chain, x: Interval, exact: bool = False, has_cuts: bool = False
    ) -> None:
        self.chain = chain
        self.x = x
        self.middle = x.middle
        self.radius = x.radius
        self.z: list[Interval] = []
        self.slack: list[Array] = []
        self.finite = np.ones(len(x.low), dtype=bool)
        self.live: list[Indices] = []
        self.bands: list[Band] = []
        self.weights: list[Array] = []
        self.biases: list[Array] = []
        self._exact = exact
        self._has_cuts = has_cuts
        self._underflow = np.zeros(len(x.low))  # what a traced sum may lose near 0, in each box
        self._stages = [Stage(chain.layers[0], x, None)]
        self._causes: list[list[Causes]] = []

    def add_layer(self, known: Interval) -> None:
        """Bounds the next layer's z, no more loosely than is `known`."""
        chain = self.chain
        k = len(self.z)
        if k > 0:
            self._add_lines(k - 1)
        layer, a, _ = self._stages[k]
        chain.spend(20 * CALL_COST + 4 * known.low.size + layer.theta.size / 4)
        slack = self._allow_for_rounding(k)
        middle = a.middle @ chain.weights[k][:-1].T + chain.biases[k][:-1]
        radius = a.radius @ chain.magnitudes[k].T + slack
        # fmax and fmin pass over a NaN, which leaves what was known.
        low = np.fmax(known.low, middle - radius)
        high = np.fmin(known.high, middle + radius)
        self.z.append(Interval(low, high))
        self.slack.append(padded(slack))
        self._causes.append([])
        if self._exact and self.finite.all():
            sharpen(self._stages, self.z[k])
        # The first layer's bounds are already tight, and the goals trace back the last one.
        if 0 < k < len(chain.layers) - 1:
            self._tighten(k)

    def _allow_for_rounding(self, k: int) -> Array:
        """The slack in each z of a layer. It also notes what may overflow or underflow."""
        layer, a, _ = self._stages[k]
        error = sum_error(layer, a.size.T, 0.0).T
        if layer.scaling is not None:  # folding it in may have rounded a weight to 0
            error += TINY * (a.size + abs(layer.scaling.mean)).sum(axis=1, keepdims=True)
        self.finite &= (error < _NEAR_OVERFLOW).all(axis=1)
        # A coefficient that underflows is off by less than TINY, and multiplies 1, an a or a z.
        largest_z = _TERMS_PER_ERROR * error.max(axis=1)
        self._underflow += TINY * (1 + a.size.max(axis=1) + largest_z)
        return np.where(self.finite[:, None], self.chain.errors_in_slack[k] * error, np.inf)

    def _add_lines(self, k: int) -> None:
        """Holds a layer's activation between lines, so that the next layer can be traced back."""
        chain = self.chain
        g = chain.layers[k].activation
        a = g.image(self.z[k])
        is_ever_on = ((a.low != 0) | (a.high != 0)).any(axis=0)
        live = np.flatnonzero(is_ever_on | self._has_cuts)
        self.weights.append(self._weights_of(k, live))
        self.biases.append(chain.biases[k][live])
        self.live.append(live)
        self.bands.append(Band.of(g, self.live_z(k), self.live_slack(k)))
        self._stages.append(Stage(chain.layers[k + 1], a, (g, self.z[k])))

    def live_z(self, k: int) -> Interval:
        low, high = self.z[k]
        return Interval(low.take(self.live[k], axis=1), high.take(self.live[k], axis=1))

    def live_slack(self, k: int) -> Array:
        return self.slack[k][:, self.live[k]]

    def gap(self, k: int) -> Array:
        """How far apart the lines round each live unit are, in the middle of its range."""
        return self.bands[k].gap(self.live_z(k).middle)

    def flat_bands(self) -> list[Band] | None:
        """Other lines that are sometimes tighter, or None if no layer has any."""
        flat_bands = []
        differs = False
        for k, band in enumerate(self.bands):
            flat = band.flat(self.chain.layers[k].activation, self.live_z(k))
            flat_bands.append(flat)
            differs |= flat is not band
        return flat_bands if differs else None

    def _weights_of(self, k: int, units: Indices) -> Array:
        """For each of these units, its weights on the live units that feed it."""
        weights: Array = self.chain.weights[k][units]
        if k == 0:
            return weights
        return weights.take(self.live[k - 1], axis=1)

    def _tighten(self, k: int) -> None:
        """Traces back both ends of the units whose activation is not straight in the box."""
        low, high = self.z[k]
        boxes, units = np.nonzero(is_bent(self.chain.layers[k].activation, self.z[k]))
        for rows in self.chunks(len(boxes)):
            box, unit = boxes[rows], units[rows]
            weight = self._weights_of(k, unit)
            bias = self.chain.biases[k][unit]
            # A new first axis holds z and −z, so that one pass bounds both.
            on_a = np.array([weight, -weight])
            constant = np.array([bias, -bias]) - self.slack[k][box, unit]
            bands = [band.take(box) for band in self.bands]
            (of_z, of_negated), coefficients = self.trace_back(on_a, constant, box, bands)
            low[box, unit] = np.maximum(low[box, unit], of_z)
            high[box, unit] = np.minimum(high[box, unit], -of_negated)
            spread = abs(coefficients[0]).sum(axis=0) * for_rows(self.radius, box)
            self._causes[k].append(Causes.of(box, unit, spread))

    def chunks(self, count: int) -> Iterator[slice]:
        """So many sums, in runs that can be traced back at once."""
        step = self.chain.rows
        return (slice(start, start + step) for start in range(0, count, step))

    def terms(self, sums: Sums) -> tuple[Array, Array]:
        """on_a and a constant. Each sum is at least on_a · a + constant, where a feeds it."""
        k, box, plus, minus = sums
        bias = self.chain.biases[k]
        slack = self.slack[k]
        on_a = self._weights_of(k, plus) - self._weights_of(k, minus)
        constant = bias[plus] - bias[minus] - slack[box, plus] - slack[box, minus]
        return on_a, constant

    def least(self, sums: Sums, bands: Sequence[Band]) -> tuple[Array, list[Array]]:
        """`trace_back` for these sums, through fixed lines."""
        on_a, constant = self.terms(sums)
        lines = [band.take(sums.box) for band in bands[: sums.layer]]
        return self.trace_back(on_a, constant, sums.box, lines)

    def trace_back(
        self, on_a: Array, constant: Array, box: Indices, lines: Sequence[Lines]
    ) -> tuple[Array, list[Array]]:
        """A lower bound on each on_a · a + constant, and the coefficients that were met.

        The first coefficients are on x, and the others on each layer's live a in turn.
        """
        least = constant - self._underflow[box]
        coefficients = [on_a]
        for k in reversed(range(len(lines))):
            on_z, intercepts = lines[k].back(coefficients[0])
            least += intercepts + on_z @ self.biases[k]
            coefficients.insert(0, on_z @ self.weights[k])
            self.chain.spend(on_z.size * (1 + self.weights[k].shape[1] / PRODUCTS_PER_NUMBER))
        on_x = coefficients[0]
        at_middle = np.vecdot(on_x, for_rows(self.middle, box))
        reach = np.vecdot(abs(on_x), for_rows(self.radius, box))
        least += at_middle - reach
        return np.where(np.isfinite(least), least, -np.inf), coefficients

    def corner(self, box: Indices, on_x: Array) -> Array:
        """Where on_x · x is least."""
        return np.where(on_x > 0, for_rows(self.x.low, box), for_rows(self.x.high, box))

    def loss_by_input(self, box: Indices, losses: Sequence[Array]) -> Array:
        """Shares out, among the inputs, what each live unit takes from a bound. This only steers.

        `losses` has a row for each of `box`. The result is all boxes × inputs.
        """
        by_input = np.zeros_like(self.radius)
        # The lines round a step are level, which hides the units that feed it. So a step's loss is
        # handed back to them.
        handed_back = np.zeros(())
        for k in reversed(range(len(losses))):
            own = losses[k]
            if handed_back.any():
                own = own + handed_back * self.gap(k)[box]
            loss = np.zeros_like(self.z[k].low)
            loss[box[:, None], self.live[k]] = own
            for causes in self._causes[k]:
                by_input += causes.by_input(loss, by_input.shape[1])
            if k == 0:  # here the weights themselves say how far each input moves each unit
                magnitude = self.chain.magnitudes[0]
                spread = self.radius @ magnitude.T + TINY
                by_input += (loss / spread) @ magnitude * self.radius
            if self.chain.layers[k].activation.jumps:
                handed_back = own @ abs(self.weights[k])
            elif handed_back.any():
                on_z = handed_back * abs(self.bands[k].high_slope[box])
                handed_back = on_z @ abs(self.weights[k])
        return by_input
