"""What `fit` minimises, with L-BFGS.

Every expectation is an interval on an output's z, and the loss is the squared distance to it. Training
uses tanh units, centred inputs and scaled outputs, which suit the optimiser; all three then fold
exactly into the sigmoid network of the notes.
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
_BLOCK_ROWS = 2048


class Objective:
    """The loss of one architecture on some targets. Arrays here have a column per row of input.

    Args:
        sigmoid: Whether the outputs are sigmoid units, or else linear ones.
        ranked: Whether a class need only beat the others, or else be above 0 with them below.
    """

    def __init__(self, spec: Spec, targets: Targets, hidden: Sequence[int], sigmoid: bool, ranked: bool):
        x = standardized(spec, targets.x)
        self.centre, self.spread = centre_and_spread(x, in_common=spec.scaling is not None)
        self.x = np.ascontiguousarray(((x - self.centre) / self.spread).T)
        self.sigmoid, self.ranked = sigmoid, ranked and len(spec.outputs) > 1
        low, high = (sigmoid and targets.sigmoid_bounds()) or (targets.low, targets.high)
        if sigmoid or targets.side.any():
            self.offset, self.unit = np.zeros(low.shape[1]), np.full(low.shape[1], _SIGMOID_Z)
        else:
            self.offset, self.unit = centre_and_spread(np.where(np.isinf(low), high, low))
        low, high = (low - self.offset) / self.unit, (high - self.offset) / self.unit
        # Aim inside each interval: at its middle half, or well past its one end.
        inset = np.minimum((high - low) / 4, 1.0 if sigmoid else 0.1)
        self.low, self.high = np.ascontiguousarray((low + inset).T), np.ascontiguousarray((high - inset).T)
        self.side = np.ascontiguousarray(targets.side.T)
        self.has_bounds, self.has_classes = np.isfinite([low, high]).any(), self.side.any()
        sizes = [len(self.x), *hidden, len(self.side)]
        self.shapes = [(units, 1 + inputs) for inputs, units in pairwise(sizes)]
        self.is_weight = np.concatenate([np.tile(np.arange(w) > 0, h) for h, w in self.shapes])

    def start(self, rng: np.random.Generator, gain: float) -> Array:
        return np.concatenate([rng.normal(0, gain / np.sqrt(w), h * w) for h, w in self.shapes])

    def __call__(self, flat: Array, decay: float) -> tuple[float, Array]:
        """The loss and its gradient."""
        *hidden, last = matrices(flat, self.shapes)
        layers = [*(Layer(theta, TANH) for theta in hidden), Layer(last, LINEAR)]
        gradient = decay * flat * self.is_weight
        loss = float((gradient * flat).sum()) / 2
        for start in range(0, self.x.shape[1], _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            x = self.x[:, block]
            a = [x, *(a for _, a in forward(layers, x, keep_z=False))]
            block_loss, delta = self._misses(a.pop(), block)
            loss += block_loss
            gradient += backward(layers, a, delta, slopes=[1 - tanh * tanh for tanh in a[1:]])
        return loss, gradient

    def _misses(self, z: Array, block: slice) -> tuple[float, Array]:
        loss, delta = 0.0, np.zeros_like(z)
        if self.has_bounds:
            delta = z - np.clip(z, self.low[:, block], self.high[:, block])
            loss += float(np.square(delta).sum()) / 2
        if self.has_classes:
            side = self.side[:, block]
            if self.ranked:
                best = np.where(side > 0, z, -inf).argmax(axis=0), np.arange(z.shape[1])
                short = np.maximum(1 + z - z[best], 0) * (side < 0)
                delta += short
                delta[best] -= short.sum(axis=0)
            else:
                short = np.maximum(np.abs(side) - side * z, 0)
                delta -= side * short
            loss += float(np.square(short).sum()) / 2
        return loss, delta

    def descend(self, flat: Array, decay: float, steps: int, on_step: Callable[[], None]) -> Array:
        from scipy.optimize import minimize

        options = {"maxiter": steps, "ftol": 1e-13, "gtol": 1e-12}
        found: Array = minimize(
            self, flat, (decay,), "L-BFGS-B", jac=True, callback=lambda _: on_step(), options=options
        ).x
        return found

    def layers(self, flat: Array) -> tuple[Layer, ...]:
        """The same function with sigmoid hidden units, since tanh(z) = 2·g(2z) − 1."""
        layers = []
        centre, spread = self.centre, self.spread
        for theta in matrices(flat, self.shapes):
            plain = Layer(theta, SIGMOID, Scaling(centre, spread)).unscaled().theta
            layers.append(Layer(2 * plain, SIGMOID))
            centre = spread = np.full(len(theta), 0.5)
        last = plain * self.unit[:, None]
        last[:, 0] += self.offset
        return (*layers[:-1], Layer(last, SIGMOID if self.sigmoid else LINEAR))
