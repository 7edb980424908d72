"""What `fit` minimises, with L-BFGS.

Every expectation is an interval on an output's z, and the loss is the squared distance to it.
Training uses tanh units, centred inputs and scaled outputs, which suit the optimiser. All three
then fold exactly into the sigmoid network of the notes.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import inf

import numpy as np

from nnspec.engine.activations import LINEAR, SIGMOID, TANH, Array
from nnspec.engine.forward import forward
from nnspec.engine.layer import Layer, Scaling
from nnspec.fit.backward import backward, matrices
from nnspec.fit.targets import Targets, centre_and_spread, standardized
from nnspec.spec import Spec

_SIGMOID_Z = 5.0  # a sigmoid's z is trained in these units: g(5) is within 0.01 of 1
# How far inside an interval's end to aim at most, in the units of training.
_SIGMOID_INSET = 1.0
_LINEAR_INSET = 0.1
_BLOCK_ROWS = 2048  # at a time, so that the arrays stay in the processor's cache
_TOLERANCES = {"ftol": 1e-13, "gtol": 1e-12}  # tiny, since claims may ask for many digits


class Objective:
    """The loss of one architecture on some targets. Arrays here have a column per row of input.

    Args:
        sigmoid: Whether the outputs are sigmoid units, or else linear ones.
        ranked: Whether a class need only beat the others, or else be above 0 with them below.

    Attributes:
        centre, spread: Training sees each input as (x − centre) / spread.
        offset, scale: It sees each output's z as (z − offset) / scale.
        is_weight: Which numbers of the long vector are not biases.
    """

    def __init__(
        self, spec: Spec, targets: Targets, hidden: Sequence[int], sigmoid: bool, ranked: bool
    ) -> None:
        outputs = len(spec.outputs)
        self.sigmoid = sigmoid
        self.ranked = ranked and outputs > 1

        x = standardized(spec, targets.x)
        self.centre, self.spread = centre_and_spread(x, in_common=spec.scaling is not None)
        self.x = _as_columns((x - self.centre) / self.spread)

        on_z = targets.sigmoid_bounds() if sigmoid else None
        low, high = on_z or (targets.low, targets.high)
        self.has_classes = targets.side.any()
        if sigmoid or self.has_classes:
            self.offset = np.zeros(outputs)
            self.scale = np.full(outputs, _SIGMOID_Z)
        else:
            one_end = np.where(np.isinf(low), high, low)
            self.offset, self.scale = centre_and_spread(one_end)
        low = (low - self.offset) / self.scale
        high = (high - self.offset) / self.scale
        self.has_bounds = np.isfinite([low, high]).any()
        # Aim inside each interval: at its middle half, or well past its one end.
        inset = np.minimum((high - low) / 4, _SIGMOID_INSET if sigmoid else _LINEAR_INSET)
        self.low = _as_columns(low + inset)
        self.high = _as_columns(high - inset)
        self.side = _as_columns(targets.side)

        sizes = [len(self.x), *hidden, outputs]
        self.shapes = [(units, 1 + inputs) for inputs, units in pairwise(sizes)]
        by_layer = [np.tile(np.arange(columns) > 0, rows) for rows, columns in self.shapes]
        self.is_weight = np.concatenate(by_layer)

    def start(self, rng: np.random.Generator, gain: float) -> Array:
        """Random weights, which give each z a spread of about `gain`."""
        by_layer = []
        for rows, columns in self.shapes:
            by_layer.append(rng.normal(0, gain / np.sqrt(columns), rows * columns))
        return np.concatenate(by_layer)

    def __call__(self, flat: Array, decay: float) -> tuple[float, Array]:
        """The loss and its gradient. `decay` adds a cost for large weights."""
        *hidden, last = matrices(flat, self.shapes)
        layers = [Layer(theta, TANH) for theta in hidden]
        layers.append(Layer(last, LINEAR))
        gradient = decay * flat * self.is_weight
        loss = float((gradient * flat).sum()) / 2
        for start in range(0, self.x.shape[1], _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            x = self.x[:, block]
            *hidden_a, output = (a for _, a in forward(layers, x, keep_z=False))
            block_loss, delta = self._misses(output, block)
            loss += block_loss
            tanh_slopes = [1 - a * a for a in hidden_a]
            gradient += backward(layers, [x, *hidden_a], delta, tanh_slopes)
        return loss, gradient

    def _misses(self, z: Array, block: slice) -> tuple[float, Array]:
        """The loss in a block of rows, and its slope along each output's z."""
        loss = 0.0
        delta = np.zeros_like(z)
        if self.has_bounds:
            delta = z - np.clip(z, self.low[:, block], self.high[:, block])
            loss += float(np.square(delta).sum()) / 2
        if self.has_classes:
            side = self.side[:, block]
            if self.ranked:  # the best of the right classes should lead each wrong one by 1
                best = np.where(side > 0, z, -inf).argmax(axis=0)
                column = np.arange(z.shape[1])
                shortfall = np.maximum(1 + z - z[best, column], 0) * (side < 0)
                delta += shortfall
                delta[best, column] -= shortfall.sum(axis=0)
            else:  # each z should be 1 or more from 0, on its side
                shortfall = np.maximum(np.abs(side) - side * z, 0)
                delta -= side * shortfall
            loss += float(np.square(shortfall).sum()) / 2
        return loss, delta

    def descend(self, flat: Array, decay: float, steps: int, on_step: Callable[[], None]) -> Array:
        """The weights after so many steps at most."""
        from scipy.optimize import minimize

        answer = minimize(
            self,
            flat,
            args=(decay,),
            method="L-BFGS-B",
            jac=True,
            callback=lambda _: on_step(),
            options={"maxiter": steps, **_TOLERANCES},
        )
        found: Array = answer.x
        return found

    def layers(self, flat: Array) -> tuple[Layer, ...]:
        """The same function with sigmoid hidden units, since tanh(z) = 2·g(2z) − 1."""
        *hidden, last = matrices(flat, self.shapes)
        layers = []
        scaling = Scaling(self.centre, self.spread)
        for theta in hidden:
            layers.append(Layer(2 * _folded(theta, scaling), SIGMOID))
            half = np.full(len(theta), 0.5)
            scaling = Scaling(half, half)  # the next layer expects 2a − 1, which is (a − ½) / ½
        last = _folded(last, scaling) * self.scale[:, None]
        last[:, 0] += self.offset
        layers.append(Layer(last, SIGMOID if self.sigmoid else LINEAR))
        return tuple(layers)


def _as_columns(rows: Array) -> Array:
    return np.ascontiguousarray(rows.T)


def _folded(theta: Array, scaling: Scaling) -> Array:
    """Weights that do to raw inputs what theta does to scaled ones."""
    return Layer(theta, LINEAR, scaling).unscaled().theta
