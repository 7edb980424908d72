"""A training run to be watched: small steps of Adam (Kingma and Ba, 2015), each on all the rows.

Unlike `fit`, it trains the very network that is shown, from one start, and may well fail.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

import numpy as np

from nnspec.engine.activations import SOFTMAX, Activation, Array
from nnspec.engine.forward import forward
from nnspec.engine.layer import Layer, Scaling
from nnspec.fit.backward import backward, matrices
from nnspec.fit.targets import Targets, centre_and_spread

# How much of Adam's running means of the gradient, and of its square, each step keeps.
_KEEP_MEAN, _KEEP_SQUARE = 0.9, 0.999
_LEAST_SLOPE = 1e-8  # so that Adam does not magnify mere rounding into a full step


class Plan(NamedTuple):
    """How to train. With `identical`, the units of each hidden layer start as copies of the first."""

    seed: int
    identical: bool
    steps: int
    rate: float


class History(NamedTuple):
    """The layers before the first step and after each, and their mean squared errors."""

    layers: list[list[Layer]]
    errors: list[float]


@np.errstate(all="ignore")
def train(model: Sequence[Layer], targets: Targets, plan: Plan) -> History:
    """From `model` come the sizes, the activations and the inputs' scaling, but no weights."""
    shapes = [layer.theta.shape for layer in model]
    scalings = [model[0].scaling or _scaling(targets.x), *(None for _ in model[1:])]
    x, (low, high) = np.ascontiguousarray(targets.x.T), aims(targets, model[-1].activation)
    # Only RandomState promises the same numbers in every version of NumPy.
    flat = np.random.RandomState(plan.seed).uniform(-1, 1, sum(h * w for h, w in shapes))
    mean, square, run = np.zeros_like(flat), np.zeros_like(flat), History([], [])
    for step in range(1, plan.steps + 2):
        thetas = matrices(flat, shapes)
        if plan.identical:
            _copy_first_units(thetas)
        parts = zip(thetas, model, scalings, strict=True)
        layers = [Layer(theta, like.activation, scaling) for theta, like, scaling in parts]
        error, gradient = error_and_gradient(layers, x, low, high)
        run.layers.append(layers)
        run.errors.append(error)
        mean = _KEEP_MEAN * mean + (1 - _KEEP_MEAN) * gradient
        square = _KEEP_SQUARE * square + (1 - _KEEP_SQUARE) * gradient**2
        size = np.sqrt(square / (1 - _KEEP_SQUARE**step)) + _LEAST_SLOPE
        flat = flat - plan.rate * mean / (1 - _KEEP_MEAN**step) / size
    return run


@np.errstate(invalid="ignore")
def aims(targets: Targets, g: Activation) -> tuple[Array, Array]:
    """The least and the most that each output may be with no error, as outputs × rows.

    An interval means its middle. One end means 0.5 past it, so true is 1 and false is 0; so too for a class.
    """
    is_free = np.isinf(targets.low) & np.isinf(targets.high)
    low = np.where(is_free & (targets.side > 0), g.middle, targets.low)
    high = np.where(is_free & (targets.side < 0), g.middle, targets.high)
    has_low, has_high = np.isfinite(low), np.isfinite(high)
    aim = np.where(has_low, low, high - 1) / 2 + np.where(has_high, high, low + 1) / 2
    aim = aim.clip(g.low, g.high)
    return np.where(has_low, aim, -inf).T, np.where(has_high, aim, inf).T


def error_and_gradient(layers: Sequence[Layer], x: Array, low: Array, high: Array) -> tuple[float, Array]:
    """The mean squared distance of the outputs from their aims, and its slope along every weight."""
    z, a = zip(*forward(layers, x), strict=True)
    miss = a[-1] - a[-1].clip(low, high)
    aimed = int((np.isfinite(low) | np.isfinite(high)).sum()) or 1  # a row may leave an output free
    delta, g = 2 * miss / aimed, layers[-1].activation
    if g.couples:  # softmax, or its logarithm
        shares = SOFTMAX.apply(z[-1].copy())
        delta *= shares if g == SOFTMAX else 1
        delta -= shares * delta.sum(axis=0)
    else:
        delta *= g.slope_at(z[-1])
    fed = [layers[0].scaling.apply(x) if layers[0].scaling else x, *a]
    slopes = [layer.activation.slope_at(sums) for layer, sums in zip(layers[:-1], z, strict=False)]
    return float(np.vdot(miss, miss)) / aimed, backward(layers, fed, delta, slopes)


def _copy_first_units(thetas: list[Array]) -> None:
    """Makes the start. On paper the copies then stay equal, but BLAS may round each in its own way."""
    for theta, after in pairwise(thetas):
        theta[1:] = theta[0]
        after[:, 2:] = after[:, 1:2]


def _scaling(x: Array) -> Scaling | None:
    """Random weights suit inputs of about −1 to 1, so others are brought there."""
    centre, spread = centre_and_spread(x)
    return None if np.abs(x).max() <= 2 and spread.min() >= 0.25 else Scaling(centre, spread)
